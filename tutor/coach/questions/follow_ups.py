"""Answers that carry on from the one before: "why?", "why not?", "and the other one?"."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.habits.planner import plan_for
from tutor.coach.questions import suggest
from tutor.coach.questions.about_cards import where_to
from tutor.coach.questions.about_chances import cause_of_loss, winning_line
from tutor.coach.questions.about_choices import gist_of, nudge, other_move, ranking_of, what_now
from tutor.coach.questions.about_klondike import PRINCIPLES, tell_fact, terms_in
from tutor.coach.questions.about_moves import (
    about_hint,
    about_move,
    about_refusal,
    about_subject,
    explain,
    no_move,
)
from tutor.coach.questions.about_plans import hopes, how_to_clear, how_to_free, the_plan
from tutor.coach.questions.about_rivals import weighed
from tutor.coach.questions.about_uses import use_of, way_home
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.meant import preferred_first
from tutor.coach.questions.mentions import (
    CARD,
    COLUMN,
    KIND,
    MOVE_NUMBER,
    ROW,
    SORT,
)
from tutor.coach.questions.move_phrases import Wish, cards_meant
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import hides, outcome, place_of, steps, where_are
from tutor.rules import DRAW
from tutor.rules.cards import name_cards
from tutor.words.grammar import count, sentence
from tutor.words.standstill import standstill

#: The terms that a beginner may not know in an answer.
_JARGON = {"safe", "trip", "run", "twin", "space", "solver", "habit", "offset", "doubtful", "sound"}
_JARGON |= {"games in 100", "foundation", "hidden card", "in step", "stuck", "within reach"}


def why_so(question: Question) -> Answer:
    """A bare "why?": of the answer before, of what is on screen, or else of the hint."""
    if question.says("spot", "space", "empty") and not question.after:
        return how_to_clear(question)
    if question.mentions(CARD, "draw", MOVE_NUMBER, ROW):
        return about_move(question)
    after, thread, screen = question.after, question.thread, question.setting.screen
    if (
        question.says("hint", "you")
        and not (after and after.topic != "best")
        and not (screen and screen.questioned)
    ):
        return about_hint(question)
    if after and thread.intent and after.topic != "unclear":
        if not question.says("hint"):
            return next_layer(question, after)
        if after.moves and question.hint and after.moves[0] != question.hint.move:
            told = what_now(question).opening(thread.gist or after.paragraphs[0], "I advise this:")
            return replace(told, reading="Why is that not your advice?")
    subject = question.subject
    means_last = question.says("it", "was") and not question.says(
        "should", "will", "best", "hint", "space", "empty", KIND
    )
    if subject.move is not None and (subject.index is None or subject.questioned or means_last):
        return about_subject(question)
    return about_hint(question)


def next_layer(question: Question, after: Answer) -> Answer:
    """The next layer: a move's reasons, and after those the habit behind them."""
    thread, view = question.thread, question.view
    move = next(iter(after.moves), None)
    if thread.clues:
        return nudge(question)
    if thread.because:
        return say(
            *thread.because, moves=after.moves, cards=after.cards, reading="Why is that so?"
        )._noting(index=thread.index, habit=thread.habit, explained=True)
    if after.topic == "winnable" and move is None:
        return replace(cause_of_loss(question), reading="Why is the outlook as it is?")
    playable = move is not None and (thread.index is not None or move in view.legal_moves())
    if move is not None and playable and not thread.explained:
        answer = explain(question, move, thread.index)
        if after.topic == "best" and sum(not each.is_draw for each in after.line) > 1:
            plan = f"The whole plan: {steps(view, after.line)}. {outcome(view, after.line)}"
            answer = answer.adding(plan.strip())
        if after.topic == "best" and answer._thread.habit in PRINCIPLES:
            answer = answer.adding(
                tell_fact(question, PRINCIPLES[answer._thread.habit])._thread.because[0]
            )
        return answer.opening(_purpose(question, after)) if len(thread.line) > 1 else answer
    said: list[str] = []
    if move is not None and playable and not thread.deeper:
        table = view if thread.index is None else question.game.positions[thread.index].view
        rivals = [a.move for a in ranking_of(question, table) if move not in (a.move, *a.same)]
        if after.topic == "compare":
            rivals = [other for other in after.moves[1:] if other in table.legal_moves()] or rivals
        said = weighed(question, table, [move, *preferred_first(question, table, rivals)[:1]])
    if thread.habit in PRINCIPLES or said:
        fact = tell_fact(
            question,
            PRINCIPLES.get(
                thread.habit,
                "rule.pile-sense"
                if move and move.card in (None, view.top)
                else "rule.hidden-first",
            ),
        )
        principle = fact._thread.because[0] if thread.deeper else fact.paragraphs[0]
        said.insert(0 if thread.habit in PRINCIPLES else len(said), principle)
    elif thread.about and after.topic in ("where", "pile"):
        said = [
            where_are(view, (*thread.about, *thread.needed)[:4]),
            "I go only by the rules and the cards that you have seen.",
        ]
    if not said:
        return (
            about_hint(question)
            if after.topic in ("best", "plan")
            else say(
                "That follows from the rules and the cards that you have seen.",
                *after.paragraphs[:1],
                reading="Why is that so?",
            )
        )
    answer = say(
        *said,
        moves=after.moves,
        cards=after.cards,
        line=after.line,
        reading="What is the reason behind that?",
    )
    return answer._noting(
        index=thread.index, habit=thread.habit, explained=True, deeper=True, about=thread.about
    )


