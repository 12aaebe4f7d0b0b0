"""What the panels share: which game they talk about, and whether they may talk yet."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tutor.coach.habits import HABITS, Habit
from tutor.rules import Game, Move, TutorError
from tutor.table.plugin import Change, Panel
from tutor.table.session import Session
from tutor.table.worker import Job

Result = TypeVar("Result")

ANSWER_FIRST = "Make your move first, or press Show me. Then the tutor gives its view."


class Shown(NamedTuple):
    """The move that a panel is showing, and its place in the history if it has been played."""

    move: Move
    played_at: int | None = None
    questioned: bool = False


class Stage:
    """One for each table."""

    def __init__(self, table: Session) -> None:
        self.table = table
        #: While a "what if" line is on the felt, the game that it was asked about.
        self.behind: Game | None = None
        #: True while a puzzle or a "your move?" pause waits for its answer.
        self.withheld = False
        self.advisers: list[Adviser] = []

    @property
    def game(self) -> Game:
        return self.behind or self.table.shown

    @property
    def habits(self) -> tuple[Habit, ...]:
        return tuple(HABITS if self.table.habits is None else self.table.habits)

    def withhold(self, withheld: bool) -> None:
        self.withheld = withheld
        for adviser in self.advisers:
            adviser.catch_up()


class Adviser(Panel):
    """A panel whose words hold for one position, and go when that position does."""

    #: The switches that its words depend on.
    switches: tuple[str, ...] = ()

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.table)
        self.stage = stage
        #: Whether an answer is on its way. No panel sets it, so none can leave it set.
        self.thinking = False
        self._situation: object = None
        stage.advisers.append(self)

    def changed(self, change: Change) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        game = self.stage.game
        switches = [self.table.switches[name] for name in self.switches]
        situation = (game.position, len(game.history), self.stage.withheld, switches)
        if situation != self._situation:
            self._situation = situation
            self.stop_thinking()
            self.start_over()

    def start_over(self) -> None:
        """Drop what was said of the last position, and begin on this one."""
        raise NotImplementedError

    def think(self, work: Callable[[Job], Result], done: Callable[[Result], None]) -> None:
        def answered(result: Result) -> None:
            self.thinking = False
            done(result)

        def failed() -> None:
            self.thinking = False
            self.stop_waiting()

        self.thinking = True
        # Kept, because stepping through a "what if" line changes the felt but not the question.
        self.table.think(self.name, or_else(work, failed), answered, keep=True)

    def stop_thinking(self) -> None:
        self.table.forget(self.name)
        self.thinking = False

    @property
    def shown(self) -> Shown | None:
        """What "that" means in a question, while this panel is open."""
        return None

    def stop_waiting(self) -> None:
        """The thinking has failed, so no answer will come."""

    def refuse_if_withheld(self) -> None:
        if self.stage.withheld:
            raise TutorError(ANSWER_FIRST)


def or_else(work: Callable[[Job], Result], failed: Callable[[], object]) -> Callable[[Job], Result]:
    """``work``, made to call ``failed`` on an error, so that no panel says "Thinking" for ever."""

    def careful(job: Job) -> Result:
        try:
            return work(job)
        except Exception:
            job.report(failed)
            raise

    return careful


def in_notation(things: Iterable[object]) -> list[str]:
    """Cards or moves as the browser knows them."""
    return [str(thing) for thing in things]
