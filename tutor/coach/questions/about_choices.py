"""Answers about what to play now: the best move, the others, and how sure the tutor is."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.advice import Advice
from tutor.coach.analysis import Grade
from tutor.coach.questions import suggest
from tutor.coach.questions.about_luck import chance_of_card
from tutor.coach.questions.about_moves import explain, no_move
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.intents import read
from tutor.coach.questions.meant import (
    preferred_first,
)
from tutor.coach.questions.mentions import KIND, SORT
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    outcome,
    purposeful,
    safety,
    steps,
    where_are,
)
from tutor.coach.ranking import rank_moves
from tutor.rules import DECK, Card, Move, View
from tutor.rules.cards import join_words, name_cards
from tutor.rules.notation import describe
from tutor.words.costs import in_games
from tutor.words.grammar import count, lower, sentence
from tutor.words.standstill import standstill

_MOST_LISTED = 5


def what_now(question: Question) -> Answer:
    """The hint, with its reasons."""
    if (advice := question.hint) is None:
        return no_move(question)
    offers = [suggest.WHY, suggest.WHAT_THEN, suggest.WHAT_ELSE]
    answer = say(
        str(advice), moves=[advice.move], cards=advice.cards, line=advice.line, follow_ups=offers
    )
    card = next((move.card for move in advice.line if move.card), None)
    kinds = [token.card for token in read(str(advice)) if token.card and token.sense == KIND]
    return answer._noting(
        gist=gist_of(question.view, advice),
        about=(card,) if card else (),
        needed=tuple(kinds[0].cards) if kinds and not card else (),
    )


def gist_of(view: View, advice: Advice) -> str:
    """The hint in the fewest words."""
    first = next((i for i, move in enumerate(advice.line) if move.card), 0)
    do = sentence(steps(view, advice.line[: first + 1]))
    if not advice.reasons[0].idea and (turns := outcome(view, advice.line)):
        more = " Then follow the plan." * (len(advice.line) > first + 1)
        return f"{do}{more} {turns} Every new card gives you more moves."
    return f"{do} {advice.steps[0].text}"


def nudge(question: Question) -> Answer:
    """The hint a little at a time. Asking again gives a little more."""
    if question.hint is None:
        return no_move(question)
    given = question.thread.clues if question.after else 0
    if given >= len(question.hint.steps) - 1:
        return what_now(question)
    clue = question.hint.steps[given]
    offers = ["Another clue, please", "Just tell me the move"]
    return say(clue.text, cards=clue.cards, follow_ups=offers)._noting(clues=given + 1)


def ranking_of(question: Question, view: View | None = None) -> list[Advice]:
    return rank_moves(view or question.view, question.setting.habits)


def list_moves(question: Question) -> Answer:
    """The candidate moves in the habits' order."""
    if question.hint is None:
        return no_move(question)
    ranking = ranking_of(question)
    if len(ranking) == 1:
        return what_now(question).opening("There is only one move now.")
    lines = [f"{place}. {advice}" for place, advice in enumerate(ranking[:_MOST_LISTED], 1)]
    if rest := ranking[_MOST_LISTED:]:
        lines.append(f"Also: {join_words(lower(advice.words) for advice in rest)}.")
    own = f"I would {lower(question.hint.words)}."
    moves = preferred_first(question, question.view, [advice.move for advice in ranking])
    opening = f"You have {count(len(ranking), 'move')}. By the habits, best first:"
    return say(opening, *lines, own, moves=moves, follow_ups=[suggest.WHY, suggest.PLAN])


def other_move(question: Question) -> Answer:
    """The best move that has not been spoken of yet."""
    if question.hint is None:
        return no_move(question)
    told = {*question.thread.told, *question.after.moves[:1]} if question.after else set()
    told = told or {question.hint.move}
    fresh = [a.move for a in ranking_of(question) if told.isdisjoint((a.move, *a.same))]
    if fresh:
        move = preferred_first(question, question.view, fresh)[0]
        idle = not purposeful(question.view, fresh)
        answer = explain(question, move).opening("Nothing else is useful now." * idle)
        return replace(answer, reading=suggest.WHAT_ELSE)
    return say(
        "There is no other move here.", follow_ups=[suggest.HOPES], moves=[question.hint.move]
    )


def worst_move(question: Question) -> Answer:
    """The move that gives up most."""
    if question.hint is None:
        return no_move(question)
    analysis = question.analysis()
    rivals = [c for c in analysis.candidates if question.hint.move not in (c.move, *c.same)]
    if not rivals:
        return what_now(question).opening("There is only one move now, so you cannot go wrong.")
    costly = [each for each in rivals if not each.grade.sound]
    worst = max(costly, key=lambda each: each.cost.value) if costly else rivals[-1]
    opening = (
        "This is the one to avoid."
        if costly
        else "No move here is a clear mistake. This is the least useful."
    )
    return replace(explain(question, worst.move).opening(opening), reading="")


