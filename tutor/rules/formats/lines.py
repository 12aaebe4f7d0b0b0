"""One line of a PySol layout: its label, and its cards however they are typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tutor.rules.cards import DECK, RANK_LETTERS, read_card
from tutor.rules.formats.draft import Entry, Row, fault
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, TRIP, split_label
from tutor.rules.formats.tidy import quoted

#: No pile takes a longer line, even with wide gaps between its cards.
_LONGEST = 600

_SUIT = "[CDHS♣♦♥♠]"
_CARD = rf"(?:10|[{RANK_LETTERS}]) ?{_SUIT}"
_GAP = r"""[ ,;|/.:"'`*_+=·•()\[\]{}\\-]"""
_TOKEN = re.compile(
    rf"""(?P<arrow>=+>|<=+)
    | (?P<card>{_CARD.replace(" ", "[ ]")})
    | (?P<unknown>\?\??|xx)(?:[ ]?[x×*][ ]?(?P<times>[0-9]{{1,2}})(?![0-9a-z♣♦♥♠]))?
    | (?P<open><) | (?P<close>>) | {_GAP}""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile(r"""[^ ,;|/:"<>()\[\]]+""")
_COMMENT = re.compile(r"(?:^|(?<= ))(?:#(?! ?[0-9])|//).*|^#.*")
_DECORATION = re.compile(r"""(?:[ "'`*|,;•]|[->] )*+""")
_NOTHING = re.compile(r"--?|\[ ?\]|\(?(?:empty|none)\)?", re.IGNORECASE)
_ASIDE = re.compile(r"^ ?\([^()]*\)(?= ?:)")
_COLON = re.compile(r"""[ "'*]*[:=]""")
_NUMBER = re.compile(rf"[ _#-]*([0-9]{{1,2}})(?![0-9]| ?{_SUIT})", re.IGNORECASE)
_NUMBER_LABEL = re.compile(r"[ctp]?([0-9])(?: ?[:.)=]|(?=[ ,;|]))(?![0-9]{3})", re.IGNORECASE)
_HOME_PILE = re.compile(rf"(?<!\w)({_SUIT}) ?[-:=] ?(1[0-3]|[0-9ATJQK])(?![\w♣♦♥♠])", re.IGNORECASE)
_OUTSIDE_ARROWS = re.compile(rf"{_CARD}.*=>|<=.*{_CARD}", re.IGNORECASE)
_OTHER_BRACKETS = re.compile(rf"[(\[]({_CARD})[)\]]", re.IGNORECASE)


@dataclass
class Line:
    """A line that lists a pile. ``kind`` is None when no label says which."""

    number: int
    kind: str | None
    entries: list[Entry] = field(default_factory=list)
    #: The column's number or the trip's, where the label gives one.
    index: int | None = None

    @property
    def row(self) -> Row:
        return Row(self.entries, self.number)


@dataclass
class Note:
    """A line that is not a pile: a title, a remark, or a pile with a slip in it."""

    number: int
    text: str
    odd_word: str

    @property
    def looks_like_cards(self) -> bool:
        words = _WORD.findall(self.text)
        cards = sum(bool(read_card(word)) or word == "??" for word in words)
        return 2 * cards >= len(words) or all(len(word) <= 3 for word in words)

    def complaint(self) -> str:
        if re.fullmatch(r"(?:10|\w)[?\ufffd]+", self.odd_word):
            advice = "Its suit may have been lost in saving: use the letters C, D, H and S."
        else:
            advice = "Write cards like 7H, 10D or Q♠, and ?? for one that nobody knows."
        return f"{quoted(self.odd_word)} is not a card. {advice}"


class _NotCardsError(Exception):
    """Carries the first word that is not a card."""


def read_line(number: int, text: str) -> Line | Note | None:
    """What one line holds. A blank line, a comment and a heading give None."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        return Note(number, text[:_LONGEST], text[:_LONGEST])
    text = _COMMENT.sub("", text).strip()
    if _is_nothing(text):
        return Line(number, None)
    decoration = _DECORATION.match(text)
    text = text[decoration.end() if decoration else 0 :]
    kind, rest = split_label(text)
    try:
        return _labelled(number, kind, rest) if kind else _unlabelled(number, text)
    except _NotCardsError as error:
        note = Note(number, text, str(error))
    # "Stock: 4H, QX" is a slip, while "Stock market deal" and "Deck: my old one" are titles.
    if kind and _COLON.match(rest) and any(map(read_card, _WORD.findall(rest))):
        raise fault(number, note.complaint())
    return note


def _is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip(" :=,;|\"'")))


def _labelled(number: int, kind: str, rest: str) -> Line | None:
    rest, index = _ASIDE.sub("", rest), None
    if kind == TRIP:
        return _trip(number, rest)
    if kind in (COLUMN, HOME) and (found := _NUMBER.match(rest)):
        rest, index = rest[found.end() :], int(found[1])
    if kind == HOME:
        rest = _HOME_PILE.sub(_top_card, rest)
    if kind == DRAW_PILE and _OUTSIDE_ARROWS.search(rest):
        raise fault(
            number,
            'the order of cards outside "==>" and "<==" is unclear. List the turned-over cards '
            'on a line that begins "Waste:", with the top card last.',
        )
    entries = _entries(number, rest)
    if kind == COLUMN and index is None and not entries:
        return None
    return Line(number, kind, entries, index)


def _trip(number: int, rest: str) -> Line:
    count = rest.strip(" :=,;|\"'*")
    if re.fullmatch("0*[1-9][0-9]{0,8}", count):
        return Line(number, TRIP, index=int(count))
    if _COLON.match(rest):
        raise fault(number, f"the trip must be a whole number from 1 up, not {quoted(count)}.")
    raise _NotCardsError(count)


def _top_card(pile: re.Match[str]) -> str:
    """``H-3`` as ``3H``, and ``H-0`` as nothing."""
    suit, rank = pile.groups()
    if rank.isdigit():
        return RANK_LETTERS[int(rank) - 1] + suit if int(rank) else ""
    return rank + suit


def _unlabelled(number: int, text: str) -> Line | None:
    if text.startswith(":"):
        if re.match(":-", text) and not _is_nothing(text):
            return None  # The rule under a Markdown table's head.
        return Line(number, COLUMN, _entries(number, text))
    try:
        entries = _entries(number, text)
    except _NotCardsError:
        label = _NUMBER_LABEL.match(text)
        if label is None:
            raise
        return Line(number, COLUMN, _entries(number, text[label.end() :]), int(label[1]))
    return Line(number, None, entries) if entries else None


def _entries(number: int, text: str) -> list[Entry]:
    if _is_nothing(text):
        return []
    # Round or square brackets mark hidden cards too, unless they hold the last card as well.
    if not text.rstrip(" ,;|\"'").endswith((")", "]")):
        text = _OTHER_BRACKETS.sub(r"<\1>", text)
    entries: list[Entry] = []
    hidden, at = False, 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            raise _NotCardsError(_word_at(text, at))
        if token["open"] or token["close"]:
            hidden = bool(token["open"])
        elif token["card"] or token["unknown"]:
            card = read_card(token["card"] or "")
            times = int(token["times"] or 1)
            entries += [Entry(card, number, hidden and card is not None)] * times
            if len(entries) > len(DECK):
                raise fault(number, "this lists more cards than the 52 of a whole deck.")
        at = token.end()
    return entries


def _word_at(text: str, at: int) -> str:
    return next((word[0] for word in _WORD.finditer(text) if word.end() > at), text[at:])
