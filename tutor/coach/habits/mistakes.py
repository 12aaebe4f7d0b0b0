"""Which of the six mistakes a move is, or which habit it neglects."""

from __future__ import annotations

from typing import NamedTuple

from tutor.coach.habits import HABITS
from tutor.coach.habits.names import MISTAKES, HabitKey, Mistake, Neglect
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.scoring import weigh
from tutor.coach.habits.step import lag, lagging_cards
from tutor.rules import Move, View
from tutor.rules.cards import CHILDREN

__all__ = ["MISTAKES", "Mistake", "Slip", "name_mistake", "neglect"]

#: A card sent home this far above the lower pile of the other colour has run ahead.
_OUT_OF_STEP = 4


class Slip(NamedTuple):
    """A mistake or a neglected habit by name, its habit's short name, and what happened."""

    name: Mistake | Neglect
    habit: str
    text: str
    #: What the habit adds, when ``text`` comes to name the card that the move harms.
    note: str = ""


def name_mistake(view: View, move: Move, better: Move | None = None) -> Slip | None:
    """Which mistake or habit the legal ``move`` involves, if any. This does not say that it cost.

    ``better`` is a move known to be better.
    """
    if move.is_draw and _has_useful_column_move(view, better):
        text = "A useful move is waiting in the columns."
        return Slip(Mistake.DRAWING, MISTAKES[Mistake.DRAWING], text)
    said = weigh(view, move, HABITS).reasons
    slip = _spoken_against(said) or (_passed_over(view, said, better) if better else None)
    return _out_of_step(view, move, slip) if slip and slip.habit == HabitKey.HOME else slip


def neglect(habit: HabitKey, text: str, note: str = "") -> Slip:
    return Slip(Neglect[habit.name], habit, text, note)


def _spoken_against(said: tuple[Reason, ...]) -> Slip | None:
    against = sorted((reason for reason in said if reason.weight < 0), key=lambda r: r.pointless)
    if not against:
        return None
    # A move that digs towards a hidden card has a purpose, so it is none of the six.
    for reason in () if _digs(said[0]) else against:
        if reason.mistake:
            return Slip(reason.mistake, reason.habit or MISTAKES[reason.mistake], reason.text)
    return neglect(HabitKey(against[0].habit), against[0].text)


def _digs(reason: Reason) -> bool:
    return reason.habit == HabitKey.HIDDEN and reason.weight > 0 and bool(reason.precedence)


def _has_useful_column_move(view: View, better: Move | None) -> bool:
    moves = [better] if better else view.legal_moves()
    leads = (weigh(view, m, HABITS).reasons[0] for m in moves if view.column_of(m.card))
    return any(lead.enough or (better and _digs(lead)) for lead in leads)


def _out_of_step(view: View, move: Move, slip: Slip) -> Slip:
    """A card sent home far ahead of the other colour is habit 4's business."""
    behind, wanted = lagging_cards(view.home)
    card = move.card
    if not (card and move.is_home and wanted) or wanted[0].red == card.red:
        return slip
    if card.rank - min(view.home[child.suit] for child in CHILDREN[card] or wanted) < _OUT_OF_STEP:
        return slip
    name = slip.name if isinstance(slip.name, Mistake) else Neglect.STEP
    return Slip(name, HabitKey.STEP, slip.text, f"{lag(wanted[0], behind)}.")


def _passed_over(view: View, said: tuple[Reason, ...], better: Move) -> Slip | None:
    """The habit that speaks for the better move and not, or less, for the one played."""
    mine, theirs = said[0], weigh(view, better, HABITS).reasons[0]
    if theirs.habit not in _CHANCES:
        return None
    habit = HabitKey(theirs.habit)
    if theirs.enough and theirs.name == mine.name and theirs.precedence > mine.precedence:
        return neglect(habit, "Another column hides more cards.")
    if theirs.weight <= mine.weight:
        return None
    behind, wanted = lagging_cards(view.home)
    note = f"{lag(wanted[0], behind)}." if habit == HabitKey.STEP else ""
    return neglect(habit, f"It passes over a chance to {_CHANCES[habit]}.", note)


_CHANCES: dict[str, str] = {
    HabitKey.HIDDEN: "work towards a hidden card",
    HabitKey.HOME: "get a safe card home",
    HabitKey.EMPTY: "make room for a waiting king",
    HabitKey.STEP: "help the colour that lags at home",
}
