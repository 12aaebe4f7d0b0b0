"""A table on which most kinds of question have something to be about."""

import csv
from functools import partial

from tests.support import DATA, sketch, with_unseen_shuffled
from tutor import PRACTICE, Game, Rules, ask
from tutor.rules.move_lists import read_moves

LAYOUT = f"""Foundations: C-3 D-2 H-4 S-A
Talon: {"?? " * 17}
Waste: 9H 4D 5C
7H
<??> 7D
<??> <??> 8S
<??> <??> 9D 8C
-
<??> <??> <??> KH QS JD
<??> <??> <??> <??> 6S 5H
"""


def with_real_cards(rules=PRACTICE):
    return Game.from_text(LAYOUT, rules)


def busy_table(*moves, rules=PRACTICE, seed=0):
    game = with_unseen_shuffled(with_real_cards(rules), seed)
    for move in moves:
        game.play(move)
    return game


def after_moves(deal, moves="", rules=PRACTICE):
    game = Game.deal(deal, rules)
    for move in read_moves(game.position, moves) if moves else ():
        game.play(move)
    return game


def talk(game, *texts, after=None, **options):
    """The answer to the last of ``texts``, each asked after the one before."""
    answer = after
    for text in texts:
        answer = ask(game, text, after=answer, **{"solver": False, "progress": False} | options)
    return answer


def about(answer):
    return " ".join(sorted(map(str, answer.moves)))


def exchanges(name):
    """The rows of a file of stored questions, each with a function that sets up its game."""
    with (DATA / "questions" / name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            rules = Rules(draw=int(row["draw"]))
            yield row, partial(after_moves, int(row["deal"]), row["played"], rules)


def won_with_take_back():
    game = sketch("KS", home=(13, 13, 13, 12), take_back=True)
    game.play("KS>home")
    return game


def stuck_table():
    return sketch("", "QH | KS", "QS | KH", "KC", "KD", home=(12, 12, 11, 11))
