"""Answers that go on from the answer before: why, more simply, show me, and the like."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tutor.coach.habits import ADVICE, TITLES
from tutor.coach.judgement import price
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts, moves
from tutor.coach.questions.answers.choices import what_now
from tutor.coach.questions.answers.line_facts import consequence, effects, leaves, numbered, uses_up
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.answers.what_if import what_then
from tutor.coach.questions.facts import facts, lessons
from tutor.coach.ways import graded
from tutor.rules import Move
from tutor.rules.cards import join_words
from tutor.rules.reach import Line
from tutor.words.grammar import count, sentence
from tutor.words.lines import legs, played

#: The fact that says more of a habit.
_TAUGHT_BY = {
    "hidden": "hidden-first",
    "home": "safe",
    "empty": "emptying",
    "step": "in-step",
    "three": "shifting",
    "trips": "learn-pile",
}
_STUCK = (
    "I have followed every move that is left, and none leads to turning a hidden card or to "
    "another card home."
)
#: Asked again, these give their verdict and the next reason.
_ONCE = (q.MoreAspect.SURE, q.MoreAspect.GAIN, q.MoreAspect.DOWNSIDE)
_NO_DEEPER = "That is all the reason that I have. Try it and see: you can always undo."


def more(query: q.More, here: Situation) -> Answer:
    """Whatever is added, the subject stays, and so does what there is still to say of it."""
    if here.thread.query is None and here.subject.index is not None and here.setting.screen is None:
        here = replace(
            here, subject=what_now(here).subject if here.analysis.choice else here.subject
        )
    if here.analysis.choice or query.aspect in (q.MoreAspect.THANKS, q.MoreAspect.WHY):
        answer = _ANSWERS[query.aspect](here)
    elif query.aspect is q.MoreAspect.SURE or here.game.won:
        answer = deeper(here)
    else:
        answer = say("Nothing that you can do now turns another card over.", advice=here.advice)
    if query.aspect in _ONCE and here.thread.said.issuperset(answer.body):
        answer = deeper(here).opening(answer.body[0])
    last = here.last or say()
    subject = answer.subject if query.aspect is q.MoreAspect.THEN else here.subject
    return replace(answer, subject=subject, because=last.because, simply=last.simply)


def _spoken_of(here: Situation) -> tuple[Situation, Move | None]:
    """The move in question and its table. After advice on something else, it is the tutor's."""
    subject, last = here.subject, here.last
    then = here if subject.index is None else here.before(subject.index)
    if then.analysis.choice is None:
        return then, None
    advised = last is None or last.advice or isinstance(here.thread.query, q.Choose)
    return then, subject.move or (then.choice.move if advised else None)


def _rival_of(here: Situation, move: Move, named: Move | None) -> Move | None:
    """The move that it was compared with, or else the one that Why? would compare it with."""
    if named and named != move and named in here.view.legal_moves():
        return named
    other = here.explain(move).other
    return other.move if other and other.move != move else None


def deeper(here: Situation) -> Answer:
    """The first layer of reasons that has not been given yet."""
    for layer in _layers(here):
        if fresh := tuple(text for text in layer.body if text not in here.thread.said):
            return replace(layer, body=fresh, offers=(moves.WHY, q.More(q.MoreAspect.SIMPLY)))
    return say(_NO_DEEPER, offers=(q.Choose(), moves.WHAT_ELSE))


def _fault_of(here: Situation, line: Line) -> str:
    return here.against(graded(here.analysis, line).fault)


def _layers(here: Situation) -> Iterator[Answer]:
    """The answer's own grounds; the move against its rival; the habit behind that; the odds."""
    last, (then, move) = here.last, _spoken_of(here)
    because = last.because if last else ()
    if last and not (because or here.subject.move) and here.subject.cards:
        because = (moves.why_it_waits(here.view, here.subject.cards[0]),)
    general = _principle(then, move).body if move and here.subject.rival and because else ()
    yield say(*because[:1], *general, advice=here.advice if last and last.advice else "")
    told_line = here.subject.line
    if move and told_line[1:] and then.analysis.of(move).line[: len(told_line)] != told_line:
        # The line was no row of the ranking, so it has its own grounds. Next come the tutor's.
        own = f"I would rather {then.plan}. {moves.reasons(then, then.choice.move)}"
        planned = graded(then.analysis, told_line).planned or told_line[0] == then.choice.move
        yield say(
            consequence(then.view, told_line),
            _fault_of(then, told_line),
            advice="" if planned else own,
        )
        move, last = then.choice.move, None
    if move is not None:
        named = here.subject.rival
        rival, shown = _rival_of(then, move, named), (move,) if then is here else ()
        told = last is not None and (move in last.moves or move in here.thread.moves)
        line = then.analysis.of(move).line
        principle = _principle(then, move)
        comparison = then.explain(move).comparison
        if named and named == rival:
            comparison = then.comparison(move, named)
        elif (
            rival and rival.is_draw and all(then.analysis.of(m).grade.sound for m in (move, rival))
        ):
            comparison = ""  # that a draw would do as well is no reason for a move
        yield say(
            "" if told else f"{sentence(then.do(move))} {moves.reasons(then, move)}",
            consequence(then.view, line),
            comparison,
            *principle.body[:1],
            moves=shown,
        )
        yield replace(principle, moves=shown)
        yield say(_odds(then, move, rival), moves=shown)
    if here.game.stuck:
        firsts = [column.face_up[0] for column in card_facts.deepest_first(here.view)]
        yield say(_STUCK, *(card_facts.needs(here.view, card) for card in firsts[:2]))
    for text in because[1:]:
        yield say(text)


