"""Deals and games as text. Each format is recognised by its content, never by a file's name."""

from tutor.rules.formats.digits import holds_digits, read_digits
from tutor.rules.formats.json_text import holds_json, read_json
from tutor.rules.formats.layout import read_layout, write_position
from tutor.rules.formats.saved import Record, is_record, read_record
from tutor.rules.formats.solvitaire import read_solvitaire
from tutor.rules.formats.tidy import tidy
from tutor.rules.options import PRACTICE, Rules
from tutor.rules.position import Position
from tutor.system.errors import DealError
from tutor.system.files import MAX_BYTES, decode, read_file, write_file

__all__ = [
    "MAX_BYTES",
    "decode",
    "read_file",
    "read_game",
    "read_position",
    "write_file",
    "write_position",
]


def read_game(text: str | bytes, rules: Rules) -> Record:
    """What ``text`` holds: a saved game with its own rules, or a deal with no moves played."""
    text = tidy(decode(text))
    if not text.strip():
        raise DealError("There is no deal here: the text is empty.")
    if holds_json(text):
        data = read_json(text)
        if is_record(data):
            return read_record(data)
        return Record(read_solvitaire(data, text).position(rules))
    draft = read_digits(text) if holds_digits(text) else read_layout(text)
    return Record(draft.position(rules))


def read_position(text: str | bytes, rules: Rules = PRACTICE) -> Position:
    """The position that ``text`` starts from."""
    return read_game(text, rules).start
