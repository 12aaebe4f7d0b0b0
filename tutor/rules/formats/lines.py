"""One line of a PySol layout: its label, and its cards however they are typed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from tutor.rules.cards import RANK_LETTERS, read_card
from tutor.rules.formats.draft import Entry, Row, fault
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, TRIP, TURNED, split_label
from tutor.rules.formats.marks import CARD, SUIT, WORD, NotCardsError, read_entries
from tutor.rules.formats.tidy import quoted
from tutor.rules.formats.unknowns import Count, split_count

#: No pile takes a longer line, even with wide gaps between its cards.
_LONGEST = 600

_ARROWS = re.compile("=+>|<=+")
_STRESSED = re.compile(r"(\*+|_+)([^*_]+)\1")
_COMMENT = re.compile(r"(?:^|(?<= ))(?:#(?! ?[0-9])|//).*|^#.*")
_DECORATION = re.compile(r"""(?:[ "`|,;•>]|[-*] )*+""")
_NOTHING = re.compile(r"--?|\[ ?\]|\(?(?:empty|none)\)?", re.IGNORECASE)
_ASIDE = re.compile(r"""[ ,;"]*\(([^()]*)\)(?= ?:|[ *]*$)""")
_ORDER = re.compile(r"top|bottom|first|last|revers|left to|right to|backward", re.IGNORECASE)
#: Ways to say that the card which is taken next stands at the start of a pile's line, or its end.
_NEXT_FIRST = re.compile(
    r"(?:top|next|first)(?: card)?(?: is)?(?: drawn)? first|top (?:to bottom|down)"
    r"|first (?:card )?on top",
    re.IGNORECASE,
)
_NEXT_LAST = re.compile(
    r"(?:top|next)(?: card)? last|last(?: card)?(?: is)? (?:drawn first|on top)"
    r"|bottom(?: card)? (?:to top|up|first)",
    re.IGNORECASE,
)
_DEEPEST_FIRST = re.compile(r"(?:deepest|hidden)(?: cards?)? first|face.up(?: cards?)? last", re.I)
_COLON = re.compile(r"""[ "'*]*[:=]""")
_NUMBER = re.compile(rf"[ _#-]*([0-9]{{1,2}})(?![0-9]| ?{SUIT})", re.IGNORECASE)
_NUMBER_LABEL = re.compile(
    r"[ctp]?(1[0-2](?=:)|[0-9])(?: ?[:.)=]|(?=[ ,;|]))(?![0-9]{3})", re.IGNORECASE
)
HOME_PILE = re.compile(rf"(?<!\w)({SUIT}) ?[-:=] ?(1[0-3]|[0-9ATJQK])(?![\w♣♦♥♠])", re.IGNORECASE)
#: A suit with no rank is a home pile with no card.
_EMPTY_HOME = re.compile(rf"({CARD})|[♣♦♥♠]|\b{SUIT}\b|\bempty\b", re.IGNORECASE)
_TRIP_AFTER = re.compile(r", trip ([1-9][0-9]{0,8})$", re.IGNORECASE)
#: A rank, and what the wrong encoding has left of its suit.
_LOST_SUIT = re.compile(r"(?:10|\w)[?\ufffd]+|(?:10|[2-9ATJQK])(?:â|.&).*")
_OUTSIDE_ARROWS = re.compile(rf"{CARD}.*=>|<=.*{CARD}", re.IGNORECASE)


@dataclass
class TextLine:
    """A line that lists a pile. ``kind`` is None when no label says which."""

    number: int
    kind: str | None
    entries: list[Entry] = field(default_factory=list)
    #: The column's number or the trip's, where the label gives one.
    index: int | None = None
    #: The label's first word in lower case, and all that follows the label.
    label: str = ""
    text: str = ""
    #: Whether the card to be taken next stands last, where the label says.
    last_first: bool | None = None
    #: How many cards the line says that there are, listed or not.
    count: Count | None = None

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
        if _LOST_SUIT.fullmatch(self.odd_word):
            return True
        words = WORD.findall(self.text)
        cards = sum(bool(read_card(word)) or word == "??" for word in words)
        return 2 * cards >= len(words) or all(len(word) <= 3 for word in words)

    def complaint(self) -> str:
        if _LOST_SUIT.fullmatch(self.odd_word):
            advice = "Its suit may have been lost in saving: save as UTF-8, or write C, D, H and S."
        else:
            advice = "Write cards like 7H, 10D or Q♠, and ?? for one that nobody knows."
        return f"{quoted(self.odd_word)} is not a card. {advice}"


def only(lines: list[TextLine], kind: str) -> TextLine | None:
    """The one line of this kind, if there is one."""
    found = [line for line in lines if line.kind == kind]
    if len(found) > 1:
        raise fault(
            found[1].number,
            f"the {kind} is given again, after line {found[0].number}. Give one deal at a time.",
        )
    return found[0] if found else None


def read_line(number: int, text: str) -> TextLine | Note | None:
    """What one line holds. A blank line, a comment and a heading give None."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        return Note(number, text[:_LONGEST], text[:_LONGEST])
    text = _COMMENT.sub("", text).strip()
    if _is_nothing(text):
        return TextLine(number, None)
    decoration = _DECORATION.match(text)
    text = text[decoration.end() if decoration else 0 :]
    if stressed := _STRESSED.fullmatch(text):
        text = stressed[2]
    bare = text.lstrip("*'")
    kind, rest = split_label(bare)
    try:
        if kind is None:
            return _unlabelled(number, text)
        label = re.split("[^a-z]", bare.lower().removeprefix("the "))[0]
        return _labelled(TextLine(number, kind, label=label), rest)
    except NotCardsError as error:
        note = Note(number, text, str(error))
    # "Stock: 4H, QX" is a slip, while "Stock market deal" and "Deck: my old one" are titles.
    if kind and _COLON.match(rest) and any(map(read_card, WORD.findall(rest))):
        raise fault(number, note.complaint())
    return note


def _is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip(" :=,;|\"'")))


def _labelled(line: TextLine, rest: str) -> TextLine | None:
    number, kind = line.number, line.kind
    if kind in (COLUMN, HOME) and (found := _NUMBER.match(rest)):
        rest, line.index = rest[found.end() :], int(found[1])
    if kind == DRAW_PILE and (trip := _TRIP_AFTER.search(rest)):
        rest, line.index = rest[: trip.start()], int(trip[1])
    aside = _ASIDE.match(rest)
    if aside and (_ORDER.search(aside[1]) or rest[aside.end() :].lstrip().startswith(":")):
        rest, line.last_first = rest[aside.end() :], _stated_order(line, aside[1])
        line.count = split_count(f"({aside[1]})", kind)[0]
    if kind == TRIP:
        return _trip(number, rest)
    if kind == HOME:
        rest = _EMPTY_HOME.sub(r"\1", HOME_PILE.sub(_top_card, rest))
    elif (counted := split_count(rest, kind))[0]:
        line.count, rest = counted
    if kind == DRAW_PILE:
        if _OUTSIDE_ARROWS.search(rest):
            raise fault(
                number,
                'the order of cards outside "==>" and "<==" is unclear. List the turned-over '
                'cards on a line that begins "Waste:", with the top card last.',
            )
        rest = _ARROWS.sub(" ", rest)
    line.text, line.entries = rest, _entries(number, rest)
    return None if kind == COLUMN and line.index is None and not line.entries else line


def _stated_order(line: TextLine, aside: str) -> bool | None:
    """Whether a label's aside puts the next card last. None if it says nothing of the order."""
    aside = " ".join(aside.replace(",", " ").split())
    if not _ORDER.search(aside) or line.kind == HOME:
        return None
    if line.kind == COLUMN and (_DEEPEST_FIRST.search(aside) or "left to right" in aside.lower()):
        return None
    first, last = _NEXT_FIRST.search(aside), _NEXT_LAST.search(aside)
    if line.kind in (DRAW_PILE, TURNED) and bool(first) != bool(last):
        return bool(last)
    advice = (
        "List each column with its deepest card first, and leave the remark out."
        if line.kind == COLUMN
        else 'Write "(top card first)" or "(top card last)".'
    )
    raise fault(line.number, f"{quoted(aside)} leaves the order of the cards unclear. {advice}")


def _trip(number: int, rest: str) -> TextLine:
    count = rest.strip(" :=,;|\"'*")
    if re.fullmatch("0*[1-9][0-9]{0,8}", count):
        return TextLine(number, TRIP, index=int(count))
    if _COLON.match(rest):
        raise fault(number, f"the trip must be a whole number from 1 up, not {quoted(count)}.")
    raise NotCardsError(count)


def _top_card(pile: re.Match[str]) -> str:
    """``H-3`` as ``3H``, and ``H-0`` as nothing."""
    suit, rank = pile.groups()
    if rank.isdigit():
        return RANK_LETTERS[int(rank) - 1] + suit if int(rank) else ""
    return rank + suit


def _unlabelled(number: int, text: str) -> TextLine | None:
    if text.startswith(":"):
        if re.match(":-", text) and not _is_nothing(text):
            return None  # The rule under a Markdown table's head.
        return TextLine(number, COLUMN, _entries(number, text))
    count, uncounted = split_count(text, None)
    if count and re.search(CARD, uncounted, re.IGNORECASE):
        line = _column(number, uncounted)
        return line and replace(line, count=count)
    return _column(number, text)


def _column(number: int, text: str) -> TextLine | None:
    try:
        entries = _entries(number, text)
    except NotCardsError:
        label = _NUMBER_LABEL.match(text)
        if label is None:
            raise
        rest = text[label.end() :]
        return TextLine(number, COLUMN, _entries(number, rest), int(label[1]), text=rest)
    return TextLine(number, None, entries) if entries else None


def _entries(number: int, text: str) -> list[Entry]:
    return [] if _is_nothing(text) else read_entries(number, text)
