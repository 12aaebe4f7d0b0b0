"""A copy of a learner's progress and games: to download, to bring back, or to undo a reset."""

from __future__ import annotations

import re
from datetime import datetime
from pathlib import Path

from tutor.practice.learner import record as records
from tutor.practice.learner.record import TABLES, VERSION, Record, merge, remove, store
from tutor.practice.learner.report import read_report
from tutor.practice.learner.upgrade import upgraded
from tutor.rules import TutorError
from tutor.storage import GameRecord, Library, Store, TableIds, home, open_library
from tutor.storage.folder import file_name, write_beside
from tutor.storage.upgrade import convert_tables
from tutor.system.files import cause_of, decode, read_file

#: Room for the largest record and some 35,000 games.
MAX_COPY_BYTES = 100_000_000

# What Start afresh leaves in the tutor's folder, and a file that was set aside as damaged.
_KEPT = re.compile(r"progress(-(?:[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{4}|damaged)(?:-[0-9]+)?)\.json")


def write_copy(record: Record, library: Library) -> str:
    """A progress file with two more parts: the games, and which of them lie on each table."""
    return _text_of(record, library.games(), library.tables())


def bring_back(content: str | bytes) -> tuple[Record, str | None]:
    """Add a copy or a report to what is here. Gives the whole record, and any trouble in saving."""
    text = decode(content, MAX_COPY_BYTES)
    brought = _format().parse(text) if text.lstrip().startswith("{") else read_report(text).record
    if brought is None:
        raise TutorError(
            "This report comes from an earlier Klondike Tutor, and holds no progress to "
            "bring back. Choose the file that Download progress gave: klondike-progress.json."
        )
    saved, library = store(), open_library()
    whole = saved.update(lambda record: merge(record, brought))
    if saved.full:
        raise TutorError(f"Nothing was brought back. {saved.problem}")
    games, tables = _games_in(brought)
    library.add(games)
    for name, ids in tables.items():
        library.add_table(name, ids)
    records.announce()
    return whole, saved.problem or library.problem


def start_afresh() -> Path | None:
    """Clear the progress and the games. Gives the copy that was kept: None if there was nothing."""
    saved, library = store(), open_library()
    record, games, tables = saved.read(), library.games(), library.tables()
    if saved.problem:
        raise TutorError(f"Nothing was reset. {saved.problem}")
    has_progress = any(record.get(name) for name in TABLES if name != "learner")
    if not has_progress and not any(game.is_listed for game in games):
        return None
    try:
        tag = f"-{datetime.now():%Y-%m-%d-%H%M}"
        copy = write_beside(saved.path, tag, _text_of(record, games, tables).encode())
    except OSError as error:
        raise TutorError(
            f"Nothing was reset, since no copy could be kept: {cause_of(error)}."
        ) from None
    # Whatever another notebook has saved meanwhile is not in the copy, so it stays.
    clearing = Library()
    saved.update(lambda stored: remove(stored, record))
    for name in tables:
        clearing.delete_table(name)
    for game in games:
        if library.game(game.id) == game:
            clearing.delete(game.id)
    records.announce()
    if problem := saved.problem or clearing.problem:
        raise TutorError(f"A copy is kept in {copy}, but the reset failed. {problem}")
    return copy


def kept_copies() -> list[str]:
    """The names of the copies in the tutor's folder, the latest first."""
    names = [path.stem for path in home().glob("progress-*.json") if _KEPT.fullmatch(path.name)]
    return sorted(names, key=lambda name: ("damaged" not in name, name), reverse=True)


def undo_fresh_start(name: str) -> str | None:
    """Bring back one of the ``kept_copies``, which then goes. Says if saving failed."""
    if name not in kept_copies():
        raise TutorError("That copy has been brought back already.")
    path, library = home() / f"{name}.json", Library()
    _, problem = bring_back(read_file(path, MAX_COPY_BYTES))
    # Release 0.2 kept the games in a folder beside the copy.
    convert_tables(library, home() / name.replace("progress", "games"))
    problem = problem or library.problem
    if problem is None:
        path.unlink(missing_ok=True)
    records.announce()
    return problem


def _text_of(record: Record, games: list[GameRecord], tables: dict[str, TableIds]) -> str:
    more = {
        "my_games": [game._asdict() for game in games],
        "tables": {name: ids._asdict() for name, ids in tables.items()},
    }
    text = _format().text_of(record | more)
    if len(text) > MAX_COPY_BYTES:
        raise TutorError(
            f"A copy would pass the limit of {MAX_COPY_BYTES:,} bytes. Delete some games first."
        )
    return text


def _format() -> Store:
    return Store("progress", VERSION, _check, upgrade=upgraded, limit=MAX_COPY_BYTES)


def _check(copy: Record) -> None:
    records.check(copy)
    for name in _games_in(copy)[1]:
        file_name(name)


def _games_in(copy: Record) -> tuple[list[GameRecord], dict[str, TableIds]]:
    games = [GameRecord.from_data(game) for game in copy.get("my_games", [])]
    return games, {name: TableIds.from_data(ids) for name, ids in copy.get("tables", {}).items()}
