"""The tutor's choice: the habits' own, unless the samples show that another plan clearly gains."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tutor.coach.habits import HABITS
from tutor.coach.habits.detectors import (
    column_turned_by,
    has_unseen,
    is_as_good_as_won,
    is_free_for_home,
    sure_finish,
)
from tutor.coach.habits.plan import Plan
from tutor.coach.habits.plans import Start, quickest_start, usual_manner
from tutor.coach.habits.players import favourite, line_to_progress
from tutor.coach.habits.scoring import plans_by
from tutor.engine.cardsets import BIT
from tutor.engine.odds import Chance, Cost, estimates, race
from tutor.engine.plans.encoding import (
    COLUMN,
    FOCUSED,
    LIMITED,
    THREE,
    TIDY_COLUMNS,
    Scene,
    pack,
    safe_cards,
)
from tutor.engine.plans.listing import PackedPlan, find_plans
from tutor.engine.plans.movegen import fitting
from tutor.rules import DRAW, Move, View
from tutor.rules.reach import Line
from tutor.rules.stuck import is_stuck, way_on
from tutor.words.lines import played
from tutor.words.needs import line_of, replayed

#: The habits' pick is checked against this many plans, found within this many positions.
_MOST_RIVALS, _ENOUGH_POSITIONS = 100, 1200
#: No plan has this many stretches between moves that cannot be reversed.
_MOST_STRETCHES = 60


class Step(NamedTuple):
    """The tutor's move on one table."""

    move: Move
    #: The plan that it begins, if any.
    start: Start | None = None
    #: The habits' own plan, where this is an exception.
    overruled: Start | None = None
    #: The sequel with which the habits' move held its own against a rival, if it needed one.
    judged: Judged | None = None


class Judged(NamedTuple):
    """Moves from a table, and the scene from which the samples take over."""

    line: Line
    end: Scene


@lru_cache(maxsize=1024)
def tutors_step(view: View) -> Step | None:
    """None when the game is won or stuck, or a card waits to be named."""
    step, usual = _raced(view), favourite(view)
    if not (step and step.overruled and usual) or usual.move in (DRAW, step.move):
        return step
    # The habits' move stands if it does as well with another sequel.
    best, own = _way_of(view, step), plans_by(view, HABITS).begun_by(usual.move)
    judged = way_after(view, usual.move, best, own)
    gap = estimates.cost(view, judged.end, best.end)
    return step if gap.clear and gap.value > 0 else Step(usual.move, own, judged=judged)


def tutors_move(view: View) -> Move | None:
    return next(iter(_stretch(view)), None)


def tutors_line(view: View) -> Line:
    """The tutor's moves up to the end of a plan. Asking again after each gives the rest."""
    line: Line = ()
    for _ in range(_MOST_STRETCHES):
        stretch = _stretch(view)
        if not stretch:
            break
        line, before = line + stretch, played(view, stretch[:-1])
        view = before.after(stretch[-1])
        if view.awaits_card or _ends_plan(before, stretch[-1]):
            break
    return line


def _ends_plan(view: View, move: Move) -> bool:
    """Where no card is to be turned next, a plan ends with a pile card or a card sent home."""
    if move.is_draw:
        return has_unseen(view)
    if view.hidden and view.rules.trips is None:
        return not has_unseen(view) and plans_by(view, HABITS).best is None and move.is_home
    step = tutors_step(view)
    return not step.start.rest if step and step.start else move.card == view.top


@lru_cache(maxsize=1024)
def _stretch(view: View) -> Line:
    if view.won or view.awaits_card or is_stuck(view):
        return ()
    return line_to_progress(view, lambda here: (step := tutors_step(here)) and step.move)


@lru_cache(maxsize=1024)
def _raced(view: View) -> Step | None:
    if view.won or view.awaits_card:
        return None
    usual = favourite(view)
    if usual is None:
        return Step(line[0]) if (line := way_on(view)) else None
    move = usual.move
    if move.card and move.is_home and is_free_for_home(view, move.card):
        return Step(move)
    best = plans_by(view, HABITS).best
    if best is None or (move != best.move and has_unseen(view)):
        return Step(move)  # To look at the pile first cannot lose.
    better = _clearly_better(view, best.packed)
    if better is None:
        return Step(move, best if move == best.move else None)
    start = quickest_start(view, better) if isinstance(better, PackedPlan) else None
    return Step(start.move if start else DRAW, start, best)


def _clearly_better(view: View, usual: PackedPlan) -> PackedPlan | Move | None:
    """A plan, or drawing on, that the odds part from ``usual`` and put ahead."""
    may_draw = view.can_draw if view.rules.trips else has_unseen(view)
    rival = _challenger(usual, _after_drawing(view) if may_draw else None, _take_backs(view))
    if rival is None:
        return None
    end = rival.scene() if isinstance(rival, PackedPlan) else rival
    gap = estimates.cost(view, usual.scene(), end)
    if not gap.clear or gap.value < 0:
        return None
    return rival if isinstance(rival, PackedPlan) else DRAW


