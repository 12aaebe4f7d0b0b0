"""What a learner is told of their progress, wherever it is shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from tutor.engine.odds.results import Chance
from tutor.practice.course import course
from tutor.practice.learner.costs import HabitCost
from tutor.practice.learner.facts import Facts
from tutor.practice.learner.rows import Found, Sitting
from tutor.practice.learner.skill import GAMES, shares, then_and_now
from tutor.practice.topics import TOPICS, mistake_words
from tutor.words.costs import in_games
from tutor.words.grammar import count, lower

#: How many of the latest rounds count as "lately".
LATELY = 20
#: Check-up scores that differ by less than this may well differ by chance.
_CLEAR_CHANGE = 4

NO_SKILL_YET = "Your skill is not measured yet. Play a whole deal with no hints, and review it."


def figures(facts: Facts) -> list[tuple[str, str]]:
    return [
        ("Lessons done", f"{len(facts.lessons)} of {len(course().lessons)}"),
        ("Puzzles solved", str(facts.solved)),
        ("Drills answered", str(facts.drills)),
        ("Deals won", f"{facts.won} of {facts.played}" if facts.played else "0"),
    ]


def standing(facts: Facts) -> tuple[str, ...]:
    """The learner's skill, its change and their check-ups, as far as each is known."""
    said = [each for draw in facts.skills for each in skill_in(facts, draw)] or [NO_SKILL_YET]
    taken = filter(None, map(facts.checkups_in, facts.skills))
    return (*said, *map(checkups, taken))


def skill_in(facts: Facts, draw: int) -> list[str]:
    """The skill in one draw and its change. Nothing until it is measured."""
    skill, measures = facts.skills[draw], facts.measures[draw]
    if skill is None:
        return []
    games = count(min(len(measures), GAMES), "reviewed game")
    said = [
        f"Playing as you did in {games}, you would win about {skill.value:.0%} of shuffled "
        f"deals in draw {draw}, and probably between {100 * skill.low:.0f} and {skill.high:.0%}."
    ]
    if change := then_and_now(measures, draw):
        said.append(_trend(*change, min(len(measures) // 2, GAMES)))
    return said


def _trend(first: Chance, latest: Chance, games: int) -> str:
    each = f"{games} games" if games > 1 else "game"
    both = f"{first.value:.0%} in your first {each} and {latest.value:.0%} in your latest {each}"
    lower_one, higher = sorted((first, latest), key=lambda chance: chance.value)
    doubt = (lower_one.high - lower_one.value) ** 2 + (higher.value - higher.low) ** 2
    if (higher.value - lower_one.value) ** 2 <= doubt:
        return f"No clear change yet: {both}."
    return f"You have {'got better' if higher is latest else 'slipped'}: {both}."


def score(sitting: Sitting) -> str:
    return f"{sitting.score:g} of {len(sitting.sound)}"


def checkups(sittings: Sequence[Sitting]) -> str:
    """The first and the latest of some check-ups that compare."""
    first, latest = sittings[0], sittings[-1]
    name = "check-up" if latest.draw == 1 else f"check-up in draw {latest.draw}"
    if len(sittings) == 1:
        return f"In your {name} you scored {score(first)}."
    change = abs(latest.score - first.score)
    doubt = ", a change that could be chance" if 0 < change < _CLEAR_CHANGE else ""
    return f"Your first {name} was {score(first)} and your latest {score(latest)}{doubt}."


def habit_name(habit: str) -> str:
    return TOPICS.get(habit, "No one habit")


def cost_change(each: HabitCost) -> str:
    """How a habit's cost stands beside that in the first games. "" if there are too few."""
    if each.before is None:
        return ""
    was = f"was {100 * each.before:.0f}"
    if not each.changed:
        return f"{was}, no clear change"
    return f"{was}, {'▼ better' if each.cost < each.before else '▲ worse'}"


def costliest(costs: Sequence[HabitCost], draw: int) -> str:
    worst = next((each for each in costs if each.habit in TOPICS and each.cost >= 0.005), None)
    if worst is None:
        return f"In draw {draw} no habit has cost you much lately."
    return f"In draw {draw}, “{TOPICS[worst.habit]}” costs you most: {in_games(worst.cost)}."


def finding(facts: Facts) -> str:
    """The title of the chart of mistakes."""
    if not facts.rounds:
        return "Your mistakes will be counted here, habit by habit, once you have practised."
    lately = Counter(found.habit for found in _lately(facts))
    if not lately:
        return f"No habit missed in your last {count(len(facts.rounds[-LATELY:]), 'round')}."
    (habit, most), *others = lately.most_common()
    if others and others[0][1] == most:
        return "Lately no one habit stands out in your mistakes."
    return f"The habit you have missed most lately: {lower(TOPICS[habit])}."


def weakest(facts: Facts) -> str | None:
    """The habit missed most lately. What each has cost in games settles a tie."""
    lately = Counter(found.habit for found in _lately(facts))
    costly = shares(sorted(chain(*facts.measures.values()), key=lambda game: game.when))
    return max(lately, key=lambda habit: (lately[habit], costly.get(habit, 0)), default=None)


def practise_next(facts: Facts) -> str:
    if habit := weakest(facts):
        named = (mistake_words(f.mistake) for f in _lately(facts) if f.habit == habit)
        usual = [words for words, _ in Counter(filter(None, named)).most_common(1)]
        how = "".join(f", since you have been {words}" for words in usual)
        lesson = course().teaching(habit)
        taught = f"lesson {lesson.number} teaches it, and " if lesson else ""
        return f"Work on “{TOPICS[habit]}”{how}: {taught}Practice has drills on it."
    if lesson := facts.next_lesson():
        return f"Go on with lesson {lesson.number}, {lesson.title}."
    return "Play a deal with no hints and review it, to find out what to practise."


def _lately(facts: Facts) -> list[Found]:
    rounds = facts.rounds[-LATELY:]
    return [found for round_ in rounds for found in round_.mistakes if found.habit in TOPICS]
