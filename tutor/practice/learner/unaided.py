"""The moves that a learner made alone in a deal, from the records of their tries at it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tutor.rules import Move, View
from tutor.storage import GameRecord, journal


def tries_at(record: GameRecord, games: Iterable[GameRecord]) -> list[GameRecord]:
    """The tries at the deal of ``record`` up to that one, the first first.

    A review tells a deal's secrets, so no try after one is among them.
    """
    deal = record.deal
    earlier = (g for g in games if g.deal == deal and g.began <= record.began and g.id != record.id)
    tries = [*sorted(earlier, key=lambda game: game.began), record]
    first_reviewed = next((at for at, game in enumerate(tries) if game.reviewed_at), len(tries))
    return tries[: first_reviewed + 1]


def unaided_moves(tries: Iterable[GameRecord]) -> list[tuple[View, Move]]:
    """A move that was undone is among them. One made with the next card known already is not."""
    found: list[tuple[View, Move]] = []
    known_down_to = None
    for record in tries:
        moves = _unaided_in(record)
        found += (each for each in moves if known_down_to is None or each[0].hidden < known_down_to)
        if record.journal and (known_down_to is None or record.fewest_hidden < known_down_to):
            known_down_to = record.fewest_hidden
    return found


def _unaided_in(record: GameRecord) -> Iterator[tuple[View, Move]]:
    positions = record.game().positions[:1]
    for after, written, mark in journal.entries(record.journal):
        del positions[after + 1 :]
        # With real cards, a line that was taken back may hold cards that now have no name.
        if len(positions) <= after or positions[after].awaits_card:
            continue
        position = positions[after]
        if move := next((each for each in position.legal_moves() if str(each) == written), None):
            positions.append(position.after(move))
            if mark is journal.Mark.UNAIDED:
                yield position.view, move