def _principle(here: Situation, move: Move) -> Answer:
    """The course's advice that bears most on a move: in brief, and then as its lesson has it."""
    candidate, deciding = here.analysis.of(move), here.explain(move).deciding
    unwanted = not (candidate.chosen or moves.is_useful(candidate))
    if candidate.pointless or (
        unwanted and move.card == here.view.top and move.column and not deciding
    ):
        fact = facts()["twins" if candidate.pointless else "pile-sense"]
        return say(fact.why, fact.say[0], lesson=lessons()[fact.lesson])
    reasons = (deciding, *candidate.reasons) if deciding else candidate.reasons
    if (habit := next((each.habit for each in reasons if each.habit in ADVICE), None)) is None:
        return say()
    brief = f"The habit is “{TITLES[habit]}”. {ADVICE[habit]}"
    if (taught := facts().get(_TAUGHT_BY.get(habit, ""))) is None:
        return say(brief, lesson=lessons().get(habit))
    return say(brief, taught.why, lesson=lessons()[taught.lesson])


def _odds(here: Situation, move: Move, rival: Move | None) -> str:
    chances = [f"{here.analysis.of(m).chance} if you {here.do(m)}" for m in (move, rival) if m]
    return f"By the cards seen, good play wins {join_words(chances)}."


def _sure(here: Situation) -> Answer:
    """The bottom line on the move or the line spoken of, and how much is at stake."""
    then, move = _spoken_of(here)
    subject, last = here.subject, here.last
    if isinstance(here.thread.query, q.Outlook | q.Worry) and not subject.move:
        said = f"It is an estimate, very likely within the range: {here.analysis.chance}."
        return deeper(here).opening(said if said not in here.thread.said else "")
    if last and subject.cards and not (subject.move or subject.line):
        return deeper(here).opening(last.simply or "There is nothing to do about it yet.")
    if move is None and not subject.line:
        return deeper(here)
    line = subject.line or ((move,) if move else ())
    way = graded(then.analysis, line)
    if then is here and way.fault:
        lead = f"Do not play it: by the odds it is not worth it. {price(way.fault.cost)}"
        return say(lead, _fault_of(here, line), advice=f"It is better to {here.plan}.")
    if then is here and line[1:] and not (way.planned or subject.rival):
        lead = "You can play it: it costs little or nothing."
        return say(lead, consequence(here.view, line), advice=f"My own choice is to {here.plan}.")
    return _margin(here, then, line[0])


def _margin(here: Situation, then: Situation, move: Move) -> Answer:
    candidate = then.analysis.of(move)
    verdict = "It does no clear harm, but you need not play it."
    if candidate.chosen or moves.is_useful(candidate):
        verdict = (
            "Play it: I know of no better move."
            if candidate.chosen
            else "It is fine, though not my first choice."
        )
    verdict, advice = (verdict, here.advice) if then is here else ("", "")
    if (rival := _rival_of(then, move, here.subject.rival)) is None:
        return say(verdict, _odds(then, move, None), advice=advice)
    if candidate.grade.sound != then.analysis.of(rival).grade.sound:
        margin = "The difference is clear."
    else:
        margin = "It is close: the odds show no clear difference."
    if here.subject.rival:
        return say(margin, _odds(then, move, rival), advice=advice)
    return say(verdict, f"{_odds(then, move, rival)} {margin}", advice=advice)


