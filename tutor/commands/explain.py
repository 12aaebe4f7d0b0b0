"""Rank the moves of a deal by the habits, with the solver's verdict beside each."""

from __future__ import annotations

import argparse

from tutor.commands.arguments import add_game_arguments, game_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--no-solver", action="store_true", help="leave out the verdicts, which see every card"
    )


def run(args: argparse.Namespace) -> int:
    from tutor.coach.ranking import rank_moves

    game = game_from(args)
    print(game, end="\n\n", flush=True)
    print(rank_moves(game).text(solver=not args.no_solver))
    return 0
