"""Review a saved game: grade each decision, and tell bad luck from a mistake."""

from __future__ import annotations

import argparse

from tutor.commands.arguments import game_from
from tutor.rules import TutorError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal", metavar="file", help="a saved game or an annotated deal, or - for standard input"
    )


def run(args: argparse.Namespace) -> int:
    from tutor.coach.review import review

    game = game_from(args)
    if not game.history:
        raise TutorError(
            "This is a deal with no moves played, so there is nothing to review. "
            'Save a game with "Download this game" in the table\'s Options.'
        )
    print(game, end="\n\n", flush=True)
    print(review(game))
    return 0
