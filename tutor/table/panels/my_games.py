"""The list of the learner's games, and what can be done with each."""

from __future__ import annotations

import json

from tutor.practice.learner import record as progress_record
from tutor.rules import Game, TutorError
from tutor.storage import GameRecord, Library, open_library
from tutor.table.panels.files import file_stem
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.review import Reviewer
from tutor.table.panels.share import Share
from tutor.table.panels.transfer import Transfer
from tutor.table.panels.visit import Visit
from tutor.table.plugin import Change, Message, field
from tutor.table.worker import Job
from tutor.words.grammar import count

PAGE = 20

_SOURCES = {
    "task": "from a lesson",
    "link": "from a link",
    "file": "from a file",
    "setup": "set up by you",
}
_RESULTS = {"won": "Won", "stuck": "Stuck", "unfinished": "Unfinished"}


class MyGames(Transfer):
    name = "games"

    def __init__(
        self, visit: Visit, line: LinePlayer, reviewer: Reviewer, share: Share, *, prominent: bool
    ) -> None:
        super().__init__(visit.table)
        self._visit, self._line, self._reviewer, self._share = visit, line, reviewer, share
        self._prominent = prominent
        #: None while the list is shut, or has to be read again.
        self._stored: list[GameRecord] | None = None
        self._page, self._sought = 0, ""
        self._deleted: GameRecord | None = None
        self._unwatch = progress_record.watch(self._progress_changed)
        if prominent:
            self.table.think("read-ahead", _read_ahead, lambda _: None, keep=True)

    def changed(self, change: Change) -> None:
        if change in ("start", "switch"):
            self._stored = None

    def state(self) -> dict[str, object]:
        shown = self._list() if self.table.switches["my_games"] and not self.table.fixed else None
        return super().state() | {"prominent": self._prominent, "list": shown}

    def close(self) -> None:
        self._unwatch()

    def on_refresh(self, message: Message) -> None:
        self._stored = None

    def on_page(self, message: Message) -> None:
        self._page = max(0, field(message, "page", int))

    def on_find(self, message: Message) -> None:
        self._page, self._sought = 0, field(message, "words", str)[:100]

    def on_resume(self, message: Message) -> None:
        self._open(message)

    def on_review(self, message: Message) -> None:
        self._open_at_its_end(message)
        self._reviewer.on_start(message)

    def on_replay(self, message: Message) -> None:
        game = self._open_at_its_end(message)
        self._line.show("Replay", game.rewound(0), game.history)

    def on_again(self, message: Message) -> None:
        game = self._record(message).game()
        self.table.switch("my_games", False)
        self.table.start(Game(game.positions[0], game.number))

    def on_link(self, message: Message) -> None:
        self._share.offer(self._record(message).game())

    def on_download(self, message: Message) -> None:
        record = self._record(message)
        name = f"{file_stem(record.game())}.json"
        self.hand_over(message, name, json.dumps(record.saved, indent=1))

    def on_delete(self, message: Message) -> None:
        library, record = Library(), self._record(message)
        library.delete(record.id)
        self._deleted = None if library.problem else record
        self._catch_up()
        self.table.warn(library.problem)

    def on_undelete(self, message: Message) -> None:
        if self._deleted is not None:
            library = Library()
            library.add([self._deleted])
            self._deleted = self._stored = None
            self.table.warn(library.problem)

    def _record(self, message: Message) -> GameRecord:
        record = None if self.table.fixed else Library().game(field(message, "id", str))
        if record is None:
            self._stored = None
            raise TutorError("That game is no longer among your games.")
        return record

    def _open(self, message: Message) -> Game:
        self._line.leave()
        self._visit.open(self._record(message))
        self.table.switch("my_games", False)
        return self.table.game

    def _open_at_its_end(self, message: Message) -> Game:
        game = self._open(message)
        while game.undone and self.table.games.current.record.result != "unfinished":
            self.table.redo()
        return game

    def _progress_changed(self) -> None:
        """Starting afresh, or bringing progress back, changes the games too."""
        if self.table.switches["my_games"]:
            self.table.think(self.name, lambda job: None, lambda _: self._catch_up(), keep=True)

    def _catch_up(self) -> None:
        self._stored = None
        self.table.panel("keeper").catch_up(quietly=True)

    def _list(self) -> dict[str, object]:
        games, words = self._games(), self._sought.casefold().split()
        found = [game for game in games if not words or _fits(_row(game), words)]
        page = min(self._page, max(0, len(found) - 1) // PAGE)
        return {
            "rows": [_row(game) for game in found[page * PAGE :][:PAGE]],
            "current": self.table.games.current.record.id,
            "page": page,
            "pageSize": PAGE,
            "found": len(found),
            "total": len(games),
            "deleted": self._deleted and _title(self._deleted),
        }

    def _games(self) -> list[GameRecord]:
        if self._stored is None:
            library = open_library()
            self._stored = [game for game in library.games() if game.is_listed]
            self.table.warn(library.problem)
        # The browser is told of a move before it is stored.
        here = self.table.games.current.record
        others = [game for game in self._stored if game.id != here.id]
        if here.has_own_move or len(others) < len(self._stored):
            return sorted([here, *others], key=lambda game: -game.played)
        return others


def _read_ahead(job: Job) -> None:
    """The library remembers what it has read, so the list will open at once."""
    for _ in Library():
        if job.cancel.is_set():
            return


def _title(record: GameRecord) -> str:
    return f"Deal {record.saved['deal']}" if record.saved["deal"] else "Custom deal"


def _row(record: GameRecord) -> dict[str, object]:
    over = record.result != "unfinished"
    moves = len(record.line if over else record.saved["moves"])
    looked_at = record.is_brought and not record.has_own_move
    details = [
        str(record.rules),
        count(moves, "move"),
        _SOURCES.get(record.source),
        "reviewed" if record.reviewed else "not reviewed",
    ]
    return {
        "id": record.id,
        "title": _title(record),
        "when": record.played,
        "result": "Looked at" if looked_at else _RESULTS[record.result],
        "over": over,
        "moved": moves > 0,
        "details": " · ".join(filter(None, details)),
    }


def _fits(row: dict[str, object], words: list[str]) -> bool:
    """Whether the words begin the row's title, its result or one of its details."""
    parts = f"{row['title']} · {row['result']} · {row['details']}".casefold().replace(",", " ·")
    sought = " ".join(words)
    return any(
        part.startswith((sought, f"deal {sought}", f"from a {sought}"))
        for part in parts.split(" · ")
    )
