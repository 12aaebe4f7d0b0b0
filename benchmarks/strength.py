"""How often the hint wins, how long it takes, and whether its stated odds come true.

It follows ``hint`` one move at a time with no undo. The habits alone,
and a beginner who plays whatever fits, play the same deals. Times are CPU time on one core.
"""

import argparse
import json
import math
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from tutor import Game, Rules, hint
from tutor.coach.analysis import analyse
from tutor.coach.choice import tutors_step
from tutor.coach.habits.players import beginner, habit_line
from tutor.engine import odds, plans
from tutor.picture import charts

#: The chance is asked for at every so many new cards. Asking at each would double the time.
ASK_EVERY = 6
BANDS = 5
#: By draw, the seconds within which 99.9% of hints should come.
AIMS = {1: 0.15, 3: 0.25}


def follow_hint(number, rules, in_words=True):
    """Without words it makes the same moves faster, and does not time them."""
    odds.warm()
    game, seconds, stated, unseen = Game.deal(number, rules), [], [], None
    new_cards, overruled = number, {}
    while True:
        began = time.process_time()
        advice = hint(game)
        if in_words:
            str(advice)
            seconds.append(round(time.process_time() - began, 4))
        if advice is None:
            break
        analysis = analyse(game.view)
        if not analysis.candidates[0].chosen:
            # One decision lasts until the next hidden card turns.
            toss_up = not analysis.candidates[0].cost.clear
            overruled[game.view.hidden] = overruled.get(game.view.hidden) or toss_up
        elif tutors_step(game.view).overruled:
            overruled.setdefault(game.view.hidden, False)
        if unseen != (unseen := len(game.view.unknown_cards())):
            new_cards += 1
            if new_cards % ASK_EVERY == 0:
                stated.append(round(analysis.chance.value, 4))
        game.play(advice.move)
    assert game.won or game.stuck
    result = {"won": game.won, "moves": len(game.history), "seconds": seconds, "stated": stated}
    return result | {"overruled": len(overruled), "toss-ups": sum(overruled.values())}


def follow_habits(number, rules):
    plans.warm()
    position = Game.deal(number, rules).position
    while line := habit_line(position.view):
        for move in line:
            position = position.after(move)
    return {"won": position.won}


def play_what_fits(number, rules):
    position, met = Game.deal(number, rules).position, set()
    while (table := (position.columns, position.turned, position.draw_pile)) not in met:
        met.add(table)
        if move := beginner(position.view):
            position = position.after(move)
    return {"won": position.won}


PLAYERS = {"hint": follow_hint, "habits": follow_habits, "beginner": play_what_fits}


def play(task, timed):
    player, draw, trips, number = task
    rules = Rules(draw, trips)
    if player == "hint":
        result = follow_hint(number, rules, in_words=number <= timed)
    else:
        result = PLAYERS[player](number, rules)
    return {"player": player, "draw": draw, "trips": trips, "deal": number, **result}


def results(tasks, record, jobs, timed):
    """Each task's result. Those in the file ``record`` are reused, and new ones added to it."""
    lines = record.read_text().splitlines() if record and record.exists() else []
    done = {(r["player"], r["draw"], r["trips"], r["deal"]): r for r in map(json.loads, lines)}
    waiting = [task for task in tasks if task not in done]
    with ProcessPoolExecutor(jobs) as pool:
        mapped = pool.map if jobs > 1 else map
        for task, result in zip(waiting, mapped(partial(play, timed=timed), waiting), strict=True):
            done[task] = result
            if record:
                with record.open("a") as file:
                    print(json.dumps(result), file=file)
    return [done[task] for task in tasks]


def bands(games):
    """For each band of stated chance: its mean, the share won, that share's error, the count."""
    said = np.array([(c, game["won"], game["deal"]) for game in games for c in game["stated"]])
    band_of = np.minimum(said[:, 0] * BANDS, BANDS - 1).astype(int)
    for band in np.unique(band_of):
        stated, won, deal = said[band_of == band].T
        # The statements of one game share its result, so the error is reckoned game by game.
        by_game = np.bincount(np.unique(deal, return_inverse=True)[1], won - won.mean())
        yield stated.mean(), won.mean(), 1.96 * np.linalg.norm(by_game) / len(won), len(won)


def report(player, rules, games):
    share = np.mean([game["won"] for game in games])
    error = 1.96 * math.sqrt(share * (1 - share) / len(games))
    print(f"{rules}, {player}: won {share:.1%} ± {error:.1%} of {len(games)} deals")
    if player != "hint":
        return
    each = np.concatenate([game["seconds"] for game in games])
    median, most, nearly_all = np.percentile(each, [50, 99, 99.9])
    print(
        f"  {len(each):,} hints timed: median {median:.3f} s, 99% within {most:.3f} s, 99.9% within"
        f" {nearly_all:.3f} s, longest {each.max():.2f} s;"
        f" {np.mean(each < AIMS[rules.draw]):.2%} within {AIMS[rules.draw]} s"
    )
    overruled, toss_ups = (sum(game[key] for game in games) for key in ("overruled", "toss-ups"))
    print(f"  overrules the habits {overruled / len(games):.2f} times a game, {toss_ups} toss-ups")
    if wins := [game["moves"] for game in games if game["won"]]:
        print(f"  moves in a win, draws included: median {np.median(wins):.0f}, most {max(wins)}")
    for stated, won, error, count in bands(games):
        print(f"  stated {stated:.1%}, won {won:.1%} ± {error:.1%} ({count} positions)")


def draw_calibration(games_by_draw, path):
    figure = Figure((5.2, 4.6), layout="tight")
    axes = figure.add_subplot()
    near = {"color": charts.FAINT, "linewidth": 0, "label": "within 5 points"}
    axes.fill_between([0, 1], [-0.05, 0.95], [0.05, 1.05], **near)
    axes.plot([0, 1], [0, 1], color=charts.GREY, linewidth=1)
    gap = 0.0
    for (draw, games), marker in zip(games_by_draw.items(), "os", strict=False):
        stated, won, error, _ = zip(*bands(games), strict=True)
        gap = max(gap, *np.abs(np.subtract(stated, won)))
        label = f"draw {draw}, {len(games):,} deals"
        axes.errorbar(stated, won, error, fmt=marker, elinewidth=1.2, capsize=3, label=label)
    title = f"Stated odds come true to within {math.ceil(100 * gap)} points"
    axes.set(xlim=(0, 1), ylim=(0, 1), title=title)
    axes.set(xlabel="Chance stated", ylabel="Games then won, with 95% interval")
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.legend(loc="upper left")
    figure.savefig(path, dpi=192)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="how many")
    parser.add_argument("--first", type=int, default=1, help="the first deal")
    parser.add_argument("--draw", type=int, nargs="+", choices=(1, 3), default=[1, 3])
    parser.add_argument("--trips", type=int, help="through the pile (default: unlimited)")
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--timed", type=int, help="word and time hints on only so many deals")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--record", type=Path, help="keep each game here, to resume the run")
    parser.add_argument("--chart", type=Path, help="write the calibration chart here")
    args = parser.parse_args()
    followed = {}
    for player in args.players:
        for draw in args.draw:
            deals = range(args.first, args.first + args.deals)
            tasks = [(player, draw, args.trips, number) for number in deals]
            games = results(tasks, args.record, args.jobs, deals[: args.timed][-1])
            report(player, Rules(draw, args.trips), games)
            if player == "hint":
                followed[draw] = games
    if args.chart:
        draw_calibration(followed, args.chart)


if __name__ == "__main__":
    main()
