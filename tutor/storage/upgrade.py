"""Games as releases up to 0.2 stored them, brought into the library.

Each table had a file in ``games/``: a saved game, with the games that Undo and Redo would bring
back. Start afresh renamed that folder to ``games-DATE``, beside its ``progress-DATE.json``.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from tutor.rules import Game
from tutor.rules.formats.saved import damaged, read_record
from tutor.rules.game import replayed
from tutor.storage.folder import bytes_of, disk_report, newer_report
from tutor.storage.games import Library, TableIds
from tutor.storage.journal import Mark
from tutor.storage.records import GameRecord, Source
from tutor.system.errors import NewerFileError, TutorError
from tutor.system.files import free_name
from tutor.system.home import home


def open_library() -> Library:
    """The library, with any games of an earlier release in it."""
    library = Library()
    convert_tables(library, home() / "games")
    return library


def convert_tables(library: Library, folder: Path) -> None:
    """Add the games in ``folder``. Each file that is done with moves to ``converted-games/``."""
    for path in sorted(folder.glob("*.json")):
        try:
            _convert(library, path)
        except FileNotFoundError:
            continue  # Another notebook has just converted it.
        except NewerFileError as error:
            library.problem = newer_report(path, error)
        except OSError as error:
            library.problem = disk_report(path, error)


def _convert(library: Library, path: Path) -> None:
    adding, kept = Library(), free_name(home() / "converted-games" / path.name, "")
    try:
        records, ids = _read(path)
        adding.add(records)
        adding.add_table(path.stem, ids)
    except NewerFileError:
        raise
    except TutorError as damage:
        library.problem = f"The file {path} could not be read. It is kept as {kept}. {damage}"
    if adding.problem:
        library.problem = adding.problem
    else:
        kept.parent.mkdir(exist_ok=True)
        path.rename(kept)


def _read(path: Path) -> tuple[list[GameRecord], TableIds]:
    when, stored = path.stat().st_mtime_ns // 1_000_000, bytes_of(path) or b""
    game = Game.from_text(stored)
    try:
        data = json.loads(stored)
    except ValueError:
        data = {}  # A deal file put here by hand.
    former, later = (
        [replayed(read_record(each)) for each in _listed(data, key, dict)]
        for key in ("former", "later")
    )
    games = [*former, *later, game]
    source: Source = "task" if path.name.startswith("task-") else "table"
    # The ids follow from the file, so that converting it twice gives each game once.
    seed = hashlib.sha256(path.name.encode(errors="replace") + stored).hexdigest()[:12]
    records = [
        _record(each, f"{seed}{at:04x}", source, when - len(games) + at)
        for at, each in enumerate(games)
    ]
    records[-1] = records[-1]._replace(automatic=tuple(_listed(data, "automatic", int)))
    *others, current = (record.id for record in records)
    return records, TableIds(current, tuple(others[: len(former)]), tuple(others[len(former) :]))


def _record(game: Game, game_id: str, source: Source, when: int) -> GameRecord:
    record = GameRecord.of(game, source, Mark.UNKNOWN)
    # A won game was counted as it was won, or else it was someone else's.
    counts = bool(game.history) and not game.won
    return record._replace(id=game_id, began=when, played=when, counts=counts)


def _listed(data: object, key: str, kind: type) -> list[Any]:
    items = data.get(key, []) if isinstance(data, dict) else []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise damaged(f'"{key}" is not as it was saved.')
    return items
