"""Questions worth asking of a position. They use only the cards seen, and no search."""

from __future__ import annotations

from tutor.coach.questions.whereabouts import deepest_first, fits_now
from tutor.coach.ranking import rank_moves
from tutor.rules import Card, Game, Move, View
from tutor.rules.notation import describe
from tutor.words.grammar import lower

WHAT_NOW, CHANCES, OPTIONS = "What now?", "Can I still win?", "What are my options?"
WHY, WHAT_THEN, WHAT_ELSE = "Why?", "What then?", "What else could I do?"
WENT_WRONG, HOW_FAR_BACK = "Where did I go wrong?", "How far back should I undo?"
PLAN, HOPES = "What is the plan?", "Which cards should I hope for?"

_MOST = 4
_AFTER_A_WIN = ("How did I play?", "What should I practise?", "Draw 1 or draw 3?")
_WHEN_STUCK = (WENT_WRONG, "Was it bad luck?", HOW_FAR_BACK)
_AT_ANY_TIME = ("How do I play?", "What are the four habits?", "What can I ask?")


def suggestions(game: Game, *, refused: Move | None = None) -> list[str]:
    """Three or four questions that suit the position, for a learner to click."""
    if game.won or game.stuck:
        return list(_AFTER_A_WIN if game.won else _WHEN_STUCK)
    if game.awaited:
        return list(_AT_ANY_TIME)
    asked = ["Why was that refused?"] if refused or game.refused else []
    asked += [WHAT_NOW, *_about_moves(game.view)[:1], CHANCES]
    last = next(reversed(game.history), None)
    asked.append("Was that a good move?" if last and last.card else HOPES if last else PLAN)
    return asked[:_MOST]


def _about_moves(view: View) -> list[str]:
    """The question that a learner most likely has: of a tempting move, or of a card in the way."""
    moves = [advice.move for advice in rank_moves(view) if not advice.pointless]
    cards = list(dict.fromkeys(move.card for move in moves if move.card))
    asked = [
        f"Is it safe to send the {move.card.name} home?"
        for move in moves
        if move.card and move.is_home and not view.is_safe(move.card)
    ]
    if len(cards) > 1:
        # In the deck's order, so that the question does not give the ranking away.
        asked.append("The {} or the {}?".format(*(card.name for card in sorted(cards[:2]))))
    asked += [offer(view, move) for move in moves if move.card and move.card == view.top]
    blocked = [c.face_up[0] for c in deepest_first(view) if not fits_now(view, c.face_up[0])]
    return [*asked, *map(how_to_free, blocked)]


def offer(view: View, move: Move) -> str:
    """A question about ``move``, to click."""
    return f"Should I {lower(describe(view, move))}?"


def how_to_free(card: Card) -> str:
    return f"How do I free the {card.name}?"
