"""The moves that a question describes, as they were said: what moves, from where, to where.

The word before a mention gives it its role. The vocabulary's families list those words.
"""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, SORT, Token
from tutor.coach.questions.reading.words import NUMBERS, families

#: Mentions that only the conversation can resolve: "it", and "the other one".
PRONOUN, OTHER = "it", "other"
DRAW, TOP_CARD = "draw", "top-card"
_MOVERS = (CARD, KIND, COLUMN, TOP_CARD, OTHER)
_UP = {"promote", "cash", "put up", "move up", "send up", "go up", "goes up", "going up"}
_COVERING = ("cover", "covering", "bury", "burying")
_ONE_OF_A_SUIT = ("club", "diamond", "heart", "spade")
_MOST_DRAWS = 30


@dataclass
class MovePhrase:
    """Any part may be missing. A source may be a card, a column, a pronoun or a draw."""

    source: Token | None = None
    target: Token | None = None
    #: Where the card was said to lie: "the 7 in column 3", "the 7 from the waste".
    origin: Token | None = None
    #: Whether it is named as what a move is for: "does that free the 9?".
    goal: bool = False
    #: Whether it is the later of two alternatives: "or onto the 8".
    alternative: bool = False
    #: Whether it is played before those named earlier: "after I move the 4".
    earlier: bool = False
    times: int = 1

    @property
    def is_draw(self) -> bool:
        return self.source is not None and self.source.sense == DRAW


def move_phrases(tokens: list[Token]) -> list[MovePhrase]:
    """Each move that the words describe, in order."""
    phrases: list[MovePhrase] = []
    link = ""
    breaks: set[str] = set()
    for token in _simplified(tokens):
        if token.sense in families()["unlinking"]:
            continue
        last = phrases[-1] if phrases else None
        role = _role(token, link, None if breaks else last)
        if role == "times" and last:
            last.times = min(NUMBERS.get(token.text) or int(token.text[:3]), _MOST_DRAWS) or 1
        elif role == "origin" and last:
            _place(phrases, token)
        elif role == "target":
            _aim(phrases, token, "or" in breaks)
        elif role == "source":
            _begin(phrases, token, link, breaks)
        if role:
            breaks = set()
        elif token.sense in families()["breaking"]:
            breaks.add(token.sense)
        if token.text in ("after", "once"):
            breaks.add("after")
        link = token.sense
    return phrases


def _simplified(tokens: list[Token]) -> list[Token]:
    """One token for "the other king", "the red one" and "that 7", and "home" for "put up"."""
    simple: list[Token] = []
    for token in tokens:
        before = simple[-1] if simple else Token("", "")
        if before.sense == OTHER and token.sense in (CARD, KIND, SORT, "card", "move", "way"):
            simple[-1] = Token(token.text, OTHER, token.card)
        elif before.card and not before.card.rank and token.text == "one":
            simple[-1] = before._replace(sense=CARD)
        elif before.sense == "the" and token.sense == SORT and token.text in _ONE_OF_A_SUIT:
            simple.append(token._replace(sense=CARD))
        elif before.sense == PRONOUN and token.sense in (CARD, KIND, SORT):
            simple[-1] = token
        elif before.text in ("no", "without") and token.sense == KIND:
            continue  # "I have no king" names nothing to move
        elif token.text in _UP:
            simple.append(token._replace(sense="home"))
        elif token.text in _COVERING and not any(each.card for each in simple):
            simple.append(token._replace(sense="onto"))
        elif token.text == "twice":
            simple.append(Token("2", "number"))
        else:
            simple.append(token._replace(sense=PRONOUN) if token.sense == "this" else token)
    return simple


def _role(token: Token, link: str, current: MovePhrase | None) -> str:
    """What ``token`` is to the move being described, if anything. ``link`` is the word before."""
    if current and current.is_draw:
        if token.sense == "number":
            return "times"
        current = None
    open_ended = current is not None and current.source is not None and current.target is None
    if token.sense in ("waste", "stock", "pile", "home", COLUMN) and open_ended:
        lies_there = link == "in" and token.sense != "home"
        if link == "from" or lies_there or (link == "onto" and token.sense in ("waste", "stock")):
            return "origin"
    if token.sense == "home" or (token.sense == "up" and open_ended):
        return "target" if link != "from" else ""
    if token.sense == "space":
        return "target" if link in ("in", "to", "onto") else ""
    if token.sense in _MOVERS or token.sense == PRONOUN:
        if link == "onto" or (link == "to" and (open_ended or token.sense == COLUMN)):
            return "target"
        if current and open_ended and link in ("under", "over", "with", "for", "go"):
            # On a screen the 9 goes "under" the 10, but one prefers the 9 "over" the 4.
            return "target" if _rank(token) == _rank(current.source) + 1 else "source"
        return "source" if token.sense != PRONOUN or link in families()["doing"] else ""
    return "source" if token.sense == DRAW or (token.sense, link) == ("stock", "or") else ""


def _place(phrases: list[MovePhrase], origin: Token) -> None:
    """In "the 10 and 9 in column 3", both lie there."""
    *earlier, last = phrases
    last.origin = origin
    for phrase in earlier[-1:]:
        if _rank(phrase.source) == _rank(last.source) + 1 and not last.alternative:
            phrase.origin = phrase.origin or origin


def _aim(phrases: list[MovePhrase], target: Token, alternative: bool) -> None:
    last = phrases[-1] if phrases and not phrases[-1].is_draw else None
    if last and last.target is None and not alternative:
        last.target = target
    elif last and last.target and last.target.sense in ("home", "space") and not alternative:
        last.target = target if target.sense == COLUMN else last.target  # "up onto the ace"
    else:
        source, origin = (last.source, last.origin) if last and alternative else (None, None)
        phrases.append(MovePhrase(source, target, origin, alternative=alternative))


def _begin(phrases: list[MovePhrase], source: Token, link: str, breaks: set[str]) -> None:
    last = phrases[-1] if phrases else None
    source = source._replace(sense=DRAW) if source.sense == "stock" else source
    goal = link in families()["aiming"] or "so" in breaks
    if last and last.source is None and not breaks:
        last.source = source  # "send home the 5"
    elif last and last.target and link == "or" and _same_sort(last.target, source):
        _aim(phrases, source, alternative=True)  # "on the 8♠ or the 8♣"
    elif last and not (last.target or breaks or goal) and _is_place_for(last.source, source):
        last.source, last.target = source, last.source  # "which 4 does the 3 go on?"
    elif (
        last and not (last.target or breaks & {"or", "and"}) and _is_place_for(source, last.source)
    ):
        last.target = source  # "the 10, which jack?"
    elif not (last and last.is_draw and source.sense == DRAW and "then" not in breaks):
        earlier = "after" in breaks and link in families()["doing"] | {"i"}
        phrases.append(MovePhrase(source, goal=goal, alternative="or" in breaks, earlier=earlier))


def _rank(token: Token | None) -> int:
    return (token and token.card and token.card.rank) or -1


def _is_place_for(kind: Token | None, card: Token | None) -> bool:
    return (
        kind is not None
        and kind.sense == KIND
        and _rank(kind) == _rank(card) + 1
        and _rank(card) > 0
    )


def _same_sort(place: Token, other: Token) -> bool:
    if place.card and other.card:
        return other.card.rank in (None, place.card.rank)
    return place.sense == other.sense == COLUMN
