"""Keeping a table's games in the library, from one visit to the next and the same in every tab."""

from __future__ import annotations

import hashlib

from tutor.rules import Game, TutorError
from tutor.storage import Library, TableIds, open_library
from tutor.table.dealer import Deals
from tutor.table.games import Games, TableGame
from tutor.table.plugin import Change, Message, Panel
from tutor.table.session import Session

#: Intentions that hold whichever game has come to lie on the table.
_FOR_ANY_CARDS = (("board", "hello"), ("share", "open"), ("files", "open"))


class Keeper(Panel):
    """Stores each game that the learner plays, and under the table's ``name`` which lie on it.

    A table that ``resumes`` starts with its kept game. Any other goes back to it only when a
    browser speaks. The cells after it have run by then, and saw the game that the notebook gave.
    Once a program moves that game, the table forgets it: the program's next run must find the
    cards where it left them.
    """

    name = "keeper"

    def __init__(self, table: Session, deals: Deals, name: str | None, *, resumes: bool) -> None:
        super().__init__(table)
        self._deals, self._name, self._resumes = deals, name, resumes
        #: The table's games as this object last read or wrote them.
        self._ids: TableIds | None = None
        #: A table that was only looked at stores nothing, unless it resumes.
        self._used = resumes
        self._opened = False
        #: The table as it stood at the last save, which need not be done again.
        self._saved: object = None
        library = open_library() if name else Library()
        #: Whether a kept game is yet to be put back, so that the cards should not show.
        self.returning = name is not None and library.table(name) is not None
        table.warn(library.problem)
        if resumes:
            self.catch_up(quietly=True)

    @property
    def keeps(self) -> bool:
        return self._name is not None

    def changed(self, change: Change) -> None:
        if self.table.moved_by_program and not self._resumes and self._name is not None:
            Library().delete_table(self._name)
            self._name, self.returning = None, False
        if self._opened and change not in ("shown", "switch"):
            self._used = True
        self._opened = True

    def before_message(self, message: Message) -> bool:
        outdated = not self.table.fixed and self.catch_up()
        return outdated and (message.get("to"), message.get("do")) not in _FOR_ANY_CARDS

    def catch_up(self, *, quietly: bool = False) -> bool:
        """Follow what was stored on another visit or in another tab. Says if the cards changed."""
        table, library = self.table, Library()
        returning, self.returning = self.returning, False
        stored = library.table(self._name) if self._name else None
        wanted = stored if stored and stored != self._ids else table.games.ids
        self._ids = stored
        left, games = table.games.current, self._games(library, wanted)
        table.restore(games)
        if games.current.stored is None and games.current is not left:
            self._used = self._resumes
        if games.current is not left and not quietly:
            table.say(_news(games.current, returning))
        table.warn(library.problem)
        return games.current is not left

    def after_sync(self) -> bool:
        table, library = self.table, Library()
        if table.fixed:
            return False
        table.games.current.note_clock()
        if self._saved == self._version():
            return False
        keeps_all = self.keeps and self._used
        for game in table.games.all:
            if keeps_all or game.stored or game.record.has_own_move or game.record.is_brought:
                _save(library, game)
        if self._name is not None and self._used and table.games.ids != self._ids:
            self._save_table(library, self._name)
        self._saved = self._version()
        return table.warn(library.problem)

    def close(self) -> None:
        """Add the time since the last move, unless another tab has gone further."""
        current = self.table.games.current
        if current.stored and current.stored == Library().game(current.stored.id):
            current.note_clock()
            _save(Library(), current)

    def _version(self) -> object:
        return self.table.games, self.table.games.current.record

    def _save_table(self, library: Library, name: str) -> None:
        ids = self.table.games.ids
        library.save_table(name, ids)
        for dropped in (self._ids.all if self._ids else set()) - ids.all:
            if (record := library.game(dropped)) and not record.is_listed:
                library.delete(dropped)
        self._ids = ids

    def _games(self, library: Library, ids: TableIds) -> Games:
        held = {game.record.id: game for game in self.table.games.all}
        found = {each: _latest(library, each, held.get(each)) for each in ids.all}
        former, later = (
            tuple(game for each in some if (game := found[each]))
            for some in (ids.former, ids.later)
        )
        current = self._playable(found[ids.current])
        current = current or self._deals.as_at_first(self.table.game.rules)
        return Games(current, former, later, found.get(ids.back or ""))

    def _playable(self, game: TableGame | None) -> TableGame | None:
        try:
            return game if game and game.game else None
        except TutorError as damage:
            self.table.warn(str(damage))
            return None


def table_name(game: Game | None, task: str, place: str | None) -> str | None:
    """A name for a table that does not resume, from its task or else its place in a notebook."""
    kind, mark = ("task", task) if game is not None and task else ("cell", place)
    if mark is None:
        return None
    cards = "" if game is None else f"{game.positions[0].rules} {game.to_text()} {game.history}"
    digest = hashlib.sha256(f"{cards} {mark}".encode(errors="replace")).hexdigest()
    return f"{kind}-{digest[:16]}"


def _latest(library: Library, game_id: str, held: TableGame | None) -> TableGame | None:
    """The game as it is now stored. None if it has been deleted."""
    if held and held.stored is None:
        return held
    record = library.game(game_id)
    if record is None:
        return held if library.has(game_id) else None
    if held and (record == held.stored or held.follow(record)):
        return held
    return TableGame(record)


def _save(library: Library, game: TableGame) -> None:
    record, stored, original = game.record, game.stored, game.original
    if record == stored or (stored and not library.has(stored.id)):
        return
    if stored and original and original.id == stored.id:
        library.save(original)
    saved = library.save(record)
    if stored and not original and stored.id != record.id:
        library.delete(stored.id)  # The learner has gone back to the original.
    # If another tab has gone further, the next message finds the difference.
    game.note_stored(record._replace(id=saved.id))


def _news(game: TableGame, returning: bool) -> str:
    if game.stored is None:
        return "The game that lay here is no longer among your games."
    if returning:
        return "Your game is as you left it."
    return "You played on in another tab. This is the game as it stands now."
