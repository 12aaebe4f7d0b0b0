"""Answers about how the game is going. Only these, and those that look back, ask the solver."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import cast

from tutor.coach.analysis import analyse
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers.cards import about_card
from tutor.coach.questions.answers.choices import what_now
from tutor.coach.questions.answers.plans import balance, blockers, plan
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.answers.suggestions import suggestions
from tutor.coach.questions.subject import Subject
from tutor.coach.review.turning_point import PROOF_NODES
from tutor.engine.solver import Verdict, solve
from tutor.rules import DECK, Position, View
from tutor.rules.cards import name_cards
from tutor.words.game_over import game_over_reason
from tutor.words.grammar import count
from tutor.words.lines import legs
from tutor.words.verdicts import (
    NEEDS_CARDS,
    WINNABLE_FROM_THE_START,
    has_a_win,
    solver_finds,
    wins_by,
)

SOLVER_OFF = "Only the solver could tell, and its verdicts are hidden."
LOOKING_BACK = (q.LookBack(), q.LookBack(q.LookBackAspect.UNDO))
_MOST_TOLD = 5
#: From this chance up: the outlook in words, and whether that is good.
_OUTLOOKS = (
    (0.9, "very good", True),
    (0.62, "good", True),
    (0.38, "about even", None),
    (0.1, "poor", False),
    (0, "very poor", False),
)
_HOW_IT_IS_KNOWN = (
    "I deal the cards that you have not seen in many different ways, and count how often good play "
    "wins. The more hidden cards are left, and the fewer places there are for the cards on them, "
    "the lower it goes."
)


def outlook(query: q.Outlook, here: Situation) -> Answer:
    if query.aspect is q.OutlookAspect.START and here.game.history and not here.game.won:
        return _from_the_start(here)
    if not game_over_reason(here.view):
        return _ANSWERS[query.aspect](here)
    asked_why = query.aspect is q.OutlookAspect.CAUSE and not here.game.won
    return replace(game_over(here), solver=_cause(here) if asked_why else None)


def game_over(here: Situation) -> Answer:
    answer = say(game_over_reason(here.view), offers=suggestions(here.game))
    if here.game.won:
        return answer
    return answer.adding(
        blockers(here.view), advice="Undo some moves to try another way, or take a new deal."
    )


def standing(here: Situation) -> Answer:
    """The chance from here, by the cards seen."""
    view, chance = here.view, here.analysis.chance
    words, good = next((words, good) for least, words, good in _OUTLOOKS if chance.value >= least)
    said = (
        f"Your chances are {words}: by the cards you have seen, good play wins {chance} "
        "of games from here."
    )
    stands = (
        f"You have {count(view.hidden, 'hidden card')} left to turn, and "
        f"{count(sum(view.home), 'card')} home."
    )
    if not view.hidden and view.rules.open_pile:
        stands = (
            "No card is hidden, so the game is as good as won: you need only send the cards home."
        )
    blocked = [column.face_up[0] for column in facts.blocked(view)]
    obstacle = (
        f"The main obstacle is the {blocked[0].name}. {facts.needs(view, blocked[0])}"
        if blocked
        else ""
    )
    return say(
        said,
        stands,
        yes=good,
        advice=here.advice,
        because=(f"{_HOW_IT_IS_KNOWN} {obstacle}".strip(),),
        simply=(
            "Of 100 games that look like this one, good play wins about "
            f"{round(100 * chance.value)}."
        ),
        offers=(q.Plan(q.PlanAspect.BLOCKED), q.Outlook()),
    )


def solved(here: Situation, position: Position | None = None) -> Verdict:
    return solve(position or here.game, nodes=PROOF_NODES, cancel=here.setting.cancel)


def verdict_in_words(verdict: Verdict, when: str = "from here") -> str:
    return NEEDS_CARDS if verdict.needs_cards else solver_finds(verdict.status, when)


def _can_win(here: Situation) -> Answer:
    """The fair chance takes no yes or no, which the solver might contradict."""
    answer = replace(standing(here), yes=None, offers=(q.Choose(), q.Plan(q.PlanAspect.BLOCKED)))
    if not here.setting.solver:
        return answer
    verdict = solved(here)
    if verdict.status != "unwinnable":
        return replace(answer, solver=verdict_in_words(verdict))
    luck = " The odds go only by the cards seen, and in this deal the unseen ones lie badly."
    luck = luck if here.analysis.chance.value >= 0.1 else ""
    said = f"{verdict_in_words(verdict)}{luck} You can play on, undo, or take a new deal."
    return replace(answer, solver=said, offers=LOOKING_BACK)


def _restart(here: Situation) -> Answer:
    slim = here.analysis.chance.value < 0.15
    lead = (
        "You still have moves, but a new deal is reasonable."
        if slim
        else "By the cards seen, play on."
    )
    return _can_win(here).opening(lead)


def _stuck(here: Situation) -> Answer:
    view = here.view
    back = "An empty draw pile does not end the game: draw, and it turns back."
    ended = not view.draw_pile and view.can_draw
    return what_now(here).opening(
        "You are not stuck: there is still a way on.", back if ended else "", yes=True
    )


def _from_the_start(here: Situation) -> Answer:
    start = here.game.positions[0]
    if start.awaits_card:
        return say(NEEDS_CARDS)
    said = (
        f"At the start, by the cards showing, good play won {analyse(start.view).chance} "
        "of such deals."
    )
    now = game_over_reason(here.view) or standing(here).body[0]
    answer = say(said, now, advice=here.advice, offers=LOOKING_BACK, because=(_HOW_IT_IS_KNOWN,))
    if not here.setting.solver:
        return answer
    verdict = solved(here, start)
    if verdict.status == "winnable":
        return replace(answer, solver=WINNABLE_FROM_THE_START)
    return replace(answer, solver=verdict_in_words(verdict, "from the start"))


def _cause(here: Situation) -> str | None:
    """A cause gives cards away, but it was asked for."""
    if not here.setting.solver:
        return None
    verdict = solved(here)
    if verdict.status != "unwinnable":
        return verdict_in_words(verdict)
    return f"{verdict_in_words(verdict)} {verdict.cause or 'It finds no single simple cause.'}"


def _why_lost(here: Situation) -> Answer:
    return replace(plan(q.Plan(q.PlanAspect.BLOCKED), here), solver=_cause(here))


def _length(here: Situation) -> Answer:
    left = len(DECK) - sum(here.view.home)
    said = (
        f"At least {count(left, 'move')} more, one for each card that is not home, and "
        "draws count too."
    )
    answer = say(said, advice=here.advice)
    if not here.setting.solver:
        return answer
    if (verdict := solved(here)).status != "winnable":
        return replace(answer, solver=verdict_in_words(verdict))
    found = has_a_win(len(verdict.line))
    return replace(answer, solver=found, offers=(q.Outlook(q.OutlookAspect.SOLUTION),))


def _solution(here: Situation) -> Answer:
    """The solver's line, which gives cards away."""
    if not here.setting.solver:
        return plan(q.Plan(), here).opening(
            "Without the solver I can plan only as far as the cards seen."
        )
    if (verdict := solved(here)).status != "winnable":
        return _can_win(here)
    every_card = cast(View, here.game.position)
    start = "; ".join(leg.order for leg in islice(legs(every_card, verdict.line), _MOST_TOLD))
    text = wins_by(len(verdict.line), start)
    return say(
        standing(here).body[0], solver=text, moves=verdict.line[:1], line=verdict.line, spoils=True
    )


