"""The puzzles that the tutor proposes for a position. Their answers and reasons are its advice."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tutor.coach.advice import Advice, position_of
from tutor.coach.analysis import Analysis, Candidate, Grade, analyse
from tutor.coach.judgement import fault
from tutor.coach.review.decisions import broken_habit
from tutor.engine.solver import solve
from tutor.practice.checking import SOLVER_NODES
from tutor.practice.drills.setting import TURN_A_CARD, task_in
from tutor.practice.puzzles.exercise import Exercise, Remark
from tutor.practice.puzzles.goals import ONE_MOVE, Goal
from tutor.practice.puzzles.judges import fault_by_odds
from tutor.practice.puzzles.lines import same_line
from tutor.rules import DRAW, PRACTICE, Card, Game, Move, Position, TutorError, View
from tutor.rules.cards import join_words
from tutor.rules.move_lists import write_moves
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.rules.real_cards import with_dealt
from tutor.system.errors import shown
from tutor.words.game_over import game_over_reason
from tutor.words.grammar import lower, sentence
from tutor.words.lines import legs, played, tell
from tutor.words.needs import line_of

TURN, PLAY_OR_PASS = "turn a card", "play or pass"
KINDS = (PLAY_OR_PASS, TURN, ONE_MOVE)
WORDS = ("title", "task", "idea", "explanation")
MOST_LETTERS = 2000

NO_MISTAKE = "The tutor finds no clear mistake among the first moves, so little is at stake."
LOST = "The tutor found no way for the unseen cards to lie that lets this deal be won."
_NO_COST = "That has no clear cost, but it is not what the tutor would do."
_SHUFFLES = 12


class Proposal(NamedTuple):
    kind: str
    puzzle: Exercise
    #: What its author should know before setting it.
    cautions: tuple[str, ...] = ()

    @property
    def words(self) -> dict[str, str]:
        """All that the author may reword. The reason for a wrong move goes by that move."""
        reasons = {write_moves(line): text for line, text in self.puzzle.wrong}
        return {name: getattr(self.puzzle, name) for name in WORDS} | reasons

    def reworded(self, words: Mapping[str, str]) -> Exercise:
        """The puzzle in its author's words. The tutor's stay where those are blank."""
        said = self.words
        for name, text in words.items():
            if name not in said:
                raise TutorError(f"Reword the {join_words(WORDS, 'or')}, not {shown(name)}.")
            if not isinstance(text, str) or len(text) > MOST_LETTERS:
                raise TutorError(f"{name} must be text, of at most {MOST_LETTERS:,} characters.")
            if re.search(r"[^\s\x00-\x1f\x7f-\x9f]", text):
                said[name] = re.sub(r"\n\s*\n", "\n\n", text.strip())
        wrong = tuple(Remark(line, said[write_moves(line)]) for line, _ in self.puzzle.wrong)
        title, task, idea, explanation = (said[name] for name in WORDS)
        return replace(
            self.puzzle, title=title, task=task, idea=idea, explanation=explanation, wrong=wrong
        )


def propose(position: Position) -> list[Proposal]:
    """One puzzle of each kind that suits ``position``, those with a costly move first."""
    if awaited := Game(position).awaited:
        raise TutorError(f"{awaited.request} before you make a puzzle.")
    if over := game_over_reason(position.view):
        raise TutorError(f"No puzzle can be made here. {over}")
    position = _with_seen_cards_known(position)
    analysis = analyse(position.view)
    makers = (_play_or_pass, _turn_a_card, _one_move)
    found = [
        _finished(kind, puzzle)
        for kind, make in zip(KINDS, makers, strict=True)
        if (puzzle := make(position, analysis))
    ]
    return sorted(found, key=lambda proposal: NO_MISTAKE in proposal.cautions)


def chosen(proposals: Sequence[Proposal], kind: str | None) -> Proposal:
    for proposal in proposals:
        if kind in (None, proposal.kind):
            return proposal
    kinds = join_words((f'"{proposal.kind}"' for proposal in proposals), "or")
    raise TutorError(f"This position makes a puzzle of the kind {kinds}, not {shown(kind)}.")


def _turn_a_card(position: Position, analysis: Analysis) -> Exercise | None:
    choice = analysis.of(analysis.move or DRAW)
    # The cards that only shorten the pile are no part of a lesson.
    for line in (line_of(choice.option.plan.essential), choice.line):
        if TURN_A_CARD.reached_by(position, line) and _is_sound(position.view, line):
            plan = sentence(tell(list(legs(position.view, line))))
            poor = [each for each in _poor_moves(analysis, line) if each.grade is Grade.MISTAKE]
            puzzle = _puzzle(position, choice, poor)
            return replace(
                puzzle,
                title="Turn a card",
                task=task_in(position),
                goal=TURN_A_CARD,
                answer=line,
                explanation=_beside(plan, puzzle.wrong, position.view)
                if line[1:]
                else puzzle.explanation,
            )
    return None


def _one_move(position: Position, analysis: Analysis) -> Exercise:
    choice = analysis.of(analysis.move or DRAW)
    puzzle = _puzzle(position, choice, _poor_moves(analysis, (choice.move,)))
    others = [analysis.as_played(move) for move in position.legal_moves()]
    waits = choice.move != DRAW and any(each.move == DRAW and each.grade.sound for each in others)
    return replace(
        puzzle,
        also=_as_good(position, choice, others),
        wrong=(*puzzle.wrong, Remark((DRAW,), _NO_COST)) if waits else puzzle.wrong,
    )


def _play_or_pass(position: Position, analysis: Analysis) -> Exercise | None:
    """Offered where the tutor's own move is one of the two."""
    card, moves = position.top, position.legal_moves()
    plays = [analysis.of(move) for move in moves if card and move.card == card]
    if card is None or not plays or DRAW not in moves:
        return None
    passing = analysis.as_played(DRAW)
    best = next((each for each in (*plays, passing) if each.chosen), None)
    if best is None:
        return None
    puzzle = _puzzle(position, best, [each for each in (*plays, passing) if not each.grade.sound])
    others = plays if best is passing else [passing]
    harmless = (Remark((each.move,), _NO_COST) for each in others if each.grade.sound)
    return replace(
        puzzle,
        title="Play it or pass?",
        task=_with_rules(f"The {card.name} fits. Play it, or pass it by drawing.", position),
        idea=f"Ask what the {card.name} would prepare, and what it would block.",
        also=() if best is passing else _as_good(position, best, plays),
        wrong=(*puzzle.wrong, *harmless),
    )


