"""Deals and games as text. Each format is recognised by its content, never by a file's name."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from tutor.rules.formats.digits import holds_digits, read_digits
from tutor.rules.formats.draft import Draft, name_lines
from tutor.rules.formats.foreign import deal_text
from tutor.rules.formats.json_text import holds_json, line_at, read_json
from tutor.rules.formats.layout import check_note, read_layout, write_position
from tutor.rules.formats.rule_lines import StatedRules
from tutor.rules.formats.saved import Record, is_record, read_record
from tutor.rules.formats.sheets import without_side_cells
from tutor.rules.formats.solvitaire import read_solvitaire
from tutor.rules.formats.tidy import MAX_LINES, numbered_lines, tidy
from tutor.rules.formats.unknowns import with_backs_as_unknown
from tutor.rules.options import PRACTICE, Rules
from tutor.rules.position import Position
from tutor.system.errors import DealError

__all__ = ["read_game", "read_position", "write_position"]

_ANNOTATED = re.compile(r"^ *Klondike Tutor annotated deal +[0-9]+ *$", re.I | re.MULTILINE)
_HEAD = 10_000


def read_game(data: str | bytes, usual: Rules, overrides: Mapping[str, Any]) -> Record:
    """What ``data`` holds: a saved game with its own rules, or a deal with no moves played.

    A deal is played by the ``usual`` rules, as its own lines and then ``overrides`` change them.
    """
    text = tidy(deal_text(data))
    if not text.strip():
        raise DealError("There is no deal here: the text is empty.")
    if is_annotated(text):
        raise DealError("This is an annotated deal. Open it with AnnotatedDeal.load.")
    return _read(text, usual, overrides)


def read_position(text: str | bytes, rules: Rules = PRACTICE) -> Position:
    """The position that ``text`` starts from."""
    return read_game(text, rules, asdict(rules)).start


def is_annotated(text: str) -> bool:
    """Whether ``text`` is an annotated deal, which ``tutor.practice.annotated`` reads."""
    return bool(_ANNOTATED.search(text[:_HEAD]))


def _read(text: str, usual: Rules, overrides: Mapping[str, Any]) -> Record:
    stated = StatedRules()
    if holds_json(text):
        data, around = read_json(text)
        if is_record(data):
            return read_record(data)
        draft = read_solvitaire(data, text)
        _without_rules(around, stated)
        _note_keys(data, text, stated)
    else:
        rest = _without_rules(text, stated)
        has_draw_count = bool(re.search("drawcount", text, re.IGNORECASE))
        if holds_digits(rest):
            draft = read_digits(rest)
        else:
            draft = read_layout(_without_sides(with_backs_as_unknown(rest), stated), has_draw_count)
    if stated.problem and overrides.keys() != asdict(usual).keys():
        raise stated.problem
    start = draft.position(usual.replace(**{**stated.changes, **overrides}))
    return Record(start, reading=_in_words(draft, stated, start.rules))


def _without_rules(text: str, stated: StatedRules) -> str:
    """``text`` with a blank for each line that sets a rule."""
    lines = text.split("\n")
    for number, line in numbered_lines(text):
        if stated.note(number, line):
            lines[number - 1] = ""
    return "\n".join(lines)


def _without_sides(text: str, stated: StatedRules) -> str:
    """``text`` without a spreadsheet's side cells, which count as any other note or rule does."""
    rest, cells = without_side_cells(text)
    for number, cell in cells:
        if not stated.note(number, cell):
            check_note(number, cell)
    return _without_rules(rest, stated) if cells else rest


def _note_keys(data: dict[str, Any], text: str, stated: StatedRules) -> None:
    for key, value in list(data.items())[:MAX_LINES]:
        if not isinstance(value, list):
            words = f"{key}: {json.dumps(value, ensure_ascii=False)}"
            if StatedRules().note(0, words):
                stated.note(line_at(text, max(0, text.find(f'"{key}"'))), words)


def _in_words(draft: Draft, stated: StatedRules, rules: Rules) -> str:
    kind = "a new deal" if draft.opening_shape else "a game under way"
    words = [f"Read as {kind} in {draft.layout}{f', with {draft.order}' if draft.order else ''}."]
    if stated.problem or rules.replace(**stated.changes) != rules:
        words.append(f"The rules asked for replace the text's own: {rules}.")
    elif stated.changes:
        words.append(f"The text sets the rules: {rules}.")
    if stated.mentions:
        where = name_lines(stated.mentions[:1])
        words.append(f"L{where[1:]} was taken as a note, so the rules are: {rules}.")
    return " ".join(words)
