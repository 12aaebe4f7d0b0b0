"""Questions worth asking of a position. They use only the cards seen, and no search."""

from __future__ import annotations

from tutor.coach.ranking import rank_moves
from tutor.rules import Game, Move, View
from tutor.rules.notation import describe
from tutor.words.grammar import lower

_MOST = 4
_AFTER_A_WIN = ("How did I play?", "What are the common mistakes?", "Draw 1 or draw 3?")
_WHEN_STUCK = ("Where did I go wrong?", "Was it bad luck?", "How far back should I undo?")
_AT_ANY_TIME = ("How do I play?", "What are the four habits?", "What can I ask?")


def suggestions(game: Game, *, refused: Move | None = None) -> list[str]:
    """Three or four questions that suit the position, for a learner to click."""
    if game.won or game.stuck:
        return list(_AFTER_A_WIN if game.won else _WHEN_STUCK)
    if game.awaited:
        return list(_AT_ANY_TIME)
    asked = ["Why was that refused?"] if refused or game.refused else []
    asked += ["What now?", *_about_moves(game.view)[:1], "Can I still win?"]
    last = next(reversed(game.history), None)
    asked.append("Was that a good move?" if last and last.card else _about_rules(game))
    return asked[:_MOST]


def _about_moves(view: View) -> list[str]:
    """The question that a learner most likely has: of a tempting move, or of the card drawn."""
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
    if view.top:
        asked.append(f"Where can the {view.top.name} go?")
    return asked + [offer(view, move) for move in moves]


def _about_rules(game: Game) -> str:
    if not game.history:
        return "How do I play?"
    if not game.view.draw_pile or game.rules.trips:
        return "How many trips may I make?"
    return "What happens to a card I cannot use?"


def offer(view: View, move: Move) -> str:
    """A question about ``move``, to click."""
    return f"Should I {lower(describe(view, move))}?"
