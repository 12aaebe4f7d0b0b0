"""What a puzzle asks for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from tutor.rules import Card, Layout, Move, Position, TutorError
from tutor.rules.cards import CARD_PATTERN, read_card
from tutor.words.lines import played

#: Whether an aim is met, given the puzzle's first layout and the present one.
Test = Callable[[Layout, Layout], bool]

_EXAMPLES = (
    '"turn a card", "turn 2 cards", "turn a card in column 7", "7H home", "7H on 8S", '
    '"KS in column 1", "show 7H", "play 7H", "empty column 2", "one move" or "win"'
)
#: The aim of a puzzle that its first move decides, be that a draw.
ONE_MOVE = "one move"
_PLAIN_AIMS: dict[str, Test] = {
    ONE_MOVE: lambda start, now: now != start,
    "win": lambda _, now: now.won,
}


@dataclass(frozen=True)
class Goal:
    """One or more aims, in the words of a puzzle file, that must all hold at once."""

    aims: tuple[str, ...]

    @cached_property
    def _tests(self) -> list[Test]:
        return [_read_aim(aim) for aim in self.aims]

    @property
    def is_win(self) -> bool:
        return "win" in (aim.strip().lower() for aim in self.aims)

    @property
    def is_one_move(self) -> bool:
        return ONE_MOVE in (" ".join(aim.lower().split()) for aim in self.aims)

    def met(self, start: Layout, now: Layout) -> bool:
        return all(test(start, now) for test in self._tests)

    def reached_by(self, start: Position, line: Iterable[Move]) -> bool:
        return self.met(start, played(start, line))

    def __getstate__(self) -> dict[str, object]:
        return {"aims": self.aims}


def _read_aim(aim: str) -> Test:
    def matches(pattern: str) -> re.Match[str] | None:
        whole = pattern.replace("CARD", f"({CARD_PATTERN})").replace("COLUMN", "column ([1-7])")
        return re.fullmatch(whole, " ".join(aim.split()), re.IGNORECASE)

    if test := _PLAIN_AIMS.get(" ".join(aim.lower().split())):
        return test
    if match := matches(
        r"turn (a|[1-9][0-9]?) (?:hidden )?cards?(?: in column ([1-7](?: or [1-7])*))?"
    ):
        columns = {int(number) for number in re.findall("[1-7]", match[2] or "1234567")}
        return _turns(int(match[1]) if match[1].isdigit() else 1, columns)
    if match := matches("empty COLUMN"):
        index = int(match[1]) - 1
        return lambda _, now: now.columns[index].empty
    if match := matches("CARD home"):
        card = _card(match[1])
        return lambda _, now: now.is_home(card)
    if match := matches("CARD on CARD"):
        pair = _card(match[2]), _card(match[1])
        return lambda _, now: any(
            pair in zip(column.face_up, column.face_up[1:], strict=False) for column in now.columns
        )
    if match := matches("CARD in COLUMN"):
        card, index = _card(match[1]), int(match[2]) - 1
        return lambda _, now: card in now.columns[index].face_up
    if match := matches("show CARD"):
        card = _card(match[1])
        return lambda _, now: now.top == card
    if match := matches("play CARD"):
        card = _card(match[1])
        return lambda _, now: card not in now.turned + now.draw_pile
    raise TutorError(f"{aim!r:.60} is not a goal. Write one like {_EXAMPLES}.")


def _turns(count: int, columns: set[int]) -> Test:
    def hidden(layout: Layout) -> int:
        return sum(column.hidden for column in layout.columns if column.number in columns)

    return lambda start, now: hidden(start) - hidden(now) >= count


def _card(text: str) -> Card:
    card = read_card(text)
    assert card is not None  # it has matched CARD_PATTERN
    return card
