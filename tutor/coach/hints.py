"""The best fair move, with its plan in words."""

from __future__ import annotations

from dataclasses import replace
from itertools import zip_longest

from tutor.coach.advice import Advice, Ranking, position_of
from tutor.coach.contrast import advantage
from tutor.coach.habits import HABITS, detectors
from tutor.coach.habits.planner import Plan, has_unseen
from tutor.coach.habits.reasons import Prepares, PreparesTurn, Reason, SafeHome, TurnsHiddenCard
from tutor.coach.habits.remarks import Finishes, LastResort, LooksFirst, MakesWay
from tutor.coach.habits.scoring import weigh
from tutor.coach.ranking import habit_hint, rank_moves, with_caveats, without_idleness
from tutor.engine import odds
from tutor.engine.odds.results import Choice
from tutor.rules import Game, Move, Position, View
from tutor.rules.cards import name_cards
from tutor.rules.reach import Line
from tutor.words.grammar import count, lower
from tutor.words.lines import instead_of, legs


def hint(game: Game | Position | View) -> Advice | None:
    """The Advice to follow, or None when won or stuck. It uses only the cards that you have seen.

    It is the habits' choice, unless the fair odds are clearly better elsewhere.
    """
    position = position_of(game)
    view = position.view
    if detectors.is_as_good_as_won(view):
        return habit_hint(position)
    choice = tutors_plan(view)
    if choice is None:
        return None
    reasons = with_caveats(view, choice.move, reasons_for_line(view, choice.line, choice.kind))
    ranking = rank_moves(position)
    listed = ranking.of(choice.move)
    same = tuple(move for move in (listed.move, *listed.same) if move != choice.move)
    # With its plan untold, a move that the habits would make too has nothing to be set against.
    agreed = choice.departs and choice.first[0] == choice.move
    untold = not isinstance(reasons[0], Prepares)
    misses = None if agreed and untold else _misses(view, choice, ranking)
    return Advice(choice.move, reasons, position, same, misses)


def tutors_plan(view: View) -> Choice | None:
    """The fair odds' choice, as a person would play it."""
    choice = odds.choose(view)
    if choice is None:
        return None
    return replace(choice, line=_direct(view, choice.line), first=_direct(view, choice.first))


def _direct(view: View, line: Line) -> Line:
    """``line`` without the stop on a column that a safe pile card may make on its way home."""
    kept = []
    for move, following in zip_longest(line, line[1:]):
        card = move.card
        if not (card and card == view.top and following == Move(card) and view.is_safe(card)):
            kept.append(move)
        view = view.after(move)
    return tuple(kept)


def reasons_for_line(view: View, line: Line, kind: str) -> list[Reason]:
    """The reasons for the first move of ``line``, led by what the line is for."""
    said = weigh(view, line[0], HABITS).reasons
    if isinstance(said[0], SafeHome | TurnsHiddenCard):
        return list(said)
    plan = list(legs(view, line))
    if not plan:
        looks = [LooksFirst()] if isinstance(said[0], PreparesTurn) else []
        return [detectors.looking(view), *looks] if has_unseen(view) else list(said)
    lead: Reason
    if column := plan[-1].turns:
        lead = PreparesTurn(view, Plan(line), column)
    elif kind == "last resort":
        lead = LastResort(view, Plan(line))
    elif kind == "finish":
        lead = Finishes(view, Plan(line))
    elif line[0].card == view.top and not line[0].is_draw and said[0].weight > 0:
        return list(said)
    else:
        lead = MakesWay(view, Plan(line))
    return [lead, *(reason for reason in without_idleness(said) if reason.habit != "hidden")]


def _misses(view: View, choice: Choice, ranking: Ranking) -> str | None:
    """What the habits would do, and why the tutor does not."""
    usual = ranking[0]
    if choice.departs:
        gain = f"wins about {count(max(1, round(100 * choice.gain)), 'more game')} in 100"
        edge = advantage(view, choice.line, choice.first)
        lead = "By habit you would" if ranking.of(choice.first[0]) is usual else "You could also"
        return (
            f"{lead} {instead_of(view, choice.first, choice.line)}. "
            f"This way {f'{edge}, and {gain}' if edge else gain}."
        )
    if ranking.of(choice.move).score >= usual.score:
        passed_by = choice.move.is_draw and view.top and usual.move.card == view.top
        return f"By habit you could as well {lower(usual.words)}." if passed_by else None
    habit = f"By habit you would {instead_of(view, usual.line, choice.line)}."
    if view.rules.draw == 3 and usual.move.card and usual.move.card == view.top:
        until = "you have seen the whole pile" if has_unseen(view) else "a plan needs it"
        return f"{habit} But taking a pile card regroups the threes, so wait until {until}."
    if all(move.is_draw for move in choice.line) and _can_wait(view, usual.line):
        return f"{habit} But that can wait: drawing changes nothing in the columns."
    edge = advantage(view, choice.line, usual.line) or _sends_first(choice.line, usual.move)
    return f"{habit} This way {edge}." if edge else None


def _can_wait(view: View, line: Line) -> bool:
    """Whether ``line`` starts in the columns, and drawing costs it no pile card."""
    comes_round = view.rules.open_pile
    needs_pile = any(leg.card == leg.view.top for leg in legs(view, line))
    return view.column_of(line[0].card) is not None and (comes_round or not needs_pile)


def _sends_first(line: Line, usual: Move) -> str | None:
    """The cards that ``line`` sends home before the one that the habits would send at once."""
    earlier = line[: line.index(usual)] if usual.is_home and usual in line else ()
    cards = [move.card for move in earlier if move.card and move.is_home]
    return f"sends {name_cards(cards)} home first" if cards else None
