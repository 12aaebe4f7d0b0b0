"""A game kept under a name, so that a table resumes it after a restart or a crash."""

from __future__ import annotations

import threading
from pathlib import Path

from tutor.rules.game import Game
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
from tutor.system.files import MAX_BYTES, replace_file


class GameSlot:
    """The saved game ``<home>/games/<name>.json``. ``Game.load`` opens that file too."""

    def __init__(self, name: str) -> None:
        self.path: Path = home() / "games" / file_name(name)
        #: What the learner should be told about the last ``load`` or ``save``, if anything.
        self.problem: str | None = None
        # The file as this slot last read or wrote it. Anything else there is another's work.
        self._mine: bytes | None = None
        self._guard = threading.Lock()

    def load(self) -> Game | None:
        """The game last saved here, if there is one that can be read."""
        with self._guard:
            self.problem = None
            try:
                stored = bytes_of(self.path)
                game = None if stored is None else Game.from_text(stored)
            except OSError as error:
                self.problem = disk_report(self.path, error)
            except NewerFileError as error:
                self.problem = newer_report(self.path, error)
            except TutorError as damage:
                self.problem = damage_report(self.path, damage, None)
            else:
                self._mine = stored
                return game
            return None

    def save(self, game: Game) -> None:
        """Keep ``game`` here. Whatever else has come to lie here is kept too."""
        text = game.to_json().encode()
        with self._guard:
            self.problem = None
            try:
                if len(text) > MAX_BYTES:
                    raise OSError("this game has too many moves")
                with locked(self.path):
                    stored = bytes_of(self.path)
                    if stored is not None and stored not in (self._mine, text):
                        self._make_room(stored, game)
                    if stored != text:
                        replace_file(self.path, text)
                    self._mine = text
            except OSError as error:
                self.problem = disk_report(self.path, error)
            except NewerFileError as error:
                self.problem = newer_report(self.path, error)

    def _make_room(self, stored: bytes, game: Game) -> None:
        try:
            other = Game.from_text(stored)
        except NewerFileError:
            raise
        except TutorError as damage:
            self.problem = damage_report(self.path, damage, set_aside(self.path))
            return
        if _continues(game, other):
            return
        # Moving this game, and not the other, lets both tables go on without meeting again.
        self.path = free_name(self.path, "")
        self.problem = (
            "Another table has saved its own game under this name. Yours is now saved as "
            f'"{self.path.stem}": open it again with Table(resume="{self.path.stem}").'
        )


def _continues(game: Game, other: Game) -> bool:
    """Whether ``game`` holds all that ``other`` does, so that replacing it loses nothing."""
    moves = other.history + other.undone
    same_start = game.positions[0] == other.positions[0]
    return same_start and (game.history + game.undone)[: len(moves)] == moves
