"""Each piece of evidence: the runs behind it, its chart and its one honest sentence."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tutor.experiments.comparison.estimates import Difference, Rate
from tutor.experiments.comparison.results import Tally
from tutor.experiments.evidence.runs import FIRST_DEAL, UNDECIDED, WON, Run
from tutor.experiments.players import PLAYERS
from tutor.rules import PRACTICE, Rules, TutorError
from tutor.words import html
from tutor.words.costs import in_games
from tutor.words.grammar import count

if TYPE_CHECKING:
    from tutor.picture.charts import Chart

_THREE = Rules(draw=3)


@dataclass(frozen=True, repr=False)
class Evidence(Tally):
    """A measurement that ships with the course. ``rates`` and ``wins`` hold its figures."""

    name: str
    #: The deals that the solver could not decide, which count as not won.
    undecided: Mapping[str, int]

    @property
    def published(self) -> dict[str, float]:
        """Win rates that others have reported, on deals of their own."""
        return dict(TOPICS[self.name].published)

    @property
    def worth(self) -> Difference:
        """The first bar less the second, deal for deal. For a habit: with it, less without."""
        first, second, *_ = self.results
        return self.difference(first, second)

    @property
    def title(self) -> str:
        return TOPICS[self.name].words(self)[0]

    @property
    def sentence(self) -> str:
        return TOPICS[self.name].words(self)[1]

    def percent(self, name: str) -> str:
        """A win rate as a lesson would say it: ``70%``."""
        return f"{self.rates[name].value:.0%}"

    def short_note(self, name: str) -> str:
        """A note for a player that has not played all the deals."""
        played = len(self.results[name])
        return f" (first {played:,} deals)" if played < len(self.deals) else ""

    def chart(self) -> Chart:
        from tutor.experiments.comparison.bars import Bar, bar_chart
        from tutor.picture import charts

        topic = TOPICS[self.name]
        bars = [
            Bar(
                name + self.short_note(name),
                rate,
                charts.ORANGE if name in topic.contrasted else charts.BLUE,
            )
            for name, rate in self.rates.items()
        ]
        bars += [
            Bar(name, Rate(share, share, share), published=True)
            for name, share in self.published.items()
        ]
        setting = f"the same {len(self.deals):,} deals; {topic.setting}"
        if self.published:
            setting += "; hollow bars are published figures"
        return bar_chart(self.title, bars, setting)

    def __str__(self) -> str:
        return self.sentence

    def __repr__(self) -> str:
        return f"<Evidence: {self.title}>"

    def _repr_html_(self) -> str:
        return self.chart().html() + html.lines([self.sentence])


def evidence(name: str = "all-players") -> Evidence:
    """What a habit or a rule is worth, measured on the same deals with and without it.

    "breaking-" and a habit's short name, such as "breaking-home", says what it costs to break it.
    "breaking" shows the four beginner habits. The rules are "draw", "trips" and "take-back".
    "all-players" and "players-draw-3" set the course's players beside the solver.
    """
    if not isinstance(name, str) or name not in TOPICS:
        names = ", ".join(f'"{known}"' for known in TOPICS)
        raise TutorError(f"There is no evidence called {name!r:.40}. Choose from {names}.")
    runs = {label: run.shipped() for label, run in TOPICS[name].runs.items()}
    # The tutor is by far the slowest player, so its run alone may stop short of the others.
    deals = min(len(run.shipped()) for run in TOPICS[name].runs.values() if run.player != "tutor")
    results = {label: bytearray(m == WON for m in marks[:deals]) for label, marks in runs.items()}
    undecided = {label: marks.count(UNDECIDED, 0, deals) for label, marks in runs.items()}
    return Evidence(results, range(FIRST_DEAL, FIRST_DEAL + deals), name, undecided)


class Topic(NamedTuple):
    runs: dict[str, Run]
    #: The chart's title and the sentence under it. Both are worked out from the figures.
    words: Callable[[Evidence], tuple[str, str]]
    setting: str
    #: The bars that stand for "without" or "the other rule", and get the second colour.
    contrasted: tuple[str, ...] = ()
    published: tuple[tuple[str, float], ...] = ()


#: Each way to break a habit: its bar's label, and its player.
_BREAKS = {
    "hidden": {
        "digging the shallowest column": "four habits, shallowest",
        "playing every pile card that fits": "four habits, every pile card",
    },
    "home": {"sending everything home": "four habits, everything home"},
    "empty": {"emptying and filling columns at once": "four habits, hasty gaps"},
    "step": {
        "letting red run ahead": "four habits, red ahead",
        "never helping the colour that lags": "four habits, no help",
    },
}
#: The players whose habits are broken, and what each follows.
_FOLLOWS = {
    "four habits": "the four habits",
    "checklist": "the checklist",
    "habits": "all eight habits",
}


def _breaking(*habits: str) -> Topic:
    """What breaking the first four ``habits`` costs a player who keeps no further one."""
    breaks = {label: player for habit in habits for label, player in _BREAKS[habit].items()}
    return _costs("four habits", breaks)


def _costs(player: str, breaks: dict[str, str], rules: Rules = PRACTICE) -> Topic:
    """``player`` against each of ``breaks``: a label and its player."""
    kept = f"{_FOLLOWS[player]}, as taught"

    def words(found: Evidence) -> tuple[str, str]:
        costs = {label: found.difference(kept, label) for label in breaks}
        worst = max(costs, key=lambda label: costs[label].value)
        each = (
            f"{label}, {found.percent(label)} ({_cost_in_words(cost)})"
            for label, cost in costs.items()
        )
        clear = costs[worst].low > 0
        price = f"costs {in_games(costs[worst].value)}" if clear else "has no clear cost"
        return (
            f"{worst.capitalize()} {price}",
            f"Following {_FOLLOWS[player]} wins {found.percent(kept)} of these "
            f"{len(found.deals):,} deals; {'; '.join(each)}.",
        )

    runs = {label: Run(name, rules) for label, name in ({kept: player} | breaks).items()}
    return Topic(runs, words, str(rules), tuple(breaks))


def _cost_in_words(cost: Difference) -> str:
    if not cost.gained and not cost.lost:
        return "the very same deals"
    doubt = "" if cost.clear else ", which could be chance"
    return f"{count(cost.gained, 'deal')} lost and {cost.lost} gained{doubt}"


def _left_open(found: Evidence) -> str:
    most = max(found.undecided.values())
    return f" and leaves {most} undecided" if most else ""


def _players(rules: Rules, names: tuple[str, ...], *published: tuple[str, float]) -> Topic:
    def words(found: Evidence) -> tuple[str, str]:
        won = {name: found.percent(name) for name in names}
        at_random = f", random moves {won['random']}" if "random" in won else ""
        return (
            f"In draw {rules.draw}, the checklist lifts you from {won['beginner']} "
            f"to {won['checklist']}",
            f"Playing whatever fits wins {won['beginner']} of these {len(found.deals):,} "
            f"deals{at_random}, the first four habits {won['four habits']}, "
            f"the checklist {won['checklist']}, the tutor's habits {won['habits']} and "
            f"the tutor {won['tutor']}{found.short_note('tutor')}; the solver, which sees every "
            f"card, wins {won['solver']}{_left_open(found)}.",
        )

    runs = {name: Run(name, rules) for name in names}
    return Topic(runs, words, f"draw {rules.draw}", ("solver",), published)


def _draw_words(found: Evidence) -> tuple[str, str]:
    fits, fits_3, habits, habits_3, solver, solver_3 = map(found.percent, found.results)
    return (
        f"In draw 3 the habits win {habits_3}, though {solver_3} of deals can be won",
        f"From draw 1 to draw 3, playing whatever fits falls from {fits} to {fits_3} and the "
        f"habits from {habits} to {habits_3}, while the solver, which sees every card, goes only "
        f"from {solver} to {solver_3}.",
    )


def _trips_words(found: Evidence) -> tuple[str, str]:
    unlimited, three, two, one = map(found.percent, found.results)
    return (
        f"With a single trip, the habits win {one} of deals in place of {unlimited}",
        f"In draw 1 the habits win {unlimited} with unlimited trips, {three} with three, "
        f"{two} with two and {one} with one.",
    )


def _take_back_words(found: Evidence) -> tuple[str, str]:
    habits, solver = found.worth, found.difference("solver, take-back", "solver, no take-back")
    deals = f"{len(found.deals):,}"
    return (
        f"Take-back makes {solver.gained} more of {deals} deals winnable",
        f"Of {deals} deals, take-back lets the solver win {solver.gained} more, and the "
        f"habits win {habits.gained} more and {habits.lost} fewer.",
    )


_BY_DRAW = {
    f"{player}, draw {rules.draw}": Run(player, rules)
    for player in ("beginner", "habits", "solver")
    for rules in (PRACTICE, _THREE)
}
_BY_TRIPS = {
    label: Run("habits", Rules(trips=trips))
    for label, trips in {"unlimited": None, "3 trips": 3, "2 trips": 2, "1 trip": 1}.items()
}
_BY_TAKE_BACK = {
    f"{player}, {label}": Run(player, Rules(take_back=allowed))
    for player in ("habits", "solver")
    for label, allowed in {"take-back": True, "no take-back": False}.items()
}

_PLAYERS = (*PLAYERS, "tutor", "solver")

# The published figures are credited in docs/figures.md.
TOPICS = {
    **{f"breaking-{habit}": _breaking(habit) for habit in _BREAKS},
    "breaking": _breaking(*_BREAKS),
    "breaking-twin": _costs("checklist", {"shutting twins out": "checklist, twins shut out"}),
    "breaking-next": _costs(
        "checklist",
        {
            "closing other columns": "checklist, columns closed",
            "leaving unseen cards no move": "checklist, unseen cards stuck",
        },
    ),
    "breaking-next-draw-3": _costs(
        "habits", {"leaving no next move": "habits, no next move"}, _THREE
    ),
    "breaking-three": _costs(
        "checklist", {"burying pile cards": "checklist, pile cards buried"}, _THREE
    ),
    "breaking-trips": _costs(
        "habits",
        {
            "not seeing the pile first": "habits, no looking first",
            "never shortening the pile": "habits, no shortening",
        },
    ),
    "all-players": _players(PRACTICE, (_PLAYERS[0], "random", *_PLAYERS[1:])),
    "players": _players(PRACTICE, _PLAYERS, ("every card seen (Blake and Gent)", 0.9020)),
    "players-draw-3": _players(
        _THREE,
        _PLAYERS,
        ("greedy (Bjarnason et al.)", 0.130),
        ("tree search (Bjarnason et al.)", 0.370),
        ("sampling (lonelybot)", 0.476),
        ("every card seen (Blake and Gent)", 0.8152),
    ),
    "draw": Topic(_BY_DRAW, _draw_words, "unlimited trips", tuple(_BY_DRAW)[1::2]),
    "trips": Topic(_BY_TRIPS, _trips_words, "the eight habits, draw 1", tuple(_BY_TRIPS)[1:]),
    "take-back": Topic(_BY_TAKE_BACK, _take_back_words, str(PRACTICE), tuple(_BY_TAKE_BACK)[1::2]),
}
RUNS = list(dict.fromkeys(run for topic in TOPICS.values() for run in topic.runs.values()))
