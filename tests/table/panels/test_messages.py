"""Whatever order the panels are used in, the table stays sound."""

import random

import pytest

from tests.support import DATA
from tests.table.panels.games import MISTAKE, thrown_away
from tests.table.panels.seat import Seat
from tutor import AnnotatedDeal, Game, Puzzle

AIDS = ("explainer", "light", "winning_line", "timeline", "coach")
SUBJECTS = {
    "game": lambda: thrown_away(MISTAKE + 2),
    "real cards": lambda: Game.load(DATA / "deals" / "unknown-cards.txt"),
    "puzzle": lambda: Puzzle.load("columns-more"),
    "annotated deal": lambda: AnnotatedDeal.load("tour"),
}


def intentions(table):
    panels = [panel for panel in table.panels if panel.name not in ("dealer", "files", "board")]
    found = [(panel.name, name[3:]) for panel in panels for name in dir(panel) if name[:3] == "on_"]
    return found + [("board", action) for action in ("undo", "redo", "switch", *["play"] * 8)]


def some_fields(seat, rng):
    shown = seat.table.shown
    return {
        "move": str(rng.choice(shown.legal_moves() or ["draw"])),
        "card": str(rng.choice(shown.position.unknown_cards() or ["AS"])),
        "slip": str(rng.choice(shown.named or ["AS"])),
        "name": rng.choice(AIDS),
        "on": rng.random() < 0.8,
        "playing": rng.random() < 0.5,
        "at": rng.randrange(-2, 45),
        "by": rng.choice((-1, 1)),
        "beat": rng.randrange(9),
        "index": MISTAKE,
        "text": rng.choice(("why?", "what now?", "<b>")),
    }


@pytest.mark.parametrize("kind", SUBJECTS)
def test_no_order_of_intentions_raises_an_error_or_leaves_the_cards_frozen(kind):
    rng = random.Random(0)
    seat = Seat(SUBJECTS[kind](), **dict.fromkeys(AIDS, True))
    choices = intentions(seat.table)
    for _ in range(80):
        seat.do(*rng.choice(choices), **some_fields(seat, rng))
        line = seat["line"]
        assert seat.board["frozen"] == bool(line and line["whatIf"])
        timeline = seat["timeline"]
        looking_back = timeline.get("at") != timeline.get("count") or (seat["knot"] or {}).get(
            "earlier"
        )
        assert seat.board["previewing"] == bool(line or looking_back)
