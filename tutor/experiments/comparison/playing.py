"""One player through one deal, seeing only what a person would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tutor.coach.advice import Advice
from tutor.coach.habits import Habit
from tutor.coach.habits.detectors import is_as_good_as_won
from tutor.coach.habits.players import habit_line, is_for_good
from tutor.coach.habits.scoring import HabitError
from tutor.engine import plans
from tutor.rules import IllegalMoveError, Move, Position, Rules, TutorError, View
from tutor.rules.cards import DECK
from tutor.rules.deals import numbered_deal
from tutor.rules.finishing import straight_home
from tutor.rules.notation import legal_move
from tutor.rules.scoring import opening_score, score_after
from tutor.rules.stuck import is_stuck

Chooser = Callable[[View], Move | Advice | str | None]
Player = Chooser | Iterable[Habit]

#: A player with some randomness may meet a table again and still get on, but not this often,
_MOST_VISITS = 10
#: nor after this many moves in a row that could all be reversed.
_MOST_IDLE_MOVES = 2000


class Ending(NamedTuple):
    """How one player's game ended."""

    moves: int
    cards_home: int
    score: int

    @property
    def won(self) -> bool:
        return self.cards_home == len(DECK)


def play_deals(
    players: Mapping[str, Player], numbers: Sequence[int], rules: Rules
) -> list[list[Ending]]:
    """For each deal, how each player's game ends."""
    return [
        [ending(name, player, number, rules) for name, player in players.items()]
        for number in numbers
    ]


def ending(name: str, player: Player, number: int, rules: Rules) -> Ending:
    return play_deal(name, player, number, rules).ending


def play_deal(name: str, player: Player, number: int, rules: Rules) -> _Play:
    play = _Play(numbered_deal(number, rules))
    who = f'The player "{name}", in deal {number},'
    if callable(player):
        _follow_chooser(who, player, play)
    else:
        try:
            _follow_habits(tuple(player), play)
        except HabitError as error:
            raise HabitError(f"{who} had to stop. {error}") from error
    return play


class _Play:
    """A game that keeps only its moves, and trusts its moves to be legal."""

    def __init__(self, position: Position) -> None:
        self.position, self.score = position, opening_score(position)
        self.moves: list[Move] = []

    @property
    def ending(self) -> Ending:
        return Ending(len(self.moves), sum(self.position.home), self.score)

    def make(self, *line: Move) -> None:
        for move in line:
            self.score = score_after(self.score, self.position, move)
            self.position = self.position.after(move)
        self.moves += line


def _follow_habits(habits: Sequence[Habit], play: _Play) -> None:
    plans.warm()
    circles = _Circles()
    # Following habits ends in a win or stuck, and with every card within reach it cannot be stuck.
    while not is_as_good_as_won(view := play.position.view):
        line = habit_line(view, habits)
        # Habits that toss coins are outside the proof that following them ends.
        if not line or (len(line) == 1 and circles.closed_by(view, line[0])):
            return
        play.make(*line)
    play.make(*straight_home(play.position) or ())


def _follow_chooser(who: str, choose: Chooser, play: _Play) -> None:
    circles = _Circles()
    while not play.position.won:
        view = play.position.view
        move = _choice(who, choose, view) if view.legal_moves() else None
        if move is None or circles.closed_by(view, move):
            return
        play.make(move)


def _choice(who: str, choose: Chooser, view: View) -> Move | None:
    try:
        choice = choose(view)
    except Exception as error:
        raise TutorError(f"{who} failed: {type(error).__name__}: {error}") from error
    if isinstance(choice, Advice):
        choice = choice.move
    if choice is None or (isinstance(choice, Move) and choice in view.legal_moves()):
        return choice
    try:
        return legal_move(view, choice)
    except (TutorError, TypeError, AttributeError) as error:
        raise IllegalMoveError(f"{who} chose {choice!r:.40}, which is illegal. {error}") from None


class _Circles:
    """Counts the tables met since the last move that cannot be reversed."""

    def __init__(self) -> None:
        self._visits: Counter[Hashable] = Counter()
        self._moves = 0

    def closed_by(self, view: View, move: Move) -> bool:
        """Note one more move, and say whether the player is going round for good."""
        if is_for_good(view, move):
            self._visits.clear()
            self._moves = 0
            return False
        table = view.columns, view.home, len(view.turned), len(view.draw_pile)
        self._visits[table] += 1
        self._moves += 1
        first_repeat = self._moves == len(self._visits) + 1 and self._visits[table] == 2
        if first_repeat and is_stuck(view):
            return True
        return self._visits[table] > _MOST_VISITS or self._moves > _MOST_IDLE_MOVES
