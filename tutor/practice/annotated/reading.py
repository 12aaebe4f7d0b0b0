"""Read the text of an annotated deal. docs/annotated-deals.md describes the format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tutor.practice.annotated.script import AIDS, Script, Step
from tutor.rules import DRAW, PRACTICE, DealError, Game, Rules, TutorError
from tutor.rules.cards import read_card
from tutor.rules.notation import legal_move
from tutor.system.versions import checked_version

FORMAT = "Klondike Tutor annotated deal"
VERSION = 1
MAX_MOVES = 5000

LABELLED = re.compile(
    r"(title|deal|rules|layout|show|play|your move|also|note)\s*:\s*(.*)", re.IGNORECASE
)
_HEADER = ("title", "deal", "rules", "layout")
_STARTS_STEP = ("play", "your move", "note")
_RULE_WORDS: dict[str, dict[str, object]] = {
    "draw 1": {"draw": 1},
    "draw 3": {"draw": 3},
    "unlimited trips": {"trips": None},
    "one trip": {"trips": 1},
    "take-back": {"take_back": True},
    "whole runs only": {"split_runs": False},
    "standard scoring": {"scoring": "standard"},
    "vegas scoring": {"scoring": "vegas"},
}


@dataclass
class _Entry:
    """A labelled line, or a line of prose, whose label is empty."""

    line: int
    label: str
    text: str


def read_script(text: str) -> Script:
    """The annotated deal in ``text``, or a DealError that names the line at fault."""
    head, *blocks = _blocks(_entries(text))
    header = _header(head)
    game = _opening(header)
    start = game.position
    steps = tuple(_step(block, game) for block in blocks)
    title = header["title"].text if "title" in header else "Annotated deal"
    return Script(title, start, game.number, _prose(head), _aids(head), steps)


@contextmanager
def _at(entry: _Entry) -> Iterator[None]:
    try:
        yield
    except TutorError as error:
        raise DealError(f"Line {entry.line}: {error}") from None


def _entries(text: str) -> list[_Entry]:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if not line.lstrip().startswith("#")]
    first = next((index for index, (_, line) in enumerate(lines) if line), 0)
    _check_version(lines[first][1] if lines else "")
    entries: list[_Entry] = []
    for number, line in lines[first + 1 :]:
        if entries and entries[-1].label == "layout" and line[:1].isspace():
            entries[-1].text += "\n" + line.strip()
        elif match := LABELLED.fullmatch(line.strip()):
            entries.append(_Entry(number, match[1].lower(), match[2]))
        else:
            entries.append(_Entry(number, "", line.strip().removeprefix("\\")))
    return entries


def _check_version(line: str) -> None:
    match = re.fullmatch(rf"{FORMAT}\s+([0-9]{{1,9}})", line.strip(), re.IGNORECASE)
    if not match:
        raise DealError(f'An annotated deal starts with the line "{FORMAT} {VERSION}".')
    checked_version(int(match[1]), VERSION, "annotated deal")


def _blocks(entries: list[_Entry]) -> list[list[_Entry]]:
    """The header, and then the lines of each step."""
    blocks: list[list[_Entry]] = [[]]
    for entry in entries:
        answers = entry.label == "play" and _awaits_play(blocks[-1])
        if entry.label in _STARTS_STEP and not answers:
            blocks.append([])
        if entry.label in _HEADER and len(blocks) > 1:
            raise DealError(
                f'Line {entry.line}: "{entry.label.capitalize()}:" belongs before the first step.'
            )
        if entry.label == "also" and not _awaits_play(blocks[-1]):
            raise DealError(f'Line {entry.line}: "Also:" belongs between "Your move:" and "Play:".')
        blocks[-1].append(entry)
    return blocks


def _awaits_play(block: list[_Entry]) -> bool:
    labels = [entry.label for entry in block]
    return "your move" in labels and "play" not in labels


def _header(head: list[_Entry]) -> dict[str, _Entry]:
    header: dict[str, _Entry] = {}
    for entry in head:
        if entry.label in _HEADER and header.setdefault(entry.label, entry) is not entry:
            raise DealError(f'Line {entry.line}: "{entry.label.capitalize()}:" is given twice.')
    if ("deal" in header) == ("layout" in header):
        raise DealError('An annotated deal needs either "Deal:" with a number, or "Layout:".')
    return header


def _opening(header: dict[str, _Entry]) -> Game:
    rules = PRACTICE
    if entry := header.get("rules"):
        with _at(entry):
            rules = _rules(entry.text)
    if entry := header.get("deal"):
        with _at(entry):
            if not re.fullmatch(r"[0-9]{1,30}", entry.text):
                raise DealError(f'"Deal:" takes a whole number, not {entry.text!r:.40}.')
            return Game.deal(int(entry.text), rules)
    entry = header["layout"]
    # Padded, so that the layout's own messages count lines as the whole file does.
    game = Game.from_text("\n" * (entry.line - 1) + entry.text, rules)
    return Game(game.position)


def _rules(text: str) -> Rules:
    rules = PRACTICE
    for words in _items(text.lower()):
        if trips := re.fullmatch(r"([0-9]{1,9}) trips?", words):
            rules = rules.replace(trips=int(trips[1]))
        elif words in _RULE_WORDS:
            rules = rules.replace(**_RULE_WORDS[words])
        else:
            raise DealError(
                f"There is no rule {words!r:.40}. Choose from: {', '.join(_RULE_WORDS)}, 3 trips."
            )
    return rules


def _step(block: list[_Entry], game: Game) -> Step:
    """Read one step, and play its moves in ``game``."""
    if _awaits_play(block):
        raise DealError(f'Line {block[0].line}: "Your move:" needs a "Play:" line as its answer.')
    play = next((index for index, entry in enumerate(block) if entry.label == "play"), 0)
    step = Step(note=_prose(block[play:]), aids=_aids(block))
    if block[0].label == "your move":
        step = replace(step, question=_prose(block[:play]) or "What would you play?")
    for entry in block:
        with _at(entry):
            if entry.label == "also":
                also = (legal_move(game.view, text) for text in _items(entry.text))
                step = replace(step, also=(*step.also, *also))
            elif entry.label == "play":
                before = len(game.history)
                _play(game, entry.text)
                step = replace(step, moves=tuple(game.history[before:]))
    return step


def _play(game: Game, text: str) -> None:
    if not _items(text):
        raise DealError('"Play:" needs a move, such as "7H>3" or "draw".')
    for item in _items(text):
        draws = _draws(game, item.lower())
        if len(game.history) + (draws or 1) > MAX_MOVES:
            raise DealError(f"An annotated deal holds at most {MAX_MOVES} moves.")
        for move in [item] if draws is None else [DRAW] * draws:
            game.play(move)


def _draws(game: Game, item: str) -> int | None:
    """How many draws "draw x3" or "draw to 9H" stands for. None for anything else."""
    if match := re.fullmatch(r"draw ?[x×] ?([0-9]{1,9})", item):
        return int(match[1])
    if (match := re.fullmatch(r"draw to (?:the )?(.+)", item)) and (card := read_card(match[1])):
        reach = game.position.draws_to_reach()
        if card not in reach:
            raise DealError(f"Drawing does not bring the {card.name} to the top.")
        return reach[card]
    return None


def _aids(block: list[_Entry]) -> frozenset[str]:
    aids: set[str] = set()
    for entry in block:
        for aid in _items(entry.text.lower()) if entry.label == "show" else ():
            if aid not in AIDS:
                raise DealError(
                    f"Line {entry.line}: There is no aid {aid!r:.40}. "
                    f"Choose from: {', '.join(AIDS)}."
                )
            aids.add(aid)
    return frozenset(aids)


def _prose(block: list[_Entry]) -> str:
    """The text of ``block``, with each paragraph on one line."""
    text = "\n".join(entry.text for entry in block if entry.label in ("", "note", "your move"))
    paragraphs = (" ".join(part.split()) for part in text.split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split("[,;]", text) if item.strip()]
