"""Whether the lessons are enough: a reader picks the better of two plans, by their text alone.

    uv run python -m benchmarks.lessons write FOLDER KEY [--first N] [--decisions N] [--wide]
    uv run python -m benchmarks.lessons score ANSWERS KEY

FOLDER gets lessons.md and decisions.md, for the reader. ANSWERS has lines such as ``17 B``.
A decision is the habits' first two plans, where the samples clearly part them. The habits play each
deal, and it gives at most one decision, picked at random once the pile is seen. With --wide, the
second plan is that of any other first move, picked at random.
"""

import argparse
import itertools
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat

from tutor import Game, Rules, View
from tutor.coach.analysis import Option, analyse
from tutor.coach.comparison import Comparison
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.players import habit_line
from tutor.engine import odds
from tutor.practice.course import course
from tutor.rules import Card

INSTRUCTIONS = """\
# Decisions

Each is a table from a game of Klondike with unlimited trips, and two plans. One of them wins
clearly more often. A column is listed from its first face-up card to its last. The pile is listed
as it comes on a trip, each card with its number. Answer with one line for each, such as `17 B`.
"""


class Decision(NamedTuple):
    deal: int
    better: Plan
    worse: Plan
    #: The chance of winning that the worse plan gives up.
    gap: float
    #: Whether the habits alone would pick the worse plan.
    exception: bool


def tables_with_a_choice(deal: int, rules: Rules) -> list[View]:
    """The first table with two plans after each card turned."""
    position, found = Game.deal(deal, rules).position, {}
    while position.hidden and (line := habit_line(view := position.view)):
        if view.pile_seen and view.hidden not in found and analyse(view, odds=False).runner_up:
            found[view.hidden] = view
        for move in line:
            position = position.after(move)
    return list(found.values())


def two_plans(view: View, rng: random.Random, wide: bool) -> Comparison:
    analysis = analyse(view)
    best, other = analysis.plans.best, analysis.runner_up
    if wide:
        begun = filter(None, map(analysis.plans.begun_by, view.legal_moves()))
        other = rng.choice([start for start in begun if start.move != best.move] or [other])
    starts = enumerate((best, other))
    return Comparison(analysis, *(Option(s.plan, rank, s.packed.scene()) for rank, s in starts))


def clear_decisions(first: int, rules: Rules, wide: bool) -> Iterator[Decision]:
    for deal in itertools.count(first):
        views = tables_with_a_choice(deal, rules)
        rng = random.Random(deal)
        rng.shuffle(views)
        for compared in (two_plans(view, rng, wide) for view in views):
            if not compared.toss_up:
                better, worse = (option.plan for option in compared.order)
                if better.turns and worse.turns:
                    gap = abs(compared.cost.value)
                    yield Decision(deal, better, worse, gap, compared.is_exception)
                    break


def names(cards: tuple[Card, ...]) -> str:
    return " ".join(card.name for card in cards)


def table_text(view: View) -> str:
    home = tuple(Card(rank, suit) for suit, rank in enumerate(view.home) if rank)
    lines = [f"Home piles: {names(home) or 'all empty'}"]
    for column in view.columns:
        cards = f"{column.hidden} hidden, then {names(column.face_up)}"
        lines.append(f"Column {column.number}: {'empty' if column.empty else cards}")
    pile = enumerate(view.turned + view.draw_pile, 1)
    lines.append(f"Pile: {', '.join(f'{at}. {card.name}' for at, card in pile) or 'empty'}")
    lines.append(f"Turned over so far on this trip: {len(view.turned)}")
    return "\n".join(f"- {line}" for line in lines)


def plan_text(plan: Plan) -> str:
    moves = "; ".join(leg.order for leg in plan.essential)
    return f"{moves}. That turns a card in column {plan.turns}."


def lessons_text() -> str:
    """The prose of every lesson, with no table, puzzle or chart."""
    pages = (nbformat.read(lesson.path, as_version=4) for lesson in course().lessons)
    cells = (cell for page in pages for cell in page.cells if cell.cell_type == "markdown")
    return "\n\n".join(cell.source for cell in cells) + "\n"


def write(folder: Path, key_file: Path, first: int, decisions: int, wide: bool) -> None:
    odds.warm()
    found = list(itertools.islice(clear_decisions(first, Rules(1), wide), decisions // 2))
    rest = clear_decisions(found[-1].deal + 1, Rules(3), wide)
    found += itertools.islice(rest, decisions - len(found))
    rng, pages, key = random.Random(first), [INSTRUCTIONS], {}
    for number, (deal, better, worse, gap, exception) in enumerate(found, 1):
        view, answer = better.view, rng.choice("AB")
        a, b = (better, worse) if answer == "A" else (worse, better)
        pages.append(
            f"## {number} (draw {view.rules.draw})\n\n{table_text(view)}\n\n"
            f"A: {plan_text(a)}\n\nB: {plan_text(b)}\n"
        )
        key[number] = {
            "answer": answer,
            "draw": view.rules.draw,
            "deal": deal,
            "gap": round(gap, 3),
            "exception": exception,
        }
    for each in (folder, key_file.parent):
        each.mkdir(parents=True, exist_ok=True)
    (folder / "lessons.md").write_text(lessons_text(), encoding="utf-8")
    (folder / "decisions.md").write_text("\n".join(pages), encoding="utf-8")
    key_file.write_text(json.dumps(key, indent=1), encoding="utf-8")


def score(answers_file: Path, key_file: Path) -> None:
    """A decision with no answer counts as wrong."""
    key = json.loads(key_file.read_text(encoding="utf-8"))
    text = answers_file.read_text(encoding="utf-8").upper()
    answers = dict(re.findall(r"^\W*(\d+)\W+([AB])\b", text, re.MULTILINE))
    wrong = [number for number, row in key.items() if answers.get(number) != row["answer"]]
    groups = {
        "in all": list(key),
        **{f"in draw {d}": [n for n, row in key.items() if row["draw"] == d] for d in (1, 3)},
        "where the habits are wrong": [n for n, row in key.items() if row["exception"]],
    }
    for label, numbers in groups.items():
        print(f"{len(set(numbers) - set(wrong))} of {len(numbers)} right {label}")
    print(f"Not answered: {len(key.keys() - answers.keys())}. Wrong: {' '.join(wrong) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=("write", "score"))
    parser.add_argument("path", type=Path, help="the folder to write, or the answers to score")
    parser.add_argument("key", type=Path)
    parser.add_argument("--first", type=int, default=710_001, help="the first deal")
    parser.add_argument("--decisions", type=int, default=100, help="half of them in each draw")
    parser.add_argument("--wide", action="store_true", help="any rival, not only the nearest")
    args = parser.parse_args()
    if args.action == "write":
        write(args.path, args.key, args.first, args.decisions, args.wide)
    else:
        score(args.path, args.key)


if __name__ == "__main__":
    main()
