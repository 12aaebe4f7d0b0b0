"""The felt and the toolbar: what they show, and the intentions that they send."""

from __future__ import annotations

from typing import Any

from tutor.engine.solver import solve
from tutor.rules import DRAW, Move, Position, TutorError
from tutor.rules.cards import SUIT_LETTERS
from tutor.rules.finishing import straight_home
from tutor.rules.notation import read_move
from tutor.table import assist, scene
from tutor.table.dealer import Dealer
from tutor.table.keeper import Keeper
from tutor.table.plugin import NOT_UNDERSTOOD, Change, Message, Panel, card_in, field
from tutor.table.session import Session
from tutor.table.worker import Job

_FINISH_NODES = 300_000
_VIEWS = 16
_NARRATED = 4
_COLUMNS = tuple("1234567")


class Board(Panel):
    """The cards on the felt, and all that is done to them."""

    name = "board"

    def __init__(self, table: Session, dealer: Dealer, keeper: Keeper) -> None:
        super().__init__(table)
        self._dealer, self._keeper = dealer, keeper
        self._answered: dict[str, int] = {}
        self._finish: tuple[Move, ...] | None = None
        self._history: list[Move] = []
        self._trail: list[Move] = []
        self._said = ""

    def before_message(self, message: Message) -> bool:
        """Note which intention of which view this is, so that the view knows it was heard."""
        view, count = message.get("view"), message.get("count")
        if isinstance(view, str) and isinstance(count, int):
            self._answered.pop(view, None)
            self._answered = dict([*self._answered.items(), (view, count)][-_VIEWS:])
        return False

    def changed(self, change: Change) -> None:
        if change == "switch":
            return
        history = self.table.shown.history
        if change == "start":
            self._history = history
        onward = history[: len(self._history)] == self._history
        self._trail = history[len(self._history) :] if onward else []
        self._history = history
        self._said = self._narrate(change)
        self._look_for_finish()

    def state(self) -> dict[str, Any]:
        table, game = self.table, self.table.shown
        view, switches = game.view, table.switches
        own = game is table.game
        return {
            "serial": table.serial,
            "turn": table.turn,
            "answered": self._answered,
            "resting": table.resting,
            "felt": table.felt,
            "fixed": table.fixed,
            "frozen": bool(table.frozen),
            "previewing": not own,
            "task": table.task if self._dealer.on_task else "",
            "leftTask": not self._dealer.on_task,
            "kept": self._keeper.keeps,
            "returning": self._keeper.returning,
            "title": table.title or (f"Deal {game.number}" if game.number else "Custom deal"),
            "switches": dict(switches),
            "aidsAllowed": switches.aids_allowed,
            "piles": scene.piles(game, xray=switches["xray"], revealed=table.revealed),
            "hidden": [len(column.face_down) for column in view.columns],
            "awaited": str(game.awaited.column or "turned") if game.awaited else None,
            "targets": {} if table.frozen else scene.targets(game),
            "draw": view.rules.draw,
            "canDraw": view.can_draw,
            "trip": view.trip,
            "trips": view.rules.trips,
            "takeBack": view.rules.take_back,
            "moves": len(game.history),
            "score": None if view.rules.scoring == "none" else game.score,
            "clock": None if table.fixed else self.table.clock.state(table.game),
            "canUndo": table.can_undo,
            "canRedo": table.can_redo,
            "canFinish": self._finish is not None,
            "won": game.won,
            "stuck": own and table.game.stuck,
            "safe": scene.safe_cards(view) if switches["safe"] else [],
            "memory": scene.memory(game, xray=switches["xray"]) if switches["memory"] else None,
            "marks": {
                "moves": [str(move) for move in table.arrows],
                "cards": [str(card) for card in table.highlights],
            },
            "trail": [str(move.card) for move in self._trail if move.card],
            "said": self._said,
            "message": table.message and table.message._asdict(),
        }

    def on_hello(self, message: Message) -> None:
        """A view is being looked at. The answer brings its game and its clock up to date."""
        self.table.rest(False)

    def on_goodbye(self, message: Message) -> None:
        """A page's last view has gone, as when the table's cell is run again."""
        self.table.rest(True)

    def on_play(self, message: Message) -> None:
        self.table.play(read_move(self.table.shown.view, field(message, "move", str)))

    def on_draw(self, message: Message) -> None:
        self._try(DRAW)

    def on_put(self, message: Message) -> None:
        """A card was put on a column, on one suit's home pile, or just sent "home"."""
        card, pile = card_in(message), field(message, "pile", str)
        if pile in _COLUMNS:
            self._try(Move(card, int(pile)))
        elif pile in ("home", *SUIT_LETTERS):
            # A card that can go home finds its own pile, so nobody has to aim.
            aimed = pile != "home" and Move(card) not in self.table.shown.legal_moves()
            self._try(Move(card), SUIT_LETTERS.index(pile) if aimed else None)
        else:
            raise TutorError(NOT_UNDERSTOOD)

    def on_tap(self, message: Message) -> None:
        card = card_in(message)
        try:
            self._refuse_if_frozen()
            self._try(assist.tap_move(self.table.shown.view, card))
        except TutorError as error:
            self.table.say(str(error), by=str(card))

    def on_undo(self, message: Message) -> None:
        self._take_over()
        self.table.undo()

    def on_redo(self, message: Message) -> None:
        self._take_over()
        self.table.redo()

    def on_finish(self, message: Message) -> None:
        if self._finish:
            self.table.play_line(self._finish)

    def on_switch(self, message: Message) -> None:
        self.table.switch(field(message, "name", str), field(message, "on", bool))

    def _refuse_if_frozen(self) -> None:
        if self.table.frozen:
            raise TutorError(self.table.frozen)

    def _take_over(self) -> None:
        """Undo and redo count from the position on the felt."""
        self._refuse_if_frozen()
        if self.table.shown is not self.table.game:
            self.table.adopt(self.table.shown)

    def _try(self, move: Move, home_suit: int | None = None) -> None:
        try:
            self._refuse_if_frozen()
            self.table.play(self.table.check(move, home_suit))
        except TutorError as error:
            self.table.say(str(error), by=str(move.card or "draw"))

    def _narrate(self, change: Change) -> str:
        if change == "start":
            return "The cards are dealt."
        if not self._trail:
            return f"Back to move {len(self._history)}." if self._history else "Back to the start."
        if len(self._trail) > _NARRATED:
            return f"{len(self._trail)} moves played."
        views = [position.view for position in self.table.shown.positions[-len(self._trail) - 1 :]]
        return " ".join(map(scene.narrate, views, self._trail, views[1:]))

    def _look_for_finish(self) -> None:
        table, self._finish = self.table, None
        position = table.game.position
        if table.fixed or table.shown is not table.game or not assist.all_face_up(position):
            return
        self._finish = straight_home(position)
        if self._finish is None and not table.game.stuck:
            table.think("finish", lambda job: _search_finish(position, job), self._found_finish)

    def _found_finish(self, line: tuple[Move, ...]) -> None:
        self._finish = line or None


def _search_finish(position: Position, job: Job) -> tuple[Move, ...]:
    return solve(position, nodes=_FINISH_NODES, cancel=job.cancel).line
