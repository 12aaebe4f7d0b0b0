"""Putting together the parts that every table has."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from tutor.rules import Game
from tutor.table.board import Board
from tutor.table.dealer import Dealer, Deals
from tutor.table.keeper import Keeper, table_name
from tutor.table.recorder import Recorder
from tutor.table.session import Session
from tutor.table.switches import Switches


def new_session(
    game: Game | None = None,
    *,
    task: str = "",
    habits: Sequence[Any] | None = None,
    resume: str | None = None,
    place: str | None = None,
    switches: Mapping[str, object] | None = None,
) -> Session:
    """A table that is ready for its other panels: see ``Session.open``."""
    resumes = resume is not None
    deals = Deals(game, is_task=bool(task), resume=resume)
    table = Session(deals.first(), Switches(switches or {}, resumes=resumes), task, habits)
    dealer = Dealer(table, deals)
    name = resume if resumes else table_name(game, task, place)
    keeper = Keeper(table, deals, name, resumes=resumes)
    table.add([Recorder(table), Board(table, dealer, keeper), dealer, keeper])
    return table
