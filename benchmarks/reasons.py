"""Print real decisions with the tutor's reasons, for a reader to grade.

A decision is real when the habits have two plans to choose from. The tutor plays each game, and a
few of its decisions are picked at random.
"""

import argparse
import random

from tutor import Game, Rules, hint, why
from tutor.coach.analysis import analyse
from tutor.words.lines import legs, tell

EACH_GAME, SEQUEL = 5, 6


def decisions(number, rules):
    game, found, asked = Game.deal(number, rules), [], None
    while advice := hint(game):
        view = game.view
        if analyse(view).runner_up and view.hidden and asked != (asked := view.hidden):
            found.append(game.copy())
        game.play(advice.move)
    for earlier in random.Random(number).sample(found, min(EACH_GAME, len(found))):
        later = [move for move in game.history[len(earlier.history) :] if not move.is_draw]
        yield earlier, later[:SEQUEL]


def show(game, sequel):
    view, advice = game.view, hint(game)
    explanation = why(game, advice.move, solver=False)
    pile = " ".join(card.name if card else "??" for card in view.turned + view.draw_pile)
    print(f"{view}\nThe pile from the start of a trip ({len(view.turned)} turned): {pile}")
    print(f"HINT: {advice}\nWHY: {explanation.comparison}")
    compared = explanation.compared
    for label, option in (("its", compared.mine), ("other", compared.other)):
        plan = list(legs(view, option.plan.line))
        print(f"({label} plan: {'; '.join(tell([leg]) for leg in plan) or 'draw'})")
    print(f"(the tutor's next card moves in this game: {' '.join(map(str, sequel))})\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=630_001, help="the first deal")
    parser.add_argument("--decisions", type=int, default=75, help="in each draw")
    args = parser.parse_args()
    for draw in (1, 3):
        shown, number = 0, args.first
        while shown < args.decisions:
            for game, sequel in list(decisions(number, Rules(draw)))[: args.decisions - shown]:
                shown += 1
                print(f"== draw {draw}, no. {shown}: deal {number}, move {len(game.history) + 1}")
                show(game, sequel)
            number += 1


if __name__ == "__main__":
    main()
