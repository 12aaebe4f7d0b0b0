"""The games on a table, each with its record."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from tutor.rules import Game, Position
from tutor.rules.position import Pile
from tutor.storage import GameRecord, TableIds, journal
from tutor.storage.journal import Mark
from tutor.storage.records import Source, new_id, result_of, saved_form
from tutor.system.times import now

#: How many games Undo can bring back. The rest are in My games.
FORMER_GAMES = 20


class TableGame:
    """A live game, and the record that follows it."""

    def __init__(self, record: GameRecord, game: Game | None = None) -> None:
        self.record, self._game = record, game
        #: The record as it was last read or written. None if it has never been stored.
        self.stored: GameRecord | None = record if game is None else None
        #: The finished game that this one was taken back from, and now differs from.
        self.original: GameRecord | None = None
        #: Whether nobody chose this deal, so that nobody will miss it unless it is played.
        self.by_chance = False

    @classmethod
    def new(cls, game: Game, source: Source = "table", *, by_chance: bool = False) -> TableGame:
        made = cls(GameRecord.of(game, source), game)
        made.by_chance = by_chance
        return made

    @property
    def game(self) -> Game:
        """A stored game is played through only when it is wanted."""
        if self._game is None:
            self._game = self.record.game()
        return self._game

    def move_into(self, game: Game) -> None:
        """Carry on in an object that a program may hold."""
        game.restore(self.game)
        self._game = game

    def note(self, **changes: Any) -> None:
        """Change some fields of the record."""
        changed = self.record._replace(**changes)
        if changed != self.record:
            self.record = changed._replace(revision=changed.revision + 1)

    def note_moves(self, mark: Mark) -> None:
        """Bring the record up to the game. Any moves that are new get ``mark``."""
        game, before = self.game, self.record
        saved, line = saved_form(game), [*map(str, game.history + game.undone)]
        if self.original is not None and self.original.line == line:
            self.record, self.original = self.original, None
        elif (before.result == "won" or before.reviewed) and not _begins_with(line, before.line):
            # Trying something else must not cost the learner a win, or the game they reviewed.
            self.original = _played_out(before)
            self.record = before._replace(id=new_id(), began=now(), reviewed_at=0)
        moves = journal.extended(self.record.journal, line, mark)
        if moves != self.record.journal:
            self.note(journal=moves, played=now())
        self.note(saved=saved, result=self.record.result if game.undone else result_of(game))

    def note_clock(self) -> None:
        if (seconds := int(self.game.seconds)) != self.record.saved.get("seconds", 0):
            self.note(saved=self.record.saved | {"seconds": seconds})

    def note_stored(self, record: GameRecord) -> None:
        self.record = self.stored = record

    def follow(self, record: GameRecord) -> bool:
        """Go on from the stored ``record``, if the cards lie there as they do here."""
        if record.saved | {"seconds": 0} != self.record.saved | {"seconds": 0}:
            return False
        self.note_stored(record)
        if self._game is not None:
            self._game.seconds = max(self._game.seconds, record.saved.get("seconds", 0))
        return True


class Games(NamedTuple):
    """The game on a table, and those that Undo and Redo bring back, the nearest last."""

    current: TableGame
    former: tuple[TableGame, ...] = ()
    later: tuple[TableGame, ...] = ()
    #: The learner's game that a link, a file or a look at another game has put aside.
    back: TableGame | None = None

    @property
    def all(self) -> list[TableGame]:
        games = (*self.former, *self.later, self.back or self.current, self.current)
        return list(dict.fromkeys(games))

    @property
    def ids(self) -> TableIds:
        back = self.back.record.id if self.back else None
        return TableIds(self.current.record.id, _ids(self.former), _ids(self.later), back)

    def with_game(self, game: TableGame, back: TableGame | None = None) -> Games:
        left = self.current
        unwanted = self.former and left.by_chance and not left.record.journal
        former = self.former if unwanted else (*self.former, left)
        former = tuple(each for each in former if each is not game)[-FORMER_GAMES:]
        return Games(game, former, (), None if back is game else back)

    def undone(self) -> Games:
        return Games(self.former[-1], self.former[:-1], (*self.later, self.current))

    def redone(self) -> Games:
        return Games(self.later[-1], (*self.former, self.current), self.later[:-1])


def same_deal(earlier: Game, game: Game) -> bool:
    """Whether two games began alike. A real card may have been named in the meantime."""
    one, other = earlier.positions[0], game.positions[0]
    return (one.rules, one.home) == (other.rules, other.home) and all(
        len(pile) == len(twin) and all(a in (None, b) for a, b in zip(pile, twin, strict=True))
        for pile, twin in zip(_piles(one), _piles(other), strict=True)
    )


def _piles(position: Position) -> list[Pile]:
    columns = [column.face_down + column.face_up for column in position.columns]
    return [position.turned + position.draw_pile, *columns]


def _ids(games: Iterable[TableGame]) -> tuple[str, ...]:
    return tuple(game.record.id for game in games)


def _begins_with(line: list[str], start: list[str]) -> bool:
    return line[: len(start)] == start


def _played_out(record: GameRecord) -> GameRecord:
    moves = record.saved["moves"] + record.saved["undone"]
    saved: dict[str, Any] = record.saved | {"moves": moves, "undone": []}
    return record._replace(saved=saved, revision=record.revision + 1)
