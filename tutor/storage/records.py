"""A game's record: its cards and moves, when it was played, whose it is, and what had help."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

from tutor.rules import Game, Rules
from tutor.rules.formats.saved import read_record
from tutor.rules.game import replayed
from tutor.storage import journal
from tutor.storage.journal import Mark
from tutor.system.times import TIMES, now

#: Where a game's cards came from.
Source = Literal["table", "task", "link", "file", "setup"]
Result = Literal["won", "stuck", "unfinished"]

# A copy that went its own way on another computer has the first part in common with the game.
_ID = re.compile(r"[0-9a-f]{16}(-[0-9a-f]{8})?")


class GameRecord(NamedTuple):
    id: str
    source: Source
    #: When the game was set out, and when a move was last made in it.
    began: int
    played: int
    #: The game as ``Game.save`` writes it.
    saved: dict[str, Any]
    #: How it stands after its last move, even while that move is undone.
    result: Result
    #: The fewest hidden cards that there have been.
    fewest_hidden: int
    journal: str = ""
    #: Which moves the table added to the learner's, counted from 0. One Undo takes them back too.
    automatic: tuple[int, ...] = ()
    #: Whether the learner has had help since they last turned a new card.
    helped: bool = False
    #: Whether the learner has done enough in it to be credited with its result.
    counts: bool = False
    #: The length of the journal at the last review, or 0.
    reviewed_at: int = 0
    #: Counts the changes, to tell which of two copies with the same journal is the later.
    revision: int = 0

    @classmethod
    def of(cls, game: Game, source: Source, mark: Mark = Mark.GIVEN) -> GameRecord:
        """A new record. The moves that ``game`` has already get ``mark``."""
        moves = journal.extended("", [*map(str, game.history + game.undone)], mark)
        when, saved, hidden = now(), saved_form(game), game.view.hidden
        return cls(new_id(), source, when, when, saved, result_of(game), hidden, moves)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> GameRecord:
        """Raises ValueError or TypeError if it is damaged. The moves are checked by ``game``."""
        record = cls(**{**data, "automatic": tuple(data["automatic"])})
        numbers = (record.fewest_hidden, record.reviewed_at, record.revision, *record.automatic)
        sound = (
            is_id(record.id)
            and record.source in get_args(Source)
            and record.result in get_args(Result)
            and all(type(when) is int and when in TIMES for when in (record.began, record.played))
            and all(type(number) is int for number in numbers)
            and journal.is_journal(record.journal)
            and all(
                type(record.saved[key]) is list for key in ("start", "named", "moves", "undone")
            )
            and isinstance(record.saved["deal"], str | None)
            and record.rules
        )
        if not sound:
            raise ValueError("a game in it is not as it was saved")
        return record

    def game(self) -> Game:
        game = replayed(read_record(self.saved))
        game.reading = ""  # Coming back to a game is no import.
        return game

    @property
    def rules(self) -> Rules:
        return Rules(**self.saved["rules"])

    @property
    def deal(self) -> tuple[object, ...]:
        """What all tries at one deal have in common. Real cards are known by the first seven."""
        return self.saved["start"], self.saved["rules"], self.saved["named"]

    @property
    def line(self) -> list[str]:
        """The moves played, and then those that Redo would play."""
        return [str(turn).partition(" ")[0] for turn in self.saved["moves"] + self.saved["undone"]]

    @property
    def family(self) -> str:
        return self.id.partition("-")[0]

    @property
    def has_own_move(self) -> bool:
        return journal.has_own_move(self.journal)

    @property
    def is_brought(self) -> bool:
        """Whether it came from outside, so that its first moves may be anybody's."""
        return self.source in ("link", "file", "setup")

    @property
    def is_listed(self) -> bool:
        """Whether anybody would miss it. A deal or a task that was only looked at is not."""
        if self.source == "task":
            return self.has_own_move
        return self.is_brought or bool(self.journal or self.saved["named"])

    @property
    def reviewed(self) -> bool:
        """Whether it has been reviewed since its last move."""
        return self.reviewed_at == len(self.journal) > 0


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(name: object) -> bool:
    return isinstance(name, str) and _ID.fullmatch(name) is not None


def saved_form(game: Game) -> dict[str, Any]:
    return dict(json.loads(game.to_json()))


def result_of(game: Game) -> Result:
    if game.won:
        return "won"
    return "stuck" if game.stuck else "unfinished"


def merged(one: GameRecord, other: GameRecord) -> GameRecord | None:
    """The later of two copies of a game, under the id of ``one``.

    It is None if each has a move that the other lacks.
    """
    earlier, later = sorted((one, other), key=lambda each: (len(each.journal), each.revision))
    if not later.journal.startswith(earlier.journal):
        return None
    return later._replace(id=one.id, reviewed_at=max(one.reviewed_at, other.reviewed_at))
