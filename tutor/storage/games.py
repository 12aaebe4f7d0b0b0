"""The learner's games, a file each in ``my-games/``, and which of them lie on each table.

Saving a move writes one small file, however many games there are.
"""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tutor.storage.records import GameRecord, is_id, merged
from tutor.storage.store import Data, Store, names_in
from tutor.system.home import home

# By path, with what the file's status was when it was read.
_read: dict[Path, tuple[object, GameRecord]] = {}


class TableIds(NamedTuple):
    """A table's games, by their ids. Of those that Undo and Redo reach, the nearest is last."""

    current: str
    former: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    #: The game that one press goes back to.
    back: str | None = None

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> TableIds:
        ids = cls(data["current"], tuple(data["former"]), tuple(data["later"]), data["back"])
        if not all(map(is_id, ids.all)):
            raise ValueError("it does not name its games")
        return ids

    @property
    def all(self) -> set[str]:
        return {self.current, *self.former, *self.later, self.back or self.current}


class Library:
    """The stored games and tables. ``problem`` tells of the first trouble that this object met."""

    def __init__(self) -> None:
        self.problem: str | None = None
        self._games, self._tables = home() / "my-games", home() / "tables"

    def has(self, game_id: str) -> bool:
        return self._game_store(game_id).exists

    def game(self, game_id: str) -> GameRecord | None:
        """None if there is no such game, or it cannot be read."""
        if not is_id(game_id):
            return None
        store = self._game_store(game_id)
        status, known = store.status, _read.get(store.path)
        if status is not None and known and known[0] == status:
            return known[1]
        data = store.read()
        self._note(store)
        if not data:
            return None
        record = GameRecord.from_data(data)._replace(id=game_id)
        _read[store.path] = status, record
        return record

    def games(self) -> list[GameRecord]:
        """Every game, the one played last first."""
        return sorted(self, key=lambda record: (record.played, record.id), reverse=True)

    def __iter__(self) -> Iterator[GameRecord]:
        return filter(None, map(self.game, names_in(self._games)))

    def save(self, record: GameRecord) -> GameRecord:
        """Store a game, and give it as stored.

        If it has gone another way than the stored copy, both are kept, and it gets a new id.
        """

        def change(data: Data) -> None:
            if whole := merged(GameRecord.from_data(data), record) if data else record:
                data.update(whole._asdict())

        store = self._game_store(record.id)
        data = store.update(change)
        _read.pop(store.path, None)
        self._note(store)
        if store.full:
            return record
        stored = GameRecord.from_data(data)
        if stored.journal.startswith(record.journal):
            return stored
        return self.save(record._replace(id=f"{record.family}-{secrets.token_hex(4)}"))

    def add(self, records: Iterable[GameRecord]) -> None:
        """Store games from elsewhere. None is lost or doubled, however often they come."""
        families = defaultdict(list)
        for known in self.games():
            families[known.family].append(known)
        for record in records:
            family = families[record.family]
            whole = next(filter(None, (merged(known, record) for known in family)), record)
            if whole not in family:
                family.append(self.save(whole))

    def delete(self, game_id: str) -> None:
        self._delete(self._game_store(game_id))

    def table(self, name: str) -> TableIds | None:
        store = self._table_store(name)
        data = store.read()
        self._note(store)
        return TableIds.from_data(data) if data else None

    def tables(self) -> dict[str, TableIds]:
        found = {name: self.table(name) for name in names_in(self._tables)}
        return {name: ids for name, ids in found.items() if ids}

    def save_table(self, name: str, ids: TableIds) -> None:
        store = self._table_store(name)
        store.update(lambda data: data.update(ids._asdict()))
        self._note(store)

    def add_table(self, name: str, ids: TableIds) -> None:
        """Set a table as it was elsewhere, unless a game is being played on it here."""
        here = self.table(name)
        current = self.game(here.current) if here else None
        if current is None or not current.is_listed:
            self.save_table(name, ids)

    def delete_table(self, name: str) -> None:
        self._delete(self._table_store(name))

    def _game_store(self, game_id: str) -> Store:
        return Store(game_id, check=GameRecord.from_data, folder=self._games, kind="game record")

    def _table_store(self, name: str) -> Store:
        return Store(name, check=TableIds.from_data, folder=self._tables, kind="table")

    def _delete(self, store: Store) -> None:
        store.delete()
        self._note(store)

    def _note(self, store: Store) -> None:
        self.problem = self.problem or store.problem
