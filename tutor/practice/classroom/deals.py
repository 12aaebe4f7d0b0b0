"""The deals that several learners played, and where their games parted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tutor.coach.analysis import Candidate, analyse
from tutor.practice.classroom.roll import Learner
from tutor.practice.learner.first_tries import FirstTry
from tutor.practice.puzzles.lines import placing
from tutor.rules import Game, Move, Position, TutorError

MOST_DEALS = 4
#: Of each deal. Grading a move takes some tenths of a second.
FORKS_GRADED = 12
FORKS_SHOWN = 3
#: Games that meet again within this many card moves only played them in another order.
_REJOINS_WITHIN = 6


class Step(NamedTuple):
    """One learner's card move, and what it was made from."""

    learner: Learner
    before: Position
    move: Move
    #: How many card moves they had made.
    after: int
    #: The tables that they reached next.
    ahead: frozenset[object]


class Way(NamedTuple):
    """The learners who made one card move at a fork."""

    steps: list[Step]

    @property
    def graded(self) -> Candidate:
        """As the first of them saw the table, since they may have seen more or less of the pile."""
        return analyse(self.steps[0].before.view).as_played(self.steps[0].move)

    @property
    def loss(self) -> float:
        return 0.0 if self.graded.grade.sound else self.graded.cost.value * len(self.steps)


class Fork(NamedTuple):
    """A table that several learners reached, and left by different card moves."""

    ways: list[Way]

    @property
    def steps(self) -> list[Step]:
        return [step for way in self.ways for step in way.steps]

    @property
    def after(self) -> int:
        return min(step.after for step in self.steps)


class SharedDeal(NamedTuple):
    games: dict[Learner, Game]

    def forks(self) -> list[Fork]:
        """Those that the most learners reached come first."""
        tables: dict[object, dict[object, Way]] = defaultdict(dict)
        for learner, game in self.games.items():
            for step in _steps(learner, game):
                ways = tables[_table(step.before)]
                ways.setdefault(placing(step.before, step.move), Way([])).steps.append(step)
        found = (
            Fork(sorted(ways.values(), key=lambda way: -len(way.steps)))
            for ways in tables.values()
            if len(ways) > 1
        )
        real = (
            fork for fork in found if not frozenset.intersection(*(s.ahead for s in fork.steps))
        )
        return sorted(real, key=lambda fork: (-len(fork.steps), fork.after))


def worth_showing(forks: Sequence[Fork]) -> list[Fork]:
    """The costliest of the first ``forks``, in the order of play. This waits for the fair odds."""

    def interest(fork: Fork) -> tuple[float, bool]:
        # One card onto either of two twins is the least of choices.
        kinds = {(step.move.card, step.move.column is None) for step in fork.steps}
        return sum(way.loss for way in fork.ways), len(kinds) > 1

    chosen = sorted(forks[:FORKS_GRADED], key=interest, reverse=True)[:FORKS_SHOWN]
    return sorted(chosen, key=lambda fork: fork.after)


def shared_deals(learners: Sequence[Learner]) -> list[SharedDeal]:
    """Those that a teacher set come before those of the lessons, and then the most played."""
    tries: dict[str, dict[Learner, FirstTry]] = defaultdict(dict)
    for learner in learners:
        for tried in sorted(learner.tries, key=lambda tried: tried.began):
            tries[tried.deal].setdefault(learner, tried)
    shared = sorted(
        (each for each in tries.values() if len(each) > 1),
        key=lambda each: (all(tried.in_lesson for tried in each.values()), -len(each)),
    )
    deals = (SharedDeal(dict(_replayed(each))) for each in shared[:MOST_DEALS])
    return [deal for deal in deals if len(deal.games) > 1]


def _replayed(tries: dict[Learner, FirstTry]) -> Iterator[tuple[Learner, Game]]:
    for learner, tried in tries.items():
        with suppress(TutorError):  # The report was edited.
            game = tried.game()
            if not game.positions[0].unknown_cards():
                yield learner, game


def _table(position: Position) -> object:
    """The same wherever the pile has been drawn to, and whichever space a king took."""
    return position.home, frozenset((c.face_down, c.face_up) for c in position.columns)


def _steps(learner: Learner, game: Game) -> Iterator[Step]:
    """The first card move from each table."""
    moves = [pair for pair in zip(game.positions, game.history, strict=False) if pair[1].card]
    tables = [*(_table(before) for before, _ in moves), _table(game.position)]
    for at, (before, move) in enumerate(moves):
        if tables.index(tables[at]) == at:
            ahead = frozenset(tables[at + 1 : at + 1 + _REJOINS_WITHIN])
            yield Step(learner, before, move, at, ahead)
