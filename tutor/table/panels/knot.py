"""Why the deal is lost: the knot's cards lit on the felt, and the hidden ones among them shown."""

from __future__ import annotations

from tutor.engine.solver import Verdict, solve
from tutor.rules import Game
from tutor.table import scene
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.stage import Adviser, Stage, in_notation
from tutor.table.plugin import Message
from tutor.table.worker import Job
from tutor.words.verdicts import NEEDS_CARDS, NO_KNOT, solver_finds


class KnotPanel(Adviser):
    """It gives hidden cards away, so it opens only when asked."""

    name = "knot"

    def __init__(self, stage: Stage, line: LinePlayer) -> None:
        super().__init__(stage)
        self._line = line
        #: The game that was asked about, and the solver's answer once it is in.
        self._game: Game | None = None
        self._verdict: Verdict | None = None

    def show(self, game: Game) -> None:
        """Say why ``game`` is lost. If it is not the game on the felt, it is put there."""
        self.refuse_if_withheld()
        self._line.leave()
        if game.positions != self.table.shown.positions:
            self.table.preview(game)
        self.start_over()
        self._game, position = self.table.shown, game.position

        def search(job: Job) -> Verdict:
            verdict = solve(position, cancel=job.cancel)
            _ = verdict.cause  # It is found on first use, which belongs in the worker.
            return verdict

        self.think(search, self._found)

    def start_over(self) -> None:
        self._game = self._verdict = None
        self.table.revealed = ()

    def stop_waiting(self) -> None:
        self.start_over()

    def state(self) -> object:
        if (game := self._game) is None:
            return None
        state = {"moves": len(game.history), "earlier": game is not self.table.game}
        if (verdict := self._verdict) is None:
            return state
        if (knot := verdict.knot) is None:
            return state | {"summary": _without_knot(verdict), "obstacles": []}
        pile = game.position.turned + game.position.draw_pile
        order_matters = not game.rules.open_pile and set(pile) & {*knot.cards, *knot.needed}
        return state | {
            "summary": knot.summary,
            "obstacles": [
                {"text": text, "cards": in_notation(cards)} for text, cards in knot.obstacles
            ],
            "cards": in_notation(knot.cards),
            "pile": scene.memory(game, xray=True) if order_matters else None,
        }

    def on_show(self, message: Message) -> None:
        self.show(self.stage.game)

    def on_close(self, message: Message) -> None:
        game = self._game
        self.table.forget(self.name)
        self.start_over()
        if game is self.table.shown:
            self.table.point()
            self.table.preview(None)

    def _found(self, verdict: Verdict) -> None:
        self._verdict = verdict
        if knot := verdict.knot:
            self.table.revealed = knot.cards + knot.needed
            self.table.point(cards=knot.cards)


def _without_knot(verdict: Verdict) -> str:
    if verdict.needs_cards:
        return NEEDS_CARDS
    if verdict.status != "unwinnable":
        return solver_finds(verdict.status)
    return f"{solver_finds(verdict.status)} {verdict.cause or NO_KNOT}"