def _puzzle(position: Position, best: Candidate, poor: Sequence[Candidate]) -> Exercise:
    """A puzzle of one move, in which ``best`` is right and each of ``poor`` is wrong."""
    advice = Advice(best, position)
    wrong = tuple(Remark((each.move,), fault(each.diagnosis, each.cost)) for each in poor)
    remembered = position.pile_seen and position.turned + position.draw_pile
    return Exercise(
        name="",
        title="What would you play?",
        task=_with_rules("Make the one move that you think best.", position),
        start=position,
        goal=Goal((ONE_MOVE,)),
        answer=(best.move,),
        explanation=_beside(advice.briefly, wrong, position.view),
        judge="odds",
        idea=advice.steps[0].text,
        wrong=wrong,
        aids=frozenset({"memory"} if remembered else ()),
        habit=next(map(broken_habit, poor), None),
    )


def _beside(reason: str, wrong: Sequence[Remark], view: View) -> str:
    """The reason for the answer, and then what is against the worst move."""
    if not wrong:
        return reason
    (move, *_), text = wrong[0]
    return f"{reason}\n\nWhy not {lower(describe(view, move))}? {text}"


def _with_rules(task: str, position: Position) -> str:
    return task if position.rules == PRACTICE else f"{task} The rules: {position.rules}."


def _poor_moves(analysis: Analysis, answer: Line) -> list[Candidate]:
    """The first moves that are not sound, the dearest first. None is a move of the answer."""
    played = (analysis.as_played(each.move) for each in analysis.candidates)
    own = [DRAW] if answer[0].is_draw else []
    own += [move for move in answer if move.card][:1]
    poor = (each for each in played if not each.grade.sound and each.move not in own)
    return sorted(poor, key=lambda each: -each.cost.value)


def _as_good(position: Position, best: Candidate, others: Sequence[Candidate]) -> tuple[Move, ...]:
    """The sound moves that get somewhere. A draw that the tutor does not choose only waits."""
    sound = (each for each in others if each.grade.sound and not each.pointless)
    moves = (each.move for each in sound if each.move.card)
    return tuple(move for move in moves if not same_line(position, (best.move,), (move,)))


def _is_sound(view: View, line: Line) -> bool:
    for move in line:
        if not (move.is_draw and view.rules.open_pile) and fault_by_odds(view, move):
            return False
        view = view.after(move)
    return True


def _finished(kind: str, puzzle: Exercise) -> Proposal:
    """With unseen cards that leave the deal to be won after the answer, if any are found."""
    cautions = (NO_MISTAKE,) if all(text == _NO_COST for _, text in puzzle.wrong) else ()
    given = puzzle.start
    ways = [*_shuffled(given), *_shuffled(position_of(given.view))]
    for start in dict.fromkeys(ways):
        after = played(start, puzzle.answer)
        if solve(after, nodes=SOLVER_NODES).status == "winnable":
            return Proposal(kind, replace(puzzle, start=start), cautions)
    return Proposal(kind, replace(puzzle, start=ways[0]), (*cautions, LOST))


def _shuffled(position: Position) -> Iterator[Position]:
    """Ways to fill in the unknown cards. The last has the low cards where they come soonest."""
    unknown = position.unknown_cards()
    for seed in range(_SHUFFLES):
        yield with_dealt(position, _in_order(unknown, seed))
    yield with_dealt(position, sorted(unknown))


def _in_order(cards: list[Card], seed: int) -> list[Card]:
    return random.Random(seed).sample(cards, len(cards))


def _with_seen_cards_known(position: Position) -> Position:
    """Name the forgotten cards of the pile, which a learner will be shown, before judging.

    If it can be done, the tutor's move stays what it was.
    """
    seen = position.turned + (position.draw_pile if position.pile_seen else ())
    if None not in seen:
        return position
    move = analyse(position.view).move
    ways = [
        replace(
            position,
            turned=full.turned,
            draw_pile=full.draw_pile if position.pile_seen else position.draw_pile,
        )
        for full in _shuffled(position)
    ]
    return next((way for way in ways if analyse(way.view).move == move), ways[0])
