"""What the engine says of 200 positions. The same text runs here and in the browser."""

import json
import random

from tutor import CLASSIC, PRACTICE, Game, Rules, hint, odds, solve

RULES = (PRACTICE, Rules(draw=3), CLASSIC, Rules(draw=3, trips=3), Rules(trips=1, split_runs=False))


def games():
    """Each of 200 deals after some random moves, of which card moves are the likelier."""
    for number in range(1, 201):
        game, chance = Game.deal(number, RULES[number % len(RULES)]), random.Random(number)
        for _ in range(chance.randrange(60)):
            if moves := game.legal_moves():
                game.play(chance.choices(moves, [1 if move.is_draw else 4 for move in moves])[0])
        yield game


def answers():
    found = []
    for game in games():
        verdict = solve(game, nodes=20_000)
        chances = odds(game)
        found.append(
            {
                "position": game.to_text(),
                "verdict": [verdict.status, verdict.nodes, str(verdict.line), verdict.cause],
                "hint": str(hint(game)),
                "odds": {
                    str(m): [f"{x:.9f}" for x in (c.value, c.low, c.high)]
                    for m, c in chances.items()
                },
            }
        )
    return json.dumps(found)


if __name__ == "__main__":
    print(answers())
