"""JSON as people paste it, with limits on depth and errors that name the line."""

import json
import re
from typing import Any

from tutor.rules.formats.draft import fault
from tutor.rules.formats.tidy import lists_cards, quoted
from tutor.system.errors import DealError

#: The deepest format, Solvitaire's, needs three levels.
MAX_DEPTH = 20

_OPENING = re.compile(r"""\{\s*(?:["'}]|//|\Z)""")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_BRACKET = re.compile(rf"{_STRING}|(?P<open>[\[{{])|(?P<close>[\]}}])")
_COMMENT = re.compile(rf"({_STRING})|//.*")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")


def holds_json(text: str) -> bool:
    return bool(_OPENING.search(text))


def read_json(text: str) -> tuple[dict[str, Any], str]:
    """The one object in ``text``, and the text around it. It may have comments and last commas."""
    opening = _OPENING.search(text)
    if opening is None:
        raise DealError("This is not a JSON object.")
    before = text[: opening.start()]
    # Blank lines stand in for the title, so that each line keeps its number.
    text = "\n" * before.count("\n") + text[opening.start() :]
    if '"' not in text:
        text = text.replace("'", '"')  # As Python prints it.
    text = _LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text))
    check_depth(text)
    try:
        decoder = json.JSONDecoder(object_pairs_hook=_without_doubles, parse_int=_short_int)
        data, end = decoder.raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise fault(
            error.lineno, f"the JSON breaks at character {error.colno} ({cause})."
        ) from None
    if second := _OPENING.search(text, end):
        raise fault(line_at(text, second.start()), "a second deal begins. Give one at a time.")
    around = before + "\n" * text.count("\n", text.index("{"), end) + " " + text[end:]
    if lists_cards(around) or re.search("[0-9]{156}", around):
        raise DealError("This holds another deal beside the JSON. Give one at a time.")
    return dict(data), around


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def check_depth(text: str) -> None:
    """Refuse brackets nested deeper than any format has them, before a parser meets them."""
    depth = 0
    for sign in _BRACKET.finditer(text):
        depth += bool(sign["open"]) - bool(sign["close"])
        if depth > MAX_DEPTH:
            raise fault(
                line_at(text, sign.start()),
                f"the brackets are nested too deep: the limit is {MAX_DEPTH} levels.",
            )


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise DealError(f"{quoted(key)} is given twice.")
        data[key] = value
    return data


def _short_int(digits: str) -> int:
    if len(digits) > 40:
        raise DealError(f"The number {quoted(digits)} is too long.")
    return int(digits)
