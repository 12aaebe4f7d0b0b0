"""A game kept under a name, so that a table resumes it after a restart or a crash."""

from __future__ import annotations

import contextlib
import json
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.rules.formats.saved import damaged, read_record
from tutor.rules.game import Game, replayed
from tutor.storage.folder import (
    bytes_of,
    damage_report,
    disk_report,
    file_name,
    free_name,
    home,
    locked,
    newer_report,
    set_aside,
)
from tutor.system.errors import NewerFileError, TutorError
from tutor.system.files import MAX_BYTES, cause_of, decode, replace_file

#: How many games Undo can bring back.
FORMER_GAMES = 20


class Kept(NamedTuple):
    """A table's game, and what Undo and Redo would bring back. The nearest of those come last."""

    game: Game
    former: Sequence[Game] = ()
    later: Sequence[Game] = ()
    #: Which of the game's moves the table added to the learner's, counted from 0.
    automatic: frozenset[int] = frozenset()


class GameSlot:
    """The saved game ``<home>/games/<name>.json``. ``Game.load`` opens that file too."""

    def __init__(self, name: str) -> None:
        self.path: Path = _folder() / file_name(name)
        #: What the learner should be told about the last ``load`` or ``save``, if anything.
        self.problem: str | None = None
        # The file as this slot last read or wrote it. Anything else there is another's work.
        self._mine: bytes | None = None
        self._guard = threading.Lock()

    @property
    def vanished(self) -> bool:
        """Whether what was saved here has since been taken away."""
        return self._mine is not None and not os.path.lexists(self.path)

    def load(self) -> Kept | None:
        """What has been saved here since this slot last looked, if it can be read."""
        with self._guard:
            self.problem = None
            try:
                stored = bytes_of(self.path)
                if stored is None or stored == self._mine:
                    return None
                kept = _read(stored)
            except OSError as error:
                self.problem = disk_report(self.path, error)
            except NewerFileError as error:
                self.problem = newer_report(self.path, error)
            except TutorError as damage:
                self.problem = damage_report(self.path, damage, None)
            else:
                self._mine = stored
                return kept
            return None

    def save(self, kept: Kept) -> Kept:
        """Save, and give what was saved: another table's game that lay here is now a former one."""
        with self._guard:
            self.problem = None
            try:
                with locked(self.path):
                    stored = bytes_of(self.path)
                    whole = kept if stored in (None, self._mine) else self._joined(kept, stored)
                    text = _written(whole)
                    if stored != text:
                        replace_file(self.path, text)
                    self._mine, kept = text, whole
            except OSError as error:
                self.problem = disk_report(self.path, error)
            except NewerFileError as error:
                self.problem = newer_report(self.path, error)
            except TutorError as error:
                self.problem = str(error)
            return kept

    def clear(self) -> None:
        with self._guard, contextlib.suppress(OSError):
            if self._mine is not None:
                self.path.unlink()

    def _joined(self, kept: Kept, stored: Any) -> Kept:
        try:
            other = _read(stored).game
        except NewerFileError:
            raise
        except TutorError as damage:
            self.problem = damage_report(self.path, damage, set_aside(self.path))
            return kept
        if any(_continues(game, other) for game in (kept.game, *kept.former, *kept.later)):
            return kept
        return kept._replace(former=[*kept.former, other])


def put_games_away(tag: str) -> Path | None:
    """Have every table start anew. Gives the folder that the games went to, if there were any."""
    if not any(_folder().glob("*.json")):
        return None
    try:
        return _folder().rename(free_name(_folder(), tag))
    except OSError as error:
        raise TutorError(f"The games in {_folder()} were left: {cause_of(error)}.") from None


def _folder() -> Path:
    return home() / "games"


def _written(kept: Kept) -> bytes:
    game, former, later = _data(kept.game), kept.former[-FORMER_GAMES:], kept.later
    others = {"former": [*map(_data, former)], "later": [*map(_data, later)]}
    while True:
        text = json.dumps(game | {"automatic": sorted(kept.automatic)} | others).encode()
        if len(text) <= MAX_BYTES or not any(others.values()):
            return text
        (others["later"] or others["former"]).pop(0)


def _data(game: Game) -> dict[str, Any]:
    return dict(json.loads(game.to_json()))


def _read(stored: bytes) -> Kept:
    game = Game.from_text(stored)
    try:
        data = json.loads(decode(stored))
    except ValueError:
        data = {}  # A deal file put here by hand.
    former = [replayed(read_record(each)) for each in _listed(data, "former", dict)]
    later = [replayed(read_record(each)) for each in _listed(data, "later", dict)]
    for each in (game, *former, *later):
        each.reading = ""  # Coming back to a game is no import.
    return Kept(game, former, later, frozenset(_listed(data, "automatic", int)))


def _listed(data: object, key: str, kind: type) -> list[Any]:
    items = data.get(key, []) if isinstance(data, dict) else []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise damaged(f'"{key}" is not as it was saved.')
    return items


def _continues(game: Game, other: Game) -> bool:
    """Whether ``game`` holds all that ``other`` does, so that replacing it loses nothing."""
    moves = other.history + other.undone
    same_start = game.positions[0] == other.positions[0]
    return same_start and (game.history + game.undone)[: len(moves)] == moves