_ANSWERS = {
    q.OutlookAspect.WIN: _can_win,
    q.OutlookAspect.STANDING: standing,
    q.OutlookAspect.RESTART: _restart,
    q.OutlookAspect.STUCK: _stuck,
    q.OutlookAspect.START: standing,
    q.OutlookAspect.CAUSE: _why_lost,
    q.OutlookAspect.LENGTH: _length,
    q.OutlookAspect.SOLUTION: _solution,
}


def worry(query: q.Worry, here: Situation) -> Answer:
    """Whether something about the table is bad: what it means, and then how the game stands."""
    view, now = here.view, standing(here) if here.analysis.choice else game_over(here)
    if blocking := tuple(card for card in query.cards if facts.hides(view, card)):
        hidden = count(sum(facts.hides(view, card) for card in blocking), "hidden card")
        lead = (
            f"It matters, since {name_cards(blocking)} "
            f"{'cover' if blocking[1:] else 'covers'} {hidden}."
        )
        return about_card(q.AboutCard(blocking, q.CardAspect.FREE), here).opening(lead, yes=None)
    wanted = tuple(card for card in DECK if view.is_next_home(card))
    limited = view.rules.trips is not None
    if query.cards and set(query.cards) <= set(facts.pile_of(view)):
        query = replace(query, concern=q.Concern.TRIPS)  # they have only been passed
    said = {
        q.Concern.CARDS: "That is no problem in itself: what counts is the cards that cover hidden "
        f"ones. {facts.where_are(view, query.cards[:4])}",
        q.Concern.HOME: "That matters little in itself: the measure of a game is hidden cards "
        f"turned, not cards home. {balance(view)} {facts.where_are(view, wanted)}",
        q.Concern.COLOURS: "That passes. Cards of one colour cannot lie on each other, so look for "
        "the other colour in the pile and among the cards that you turn.",
        q.Concern.TRIPS: f"You are on trip {view.trip} of {view.rules.trips}, so each one counts."
        if limited
        else "The pile can wait while other moves turn hidden cards. And drawing does no harm: "
        "a card that you pass stays in the pile, and trips are unlimited.",
        q.Concern.SPACES: "That is no problem in itself. An empty column matters only when a king "
        "is there to use it, and it does not spoil while it waits.",
        q.Concern.TABLE: (
            "How the table looks matters less than how many hidden cards can be turned."
        ),
    }[query.concern]
    subject = Subject(query.cards, needed=wanted if query.concern is q.Concern.HOME else ())
    harmless = query.concern is not q.Concern.TABLE and not (
        limited and query.concern is q.Concern.TRIPS
    )
    if here.game.stuck:
        return now.adding(facts.where_are(view, query.cards[:4] or wanted))
    body = " ".join(said.split()), now.body[0]
    return replace(now, body=body, yes=harmless or None, subject=subject)
