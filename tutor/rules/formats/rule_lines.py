"""The lines of a deal file that set a rule: ``DrawCount: 3``, ``Rules: draw 3, one trip``."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from tutor.rules.formats.draft import fault
from tutor.rules.formats.tidy import quoted
from tutor.rules.options import CLASSIC, PRACTICE, SCORINGS, Rules
from tutor.system.errors import DealError

Changes = dict[str, Any]

_LONGEST = 200
_NUMBERS = {"no": 0, "none": 0, "zero": 0, "one": 1, "single": 1, "two": 2, "three": 3}
_ENDLESS = ("unlimited", "infinite", "no limit", "any", "null", "∞", "-1")
_SWITCH = {"": True, "yes": True, "true": True, "on": True, "allowed": True, "1": True}
_SWITCH |= {"no": False, "false": False, "off": False, "not allowed": False, "0": False}
#: Each rule's names, as they are once the filler is dropped.
_NAMES = {
    "draw": "draws?|turn|flip|deal(?= count)",
    "trips": "trips|passes|rounds|(?:trip|pass)(?= limit)"
    "|(?<=[a-z0-9] )(?:trip|pass)(?= only$| allowed$|$)",
    "redeals": "re ?deals?|recycles?",
    "take_back": "take ?backs?|worry ?back|worrying back",
    "split_runs": "split runs|partial runs",
    "whole_runs": "whole runs(?: only)?",
    "scoring": "scoring",
}
_NAME = re.compile(rf"\b(?:{'|'.join(f'(?P<{rule}>{names})' for rule, names in _NAMES.items())})\b")
_FILLER = re.compile(
    r"\b(?:max|maximum|number|of|count|step|size|mode|limit|cards?|per|at a time|with|only|just"
    r"|a|at most|up to|(?<=\w )allowed)\b"
)
_WORD = re.compile("[a-z]{4}|re.deal", re.IGNORECASE)
_LIST = re.compile(r"(?:rules?|variant|variation) ?[:=] ?(.+)")
#: The two ways in which other games of this layout differ from Klondike.
_OTHER_GAME = re.compile(
    r"(?:spaces?|empty \w+)(?: policy)?[:=] any(?!.*king).*"
    r"|build(?:ing)?(?: policy)?[:=] (?!.*(?:altern|opposite|red)).*\b(?:suit|any|same)\b.*"
)
_MENTION = re.compile(
    r"\b(?:(?:draw|turn|flip|deal by)[ -]?(?:1|3|one|three)|(?:3|three)[ -]cards?|vegas|re-?deals?"
    r"|(?:[0-9]|one|single|two|three)[ -](?:pass|trip)\w*|(?:once|times) through|take-?backs?"
    r"|(?:passes|trips)\W{1,4}[0-9])\b",
    re.IGNORECASE,
)
_THROUGH = re.compile(
    r"(?:(once|twice)|( times?))? through(?: the)? (?:deck|pack|stock|talon|pile)"
)


@dataclass
class StatedRules:
    """What a file says of its rules."""

    changes: Changes = field(default_factory=dict)
    #: The first rule that could not be read. It matters only if the file's rules are to count.
    problem: DealError | None = None
    #: The lines that name a rule in passing, such as a title.
    mentions: list[int] = field(default_factory=list)

    def note(self, number: int, text: str) -> bool:
        """Take in one line, and say whether it is there to set a rule."""
        try:
            changes = _line(text)
        except DealError as error:
            self.problem = self.problem or fault(number, f"t{str(error)[1:]}")
            return True
        if changes is None:
            self.mentions += [number] if _MENTION.search(text) else []
            return False
        if any(self.changes.setdefault(rule, value) != value for rule, value in changes.items()):
            self.problem = self.problem or fault(number, "this contradicts an earlier rule.")
        return True


def read_rules(text: str, base: Rules = PRACTICE) -> Rules:
    """``base`` with the rules in ``text``, which is worded as ``str(rules)`` is."""
    return base.replace(**_listed(_plain(text)))


def _plain(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=\w)[-_](?=\w)", " ", text)
    words = re.sub(r"""["'`*|{}]""", " ", spaced).lower()
    return " ".join(words.split()).lstrip("->•,; ").rstrip(".,;! ").replace("drawcount", "draw")


