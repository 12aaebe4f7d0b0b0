"""The arguments that several commands share: a deal with its rules, the course, and its folder."""

import argparse
import os
import re
import sys

from tutor.practice.opening import open_game
from tutor.rules import PRACTICE, DealError, Game, TutorError
from tutor.rules.deals import is_deal_name
from tutor.system.files import MAX_BYTES, read_bytes

_RULES = ("draw", "trips", "take_back", "split_runs")


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal",
        help='a PySolFC deal number, "kpat 7", "greenfelt 4", a file, or - for standard input',
    )
    rules = parser.add_argument_group(
        "rules (these beat a deal file's, while a saved game has its own)"
    )
    rules.add_argument("--draw", type=int, choices=(1, 3), help="cards in a draw (default: 1)")
    rules.add_argument("--trips", type=int, metavar="N", help="trips in all (default: no limit)")
    rules.add_argument(
        "--take-back", action="store_true", default=None, help="cards may come back from home"
    )
    rules.add_argument(
        "--whole-runs",
        action="store_false",
        dest="split_runs",
        default=None,
        help="a column's face-up cards move only all together",
    )


def game_from(args: argparse.Namespace) -> Game:
    """The game that the arguments name."""
    asked = {name: value for name in _RULES if (value := getattr(args, name, None)) is not None}
    rules = PRACTICE.replace(**asked)
    deal: str = args.deal
    if re.fullmatch("[+-]?[0-9]{1,23}", deal):
        return Game.deal(int(deal), rules)
    if deal == "-":
        text: str | bytes = sys.stdin.buffer.read(MAX_BYTES + 1)
    elif deal.isdigit():
        text = deal  # The 156 digits themselves.
    elif os.path.exists(os.path.expanduser(deal)):
        text = read_bytes(deal)
    elif is_deal_name(deal):
        return Game.deal(deal, rules)
    else:
        raise DealError(f"{deal!r:.200} is not a deal number, and there is no such file.")
    game = open_game(text, overrides=asked)
    if game.rules.replace(**asked) != game.rules:
        raise TutorError(f"This saved game has rules of its own ({game.rules}). Leave yours out.")
    print(game.reading, file=sys.stderr)
    return game


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    add_course_argument(parser)
    parser.add_argument(
        "--dir",
        metavar="FOLDER",
        help="where your copy of the lessons is kept (default: ~/klondike-lessons, and beside it "
        "for another course)",
    )


def add_course_argument(parser: argparse.ArgumentParser) -> None:
    """``tutor.cli`` puts the course in use before the command runs."""
    parser.add_argument(
        "--course",
        metavar="FOLDER",
        help="a teacher's course in place of ours. Its code runs, so it must be one that you trust",
    )
