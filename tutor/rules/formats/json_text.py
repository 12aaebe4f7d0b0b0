"""JSON as people paste it, with limits on depth and errors that name the line."""

import json
import re
from typing import Any

from tutor.rules.formats.draft import fault
from tutor.rules.formats.tidy import lists_cards, quoted
from tutor.system.errors import DealError

#: The deepest format, Solvitaire's, needs three levels.
MAX_DEPTH = 20
#: JSON5 is slow to parse. A deal takes a tenth of this, and nobody types a saved game.
_LONGEST_JSON5 = 20_000

_OPENING = re.compile(r"""\{\s*(?:["'}]|//|\Z)""")


def holds_json(text: str) -> bool:
    return bool(_OPENING.search(text))


def read_json(text: str) -> tuple[dict[str, Any], str]:
    """The one object in ``text``, and the text around it, in which each line keeps its number."""
    opening = _OPENING.search(text)
    if opening is None:
        raise DealError("This is not a JSON object.")
    start = opening.start()
    try:
        data, end = _parse(text, start)
    except RecursionError:
        data = None
    if data is None or is_too_deep(data):
        cause = f"the brackets are nested too deep: the limit is {MAX_DEPTH} levels."
        raise fault(line_at(text, start), cause)
    if second := _OPENING.search(text, end):
        raise fault(line_at(text, second.start()), "a second deal begins. Give one at a time.")
    around = text[:start] + "\n" * text.count("\n", start, end) + " " + text[end:]
    if lists_cards(around) or re.search("[0-9]{156}", around):
        raise DealError("This holds another deal beside the JSON. Give one at a time.")
    return data, around


def _parse(text: str, start: int) -> tuple[Any, int]:
    """The value at ``start``, and where it ends. JSON5 allows comments, last commas and ``'``."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_doubles, parse_int=_short_int)
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        end = error.pos
    if len(text) - start <= _LONGEST_JSON5:
        import json5

        data, failure, end = json5.parse(
            text, start=start, consume_trailing=False, allow_duplicate_keys=False
        )
        if not failure:
            return data, end
    character = end - text.rfind("\n", 0, end)
    cause = f"breaks at character {character}" if text[end:].strip() else "breaks off unfinished"
    raise fault(line_at(text.rstrip(), end), f"the JSON {cause}.")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def is_too_deep(data: dict[str, Any]) -> bool:
    """Whether lists and objects are nested deeper than any format has them."""
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        parts = (each.values() if type(each) is dict else each for each in level)
        level = [inner for part in parts for inner in part if type(inner) in (dict, list)]
        if not level:
            return False
    return True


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
