"""Which drill comes next: one that was missed, or a new one on a weak habit."""

from __future__ import annotations

from tutor.practice.drills.forks import DRILLED
from tutor.practice.learner.record import Record
from tutor.practice.puzzles.exercise import Recipe

#: How many other answers come between missing a drill and meeting it again.
RETURN_AFTER = 4
#: Only this many of the latest answers on a habit count, so that getting better shows.
_RECENT_ANSWERS = 12
_RECENT_REVIEWS = 5
#: The weight of a habit that is never missed, where 1 is the weight of one always missed.
_FLOOR = 0.05


def weights(record: Record) -> dict[str, float]:
    """How often to drill each habit, relative to the others: by its share of recent misses."""
    answers = sorted(record.get("answers", {}).values(), key=lambda answer: answer["when"])
    reviews = sorted(record.get("reviews", {}).values(), key=lambda review: review["when"])
    in_games = [
        (review["when"], habit, True)
        for review in reviews[-_RECENT_REVIEWS:]
        for habit in review["mistakes"]
    ]
    tries = sorted([(a["when"], a["habit"], a["missed"]) for a in answers] + in_games)
    found = {}
    for habit in DRILLED:
        misses = [missed for _, tried, missed in tries if tried == habit][-_RECENT_ANSWERS:]
        # A quarter of a miss is assumed, so that a habit not yet tried gets its turn.
        found[habit] = _FLOOR + (sum(misses) + 0.25) / (len(misses) + 1)
    return found


def due_again(record: Record) -> list[Recipe]:
    """The missed drills whose time has come, the oldest first."""
    times = [answer["when"] for answer in record.get("answers", {}).values()]
    missed = sorted(record.get("drills", {}).values(), key=lambda drill: drill["when"])
    return [
        Recipe(drill["habit"], drill["deal"], drill["table"], tuple(drill["lines"]))
        for drill in missed
        if sum(when > drill["when"] for when in times) >= RETURN_AFTER
    ]
