"""Answers about how a game ends: can it be won, and what went wrong."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import cast

from tutor.coach.questions import suggest
from tutor.coach.questions.about_choices import what_now
from tutor.coach.questions.about_lines import what_if
from tutor.coach.questions.about_moves import about_move, no_move, was_it_a_mistake
from tutor.coach.questions.about_plans import the_plan, what_blocks
from tutor.coach.questions.about_rivals import compare_moves
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.mentions import CARD, MOVE_NUMBER, Token
from tutor.coach.questions.question import Question
from tutor.coach.review import last_winnable, review
from tutor.coach.review.turning_point import PROOF_NODES
from tutor.engine import odds
from tutor.engine.solver import Verdict, solve
from tutor.rules import Position, View
from tutor.rules.cards import join_words
from tutor.rules.notation import describe
from tutor.words.grammar import count, lower
from tutor.words.lines import legs
from tutor.words.standstill import standstill
from tutor.words.verdicts import NEEDS_CARDS, SOLVER, solver_finds

_SOLVER_OFF = "Only the solver could tell, and its verdicts are hidden."
_WHAT_WENT_WRONG = (suggest.WENT_WRONG, suggest.HOW_FAR_BACK)
_MISSED_NOTHING = "None of your draws was a mistake, so you passed nothing that mattered much."
_MOST_TOLD = 5
#: From this chance up, the outlook in words.
_OUTLOOKS = (
    (0.9, "very good"),
    (0.62, "good"),
    (0.38, "about even"),
    (0.1, "poor"),
    (0, "very poor"),
)


def fair_chance(question: Question) -> Answer:
    """The chance from here, by the cards seen."""
    view = question.view
    if standstill(view):
        return no_move(question)
    chance = odds.chance(view)
    outlook = next(words for least, words in _OUTLOOKS if chance.value >= least)
    said = (
        f"By the cards you have seen, the outlook is {outlook}: the chance of winning with good "
        f"play is {chance}."
    )
    hidden = f"{count(view.hidden, 'card')} still hidden" if view.hidden else "no card hidden"
    stands = f"You have {hidden} and {sum(view.home)} home, and you are not stuck."
    gist = (
        f"The outlook is {outlook}. Of 100 games that look like this one, good play wins about "
        f"{round(100 * chance.value)}."
    )
    return say(said, stands, follow_ups=[suggest.WHAT_NOW, "What is blocking me?"])._noting(
        gist=gist
    )


def chances(question: Question) -> Answer:
    """The fair chance, and the solver's verdict without its line or its cause."""
    if question.mentions(CARD) and question.says("if", "then", "with"):
        return what_if(question)
    answer = fair_chance(question).opening(_pile_goes_back(question))
    if standstill(question.view) or not question.setting.solver:
        return answer
    verdict = _solve(question)
    offers = _WHAT_WENT_WRONG if verdict.status == "unwinnable" else answer.follow_ups
    return replace(answer, solver=_said(verdict), follow_ups=offers)


def _pile_goes_back(question: Question) -> str:
    view = question.view
    ended = not view.draw_pile and view.can_draw and not standstill(view)
    said = "An empty draw pile does not end the game: draw again, and the pile turns back."
    return said * (ended and question.says("stock", "pile", "run-out", "draw", "empty"))


def _solve(question: Question, position: Position | None = None) -> Verdict:
    return solve(position or question.game, nodes=PROOF_NODES, cancel=question.setting.cancel)


def _said(verdict: Verdict, when: str = "from here") -> str:
    return NEEDS_CARDS if verdict.needs_cards else solver_finds(verdict.status, when)


def ever_winnable(question: Question) -> Answer:
    """The chance and the verdict as the cards were dealt."""
    start = question.game.positions[0]
    if not question.game.history or start.awaits_card:
        return chances(question)
    if question.game.won:
        return say("It could be won: you have just done it.")
    said = (
        f"At the start, by the cards showing, the chance of winning was {odds.chance(start.view)}."
    )
    answer = say(said, fair_chance(question).paragraphs[0], follow_ups=[suggest.WENT_WRONG])
    if not question.setting.solver:
        return answer.adding(_SOLVER_OFF)
    verdict = _solve(question, start)
    if verdict.status == "winnable":
        return replace(answer, solver=f"{SOLVER} finds that the deal could be won from the start.")
    return replace(answer, solver=_said(verdict, "from the start"))


def am_i_stuck(question: Question) -> Answer:
    """Whether any progress is left, which needs no unseen card."""
    if standstill(question.view):
        return no_move(question)
    answer = what_now(question).opening("You are not stuck: there is still a way on.")
    answer = answer.opening(_pile_goes_back(question))
    return replace(answer, follow_ups=(suggest.WHY, suggest.CHANCES))


def winning_line(question: Question) -> Answer:
    """The solver's line, which gives cards away, if it was asked for. Otherwise the fair plan."""
    if standstill(question.view):
        return no_move(question)
    if not question.setting.solver:
        return the_plan(question)
    verdict = _solve(question)
    if verdict.status != "winnable":
        return chances(question)
    solves = any(token.text == "solve" for token in question.tokens)
    if not question.says("solution", "show", "solver") and not solves:
        return replace(
            the_plan(question), solver=_said(verdict), follow_ups=("Show me the solution",)
        )
    # Asked for the line, the solver tells it with every card in sight.
    open_view = cast(View, question.game.position)
    steps = "; ".join(leg.order for leg in islice(legs(open_view, verdict.line), _MOST_TOLD))
    text = f"{SOLVER} wins in {count(len(verdict.line), 'move')}. To start: {steps}."
    said = fair_chance(question).paragraphs[0]
    return say(said, solver=text, moves=verdict.line[:1], line=verdict.line, spoils=True)