def _line(text: str) -> Changes | None:
    if (
        len(text.strip()) > _LONGEST
        or text.lstrip().startswith(("#", "//"))
        or not _WORD.search(text)
    ):
        return None
    text = re.sub(r" ?([:=])[ ,;]*", r"\1 ", _plain(re.sub(r"\s(?:#|//).*", "", text)))
    if listed := _LIST.fullmatch(text):
        return _listed(listed[1])
    if _OTHER_GAME.fullmatch(text):
        raise _unknown(text)
    for reading in (re.split("[,;]", text), [re.sub("[,;]", " ", text)]):
        parts = [_rule(part) for part in reading if part.strip()]
        if parts and None not in parts:
            return {rule: value for part in parts for rule, value in (part or {}).items()}
    # "Draw: 2" and "Redeals left: 1" set a rule too, while "Draw: 3H 4D" lists a pile.
    key, colon, value = text.replace("=", ":").partition(":")
    name = _NAME.search(key)
    left = _FILLER.sub("", _NAME.sub("", key)).split()
    counts = re.fullmatch(r" ?-?[0-9]+", value) or (name and not name["draw"] and value.strip())
    if (colon and name and left in ([], ["left"]) and counts) or re.fullmatch(r"draw \d", text):
        raise _unknown(text)
    return None


def _listed(text: str) -> Changes:
    changes: Changes = {}
    for part in filter(str.strip, re.split(r"[,;]| and ", text)):
        preset = {"classic": CLASSIC, "practice": PRACTICE}.get(part.strip())
        if preset:
            changes |= {"take_back": preset.take_back, "scoring": preset.scoring}
        elif part.strip() == "vegas":
            changes["scoring"] = "vegas"
        elif (rule := _rule(part)) is not None:
            changes |= rule
        elif part.strip() != "klondike":
            raise _unknown(part.strip())
    return changes


def _rule(text: str) -> Changes | None:
    """One rule, with its value before or after its name. None if that is not all that it says."""
    text = " ".join(re.sub("[:=]", " ", _THROUGH.sub(_as_trips, text)).split())
    name = _NAME.search(text)
    if name is None:
        return None
    rest = " ".join(f"{text[: name.start()]} {text[name.end() :]}".split())
    value = rest if rest in _ENDLESS or rest in _SWITCH else " ".join(_FILLER.sub("", rest).split())
    count = int(value) if re.fullmatch("[0-9]{1,9}", value) else _NUMBERS.get(value)
    match name.lastgroup:
        case "draw" if count in (1, 3):
            return {"draw": count}
        case "trips" | "redeals" if value in _ENDLESS:
            return {"trips": None}
        case "trips" if count:
            return {"trips": count}
        case "redeals" if count is not None:
            return {"trips": count + 1}
        case "take_back" | "split_runs" as rule if value in _SWITCH:
            return {rule: _SWITCH[value]}
        case "whole_runs" if value in _SWITCH:
            return {"split_runs": not _SWITCH[value]}
        case "scoring" if value in (*SCORINGS, "no"):
            return {"scoring": "none" if value == "no" else value}
    return None


def _as_trips(through: re.Match[str]) -> str:
    """The words for going through the deck, as a count of trips or as nothing."""
    if through[1]:
        return "1 trips" if through[1] == "once" else "2 trips"
    return " trips" if through[2] else ""


def _unknown(text: str) -> DealError:
    return DealError(
        f"There is no rule {quoted(text)}. Choose from: draw 1, draw 3, unlimited trips, one trip, "
        "3 trips, take-back, whole runs only, standard scoring, Vegas scoring."
    )
