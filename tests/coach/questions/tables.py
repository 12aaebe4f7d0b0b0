"""A table on which most kinds of question have something to be about."""

from tests.support import with_unseen_shuffled
from tutor import PRACTICE, Game, ask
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


def talk(game, *texts, **options):
    """The answer to the last of ``texts``, each asked after the one before."""
    answer = None
    for text in texts:
        answer = ask(game, text, after=answer, **{"solver": False, "progress": False} | options)
    return answer


def about(answer):
    return " ".join(sorted(map(str, answer.moves)))