def fewest_moves(question: Question) -> Answer:
    """The least that the cards allow, and the length of the solver's line."""
    if standstill(question.view):
        return no_move(question)
    left = 52 - sum(question.view.home)
    said = (
        f"I do not work out the shortest win. It takes at least {count(left, 'move')} more, one "
        "for each card that is not home, and draws count too. "
        f"The columns have {count(question.view.hidden, 'hidden card')} to turn."
    )
    if not question.setting.solver:
        return say(said)
    verdict = _solve(question)
    found = (
        f"{SOLVER} has a win in {count(len(verdict.line), 'move')} from here. A shorter one may "
        "exist."
    )
    if verdict.status != "winnable":
        return say(said, solver=_said(verdict))
    return say(said, solver=found, follow_ups=["Show me the solution"])


def cause_of_loss(question: Question) -> Answer:
    """Why the deal cannot be won. A simple cause gives cards away, and it was asked for."""
    if question.game.won:
        return no_move(question)
    answer = what_blocks(question).opening(
        fair_chance(question).paragraphs[0] * (not question.game.stuck)
    )
    if not question.setting.solver:
        return answer
    verdict = _solve(question)
    if verdict.status != "unwinnable":
        return replace(answer, solver=_said(verdict))
    text = f"{_said(verdict)} {verdict.cause or 'It finds no single simple cause.'}"
    return replace(answer, solver=text, follow_ups=_WHAT_WENT_WRONG)


def what_went_wrong(question: Question) -> Answer:
    """The review of the game so far."""
    game, setting = question.game, question.setting
    if question.mentions(CARD, MOVE_NUMBER):
        return about_move(question)
    if any(token.text.startswith("just ") for token in question.mentions("mistake")):
        return was_it_a_mistake(question)
    index = question.thread.index if question.after else None
    if index is not None and question.says("cost", "how-many") and question.says("it"):
        return about_move(question)
    if index is not None and question.says("should-have", "instead", "better"):
        return compare_moves(question.with_tokens([Token("should have", "should-have")]))
    if not game.history:
        text = "You have not played a move yet, so nothing has gone wrong."
        return say(text, follow_ups=[suggest.CHANCES, suggest.WHAT_NOW])
    found = review(game, progress=setting.progress, cancel=setting.cancel)
    worst = sorted(found.mistakes, key=lambda mistake: -mistake.cost.value)
    indices = [mistake.index for mistake in worst if mistake.index != found.turning_point]
    if found.turning_point is not None and (setting.solver or found.outcome == "mistake"):
        indices.insert(0, found.turning_point)
    offers = [
        f"Why was move {index + 1} bad?"
        for index in indices[:1]
        if any(m.index == index for m in worst)
    ]
    offers += [suggest.HOW_FAR_BACK] if game.stuck else []
    answer = say(
        *found.paragraphs, moves=[game.history[i] for i in indices], review=found, follow_ups=offers
    )
    because = (
        "A move counts as a mistake only when, by the cards that you had seen, it clearly "
        "lowered the chance of winning."
    )
    answer = answer._noting(index=next(iter(indices), None), because=() if indices else (because,))
    if question.says("stock", "waste", "pile", "trip"):
        draws = [f"move {m.index + 1}" for m in worst if game.history[m.index].is_draw]
        missed = f"Drawing was a mistake at {join_words(draws)}." if draws else _MISSED_NOTHING
        answer = replace(answer.opening(missed), reading="Did I miss anything in the pile?")
    if game.won:
        return answer.opening(found.headline)
    return replace(answer, solver=f"{found.headline} {found.solver}") if setting.solver else answer


def last_fork(question: Question) -> Answer:
    """How far to undo to reach a position that is proved winnable."""
    game = question.game
    answer = say(fair_chance(question).paragraphs[0], follow_ups=[suggest.WENT_WRONG])
    if game.won:
        return answer
    if not question.setting.solver:
        return answer.adding(_SOLVER_OFF)
    played = last_winnable(game, cancel=question.setting.cancel)
    if played is None:
        start = _solve(question, game.positions[0])
        no_use = " So no undo can help." * (start.status == "unwinnable")
        return replace(answer, solver=_said(start, "from the start") + no_use)
    if played == len(game.history):
        return replace(answer, solver=f"{SOLVER} can still win from here, so you need no undo.")
    move = game.history[played]
    text = (
        f"{SOLVER} can win if you undo {count(len(game.history) - played, 'move')}, to just before "
        f"move {played + 1}, when you chose to {lower(describe(game.positions[played], move))}."
    )
    return replace(answer, solver=text, moves=(move,))._noting(index=played)


def my_record(question: Question) -> Answer:
    """How the learner has done, over all their games."""
    offers = ["What should I practise?", "How am I doing in this game?"]
    answer = say(*question.setting.learner().standing, follow_ups=offers)
    if question.says("going") and not question.game.awaited and not question.says("usually"):
        now = " ".join(fair_chance(question).paragraphs)
        answer = replace(answer.opening(f"In this game: {lower(now)}"), reading="How am I doing?")
    elif question.game.history and not question.game.awaited:
        answer = answer.adding(f"In this game: {lower(fair_chance(question).paragraphs[0])}")
    return answer


def my_next_step(question: Question) -> Answer:
    """The one thing to practise next."""
    learner = question.setting.learner()
    offers = ["Am I getting better?", "What are the four habits?"]
    offers += ["How did I play?"] * bool(question.game.history)
    general = (
        "In every game, practise turning hidden cards first and not rushing cards home. Reviews "
        "of your games show me which habit you break most."
    )
    answer = say(learner.practise_next, learner.standing[0], general, follow_ups=offers)
    return answer._noting(because=learner.standing)