def _purpose(question: Question, after: Answer) -> str:
    done = outcome(question.view, question.thread.line, "In all it")
    return f"It is for what the whole line does. {done}" if done else ""


def why_not(question: Question) -> Answer:
    """A bare "why not?": of the move refused, or the one advised against."""
    after = question.after
    if question.mentions(CARD, KIND, "draw"):
        return about_move(question)
    if after and after.topic != "unclear":
        if (
            after.topic == "compare"
            and after.moves[1:]
            and after.moves[1] in question.view.legal_moves()
        ):
            return explain(question, after.moves[1])
        return next_layer(question, after)
    return about_subject(question) if question.setting.screen else about_refusal(question)


def the_other(question: Question) -> Answer:
    """The other move of two, the other card of a kind, or the next best move."""
    after, view = question.after, question.view
    second = after.moves[1:2] if after and after.topic in ("compare", "move") else ()
    if second and (question.thread.index is not None or second[0] in view.legal_moves()):
        index = question.thread.index
        return explain(
            question, second[0], view=None if index is None else question.game.positions[index].view
        )
    if after and question.thread.intent in ("plan.free", "plan.clear") and question.says("way"):
        if after.line and (card := after.line[-1].card) and (plan := plan_for(view, card)):
            known = (
                "Another way" if plan.line(view) != after.line else "I know no better way than this"
            )
            said = f"{known}: {steps(view, plan.line(view))}."
            return say(said, line=plan.line(view), cards=[card], reading="Is there another way?")
        return replace(after, reading="Is there another way?").opening("I know of none.")
    if after and after.topic == "plan" and question.says("help", "need"):
        return replace(hopes(question), reading=suggest.HOPES)
    return other_move(question)


def about_mention(question: Question) -> Answer:
    """A card or a column, named with no question: what there is to do with it."""
    if not question.mentions(CARD, KIND, COLUMN):
        return way_home(question) if question.mentions(SORT) else the_other(question)
    if not question.mentions():
        return how_to_free(question)
    cards = cards_meant(question.view, Wish(question.mentions()[0]))
    movable = any(move.card in cards for move in question.view.legal_moves())
    return about_move(question) if movable else where_to(question)


def all_about(question: Question) -> Answer:
    """A card's place, what it can do and what it is good for."""
    answers = about_mention(question), use_of(question)
    cards = answers[1].cards[:2]
    said = [text for answer in answers for text in answer.paragraphs]
    unsaid = [card for card in cards if place_of(question.view, card) not in " ".join(said)]
    said[:0] = [where_are(question.view, unsaid)] * bool(unsaid)
    covers = [
        f"The {card.name} covers {count(hides(question.view, card), 'hidden card')}."
        for card in cards
        if hides(question.view, card)
    ]
    return replace(
        answers[0],
        paragraphs=tuple(dict.fromkeys([*covers, *said])),
        reading=f"What can you tell me about {name_cards(cards)}?",
    )


def simply(question: Question) -> Answer:
    """The answer before in fewer words, with its terms explained."""
    after, thread = question.after, question.thread
    if after is None or not thread.intent or after.topic == "unclear":
        if ((screen := question.setting.screen) and screen.questioned) or question.setting.refused:
            answer = about_subject(question)
            return replace(
                answer, paragraphs=(answer._thread.gist or answer.paragraphs[0],), solver=None
            )
        if question.hint is None:
            return no_move(question)
        return replace(what_now(question), paragraphs=(gist_of(question.view, question.hint),))
    if thread.clues:
        return nudge(question)
    gist = thread.gist or after.paragraphs[0]
    terms = [meaning for name, meaning in terms_in(gist) if name in _JARGON and meaning != gist]
    answer = say(gist, *terms[:2], moves=after.moves, cards=after.cards, line=after.line)
    return replace(answer, _thread=thread)


def show_how(question: Question) -> Answer:
    """The moves of the answer before, one by one."""
    after, view = question.after, question.view
    if after and question.thread.clues:
        return nudge(question)
    if after and after.topic == "winnable" and after.solver and not after.spoils:
        return replace(winning_line(question), reading="Can you show me the solution?")
    if after and after.line and not after.spoils and not standstill(view):
        said = f"{sentence(steps(view, after.line))} {outcome(view, after.line)}".strip()
        if question.says("how-many", "how-long"):
            draws = after.line.count(DRAW)
            plays = count(len(after.line) - draws, "card move")
            said = f"That is {plays} and {count(draws, 'draw')}. {said}"
        return say(said, moves=after.moves, cards=after.cards, line=after.line)._noting(
            line=after.line, about=question.thread.about
        )
    if after and after.topic not in ("rule", "unclear", "winnable") and question.thread.about:
        if question.says("how-long", "how-many"):
            untold = "I cannot count the moves, since I know of no way yet."
            return how_to_free(question).opening(untold * (after.topic == "plan"))
        return (
            how_to_free(question)
            if question.says("how")
            else say(where_are(view, question.sought[:4]), cards=after.cards)
        )
    return replace(the_plan(question), reading=suggest.PLAN)


def thanks(question: Question) -> Answer:
    offers = suggest.suggestions(question.game)
    answer = say("Good. Ask again whenever you like.", follow_ups=offers)
    return (
        replace(answer, moves=question.after.moves, _thread=question.thread)
        if question.after
        else answer
    )


def hello(question: Question) -> Answer:
    said = (
        "Hello. I am the Klondike tutor, a program that works out its answers from the cards "
        "that you have seen. Ask me about this game."
    )
    return say(said, follow_ups=suggest.suggestions(question.game))
