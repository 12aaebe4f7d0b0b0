"""The cards on a line, and what the marks among them mean.

A mark that stands between all the cards of a line only parts them. Any other splits the line in
two, and has to be the split between a column's hidden cards and its face-up ones.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tutor.rules.cards import DECK, RANK_LETTERS, read_card
from tutor.rules.formats.draft import Entry, Marks, Row, fault
from tutor.rules.formats.tidy import quoted
from tutor.system.errors import DealError

SUIT = "[CDHS♣♦♥♠]"
CARD = rf"(?:10|[{RANK_LETTERS}]) ?{SUIT}"

_TOKEN = re.compile(
    rf"(?P<card>{CARD})|(?:\?\??|xx)(?: ?[x×*] ?(?P<times>[0-9]{{1,2}})(?![0-9a-z♣♦♥♠]))?",
    re.IGNORECASE,
)
_NO_MARK = re.compile(r"""[^ ,;|/.:"'`*_+=·•()\[\]{}<>\\-]""")
_BLANK = re.compile('[ ,"`]+')
_BRACKETS = {"<": ">", "(": ")", "[": "]", "{": "}"}
#: Marks that belong to the card they touch, as in ``*7H`` or ``7H'``.
_CLINGING = "*_+'-"
WORD = re.compile(r"""[^ ,;|/:"<>()\[\]]+""")


class NotCardsError(Exception):
    """Carries the first word that is not a card."""


def read_entries(line: int, text: str) -> list[Entry]:
    """The cards in ``text``, each with its marks. ``<>`` always means hidden."""
    return list(_read_entries(line, text))


@lru_cache(maxsize=256)
def _read_entries(line: int, text: str) -> tuple[Entry, ...]:
    tokens = list(_TOKEN.finditer(text))
    ends = [0, *(token.end() for token in tokens)]
    starts = [*(token.start() for token in tokens), len(text)]
    for end, start in zip(ends, starts, strict=True):
        if odd := _NO_MARK.search(text, end, start):
            words = (word[0] for word in WORD.finditer(text) if word.end() > odd.start())
            raise NotCardsError(next(words, text[odd.start() :]))
    gaps = [_BLANK.sub(" ", text[end:start]) for end, start in zip(ends, starts, strict=True)]
    gaps[0], gaps[-1] = " " + gaps[0], gaps[-1] + " "
    entries: list[Entry] = []
    opened: list[str] = []
    for at, token in enumerate(tokens):
        _, between, before = _parts(gaps[at], opened)
        after = _parts(gaps[at + 1], [])[0]
        card = read_card(token["card"] or "")
        dress = "".join(opened) + before + (after and f" {after}")
        marks = Marks(dress, between if at else None, lower=token[0][-1].islower())
        entry = Entry(card, line, "<" in opened and card is not None, marks)
        if token["times"] is None:
            entries.append(entry)
        elif times := int(token["times"]):
            entries += [entry, *[entry._replace(marks=marks._replace(gap=None))] * (times - 1)]
        if len(entries) > len(DECK):
            raise fault(line, "this lists more cards than the 52 of a whole deck.")
    return tuple(entries)


def _parts(gap: str, opened: list[str]) -> tuple[str, str, str]:
    """The marks on the card before, between the two, and on the card after. Tracks the brackets."""
    if gap == " ":
        return "", "", ""
    rest = ""
    for sign in gap:
        if sign in _BRACKETS:
            opened.append(sign)
        elif opened and sign == _BRACKETS[opened[-1]]:
            opened.pop()
        else:
            rest += sign
    if " " not in rest:
        return "", rest, ""
    middle = rest.strip(_CLINGING)
    behind, ahead = rest.removesuffix(rest.lstrip(_CLINGING)), rest[len(rest.rstrip(_CLINGING)) :]
    return behind, middle.replace(" ", ""), ahead


def with_hidden_marked(columns: Sequence[Row], pile: Row | None) -> list[Row]:
    """The columns, with the cards before each one's split marked as hidden."""
    separators = {_separator(row) for row in (*columns, *([pile] if pile else []))}
    splits = [_split(row, separators) for row in columns]
    if not any(splits) and not any(entry.hidden for row in columns for entry in row.entries):
        splits = _splits_by_case(columns)
    marked = [(row, split) for row, split in zip(columns, splits, strict=True) if split]
    long = [(row, split) for row, split in marked if len(row.entries) > 2]
    if len(long) > 2 and all(split == 1 for _, split in long):
        raise _face_up_first(long[0][0])
    is_new = all(len(row.entries) == number for number, row in enumerate(columns, 1))
    for row, split in marked:
        under, over = row.entries[split - 1 : split + 1]
        face_up = [entry.card for entry in row.entries[split:]]
        if over.hidden or under.hidden:
            continue  # The checks of a position have plainer words for these.
        # A mark on the last card alone can only point out the face-up card of a new deal.
        on_face_up = len(over.marks.dress) > len(under.marks.dress)
        run = all(a and b and b.fits_on(a) for a, b in pairwise(face_up))
        if not run or (on_face_up and not (is_new and len(face_up) == 1)):
            raise _unclear(row, split)
    return [hiding(row, split) for row, split in zip(columns, splits, strict=True)]