def _downside(here: Situation) -> Answer:
    then, move = _spoken_of(here)
    if move is None:
        return deeper(here)
    candidate, rival = then.analysis.of(move), here.subject.rival
    line = here.subject.line or (move,)
    if then is here and line[1:] and graded(here.analysis, line).fault:
        return say("It has a poor move in it.", _fault_of(here, line), advice=here.advice)
    spent, costs = uses_up(then.view, line), " ".join(then.explain(move).costs)
    sound = candidate.grade.sound
    lead = "The odds show no clear downside" if sound else "There is a real downside"
    forgone = effects(then.view, (rival,)) if rival and not leaves(then.view, move, rival) else []
    gained = effects(then.view, line if line[1:] else candidate.line)
    emptied = set(card_facts.spaces(played(then.view, line))) - set(card_facts.spaces(then.view))
    return say(
        f"{lead} if you {'play that line' if line[1:] else then.do(move)}.",
        f"It {join_words(spent)}. {costs}".strip() if spent else costs or "It uses nothing up.",
        f"You also give up the other move, which {join_words(forgone)}." if forgone else "",
        f"In return, the plan {join_words(gained)}." if gained and sound else "",
        "The empty column can wait for a king." if emptied and sound else "",
        "" if sound else _odds(then, move, then.choice.move),
        advice=f"{'I would still' if candidate.chosen else 'I would'} {here.plan}."
        if then is here
        else "",
        moves=(move,) if then is here else (),
    )


def _gain(here: Situation) -> Answer:
    """What the moves spoken of do on the table, and what they prepare."""
    then, move = _spoken_of(here)
    if move is None:
        return deeper(here)
    line, candidate = here.subject.line or (move,), then.analysis.of(move)
    prepared = effects(then.view, candidate.line) if not effects(then.view, line) else []
    prepared = prepared if candidate.line[: len(line)] == line and candidate.grade.sound else []
    poor = graded(then.analysis, line).fault
    return say(
        consequence(then.view, line),
        f"It prepares a plan that {join_words(prepared)}." if prepared else "",
        _fault_of(then, line) if poor else "" if line[1:] else moves.reasons(then, move),
        advice=f"{'It is better to' if poor else 'I would'} {here.plan}." if then is here else "",
    )


def _simply(here: Situation) -> Answer:
    """The gist, and one thing to do."""
    last, view = here.last, here.view
    if last and last.topic == q.Fact.TOPIC:
        return say(last.simply or last.body[0], "" if last.simply else next(iter(last.because), ""))
    line, move = here.choice.line, here.subject.move
    gist = last.simply if last else ""
    if here.subject.line[1:] and not graded(here.analysis, here.subject.line).fault:
        line, move, last = here.subject.line, None, None
    elif here.subject.line[1:]:
        gist, move = "That way is not worth it.", None
    if here.subject.index is not None:
        then, _ = _spoken_of(here)
        fine = then.analysis.choice is None or (move and then.analysis.of(move).grade.sound)
        gist = "That move was fine." if fine else "That move made it harder to win."
    elif move and move.card and not gist and not here.analysis.of(move).chosen:
        fine = moves.is_useful(here.analysis.of(move))
        gist = (
            f"Moving the {move.card.name} is fine too."
            if fine
            else f"Leave the {move.card.name} where it is."
        )
    elif last and not move and not gist:
        gist = last.body[0]
    if any(leg.turns for leg in legs(view, line)):
        purpose = "That turns over a face-down card, and you win by turning them all."
    elif line[-1].is_draw:
        purpose = "You need new cards, and drawing shows you some."
    else:
        purpose = (
            "You win by getting every card home."
            if line[-1].is_home
            else "That gets a later move ready."
        )
    return say(
        f"{gist} Do this:".strip(), *numbered(view, line), purpose, moves=line[:1], line=line
    )


def _show(here: Situation) -> Answer:
    """The moves one by one, or where the cards are."""
    view, subject = here.view, here.subject
    if subject.index is not None:
        return deeper(here)
    line = subject.line or ((subject.move,) if subject.move else ())
    if not line and (cards := subject.needed or subject.cards):
        lead = "With the cards seen I know of no moves for that yet."
        return say(card_facts.where_are(view, cards[:4]), lead, advice=here.advice, cards=cards)
    if not line:
        own = here.choice.line
        return say("What I would do now:", *numbered(view, own), moves=own[:1], line=own)
    return step_by_step(here, line)


def step_by_step(here: Situation, line: Line) -> Answer:
    view, draws = here.view, sum(move.is_draw for move in line)
    length = f"That is {count(len(line), 'move')} in all" + (
        f", {draws} of them draws." if draws > 1 else "."
    )
    way = graded(here.analysis, line)
    return say(
        *numbered(view, line),
        length if line[1:] else "",
        advice=f"But it is better to {here.plan}." if way.fault else "",
        moves=line[:1],
        line=line,
    )


def _thanks(here: Situation) -> Answer:
    return say(
        "I am glad to help. Ask me about any card or move, or just “what now?”.",
        offers=(q.Choose(),),
    )


_ANSWERS = {
    q.MoreAspect.WHY: deeper,
    q.MoreAspect.SIMPLY: _simply,
    q.MoreAspect.SHOW: _show,
    q.MoreAspect.THEN: what_then,
    q.MoreAspect.GAIN: _gain,
    q.MoreAspect.DOWNSIDE: _downside,
    q.MoreAspect.SURE: _sure,
    q.MoreAspect.THANKS: _thanks,
}
