"""Answers that look back: at one move, at the game, or at the learner's record."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.judgement import price
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import POOR, consequence
from tutor.coach.questions.answers.outlook import LOOKING_BACK, SOLVER_OFF, solved, verdict_in_words
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Step
from tutor.coach.questions.subject import Subject
from tutor.coach.review import last_winnable, review
from tutor.rules.notation import describe
from tutor.words.grammar import count, lower
from tutor.words.verdicts import NEEDS_NO_UNDO, wins_after_undo

_NOTHING_YET = "You have not played a move yet, so nothing has gone wrong."


def past_move(query: q.PastMove, here: Situation) -> Answer:
    history, index = here.game.history, query.index
    if not history:
        return say(_NOTHING_YET, advice=here.advice)
    if index is None:
        # "Was I wrong?" has a plain answer, but "should I have?" may get "either would do".
        answer = _not_played(here, query.step or Step())
        return answer if query.form is q.Form.BAD else replace(answer, yes=None)
    if not 0 <= index < len(history):
        return say(f"There is no move {index + 1}: you have played {count(len(history), 'move')}.")
    answer, then = _graded(here, index), here.before(index)
    others = query.step.moves(then.view) if query.step and then.analysis.choice else []
    if others := [move for move in others if move != history[index]]:
        answer = answer.adding(
            then.comparison(history[index], then.ranked(others)[0].move), yes=None
        )
    if not query.undo:
        return answer
    back = f"undo {count(len(history) - index, 'move')}, and it is as if it had never been played."
    lead = (
        f"There is no need to undo it. If you want to, {back}" if answer.yes else f"You can {back}"
    )
    return answer.opening(lead, yes=None)


def _graded(here: Situation, index: int) -> Answer:
    """A move of the history, judged on the table as it stood."""
    then, move = here.before(index), here.game.history[index]
    played = f"Move {index + 1}, to {lower(describe(then.view, move))},"
    subject = Subject((move.card,) if move.card else (), move, index)
    if then.analysis.choice is None:
        return say(f"{played} came when the game was already over.", subject=subject)
    candidate = then.analysis.as_played(move)
    reasons = moves.reasons(then, move) if move.card or candidate.chosen else ""
    answer = say(
        reasons and f"Picture the table as it stood then. {reasons}",
        moves=(move,),
        subject=subject,
        offers=(moves.WHY, q.Choose()),
    )
    if candidate.chosen:
        lead = f"{played} was right: I would have played it too, and I know of none better."
        return answer.opening(lead, yes=True, advice=here.advice)
    if candidate.grade.sound:
        lead = f"{played} was no mistake: it cost little or nothing."
        own = f"My own choice was to {then.plan}."
        return answer.opening(lead).adding(own, yes=True, advice=here.advice)
    undo = count(len(here.game.history) - index, "move")
    return answer.opening(f"{played} was {POOR[candidate.grade]}. {price(candidate.cost)}").adding(
        f"It was better to {then.plan}.", yes=False, advice=f"To try again, undo {undo}."
    )


def _not_played(here: Situation, step: Step) -> Answer:
    """A card that was passed over: the grade of what was played the last time it could move."""
    view, game = here.view, here.game
    passed = tuple(
        card for card in step.cards if card in facts.pile_of(view) or view.column_of(card)
    )
    step = Step(passed or step.cards, step.to)
    chances = [i for i in range(len(game.history)) if step.moves(game.positions[i].view)]
    now = facts.where_are(view, step.cards[:2])
    if not chances:
        lead = f"You missed nothing: there has been no chance to {step.words}."
        lacks = facts.needs(view, passed[0]) if passed and not step.moves(view) else ""
        subject = Subject(step.cards[:1])
        return say(lead, f"{now} {lacks}".strip(), yes=True, advice=here.advice, subject=subject)
    answer = _graded(here, chances[-1])
    lead = f"You did not {step.words} when you last could."
    if answer.yes:
        lead = f"You lost nothing clear by choosing not to {step.words}."
    then = here.before(chances[-1])
    if answer.yes and then.analysis.choice and game.history[chances[-1]].is_draw:
        # The reasons for a draw are about other cards than the one that was passed.
        skipped = then.ranked(step.moves(then.view))[0].move
        done = consequence(then.view, (skipped,), "The move that you passed")
        answer = replace(answer, body=(answer.body[0], done))
    return answer.opening(lead).adding(now)


def look_back(query: q.LookBack, here: Situation) -> Answer:
    return _ANSWERS[query.aspect](here)


def _mistakes(here: Situation) -> Answer:
    game, setting = here.game, here.setting
    if not game.history:
        return say(_NOTHING_YET, advice=here.advice)
    found = review(game, progress=setting.progress, cancel=setting.cancel)
    indices = [m.index for m in sorted(found.mistakes, key=lambda mistake: -mistake.cost.value)]
    offers = [q.PastMove(index) for index in indices[:1]]
    if found.turning_point is not None and setting.solver:
        indices = list(dict.fromkeys((found.turning_point, *indices)))
    because = (
        "A move counts as a mistake only when, by the cards that you had seen, it clearly "
        "lowered the chance of winning."
    )
    return say(
        found.headline if game.won else "",
        *found.paragraphs,
        solver=f"{found.headline} {found.solver}" if setting.solver and not game.won else None,
        moves=tuple(game.history[index] for index in indices),
        review=found,
        advice=here.advice,
        offers=(*offers, LOOKING_BACK[1]),
        subject=Subject((), game.history[indices[0]], indices[0]) if indices else Subject(),
        because=() if indices else (because,),
    )


def _how_far_back(here: Situation) -> Answer:
    """How far to undo to reach a position that is proved winnable."""
    game = here.game
    answer = say(
        "Undo takes moves back one at a time, as far as the deal.", offers=LOOKING_BACK[:1]
    )
    if game.won or not here.setting.solver:
        return answer.adding("" if game.won else SOLVER_OFF)
    played = last_winnable(game, cancel=here.setting.cancel)
    if played is None:
        start = solved(here, game.positions[0])
        no_use = " So no undo can help." if start.status == "unwinnable" else ""
        return replace(answer, solver=verdict_in_words(start, "from the start") + no_use)
    if played == len(game.history):
        said = NEEDS_NO_UNDO
        return replace(answer, solver=said, advice=here.advice)
    move = game.history[played]
    chosen = lower(describe(game.positions[played], move))
    said = wins_after_undo(len(game.history) - played, played + 1, chosen)
    return replace(answer, solver=said, moves=(move,), subject=Subject((), move, played))


def _record(here: Situation) -> Answer:
    offers = q.LookBack(q.LookBackAspect.PRACTISE), q.Outlook(q.OutlookAspect.STANDING)
    return say(*here.setting.learner().standing, offers=offers)


def _practise(here: Situation) -> Answer:
    learner = here.setting.learner()
    general = (
        "In every game, practise turning hidden cards first and not rushing cards home. Reviews "
        "of your games show me which habit you break most."
    )
    offers = q.LookBack(q.LookBackAspect.RECORD), q.Fact("strategy")
    return say(learner.practise_next, general, offers=offers, because=learner.standing)


_ANSWERS = {
    q.LookBackAspect.MISTAKES: _mistakes,
    q.LookBackAspect.UNDO: _how_far_back,
    q.LookBackAspect.RECORD: _record,
    q.LookBackAspect.PRACTISE: _practise,
}
