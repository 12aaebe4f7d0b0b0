"""Search numbered deals for positions that would make good habit puzzles, and print them."""

from __future__ import annotations

import argparse
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tutor import Move, solve
from tutor.coach.analysis import analyse
from tutor.coach.ways import shortest_line
from tutor.engine import odds
from tutor.practice.drills.cases import KINDS
from tutor.practice.drills.forks import forks_in, readable_tables, temptations
from tutor.rules import Card, Position
from tutor.rules.cards import BLACK_SUITS, RED_SUITS
from tutor.rules.formats import write_position
from tutor.rules.move_lists import write_moves
from tutor.words.lines import played

SOLVER_NODES = 20_000


class Fork(NamedTuple):
    """A position reached by ``moves`` in a deal, a line from it, and a rival move."""

    kind: str
    deal: int
    moves: tuple[Move, ...]
    position: Position
    answer: tuple[Move, ...]
    tempting: Move
    cost: odds.Cost


def cost_of(position: Position, move: Move) -> odds.Cost:
    return analyse(position.view).as_played(move).cost


def mistakes_in(deal: int, kinds: Collection[str], margin: float) -> Iterator[Fork]:
    for moves, case in forks_in(deal, kinds=kinds):
        cost = cost_of(case.position, case.tempting)
        if cost.low > margin:
            yield Fork(case.kind, deal, moves, case.position, case.answer, case.tempting, cost)


def status_after(position: Position, line: Iterable[Move]) -> str:
    return solve(played(position, line), nodes=SOLVER_NODES).status


def cards_under(position: Position, move: Move) -> int:
    column = position.column_uncovered_by(move)
    return column.hidden if column else 0


def habitual_rivals(position: Position, move: Move) -> Iterator[tuple[Move, ...]]:
    """The ways to turn a card that the habits prefer to ``move``, and that exclude it."""
    for other in position.legal_moves():
        if other.column is None or other == move:
            continue
        if move.is_home:
            clashes = move.card in (other.card, position.columns[other.column - 1].last)
        else:
            clashes = other.column == move.column
        if clashes and cards_under(position, other) > cards_under(position, move) - move.is_home:
            if cards_under(position, other):
                yield (other,)
            else:
                after = position.after(other)
                onto_it = (each for each in after.legal_moves() if each.column == other.column)
                yield from ((other, each) for each in onto_it if cards_under(after, each))


def failures_in(deal: int) -> Iterator[Fork]:
    """Forks where the habits' ``answer`` loses the deal, and the move they warn against wins."""
    for moves, reached in readable_tables(deal):
        for draws, position, move in temptations(reached):
            for line in habitual_rivals(position, move):
                if status_after(position, line) == "winnable":
                    continue
                if status_after(position, ()) != "winnable":
                    return
                if status_after(position, [move]) == "winnable":
                    cost = cost_of(position, move)
                    yield Fork("fails", deal, moves + draws, position, line, move, cost)


def covered_lagging_cards(position: Position) -> list[Card]:
    """The next cards of a colour three or more behind, which are covered but can be freed."""
    black, red = (sum(position.home[s] for s in suits) for suits in (BLACK_SUITS, RED_SUITS))
    covered = (card for column in position.columns for card in column.face_up[:-1])
    return [
        card
        for card in (covered if abs(black - red) >= 3 else ())
        if card.red == (red < black)
        and position.is_next_home(card)
        and shortest_line(position.view, card, home=True)
    ]


def catch_ups_in(deal: int, margin: float) -> Iterator[Fork]:
    """Forks where ``answer`` frees a card of the lagging colour, and a costly move prevents it."""
    for moves, reached in readable_tables(deal):
        cards = covered_lagging_cards(reached)
        for draws, position, move in temptations(reached) if cards else ():
            after = position.view.after(move)
            spoiled = [card for card in cards if not shortest_line(after, card, home=True)]
            if spoiled and (cost := cost_of(position, move)).low > margin:
                line = shortest_line(position.view, spoiled[0], home=True)
                yield Fork("step", deal, moves + draws, position, line, move, cost)


def describe(fork: Fork) -> str:
    taught, tempted = (status_after(fork.position, line) for line in (fork.answer, [fork.tempting]))
    return (
        f"# {fork.kind}: {write_moves(fork.answer)} ({taught}) "
        f"against {fork.tempting} ({tempted}), which costs {fork.cost.value:.0%} by the fair odds\n"
        f'deal = {fork.deal}\nmoves = "{write_moves(fork.moves)}"\n{write_position(fork.position)}'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first deal to search")
    parser.add_argument("last", type=int, help="the last deal to search")
    parser.add_argument("--habit", choices=KINDS, action="append", help="default: all")
    parser.add_argument("--margin", type=float, default=0.1, help="least cost of the temptation")
    parser.add_argument("--fails", action="store_true", help="find where the habits lose")
    parser.add_argument("--lagging", action="store_true", help="find a lagging card to free")
    args = parser.parse_args()
    for deal in range(args.first, args.last + 1):
        if args.fails:
            forks = failures_in(deal)
        elif args.lagging:
            forks = catch_ups_in(deal, args.margin)
        else:
            forks = mistakes_in(deal, args.habit or KINDS, args.margin)
        for fork in forks:
            print(describe(fork), flush=True)


if __name__ == "__main__":
    main()