def hiding(row: Row, count: int) -> Row:
    """``row`` with its first ``count`` cards hidden, unless ``<>`` has said which are."""
    if any(entry.hidden for entry in row.entries):
        return row
    hidden = [entry._replace(hidden=entry.card is not None) for entry in row.entries[:count]]
    return Row([*hidden, *row.entries[count:]], row.line)


def check_pile(row: Row) -> None:
    """Refuse a mark that singles out some cards of the draw pile. Groups of cards are fine."""
    gaps = Counter(entry.marks.gap for entry in row.entries if entry.marks.gap is not None)
    for at, entry in enumerate(row.entries):
        if entry.marks.gap and gaps[entry.marks.gap] == 1 and len(gaps) > 1:
            raise _unclear_in_pile(row, at)
    if changes := _dress_changes(row):
        raise _unclear_in_pile(row, changes[0])


def check_turned(row: Row) -> None:
    """Marks may set the covered cards of the turned-over pile apart, if those come first."""
    for at in _dress_changes(row):
        if (row.entries[at].marks.dress and at < len(row.entries) - 1) or row.entries[at].hidden:
            raise fault(
                row.entries[at].line,
                f"the mark {_mark(row, at)} leaves the order of the turned-over pile unclear. "
                "List it with the top card last, and no marks.",
            )


def _separator(row: Row) -> str:
    gaps = [entry.marks.gap for entry in row.entries if entry.marks.gap is not None]
    return gaps[0] if len(gaps) > 1 and len(set(gaps)) == 1 else ""


def _dress_changes(row: Row) -> list[int]:
    known = [(at, entry.marks.dress) for at, entry in enumerate(row.entries) if entry.card]
    return [at for (_, before), (at, dress) in pairwise(known) if dress != before]


def _split(row: Row, separators: set[str]) -> int:
    """How many cards stand before the place where the marks change, or 0 if they never do."""
    gaps = {at: e.marks.gap for at, e in enumerate(row.entries) if e.marks.gap is not None}
    usual = {"", *separators}
    if len(gaps) > 2:
        usual.add(Counter(gaps.values()).most_common(1)[0][0])
    places = sorted({*_dress_changes(row), *(at for at, gap in gaps.items() if gap not in usual)})
    if len(places) > 1 and not any(entry.hidden for entry in row.entries):
        raise _unclear(row, places[0])
    return places[0] if places else 0


def _splits_by_case(columns: Sequence[Row]) -> list[int]:
    """Solvitaire's way, where a lower-case suit means hidden, if the columns keep to it."""
    cases = [
        "".join("l" if entry.marks.lower or not entry.card else "U" for entry in row.entries)
        for row in columns
    ]
    if sum("lU" in case or "Ul" in case for case in cases) > 2:
        if all(re.fullmatch("(l*U+)?", case) for case in cases):
            return [case.count("l") for case in cases]
        lone_first = [case for case in cases if re.fullmatch("Ull+|lUU+", case)]
        if len(lone_first) > 3:
            raise _face_up_first(columns[cases.index(lone_first[0])])
    return [0] * len(columns)


def _mark(row: Row, at: int) -> str:
    before, marks = row.entries[at - 1].marks, row.entries[at].marks
    return quoted(marks.gap or max(marks.dress, before.dress, key=len).strip() or before.gap)


def _unclear(row: Row, at: int) -> DealError:
    return fault(
        row.entries[at].line,
        f"it is unclear what the mark {_mark(row, at)} means here. List a column with its "
        "deepest card first and its hidden cards in <>: <5D> <9S> 5C.",
    )


def _unclear_in_pile(row: Row, at: int) -> DealError:
    return fault(
        row.entries[at].line,
        f"it is unclear what the mark {_mark(row, at)} means in the draw pile. Cards that have "
        'been turned over go on a line that begins "Waste:", with the top card last.',
    )


def _face_up_first(row: Row) -> DealError:
    return fault(
        row.line,
        "the face-up card seems to come first, which leaves the order of the hidden ones "
        "unclear. List each column with its deepest card first: <5D> <9S> 5C.",
    )
