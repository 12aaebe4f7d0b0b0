"""A game told in a few sentences: how it went, what went well, and what to take away.

All of it goes by the fair odds, so it may be shown where the solver is switched off.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from tutor.coach.analysis import Grade
from tutor.coach.habits.mistakes import name_mistake
from tutor.coach.habits.names import IDLE, MISTAKES, TITLES, Mistake
from tutor.coach.habits.players import beginner
from tutor.coach.review.decisions import Decision, decide
from tutor.coach.review.findings import Findings
from tutor.words.costs import in_games
from tutor.words.grammar import count, lower

#: A smaller change in the chance of winning is no part of the story.
_NOTABLE = 0.1
#: Each move that was not played has to be graded too, so only this many are looked at.
_MOST_TEMPTATIONS = 5
_FEWEST_TURNS_PRAISED = 3


class Takeaway(NamedTuple):
    text: str
    #: The key of the habit to practise, if there is one.
    habit: str | None = None


def story(found: Findings) -> str:
    """The chance at the start, its largest changes in order, and how the game stands."""
    if not found.decisions:
        return ""
    changes = [(after - before, at) for (at, before), (_, after) in pairwise(found.chances)]
    told = [(change, at, _change(found, at)) for change, at in changes if abs(change) >= _NOTABLE]
    rises = [each for each in told if each[0] > 0 and each[2]]
    falls = [each for each in told if each[0] < 0 and each[2]]
    largest = sorted([*sorted(rises)[-1:], *sorted(falls)[:1]], key=lambda each: each[1])
    opening = f"By the cards on show, you began with a chance of {_percent(found.chances[0][1])}."
    return " ".join([opening, *(text for _, _, text in largest), _ending(found)])


def _change(found: Findings, index: int) -> str:
    """Why the chance changed with this move. "" if neither the move nor a new card explains it."""
    before, after = (chance for _, chance in found.chances[index : index + 2])
    how = f"from {_percent(before)} to {_percent(after)}"
    was, now = (position.view for position in found.game.positions[index : index + 2])
    decision = next((each for each in found.decisions if each.index == index), None)
    if decision and not decision.sound:
        # A card that the move turned may have done more than the move did.
        is_cause = before > after and decision.cost.value >= (before - after) / 2
        chose = f"At move {index + 1} you chose to {lower(decision.words)}"
        return f"{chose}, and your chance fell {how}." if is_cause else ""
    if now.hidden == was.hidden:
        return ""
    new = set(was.unknown_cards()) - set(now.unknown_cards())
    card = next((f"the {each.name}" for each in new), "a card")
    luck = "good luck, which raised" if after > before else "bad luck, which cut"
    return f"Move {index + 1} turned up {card}: {luck} your chance {how}."


def _ending(found: Findings) -> str:
    game = found.game
    start, left = game.positions[0].hidden, game.view.hidden
    if game.won:
        bare = next(at for at, position in enumerate(game.positions) if not position.hidden)
        return f"The last hidden card turned at move {bare}." if bare else "No card was hidden."
    turned = f"{start - left} of the {count(start, 'hidden card')} turned"
    moves = count(len(game.history), "move")
    stands = "You were stuck" if game.stuck else "The game stands"
    return f"{stands} after {moves}, with {turned if start else 'no card hidden'}."


def _percent(chance: float) -> str:
    """Only a proof may read as 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def went_well(found: Findings) -> tuple[str, ...]:
    """The costliest mistake that was passed over, and the best stretch of play."""
    return tuple(filter(None, (_avoided(found), _best_stretch(found))))


def _avoided(found: Findings) -> str:
    tried = islice(_temptations(found), _MOST_TEMPTATIONS)
    mistakes = [each for each in tried if each.grade == Grade.MISTAKE]
    if not mistakes:
        return ""
    worst = max(mistakes, key=lambda each: each.cost.value)
    return (
        f"At move {worst.index + 1} you did well not to {lower(worst.words)}, "
        f"which would have cost {in_games(worst.cost.value)}."
    )


def _temptations(found: Findings) -> Iterator[Decision]:
    """Where a beginner would have made one of the mistakes, with a card that was not misplayed."""
    met = {each.move.card for each in found.poor_moves} | {None}
    for decision in found.decisions:
        move = beginner(decision.view)
        if not decision.sound or move is None or move.card in (*met, decision.move.card):
            continue
        named = name_mistake(decision.view, move)
        if named and named.name not in IDLE:
            met.add(move.card)
            yield decide(decision.index, decision.view, move)


def _best_stretch(found: Findings) -> str:
    positions = found.game.positions

    def turned(stretch: list[Decision]) -> int:
        return stretch[0].view.hidden - positions[stretch[-1].index + 1].hidden

    runs = groupby(found.decisions, key=lambda decision: decision.sound)
    best = max((list(run) for sound, run in runs if sound), key=turned, default=None)
    if best is None or turned(best) < _FEWEST_TURNS_PRAISED:
        return ""
    cards = count(turned(best), "hidden card")
    if len(best) == len(found.decisions):
        return f"You turned {cards}, and every decision was sound."
    moves = f"From move {best[0].index + 1} to move {best[-1].index + 1}"
    return f"{moves} you turned {cards}, and every decision was sound."


def takeaway(found: Findings) -> Takeaway:
    """The habit behind a mistake that lost the deal, or else the one that cost most."""
    if blamed := [each for each in found.poor_moves if each.habit]:
        return _costliest_habit(found, blamed)
    if found.poor_moves:
        worst = found.poor_moves[0]
        return Takeaway(
            f"Look again at move {worst.index + 1}: no one habit explains it, "
            f"but it cost {in_games(worst.cost.value)}."
        )
    for pattern in found.patterns:
        return Takeaway(
            f"Your choices were sound, so work on the one thing that slowed you: {pattern.name}.",
            MISTAKES[pattern.name] or None,
        )
    if not found.decisions:
        return Takeaway("Play some moves, and the review will find what to practise.")
    return Takeaway("Keep playing as you did here: the tutor finds nothing to put right.")


def _costliest_habit(found: Findings, blamed: list[Decision]) -> Takeaway:
    def cost_of(decision: Decision) -> float:
        return sum(each.cost.value for each in blamed if each.habit == decision.habit)

    fatal = found.outcome == "mistake" and blamed[0] is found.losing_move
    habit = (blamed[0] if fatal else max(blamed, key=cost_of)).habit or ""
    worst, *others = (each for each in blamed if each.habit == habit)
    named = f", {worst.name}," if isinstance(worst.name, Mistake) else ""
    cost = f"move {worst.index + 1}{named} cost {in_games(worst.cost.value)}"
    more = f", and {count(len(others), 'other move')} broke that habit too" if others else ""
    return Takeaway(f"Practise “{TITLES[habit]}”: {cost}{more}.", habit)
