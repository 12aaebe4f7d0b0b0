"""The five mistakes that learners make, recognised by name."""

from __future__ import annotations

from typing import NamedTuple

from tutor.coach.habits import HABITS, TITLES, reasons, remarks
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.scoring import weigh
from tutor.engine.odds.results import MISTAKE, Cost
from tutor.rules import Move, View
from tutor.rules.cards import KING
from tutor.words.grammar import count

RUSHING = "sending everything home"
EMPTYING = "emptying a column with no king in sight"
DRAWING = "drawing while a useful column move is there"
SHIFTING = "moving runs for no reason"
WASTING = "wasting moves"

#: Each mistake, and the habit that cures it.
MISTAKES = {RUSHING: "home", EMPTYING: "empty", DRAWING: "hidden", SHIFTING: "hidden", WASTING: ""}
#: A win in more moves than this has wasted some.
LONG_WIN = 150


class Slip(NamedTuple):
    """A mistake or a neglected habit by name, its habit's short name, and what happened."""

    name: str
    habit: str
    text: str


def is_doubtful(cost: Cost) -> bool:
    """Whether a move surely costs something, and probably enough to be a mistake."""
    return cost.low > 0 and cost.value > MISTAKE and not cost.is_mistake


def name_mistake(view: View, move: Move, better: Move | None = None) -> Slip | None:
    """Which mistake or habit the legal ``move`` involves, if any. This does not say that it cost.

    ``better`` is a move known to be better. The text never gives it away.
    """
    said = weigh(view, move, HABITS).reasons
    return (
        _one_of_the_five(view, move, said, better)
        or _against_a_habit(view, move, said)
        or (_passed_over(view, said, better) if better and better != move else None)
    )


def _one_of_the_five(
    view: View, move: Move, said: tuple[Reason, ...], better: Move | None
) -> Slip | None:
    if move.is_draw and _has_useful_column_move(view, better):
        return _mistake(DRAWING, "Draws while a useful move is waiting in the columns.")
    if isinstance(said[0], reasons.TurnsHiddenCard | reasons.PreparesTurn):
        return None
    for kind, name in (
        (reasons.UnsafeHome, RUSHING),
        (reasons.EmptiesForNothing, EMPTYING),
        (remarks.SwapsTwins | remarks.ShufflesKing, SHIFTING),
        (remarks.Pointless, WASTING),
    ):
        for reason in said:
            if isinstance(reason, kind):
                return _mistake(name, reason.text)
    return None


def _has_useful_column_move(view: View, better: Move | None) -> bool:
    useful = reasons.TurnsHiddenCard | reasons.SafeHome
    if better:
        useful |= reasons.PreparesTurn
    return any(
        view.column_of(move.card) and isinstance(weigh(view, move, HABITS).reasons[0], useful)
        for move in ([better] if better else view.legal_moves())
    )


def _against_a_habit(view: View, move: Move, said: tuple[Reason, ...]) -> Slip | None:
    against = min(said, key=lambda reason: reason.weight)
    if against.weight >= 0 or against.habit not in TITLES:
        return None
    if isinstance(against, reasons.CanWait) and against.card.rank == KING:
        return _neglect(
            "empty", f"Spends a space on the {against.card.name} before it frees a card."
        )
    if isinstance(against, reasons.WrongKing):
        return _neglect("empty", f"Gives the only space to the {against.king.name} from the pile.")
    return _neglect(against.habit, against.text)


def _passed_over(view: View, said: tuple[Reason, ...], better: Move) -> Slip | None:
    """The habit that speaks for the better move and not, or less, for the one played."""
    mine, theirs = said[0], weigh(view, better, HABITS).reasons[0]
    if isinstance(theirs, reasons.TurnsHiddenCard) and isinstance(mine, reasons.TurnsHiddenCard):
        if mine.hidden >= theirs.hidden:
            return None
        hides = count(mine.hidden, "card")
        return _neglect("hidden", f"Column {mine.column} hides {hides}, and another hides more.")
    if theirs.weight <= mine.weight or theirs.habit not in _CHANCES:
        return None
    return _neglect(theirs.habit, f"Passes over a chance to {_CHANCES[theirs.habit]}.")


_CHANCES = {
    "hidden": "work towards a hidden card",
    "home": "get a safe card home",
    "empty": "make room for a waiting king",
    "step": "help the colour that lags at home",
}


def _mistake(name: str, text: str) -> Slip:
    return Slip(name, MISTAKES[name], text)


def _neglect(habit: str, text: str) -> Slip:
    return Slip(TITLES[habit], habit, text)