@lru_cache(maxsize=256)
def _challenger(
    usual: PackedPlan, drawing: Scene | None, take_backs: tuple[tuple[int, Scene], ...]
) -> PackedPlan | Scene | None:
    scene = usual.start
    manner = usual_manner(scene) | TIDY_COLUMNS | FOCUSED
    found = find_plans(scene, manner, _MOST_RIVALS, _ENOUGH_POSITIONS)
    for card, there in take_backs:
        for plan in find_plans(there, manner, _MOST_RIVALS, _ENOUGH_POSITIONS):
            # The plan must put something on the card, or taking it back would be for nothing.
            if fitting(1 << card) & plan.end.up & (there.state.pile | there.state.bases):
                found.append(plan._replace(start=scene, moves=(COLUMN + card, *plan.moves)))
    plans = race.entrants(usual, [plan for plan in found if plan.moves])
    rivals: list[PackedPlan | Scene] = [*plans, *filter(None, [drawing])]
    ends = [rival.scene() if isinstance(rival, PackedPlan) else rival for rival in rivals]
    index = race.challenger(usual.scene(), ends)
    return None if index is None else rivals[index]


def _take_backs(view: View) -> tuple[tuple[int, Scene], ...]:
    """Each card that could come back from home and stay, with the scene that this leads to."""
    if not view.rules.take_back:
        return ()
    moves = {move.card: move for move in reversed(view.legal_moves()) if move.column}
    back = (card for card in moves if card and view.is_home(card) and not view.is_safe(card))
    return tuple((BIT[card], pack(view.after(moves[card]))) for card in back)


def _after_drawing(view: View) -> Scene:
    """With unlimited trips a draw changes nothing that the samples go by."""
    return pack(view.after(DRAW) if view.rules.trips else view)


def tutors_way(view: View) -> Judged:
    """The tutor's next plan, as it now stands, and where it leads."""
    return _way_of(view, tutors_step(view))


def _way_of(view: View, step: Step | None) -> Judged:
    if step is None or is_sure_win(view):
        return Judged((), pack(view))
    if step.start:
        end = step.judged.end if step.judged else step.start.packed.scene()
        return Judged(step.start.plan.line, end)
    move = step.move
    if move.is_draw:
        return Judged((DRAW,), _after_drawing(view))
    if move.card != view.top and not (move.card and move.is_home and view.is_safe(move.card)):
        return Judged((move,), pack(view))  # a last resort
    after = view.after(move)
    rest = _way_of(after, _raced(after))
    return Judged((move, *rest.line), rest.end)


def way_after(view: View, move: Move, best: Judged, start: Start | None = None) -> Judged:
    """The way on after ``move`` that does best on the samples. ``start`` is its own plan.

    A new search may not find the ``best`` way's moves again, and would take ``move`` for worse
    than it is. So it is also judged with those of them that it does not block.
    """
    after, ways = view.after(move), []
    plan = Plan(view, best.line)
    if plan.turns:
        rest = [leg for leg in plan.legs if leg.what != (move.card, move.is_home)]
        turns = column_turned_by(view, move)
        if (
            legs := replayed(after, [leg for leg in rest if not (turns and leg.turns)])
        ) is not None:
            end = pack(played(after, line_of(legs)))
            if _alike(end, best.end):
                return Judged((move, *line_of(legs)), best.end)
            ways.append(Judged((move,) if turns else (move, *line_of(legs)), end))
    own = _way_of(after, _raced(after))
    ways.append(Judged((move, *own.line), own.end))
    if start:
        ways.append(Judged(start.plan.line, start.packed.scene()))
    return max(reversed(ways), key=lambda way: estimates.outcomes(way.end).sum())


def _alike(end: Scene, other: Scene) -> bool:
    """Whether two ends differ at most by safe cards sent home from an open pile."""
    if end == other or end.flags & (THREE | LIMITED):
        return end == other
    mine, theirs = end.state, other.state
    same = end.stacks == other.stacks and (mine.bases, mine.up) == (theirs.bases, theirs.up)
    return same and not (mine.home ^ theirs.home) & ~safe_cards(mine.home | theirs.home)


def chance_of(view: View, way: Judged) -> Chance:
    """How often the tutor wins by ``way``. It is 0 or 1 only where that is proved."""
    first = view.after(way.line[0]) if way.line else view
    if is_sure_win(first):
        return Chance(1.0, 1.0, 1.0)
    if is_stuck(view) or (is_stuck(first) and not estimates.outcomes(way.end).any()):
        return Chance(0.0, 0.0, 0.0)
    return estimates.chance(view, way.end)


def cost_of(view: View, worse: Scene, better: Scene) -> Cost:
    return estimates.cost(view, worse, better)


def is_sure_win(view: View) -> bool:
    """Whether sending home whatever can go is sure to win."""
    pile = view.turned + view.draw_pile
    named = len(view.unknown_cards()) == pile.count(None)
    return (is_as_good_as_won(view) and named) or sure_finish(view) is not None
