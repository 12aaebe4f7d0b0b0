"""Answers about the whole table: the plan, what blocks it, and how it stands."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.choices import what_now
from tutor.coach.questions.answers.line_facts import effect, numbered, steps
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.answers.spaces import fill_space
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import tutors_line
from tutor.rules import DECK, Card, Column, View
from tutor.rules.cards import BLACK_SUITS, RED_SUITS, join_words, name_cards
from tutor.words.grammar import count, sentence
from tutor.words.lines import cards_of, legs, played

_PLAN_LENGTH, _MOST_TOLD = 4, 3
_DEEPEST = "Every hidden card has to be turned, and the deepest column takes longest to dig out."


def plan(query: q.Plan, here: Situation) -> Answer:
    if not here.view.hidden and query.aspect is not q.PlanAspect.MOVES:
        lead = "No card is hidden any more, so all that is left is to get the cards home."
        return what_now(here).opening(lead)
    return _ANSWERS[query.aspect](here)


def _next_moves(here: Situation) -> Answer:
    view, line = here.view, tutors_line(here.analysis, _PLAN_LENGTH)
    told, answer = list(legs(view, line)), what_now(here)
    if not told:
        return answer.adding(hoped_for(view)[0], "I cannot plan further until new cards show.")
    unseen = played(view, line).awaits_card
    return replace(
        answer,
        body=(
            *(numbered(view, line) if told[1:] else answer.body),
            f"{effect(view, line)} What follows depends on the card that shows.".strip()
            if unseen
            else "Then look again for a way to turn a hidden card or send a card home.",
        ),
        line=line,
        cards=cards_of(told),
        subject=replace(answer.subject, line=line),
    )


def _which_column(here: Situation) -> Answer:
    view, line = here.view, here.choice.line
    deepest = facts.deepest_first(view)[0]
    depth = f"Column {deepest.number} is deepest, with {count(deepest.hidden, 'hidden card')}"
    if not (turned := [leg.turns for leg in legs(view, line) if leg.turns]):
        first = deepest.face_up[0]
        answer = moves.move_card(here, first).opening(f"{depth}, so it matters most.", yes=None)
        return replace(answer, because=(_DEEPEST,))
    column = view.columns[turned[0] - 1]
    because = f"Column {column.number} is as deep as any. {_DEEPEST}"
    if column.hidden < deepest.hidden:
        because = f"{depth}, but it has to wait. {_obstacle(view, deepest)}"
    return replace(
        what_now(here),
        body=(f"Work on column {column.number}: {steps(view, line)}. {effect(view, line)}",),
        because=(because,),
    )


def blockers(view: View, skip: int = 0) -> str:
    """What each card that is stuck on hidden ones needs, the deepest first."""
    firsts = [column.face_up[0] for column in facts.blocked(view)[skip:]]
    needs = [f"the {card.name} needs {facts.wants(card)}" for card in firsts]
    return (
        f"{'Also' if skip else 'To move off hidden cards'}, {join_words(needs)}." if needs else ""
    )


def _obstacle(view: View, column: Column) -> str:
    first = column.face_up[0]
    if facts.places_for(view, first):
        return f"The {first.name} can move, but I prefer another move first."
    return facts.needs(view, first)


def _what_blocks(here: Situation) -> Answer:
    view = here.view
    if not (blocked := facts.blocked(view)):
        return what_now(here).opening("Nothing is blocked: each column's first card has a place.")
    first = blocked[0].face_up[0]
    hidden = count(blocked[0].hidden, "hidden card")

    return say(
        f"The {first.name} blocks most: it covers {hidden} in column {blocked[0].number}.",
        facts.needs(view, first),
        blockers(view, skip=1),
        advice=here.advice,
        cards=tuple(column.face_up[0] for column in blocked),
        subject=Subject((first,), needed=facts.waits_for(view, first)),
        because=(_DEEPEST,),
        simply=f"The {first.name} is in the way, and it needs {facts.wants(first)}.",
        offers=(q.AboutCard((first,), q.CardAspect.FREE), q.Plan(q.PlanAspect.HOPE)),
    )


def hoped_for(view: View) -> tuple[str, tuple[Card, ...]]:
    """The unseen cards that would let a hidden card turn where no pile card does, deepest first."""
    unseen = view.unknown_cards()
    at_hand = {
        card
        for card in view.draws_to_reach()
        if facts.places_for(view, card)[-1:] not in ([], ["home"])
    }
    hopes: dict[str, str] = {}
    needed: list[Card] = []
    for column in facts.blocked(view):
        first = column.face_up[0]
        places = facts.waits_for(view, first)
        if at_hand.isdisjoint(places) and (cards := [c for c in places if c in unseen]):
            name = facts.wants(first) if cards[1:] else name_cards(cards)
            hopes.setdefault(
                name, f"{name}, for the {first.name} on {count(column.hidden, 'hidden card')}"
            )
            needed = needed or cards
    return (f"Hope for {'; or '.join([*hopes.values()][:_MOST_TOLD])}." if hopes else ""), tuple(
        needed[:2]
    )


def _hopes(here: Situation) -> Answer:
    view = here.view
    said, needed = hoped_for(view)
    for_home = [card for card in view.unknown_cards() if view.is_next_home(card)]
    home = f"{name_cards(for_home, 'or')} could go straight home" if for_home else ""
    if not said:
        said = "There is no card to hope for as a place: make the most of the cards seen."
    return say(
        said,
        sentence(home) if home else "",
        advice=here.advice,
        subject=Subject(needed=needed or tuple(for_home)),
        because=(f"Each is a place for a card that covers hidden ones. {_DEEPEST}",),
        offers=(q.CardChance(needed), q.Choose()),
    )


_ANSWERS = {
    q.PlanAspect.MOVES: _next_moves,
    q.PlanAspect.COLUMN: _which_column,
    q.PlanAspect.BLOCKED: _what_blocks,
    q.PlanAspect.HOPE: _hopes,
}


def home_piles(query: q.HomePiles, here: Situation) -> Answer:
    view = here.view
    wanted = tuple(card for card in DECK if view.is_next_home(card) and card.suit in query.suits)
    if not wanted:
        return say("Those cards are all home.", advice=here.advice)
    state = f"Next for home: {name_cards(wanted)}. {facts.where_are(view, wanted)}"
    if legal := [move for move in view.legal_moves() if move.is_home and move.card in wanted]:
        answer = moves.judge(here, legal, query.form)
    elif len(wanted) == 1:
        answer = moves.send_home(here, wanted[0])
        unseen = wanted[0] in view.unknown_cards()
        return answer.opening(f"Next for home: the {wanted[0].name}." if unseen else "")
    else:
        others = any(move.is_home for move in view.legal_moves())
        none = f"No card {'of those suits ' if others else ''}can go home now."
        answer = say(none, advice=here.advice, subject=Subject(needed=wanted))
    return answer.adding(state if wanted[1:] else "", balance(view) if wanted[2:] else "")


def balance(view: View) -> str:
    red, black = (sum(view.home[suit] for suit in suits) for suits in (RED_SUITS, BLACK_SUITS))
    if not red + black:
        return ""
    state = "in step" if abs(red - black) < 2 else f"so {'red' if red < black else 'black'} lags"
    return f"You have {red} red and {black} black at home, {state}."


def about_table(query: q.AboutTable, here: Situation) -> Answer:
    view = here.view
    if query.aspect is q.TableAspect.COLUMN:
        return _about_column(here, query.column)
    deepest = facts.deepest_first(view)
    depths = join_words(f"{c.hidden} in column {c.number}" for c in deepest) if deepest else ""
    hidden = f"You have {count(view.hidden, 'hidden card')}{': ' if depths else ''}{depths}."
    if query.aspect is q.TableAspect.COUNTS:
        return say(hidden, *_counts(here), advice=here.advice)
    if query.aspect is q.TableAspect.HIDDEN:
        unseen = view.unknown_cards()
        where = f"They are {facts.unseen_places(view)}, in any order." if unseen[1:] else ""
        cards = f"You have not seen {facts.listed(sorted(unseen))}. {where}" if unseen else ""
        return say(
            hidden, cards.strip(), advice=here.advice, subject=Subject(needed=tuple(unseen[:4]))
        )
    tops = [Card(rank, suit) for suit, rank in enumerate(view.home) if rank]
    return say(
        hidden,
        " ".join(_shows(column) for column in view.columns),
        f"The home piles are up to {name_cards(tops)}." if tops else "No card is home yet.",
        facts.where_are(view, [view.top]) if view.top else "",
        advice=here.advice,
    )


def _counts(here: Situation) -> tuple[str, str]:
    game, view = here.game, here.view
    deal = "a deal with no number" if game.number is None else f"deal {game.number}"
    score = f"Your score is {game.score}.".replace("-", "−")
    return (
        f"Home: {sum(view.home)} of 52. Draw pile: {len(view.draw_pile)}. "
        f"Turned-over pile: {len(view.turned)}.",
        f"This is {deal}. You have played {count(len(game.history), 'move')}, and you are on trip "
        f"{view.trip}. {'This game keeps no score.' if view.rules.scoring == 'none' else score}",
    )


def _shows(column: Column) -> str:
    if not column.face_up:
        return f"Column {column.number} {'is empty' if column.empty else 'has no card showing'}."
    hidden = f", on {count(column.hidden, 'hidden card')}" if column.hidden else ""
    return f"Column {column.number} shows {name_cards(column.face_up)}{hidden}."


def _about_column(here: Situation, number: int) -> Answer:
    if not 1 <= number <= len(here.view.columns):
        return say(f"There is no column {number}: they go from 1 to 7, left to right.")
    column = here.view.columns[number - 1]
    if here.game.won:
        return say(_shows(column))
    answer = (
        moves.move_card(here, column.face_up[0])
        if column.face_up
        else fill_space(q.FillSpace(), here)
    )
    return answer.opening(_shows(column), yes=None)
