"""A game as the end of a web address: ``deal=7&draw=3&moves=AS-home.drawx4&v=1``.

A link is a saved game in fewer letters, and is read as strictly as one.
"""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from urllib.parse import parse_qsl, urlencode

from tutor.rules.deals import names_deal, typed_deal
from tutor.rules.game import Game
from tutor.rules.options import PRACTICE
from tutor.system.errors import DealError, TutorError, shown
from tutor.system.versions import checked_version

VERSION = 1
#: A long game takes about 1,500.
MOST_LETTERS = 20_000
_MOST_MOVES = 5000

_RULES = asdict(PRACTICE)
_FIELDS = ("deal", "cards", *_RULES, "named", "moves", "v")
_WORDS = {"yes": True, "no": False}
# Mail and chat programs end a link at ">" or a space.
_WRITTEN, _READ = str.maketrans("> ", "-_"), str.maketrans("-_", "> ")
_DRAWS = re.compile(r"drawx([0-9]{1,4})")


def write_link(game: Game) -> str:
    """The part of an address after ``#``."""
    saved = json.loads(game.to_json())
    if names_deal(game.number, game.positions[0]):
        fields = {"deal": saved["deal"]}
    else:
        fields = {"cards": "/".join(saved["start"])}
    words = {value: word for word, value in _WORDS.items()}
    for name, value in saved["rules"].items():
        if value != _RULES[name]:
            fields[name] = words[value] if isinstance(value, bool) else value
    moves = []
    for move, run in itertools.groupby(saved["moves"]):
        count = len(list(run))
        moves += [f"drawx{count}"] if move == "draw" and count > 1 else [move] * count
    lists = {"named": saved["named"], "moves": moves}
    fields |= {name: ".".join(each).translate(_WRITTEN) for name, each in lists.items() if each}
    # The version comes last, and so shows that the link is whole.
    link = urlencode(fields | {"v": VERSION}, safe="/:")
    if len(link) > MOST_LETTERS or len(saved["moves"]) > _MOST_MOVES:
        raise TutorError("This game is too long for a link. Download it instead.")
    return link


def read_link(link: str) -> Game:
    """The game in the part of an address after ``#``."""
    try:
        return _game(_fields(link))
    except TutorError as error:
        raise DealError(f"This link cannot be opened. {error}") from None


def link_in(text: str) -> str | None:
    """The part after ``#``, if ``text`` is a pasted address of a game."""
    address = re.fullmatch(r"https?://[^\s#]*#(\w+=\S*)", text.strip())
    return address[1] if address else None


def _fields(link: str) -> dict[str, str]:
    if len(link) > MOST_LETTERS:
        raise DealError(f"It is longer than the limit of {MOST_LETTERS:,} letters.")
    # A link at the end of a sentence may have taken the full stop with it.
    pairs = parse_qsl(link.rstrip(".,;!?)").replace("&amp;", "&"), keep_blank_values=True)
    fields = dict(pairs)
    if "v" in fields:
        checked_version(_value(fields["v"]), VERSION, "link")
    elif fields.keys() & {"cards", "named", "moves"}:
        raise DealError("Its end is missing. Copy the whole link, which ends with v=1.")
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise DealError(f"A link has no part called {shown(unknown[0])}.")
    if len(fields) < len(pairs) or ("deal" in fields) == ("cards" in fields):
        raise DealError("It must name one deal, and give each part once.")
    return fields


def _game(fields: dict[str, str]) -> Game:
    rules = PRACTICE.replace(**{name: _value(fields[name]) for name in fields.keys() & _RULES})
    if "deal" in fields:
        saved = json.loads(Game.deal(typed_deal(fields["deal"]), rules).to_json())
    else:
        saved = json.loads(Game.deal(1, rules).to_json())
        saved |= {"deal": None, "start": fields["cards"].split("/")}
    moves = list(itertools.islice(_listed(fields, "moves"), _MOST_MOVES + 1))
    if len(moves) > _MOST_MOVES:
        raise DealError(f"It has more than {_MOST_MOVES:,} moves.")
    named = list(_listed(fields, "named"))
    game = Game.from_text(json.dumps(saved | {"named": named, "moves": moves}))
    game.reading = ""
    return game


def _listed(fields: dict[str, str], name: str) -> Iterator[str]:
    for word in filter(None, fields.get(name, "").translate(_READ).split(".")):
        draws = _DRAWS.fullmatch(word)
        yield from ["draw"] * int(draws[1]) if draws else [word]


def _value(text: str) -> object:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else _WORDS.get(text, text[:40])
