"""Review saved games: grade each decision, and tell bad luck from a mistake.

A file that cannot be reviewed is named, the others are reviewed, and the exit status is 2.
"""

from __future__ import annotations

import argparse

from tutor.commands import refuse
from tutor.commands.arguments import game_from
from tutor.rules import TutorError
from tutor.words.grammar import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    holds = "a saved game or an annotated deal, or - for standard input"
    parser.add_argument("files", metavar="FILE", nargs="+", help=holds)


def run(args: argparse.Namespace) -> int:
    status, several = 0, len(args.files) > 1
    for file in args.files:
        if several:
            print(f"== {printable(file)} ==", flush=True)
        try:
            _review(file)
        except TutorError as error:
            status = refuse(f"{printable(file)}: {error}" if several else error)
        if several:
            print()
    return status


def _review(file: str) -> None:
    from tutor.coach.review import review

    game = game_from(argparse.Namespace(deal=file))
    if not game.history:
        raise TutorError(
            "This is a deal with no moves played, so there is nothing to review. "
            'Save a game with "Download this game" in the table\'s Options.'
        )
    print(game, end="\n\n", flush=True)
    print(review(game))
