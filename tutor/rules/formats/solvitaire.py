"""Solvitaire's JSON, as Solvitaire and lonelybot write it."""

from __future__ import annotations

from typing import Any

from tutor.rules.cards import DECK, read_card
from tutor.rules.deals import COLUMNS
from tutor.rules.formats.draft import Draft, Entry, Row, fault
from tutor.rules.formats.json_text import line_at
from tutor.rules.formats.labels import COLUMN, DRAW_PILE, HOME, TURNED, split_label
from tutor.rules.formats.tidy import quoted
from tutor.system.errors import DealError


def read_solvitaire(data: dict[str, Any], text: str) -> Draft:
    """The piles in ``data``. ``text`` is where it was read from, for the line numbers."""
    piles: dict[str, _Pile] = {}
    for key, value in data.items():
        kind, rest = split_label(key.strip())
        if kind in (COLUMN, DRAW_PILE, TURNED, HOME) and not rest and isinstance(value, list):
            if kind in piles:
                raise DealError(f"{quoted(piles[kind].key)} and {quoted(key)} name the same pile.")
            piles[kind] = _Pile(key, value, text)
    if COLUMN not in piles:
        raise DealError('This JSON is not a deal: it has no list of "tableau piles".')
    draft = Draft(piles[COLUMN].columns(), layout="Solvitaire's JSON")
    if DRAW_PILE in piles:
        draft.set_draw_pile(piles[DRAW_PILE].row(), last_first=True)
    if TURNED in piles:
        draft.turned = piles[TURNED].row()
    if HOME in piles:
        draft.home = piles[HOME].flattened().entries
    if draft.opening_shape and _all_hidden(draft.columns):
        # In a file that is all in lower case, the case says nothing.
        draft.columns = [
            Row([entry._replace(hidden=False) for entry in entries], line)
            for entries, line in draft.columns
        ]
    return draft


def _all_hidden(columns: list[Row]) -> bool:
    return all(entry.hidden or not entry.card for row in columns for entry in row.entries)


class _Pile:
    """The value of one key, with a finger in the text to tell each card's line."""

    def __init__(self, key: str, value: list[Any], text: str) -> None:
        self.key, self._value, self._text = key, value, text
        self._offset = max(0, text.find(f'"{key}"'))
        self._line = line_at(text, self._offset)

    def columns(self) -> list[Row]:
        if len(self._value) != COLUMNS:
            cause = f"{quoted(self.key)} lists {len(self._value)} columns where 7 are needed."
            raise fault(self._line, cause)
        return [self._row(column) for column in self._value]

    def row(self) -> Row:
        return self._row(self._value)

    def flattened(self) -> Row:
        """Solvitaire lists the cards at home together, and lonelybot suit by suit."""
        piles = (pile if isinstance(pile, list) else [pile] for pile in self._value)
        return self._row([word for pile in piles for word in pile if word not in ("", None)])

    def _row(self, words: Any) -> Row:
        if not isinstance(words, list):
            raise fault(
                self._line, f"{quoted(words)} in {quoted(self.key)} is not a list of cards."
            )
        if len(words) > 2 * len(DECK):
            raise fault(
                self._line, f"{quoted(self.key)} lists {len(words)} cards, of a deck of 52."
            )
        entries = [self._entry(word) for word in words]
        return Row(entries, entries[0].line if entries else self._line)

    def _entry(self, word: Any) -> Entry:
        name = word.strip() if isinstance(word, str) else ""
        if name and (found := self._text.find(name, self._offset)) >= 0:
            self._line += self._text.count("\n", self._offset, found)
            self._offset = found + len(name)
        card = read_card(name)
        if card is None and name != "??":
            raise fault(self._line, f"{quoted(word)} in {quoted(self.key)} is not a card.")
        return Entry(card, self._line, hidden=name[-1].islower())
