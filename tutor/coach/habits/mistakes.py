"""Which of the six mistakes a move is, or which habit it neglects."""

from __future__ import annotations

from typing import NamedTuple

from tutor.coach.habits import HABITS
from tutor.coach.habits.differences import Difference
from tutor.coach.habits.names import MISTAKES, TITLES, HabitKey, Mistake
from tutor.coach.habits.reasons import Reason
from tutor.coach.habits.scoring import plans_by, weigh
from tutor.coach.habits.step import lag, lagging_cards
from tutor.rules import Move, View
from tutor.rules.cards import CHILDREN

#: A card sent home this far above the lower pile of the other colour has run ahead.
_OUT_OF_STEP = 4
_NO_CAUSE = "It wins less often in the samples, for no single cause that the tutor can find."


class Diagnosis(NamedTuple):
    """One of the six mistakes or a habit's title, that habit's key, and what happened."""

    name: str
    habit: str
    text: str
    #: What the habit adds, when ``text`` comes to give the cause.
    note: str = ""


def name_mistake(view: View, move: Move, better: Move | None = None) -> Diagnosis | None:
    """Which mistake or habit the legal ``move`` involves, if any. This does not say that it cost.

    ``better`` is a move known to be better.
    """
    if move.is_draw and _has_useful_column_move(view, better):
        text = "A useful move is waiting in the columns."
        return Diagnosis(Mistake.DRAWING, MISTAKES[Mistake.DRAWING], text)
    diagnosis = _spoken_against(weigh(view, move, HABITS).reasons)
    return (
        _out_of_step(view, move, diagnosis)
        if diagnosis and diagnosis.habit == HabitKey.HOME
        else diagnosis
    )


def diagnose(diagnosis: Diagnosis | None, cause: Difference | None) -> Diagnosis:
    """A poor move told by its cause. It keeps the name of a mistake that accounts for that."""
    text = cause.loss if cause else _NO_CAUSE
    habit = cause.habit if cause else HabitKey.HIDDEN
    if diagnosis is None or diagnosis.name == Mistake.WASTING:
        return Diagnosis(TITLES[habit], habit, text)
    if cause and habit == HabitKey.THREE and diagnosis.name != Mistake.FITTING:
        return Diagnosis(TITLES[habit], habit, text)
    if (
        cause
        and not isinstance(diagnosis.name, Mistake)
        and habit not in (diagnosis.habit, HabitKey.HOME)
    ):
        return Diagnosis(TITLES[habit], habit, text)
    return diagnosis._replace(text=f"{text} {diagnosis.note}".strip())


def _spoken_against(said: tuple[Reason, ...]) -> Diagnosis | None:
    against = sorted((each for each in said if each.mistake), key=lambda each: each.pointless)
    for reason in against[:1]:
        habit = reason.habit or MISTAKES[reason.mistake or ""]
        # A move that digs towards a hidden card has a purpose, so it is none of the six.
        digs = said[0].habit == HabitKey.HIDDEN and said[0].weight > 0
        return Diagnosis(TITLES[habit] if digs else reason.mistake or "", habit, reason.text)
    return None


def _has_useful_column_move(view: View, better: Move | None) -> bool:
    moves = [
        move for move in ([better] if better else view.legal_moves()) if view.column_of(move.card)
    ]
    if better and moves and plans_by(view, HABITS).begun_by(better):
        return True
    return any(weigh(view, move, HABITS).reasons[0].enough for move in moves)


def _out_of_step(view: View, move: Move, diagnosis: Diagnosis) -> Diagnosis:
    """A card sent home far ahead of the other colour is habit 4's business."""
    behind, wanted = lagging_cards(view.home)
    card = move.card
    if not (card and move.is_home and wanted) or wanted[0].red == card.red:
        return diagnosis
    if card.rank - min(view.home[child.suit] for child in CHILDREN[card] or wanted) < _OUT_OF_STEP:
        return diagnosis
    name = diagnosis.name if isinstance(diagnosis.name, Mistake) else TITLES[HabitKey.STEP]
    return Diagnosis(name, HabitKey.STEP, diagnosis.text, f"{lag(wanted[0], behind)}.")
