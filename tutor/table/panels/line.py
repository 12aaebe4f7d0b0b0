"""Stepping through a line of moves on the felt, while the learner's game waits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.rules import Game, Move
from tutor.rules.notation import describe, legal_move
from tutor.rules.position import Pile
from tutor.table.panels.stage import Stage
from tutor.table.plugin import Change, Message, Panel, field

ONLY_LOOKING = 'This line only shows what would happen. Press "Back to my game" to play.'


@dataclass
class _Walk:
    title: str
    end: Game
    first: int
    words: list[str]
    captions: Sequence[str]
    what_if: bool
    at: int = 0


class _Supposed(Game):
    """A game that plays on past a card that it has turned, leaving that card unnamed."""

    def _legal(self, move: Move | str) -> Move:
        return legal_move(self.view, move)


class LinePlayer(Panel):
    name = "line"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.table)
        self.stage = stage
        self._walk: _Walk | None = None
        self._on_felt: Game | None = None

    def show(self, title: str, game: Game, moves: Sequence[Move]) -> None:
        """A line on the real cards, which the learner may play on from."""
        self.leave()
        self._open(title, game.copy(), moves, (), what_if=False)

    def show_what_if(
        self, title: str, game: Game, moves: Sequence[Move], captions: Sequence[str] = ()
    ) -> None:
        """A line that gives nothing away: a card that it turns stays face down."""
        self.stage.behind = self.stage.game
        self.table.frozen = ONLY_LOOKING
        self._open(title, _without_unseen_cards(game), moves, captions, what_if=True)

    def leave(self) -> None:
        if self._walk is not None:
            behind = self.stage.behind
            self._drop()
            self.table.preview(None if behind is self.table.game else behind)

    def changed(self, change: Change) -> None:
        if self._walk is not None and self.table.shown is not self._on_felt:
            self._drop()

    def state(self) -> object:
        if (walk := self._walk) is None:
            return None
        said = walk.captions or [f"{words}." for words in walk.words]
        return {
            "title": walk.title,
            "at": walk.at,
            "count": len(walk.words),
            "text": said[walk.at - 1] if walk.at else "",
            "next": walk.words[walk.at] if walk.at < len(walk.words) else None,
            "whatIf": walk.what_if,
        }

    def on_go(self, message: Message) -> None:
        if self._walk is not None:
            self._go(self._walk, field(message, "at", int))

    def on_step(self, message: Message) -> None:
        if self._walk is not None:
            self._go(self._walk, self._walk.at + field(message, "by", int))

    def on_leave(self, message: Message) -> None:
        self.leave()

    def on_keep(self, message: Message) -> None:
        if self._walk is not None and not self._walk.what_if:
            self.table.adopt(self.table.shown)

    def _open(
        self, title: str, game: Game, moves: Sequence[Move], captions: Sequence[str], what_if: bool
    ) -> None:
        first, words = len(game.history), []
        for move in moves:
            able = game.view if isinstance(game, _Supposed) else game
            if move not in able.legal_moves():  # The line needs a card that nobody has seen.
                break
            words.append(describe(game.view, move))
            game.play(move)
        self._walk = _Walk(title, game, first, words, captions, what_if)
        self._go(self._walk, 0)

    def _go(self, walk: _Walk, at: int) -> None:
        walk.at = max(0, min(at, len(walk.words)))
        played = walk.first + walk.at
        self._on_felt = walk.end.rewound(played)
        self.table.preview(self._on_felt)
        self.table.point(arrows=walk.end.history[played : played + 1])

    def _drop(self) -> None:
        self._walk = self._on_felt = self.stage.behind = None
        self.table.frozen = None


def _without_unseen_cards(game: Game) -> Game:
    """The same game, dealt again with no face on any card that the learner has not seen."""
    unseen, start = set(game.view.unknown_cards()), game.positions[0]

    def blank(pile: Pile) -> Pile:
        return tuple(None if card in unseen else card for card in pile)

    columns = tuple(column._replace(face_down=blank(column.face_down)) for column in start.columns)
    start = replace(start, columns=columns, draw_pile=blank(start.draw_pile))
    twin = _Supposed(start, game.number)
    for move in game.history:
        twin.play(move)
    return twin