def cards_for_home(question: Question) -> Answer:
    """What can go home now, and whether it should. A suit or a colour narrows it."""
    view, sorts = question.view, [token.card for token in question.mentions(SORT) if token.card]
    among = [card for card in DECK if not sorts or any(card in sort.cards for sort in sorts)]
    ready = [move for move in view.legal_moves() if move.is_home and move.card in among]
    waiting = [card for card in among if view.is_next_home(card) and Move(card) not in ready]
    if not ready and not waiting:
        return say("They are all home.")
    said = (
        [] if ready else ["None of them can go home now." if sorts else "No card can go home now."]
    )
    ranking = rank_moves(view, question.setting.habits)
    for move in ready:
        assert move.card is not None
        own = question.hint is not None and question.hint.move == move
        also = (
            f" I would send it all the same. {ranking.of(move).text}"
            if own and not view.is_safe(move.card)
            else ""
        )
        said.append(f"The {move.card.name} can go home now. {safety(view, move.card)}{also}")
    if waiting:
        said.append(f"Next for home: {name_cards(waiting)}. {where_are(view, waiting)}")
    if sorts or question.says("every"):
        said.append(_safe_up_to(view, among))
    cards = [move.card for move in ready]
    return say(*said, moves=ready, cards=cards)._noting(habit="home", explained=True)


def _safe_up_to(view: View, among: list[Card]) -> str:
    unsafe = [card for card in among if not view.is_home(card) and not view.is_safe(card)]
    if not unsafe:
        return "They are all safe, so send them as they come."
    return f"Do not send them all yet. {safety(view, min(unsafe))} The same goes for higher cards."


def preference(question: Question, view: View, moves: list[Move]) -> str:
    """Which of two or more legal moves the tutor prefers, and how clearly, by their grades."""
    analysis = question.analysis(view)
    first, second, *rest = map(analysis.of, preferred_first(question, view, moves))
    words = lower(describe(view, first.move))
    if all(each.move in first.same for each in (second, *rest)):
        return "They come to the same thing, so take either."
    if first.grade.sound and not second.grade.sound:
        gain = f": that gains {in_games(second.cost.value)}" if first.chosen else ""
        return f"It is better to {words}{gain}."
    if second.grade is Grade.MISTAKE and first.grade is not Grade.MISTAKE:
        return f"It is better to {words}."
    if first.chance.low > second.chance.high or second.chance.low > first.chance.high:
        return f"I would {words}."
    return f"I would {words}, though the odds show no clear difference."


def how_sure(question: Question) -> Answer:
    """How clear the choice is, or how exact the last answer was."""
    view, after = question.view, question.after
    unseen = [card for card in question.sought if card in view.unknown_cards()]
    if after and (unseen or question.thread.needed) and question.says("odds"):
        return chance_of_card(question)
    if after and question.thread.intent == "winnable.stuck" and not standstill(view):
        return what_now(question).opening("Quite sure: here is a way on.")
    if after and after.topic == "winnable" and not standstill(view):
        return say(_ESTIMATE, _PROOF if after.solver else None, *after.paragraphs[:1])
    if after and (
        after.topic in ("rule", "where", "pile")
        or (
            after.moves[:1]
            and after.moves[0] not in view.legal_moves()
            and question.thread.index is None
        )
    ):
        return say(
            "That is certain: it follows from the rules and the cards that you have seen.",
            *after.paragraphs[:1],
        )
    if (index := question.thread.index if after else None) is not None:
        view = question.game.positions[index].view
    if standstill(view):
        return no_move(question).opening("That is certain: I have tried every sequence of moves.")
    moves = [move for move in after.moves[:2] if move in view.legal_moves()] if after else []
    if after and after.topic == "compare" and len(moves) < 2:
        unpriced = "I can put a figure on the gap only between moves that can both be played now."
        return replace(after, reading="How big is the difference?").opening(unpriced)
    listed = [a.move for a in ranking_of(question, view) if not {a.move, *a.same} & {*moves}]
    moves = [*moves, *preferred_first(question, view, listed)][:2]
    if len(moves) < 2:
        return say(
            f"Quite sure: the only move is to {lower(describe(view, moves[0]))}.", moves=moves
        )
    analysis = question.analysis(view)
    chances = [f"{analysis.of(move).chance} if you {lower(describe(view, move))}" for move in moves]
    said = f"The chance of winning is {join_words(chances)}."
    return say(preference(question, view, moves), said, _ESTIMATE, moves=moves)._noting(
        index=index, explained=True
    )


_ESTIMATE = (
    "A chance is an estimate: I play out many ways that the unseen cards could lie, and count the "
    "wins. The true figure is most likely within the range in brackets."
)
_PROOF = "What the solver says is proved, since it sees every card."
