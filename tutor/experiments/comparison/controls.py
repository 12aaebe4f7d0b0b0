"""An experiment that needs no code: choose a kind of move, give it a weight, and measure it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import ipywidgets

from tutor.coach.habits import HABITS
from tutor.coach.habits.reasons import Reason
from tutor.experiments.comparison.playing import Player
from tutor.experiments.comparison.running import compare
from tutor.rules import Move, Rules, View
from tutor.rules.cards import KING
from tutor.system.meter import meters_shown_by
from tutor.words import html

MINE, THEIRS = "with your habit", "the usual habits"
_STILL = "The controls of the experiment show here when the lesson runs."


class Kind(NamedTuple):
    """A kind of move that a habit can be for or against."""

    words: str
    holds: Callable[[View, Move], bool]


def _from_pile(view: View, move: Move) -> bool:
    return move.card is not None and move.card == view.top and not move.is_home


def _places_pile_king(view: View, move: Move) -> bool:
    return move.card is not None and move.card.rank == KING and _from_pile(view, move)


def _empties(view: View, move: Move) -> bool:
    column = view.column_uncovered_by(move)
    return column is not None and not column.hidden


def _onto_deep_column(view: View, move: Move) -> bool:
    return move.column is not None and view.columns[move.column - 1].hidden >= 3


KINDS = (
    Kind("sends a card home", lambda view, move: move.is_home),
    Kind("draws a card not yet seen", lambda view, move: move.is_draw and not view.pile_seen),
    Kind("puts a pile card on a column", _from_pile),
    Kind("places a king from the pile", _places_pile_king),
    Kind("empties a column", _empties),
    Kind("builds on 3 or more hidden cards", _onto_deep_column),
)


@dataclass(frozen=True)
class _Habit:
    kind: Kind
    weight: int

    def __call__(self, view: View, move: Move) -> Reason | None:
        if self.weight and self.kind.holds(view, move):
            return Reason(f"It {self.kind.words}.", self.weight)
        return None


class Experiment(ipywidgets.VBox):  # type: ignore[misc]
    """Controls that add a habit to the usual ones, and play the same deals with and without it."""

    def __init__(self) -> None:
        look = {"style": {"description_width": "6.5em"}, "layout": {"width": "min(100%, 27em)"}}
        self._kind = ipywidgets.Dropdown(
            description="If a move", options=[(kind.words, kind) for kind in KINDS], **look
        )
        self._weight = ipywidgets.IntSlider(20, -20, 20, description="add weight", **look)
        self._draw = ipywidgets.Dropdown(
            description="Rules", options=[("draw 1", 1), ("draw 3", 3)], **look
        )
        self._deals = ipywidgets.Dropdown(description="Deals", options=[50, 200, 1000], **look)
        self._run = ipywidgets.Button(description="Play the deals", button_style="primary")
        self._run.on_click(self._play)
        self._bar = ipywidgets.HTML()
        self._result = ipywidgets.HTML(layout={"overflow": "auto"})
        controls = self._kind, self._weight, self._draw, self._deals, self._run
        super().__init__([*controls, self._bar, self._result])

    def _play(self, button: object) -> None:
        habit = _Habit(self._kind.value, self._weight.value)
        players: dict[str, Player] = {THEIRS: HABITS, MINE: [*HABITS, habit]}
        asked = f"Your habit: if a move {habit.kind.words}, add a weight of {habit.weight}."
        self._run.disabled, self._result.value = True, html.lines([asked, "Playing…"])
        try:
            with meters_shown_by(self._show_progress):
                result = compare(players, self._deals.value, Rules(draw=self._draw.value))
                page = html.lines([asked]) + result._repr_html_()
                self._result.value = f'<div style="line-height:1.4">{page}</div>'
        finally:
            self._run.disabled = False

    def _show_progress(self, bundle: dict[str, str]) -> None:
        self._bar.value = bundle.get("text/html", "")

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": html.lines([_STILL])}

    def __repr__(self) -> str:
        return "<Experiment>"
