"""Questions worth asking of a position. They use only the cards seen, and no search."""

from __future__ import annotations

from tutor.coach.analysis import analyse
from tutor.coach.questions import queries as q
from tutor.coach.questions.answers.card_facts import blocked
from tutor.coach.questions.steps import Step
from tutor.rules import Game, Move, View

_MOST = 4
_AFTER_A_WIN = q.LookBack(), q.LookBack(q.LookBackAspect.PRACTISE), q.Fact("draw-1-or-3")
_WHEN_STUCK = q.LookBack(), q.Outlook(q.OutlookAspect.START), q.LookBack(q.LookBackAspect.UNDO)
_AT_ANY_TIME = q.Fact("how-to-play"), q.Fact("strategy"), q.Fact("questions")


def suggestions(game: Game, *, refused: Move | None = None) -> tuple[q.Query, ...]:
    """Three or four questions that suit the position, for a learner to click."""
    if game.won or game.stuck:
        return _AFTER_A_WIN if game.won else _WHEN_STUCK
    if game.awaited:
        return _AT_ANY_TIME
    asked: list[q.Query] = (
        [q.AboutMove(Step.of(game.view, refused), form=q.Form.CAN)] if refused else []
    )
    asked += [q.Choose(), *_about_moves(game.view)[:1], q.Outlook()]
    if game.history and game.history[-1].card:
        asked.append(q.PastMove(len(game.history) - 1))
    else:
        asked.append(q.Plan(q.PlanAspect.HOPE if game.history else q.PlanAspect.MOVES))
    return tuple(asked[:_MOST])


def _about_moves(view: View) -> list[q.Query]:
    """The question that a learner most likely has: of a tempting move, or of a card in the way."""
    moves = [each.move for each in analyse(view, odds=False).candidates if not each.pointless]
    cards = list(dict.fromkeys(move.card for move in moves if move.card))
    unsafe = [move for move in moves if move.card and move.is_home and not view.is_safe(move.card)]
    asked: list[q.Query] = [q.AboutMove(Step.of(view, move), safety=True) for move in unsafe]
    if cards[1:]:
        # In the deck's order, so that the question does not give the ranking away.
        asked.append(q.Compare(tuple(Step((card,)) for card in sorted(cards[:2]))))
    asked += [q.AboutMove(Step.of(view, m)) for m in moves if m.card and m.card == view.top]
    return [*asked, *(q.AboutCard(c.face_up[:1], q.CardAspect.FREE) for c in blocked(view))]
