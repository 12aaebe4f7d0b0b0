"""One player through one deal, seeing only what a person would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from tutor.coach.advice import Advice
from tutor.coach.habits import Habit
from tutor.coach.habits.detectors import is_as_good_as_won
from tutor.coach.habits.players import habit_line, is_for_good
from tutor.coach.habits.scoring import HabitError
from tutor.rules import IllegalMoveError, Move, Position, Rules, TutorError, View
from tutor.rules.deals import numbered_deal
from tutor.rules.notation import legal_move
from tutor.rules.stuck import is_stuck

Chooser = Callable[[View], Move | Advice | str | None]
Player = Chooser | Iterable[Habit]

#: A player with some randomness may meet a table again and still get on, but not this often,
_MOST_VISITS = 10
#: nor after this many moves in a row that could all be reversed.
_MOST_IDLE_MOVES = 2000


def play_deals(players: Mapping[str, Player], numbers: Sequence[int], rules: Rules) -> list[bytes]:
    """For each deal, a 1 for each player that wins it and a 0 for each that does not."""
    return [
        bytes(wins(name, player, number, rules) for name, player in players.items())
        for number in numbers
    ]


def wins(name: str, player: Player, number: int, rules: Rules) -> bool:
    position = numbered_deal(number, rules)
    who = f'The player "{name}", in deal {number},'
    if callable(player):
        return _chooser_wins(who, player, position)
    try:
        return _habits_win(tuple(player), position)
    except HabitError as error:
        raise HabitError(f"{who} had to stop. {error}") from error


def _habits_win(habits: Sequence[Habit], position: Position) -> bool:
    circles = _Circles()
    # Following habits ends in a win or stuck, and with every card within reach it cannot be stuck.
    while not is_as_good_as_won(position.view):
        line = habit_line(position.view, habits)
        # Habits that toss coins are outside the proof that following them ends.
        if not line or (len(line) == 1 and circles.closed_by(position.view, line[0])):
            return False
        for move in line:
            position = position.after(move)
    return True


def _chooser_wins(who: str, choose: Chooser, position: Position) -> bool:
    circles = _Circles()
    while not position.won:
        view = position.view
        move = _choice(who, choose, view) if view.legal_moves() else None
        if move is None or circles.closed_by(view, move):
            return False
        position = position.after(move)
    return True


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
