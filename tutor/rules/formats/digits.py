"""The 156 digits of ShootMe's solvers: three for each card, in the order of dealing."""

import re

from tutor.rules.cards import ACE, DECK, KING, SUITS, Card
from tutor.rules.deals import check_not_microsofts, dealt_in_rows
from tutor.rules.formats.draft import Draft, Entry, Row, count_cards, fault, name_lines
from tutor.rules.formats.tidy import lists_cards, numbered_lines
from tutor.system.errors import DealError

_DIGITS = 3 * len(DECK)
_ONLY_NUMBERS = re.compile(r"""[\s,;|'"`\[\]()0-9-]*""")
# Longer than any deal number or date, so it is cards even with words around it.
_LONG_NUMBER = re.compile(r"[0-9]{24,}")
_FEWEST = 24
_BEGINS_WITH_CARDS = re.compile("(?:(?:0[1-9]|1[0-3])[1-4]){8}")


def holds_digits(text: str) -> bool:
    """Whether ``text`` is meant as this format, rightly written or not."""
    digits = sum(len(number) for _, numbers in _lines(text) for number in numbers)
    if not lists_cards(text):
        return digits >= _FEWEST
    if digits >= _DIGITS:
        raise DealError("This holds both a layout and a deal in digits. Give one at a time.")
    return False


def read_digits(text: str) -> Draft:
    entries = [_entry(code, line, n) for n, (code, line) in enumerate(_codes(text), 1)]
    columns, left = dealt_in_rows(entries)
    *rows, pile = (Row(cards, cards[0].line) for cards in (*columns, left))
    return Draft(rows, pile, layout="156 digits", order="the columns dealt row by row")


def _lines(text: str) -> list[tuple[int, list[str]]]:
    """The numbers on each line that is not a title or a note."""
    found = []
    for number, line in numbered_lines(text):
        if _ONLY_NUMBERS.fullmatch(line):
            found.append((number, re.findall("[0-9]+", line)))
        elif not line.lstrip().startswith(("#", "//")):
            found.append((number, _LONG_NUMBER.findall(line)))
    return [(number, numbers) for number, numbers in found if numbers]


def _codes(text: str) -> list[tuple[str, int]]:
    """The three digits of each of the 52 cards, with their line."""
    lines = _lines(text)
    numbers = [(number, line) for line, numbers in lines for number in numbers]
    # A spreadsheet drops the leading zero of a card that has a cell of its own.
    if len(numbers) == len(DECK) and all(len(number) <= 3 for number, _ in numbers):
        return [(number.zfill(3), line) for number, line in numbers]
    whole = [(number, line) for number, line in numbers if len(number) == _DIGITS]
    if len(whole) > 1:
        where = name_lines(line for _, line in whole)
        raise DealError(f"This holds {len(whole)} deals, on {where}. Give one at a time.")
    if whole and all(len(n) < _FEWEST or n == whole[0][0] for n, _ in numbers):
        numbers = whole  # The short ones are a date or a deal's number.
    digits = "".join(number for number, _ in numbers)
    if len(digits) != _DIGITS:
        if len(numbers) == 1 and not _BEGINS_WITH_CARDS.match(digits):
            check_not_microsofts(digits)
        cards, left = divmod(len(digits), 3)
        cause = f"{len(digits)} digits are {count_cards(cards)}{' and a part' if left else ''}"
        raise fault(numbers[-1][1], f"{cause} where 52 are needed, with three digits for each.")
    line_of = [line for number, line in numbers for _ in number]
    return [(digits[at : at + 3], line_of[at]) for at in range(0, _DIGITS, 3)]


def _entry(code: str, line: int, place: int) -> Entry:
    rank, suit = int(code[:2]), int(code[2]) - 1
    if not ACE <= rank <= KING or suit not in SUITS:
        raise fault(
            line,
            f'card {place} is "{code}", which is not a card. '
            "The rank goes from 01 to 13, and the suit from 1 to 4.",
        )
    return Entry(Card(rank, suit), line)
