"""One table's games, and the ways in which they change, with no browser in sight."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tutor.rules import Card, Game, IllegalMoveError, Move, TutorError
from tutor.rules.notation import read_move
from tutor.rules.refusals import refusal
from tutor.table.assist import auto_move
from tutor.table.clock import Clock
from tutor.table.dispatcher import LOCK, Dispatcher
from tutor.table.games import Games, TableGame, same_deal
from tutor.table.hooks import NOT_UNDERSTOOD, Change, Hooks
from tutor.table.switches import Switches


class Session(Dispatcher):
    """What the panels of a table share. Change it only inside ``acting``, as ``receive`` does."""

    def __init__(
        self, first: TableGame, switches: Switches, task: str, habits: Sequence[Any] | None
    ) -> None:
        super().__init__()
        self.task, self.habits, self.switches = task, habits, switches
        #: Stands in for "Deal 7".
        self.title: str | None = None
        #: A set position: no other deal, no auto, no record, and no banner at the end.
        self.fixed = False
        #: Whether there are cards to show at all.
        self.felt = True
        #: Hidden cards that are shown, since the learner has asked why the deal is lost.
        self.revealed: tuple[Card, ...] = ()
        #: Why the learner may not move just now.
        self.frozen: str | None = None

        # Only the session changes the rest.
        self.games = Games(first)
        self.clock = Clock()
        self.arrows: tuple[Move, ...] = ()
        self.highlights: tuple[Card, ...] = ()
        self.refused: Move | None = None
        #: Counts the games that have been on this table, and the positions shown.
        self.serial = self.turn = 0
        #: Whether the change in hand was made by a program, and not through this table.
        self.moved_by_program = False

        self._opened = self._moving = False
        self._preview: Game | None = None
        self._unwatch = self.game.watch(self._changed_from_python)
        self.warn(switches.problem)

    def open(self, panels: Iterable[Hooks] = ()) -> None:
        """Add the last panels, and tell them all of the game."""
        with self.acting():
            self.add(panels)
            self._tell("start")
            self._opened = True

    @property
    def game(self) -> Game:
        """The learner's game."""
        return self.games.current.game

    @property
    def shown(self) -> Game:
        """The game on the felt."""
        return self.game if self._preview is None else self._preview

    @property
    def can_undo(self) -> bool:
        return not self.frozen and bool(self.shown.history or self.games.former)

    @property
    def can_redo(self) -> bool:
        return not self.frozen and bool(self.shown.undone or self.games.later)

    # Playing

    def play(self, move: Move | str, force: bool = False) -> None:
        """Make the learner's move, unless a panel holds it back, and then auto's."""
        if self.frozen:
            raise TutorError(self.frozen)
        move = self.check(read_move(self.shown.view, move))
        if self._preview is not None:
            self.adopt(self._preview)
        if not force and not all(panel.allows(move) for panel in self.panels):
            return
        with self._changing("move"):
            self._advance(move, automatic=False)
            self._auto()

    def check(self, move: Move, home_suit: int | None = None) -> Move:
        """The move, if it is legal on the felt. If not, it is kept for "why not that?"."""
        if refused := refusal(self.shown.view, move, home_suit):
            self.refused = move
            raise IllegalMoveError(refused.text)
        return move

    def play_line(self, line: Iterable[Move]) -> None:
        """Play moves that one Undo takes back together."""
        with self._changing("move"):
            for index, move in enumerate(line):
                self._advance(move, automatic=index > 0)

    def undo(self) -> None:
        """Take back a move with auto's sequel to it, or at the start of a game the new deal."""
        if not self.game.history and self.games.former:
            self._replace(self.games.undone())
            return
        with self._changing("undo"):
            self.game.undo()
            while self.game.history and self._next_is_automatic:
                self.game.undo()

    def redo(self) -> None:
        if not self.game.undone and self.games.later:
            self._replace(self.games.redone())
            return
        with self._changing("redo"):
            self.game.redo()
            while self.game.undone and self._next_is_automatic:
                self.game.redo()

    def rewind(self, moves: int) -> None:
        """Undo until ``moves`` moves are left."""
        with self._changing("undo"):
            for _ in self.game.history[max(moves, 0) :]:
                self.game.undo()

    def start(self, game: Game | TableGame, back: TableGame | None = None) -> None:
        """Put another game on the table. ``back`` is a game to offer the way back to."""
        left = self.games.current
        if isinstance(game, Game):
            game = left if game is left.game else TableGame.new(game)
        self._replace(Games(game) if self.fixed else self.games.with_game(game, back))
        unfinished = left.record.has_own_move and not (left.game.won or self.fixed)
        if unfinished and game is not left and not (back or self.message or self.game.history):
            self.say("Undo brings your last game back.")

    def restore(self, games: Games) -> None:
        """Go on with these games. One that a program may hold stays the same object."""
        if games.current is self.games.current:
            self.games = games
            return
        self.clock.stop()
        if self.games.current not in games.all and same_deal(self.game, games.current.game):
            self._moving = True
            games.current.move_into(self.game)
        self._replace(games)

    def preview(self, game: Game | None) -> None:
        """Show another game, and leave the learner's alone. None shows theirs again."""
        if game is not None or self._preview is not None:
            self._preview = game
            self._tell("shown")

    def adopt(self, game: Game) -> None:
        """Bring the learner's game to where ``game`` is, by undoing and playing."""
        if game.positions[0].view != self.game.positions[0].view:
            self.start(game.copy())
            return
        wanted = game.history
        with self._changing("python"):
            while (played := self.game.history) != wanted[: len(played)]:
                self.game.undo()
            for move in wanted[len(played) :]:
                if self.game.undone[:1] == [move]:
                    self.game.redo()
                else:
                    self._advance(move, automatic=False)

    # Showing

    def switch(self, name: str, on: bool, remember: bool = True) -> None:
        self.switches.set(name, on, remember=remember)
        self._tell("switch")
        if name == "auto" and on and self._preview is None and self._auto_move():
            with self._changing("move"):
                self._auto()
        if self.switches.problem:
            self.say(self.switches.problem)

    def lend(self, aids: Iterable[str]) -> None:
        if self.switches.lend(aids):
            self._tell("switch")

    def point(self, arrows: Iterable[Move] = (), cards: Iterable[Card] = ()) -> None:
        """Draw arrows and light up cards, until the position changes."""
        self.arrows, self.highlights = tuple(arrows), tuple(cards)

    def rest(self, resting: bool) -> None:
        """Stop the clock and all thinking about positions while nobody looks, or think again."""
        if resting:
            self.clock.stop()
            self._worker.forget_all()
        elif self.resting:
            self._tell("shown")
        self.resting = resting

    # Talking to the browser

    def receive(self, message: object) -> None:
        """Act on an intention. Whatever it holds, the game stays correct."""
        with self.acting():
            if not isinstance(message, dict):
                raise TutorError(NOT_UNDERSTOOD)
            if self.closed:
                return
            outdated = [each for each in self.panels if each.before_message(message)]
            self.clock.read()
            left_behind = (
                message.get("turn", self.turn) != self.turn
                or message.get("serial", self.serial) != self.serial
            )
            if left_behind or outdated:
                return
            panel, action = self.panel(message.get("to", "")), str(message.get("do"))
            answer = getattr(panel, f"on_{action.replace('-', '_')}", None)
            if answer is None:
                raise TutorError(NOT_UNDERSTOOD)
            for each in self.panels:
                each.hears(panel.name)
            answer(message)

    def close(self) -> None:
        with LOCK:
            if self.closed:
                return
            self.closed = True
            self.clock.stop()
            self._unwatch()
            self._worker.forget_all(even_kept=True)
            for panel in self.panels:
                panel.close()

    # Inside

    @property
    def _next_is_automatic(self) -> bool:
        return len(self.game.history) in self.games.current.record.automatic

    def _advance(self, move: Move, *, automatic: bool) -> None:
        index, current = len(self.game.history), self.games.current
        self.game.play(move)
        self.games = self.games._replace(later=())
        earlier = tuple(at for at in current.record.automatic if at < index)
        current.note(automatic=(*earlier, index) if automatic else earlier)

    def _auto_move(self) -> Move | None:
        return auto_move(self.game) if self.switches["auto"] and not self.fixed else None

    def _auto(self) -> None:
        while move := self._auto_move():
            self._advance(move, automatic=True)

    def _replace(self, games: Games) -> None:
        game = games.current.game  # A damaged record raises here, before anything has changed.
        with self._changing("start"):
            self._unwatch()
            self.games, self._unwatch = games, game.watch(self._changed_from_python)
            self.serial += 1

    @contextmanager
    def _changing(self, change: Change) -> Iterator[None]:
        self._moving = True
        try:
            yield
        finally:
            self._moving = False
        self._preview = None
        self._tell(change)

    def _changed_from_python(self) -> None:
        with LOCK:
            if self._moving:
                return
            self.moved_by_program = not self._depth
            with self.acting(), self._changing("python"):
                self.games.current.note(automatic=())
            self.moved_by_program = False

    def _tell(self, change: Change) -> None:
        if change == "start":
            self.clock.stop()
        elif change not in ("shown", "switch") and not self.fixed:
            self.clock.start(self.game)
        if change != "switch":
            self.turn += 1
            self.refused, self.arrows, self.highlights = None, (), ()
            self.message = None if self._opened else self.message
            self._worker.forget_all()
        for panel in self.panels:
            with self._telling_errors():
                panel.changed(change)
