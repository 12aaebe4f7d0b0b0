"""Answers about the pile, as far as the learner can know it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tutor.coach.habits.planner import has_unseen, in_pile
from tutor.coach.questions import suggest
from tutor.coach.questions.about_cards import asking, cards_asked
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    fits_now,
    needs,
    on_top,
    outcome,
    pile_of,
    places_for,
    played,
    steps,
    unseen_places,
    where_are,
)
from tutor.rules import DRAW, Card, View
from tutor.rules.cards import name_cards
from tutor.rules.reach import Line
from tutor.words.grammar import count, sentence

_USEFUL = "Is anything in the pile useful?"


def pile_words(cards: Iterable[Card | None]) -> str:
    return ", ".join(card.name if card else "an unknown card" for card in cards)


def cards_passed(question: Question) -> Answer:
    """The turned-over pile."""
    view = question.view
    if not view.turned:
        return cards_to_come(question).opening("The turned-over pile is empty.")
    said = (
        f"The turned-over pile has {count(len(view.turned), 'card')}. From the first drawn to the "
        f"top: {pile_words(view.turned)}."
    )
    return say(said, _to_draw(view), follow_ups=[_USEFUL])


def _to_draw(view: View) -> str:
    left, known = len(view.draw_pile), [card for card in view.draw_pile if card]
    if not left:
        again = (
            "Draw once more to turn the pile back."
            if view.can_draw
            else "There is nothing more to draw."
        )
        return f"The draw pile is empty. {again}"
    if not known:
        return (
            f"The draw pile has {count(left, 'card')} left, which you have not seen, and I do not "
            "peek."
        )
    return (
        f"The draw pile has {count(left, 'card')} left, which you have seen before. In order: "
        f"{pile_words(view.draw_pile)}."
    )


def cards_to_come(question: Question) -> Answer:
    """The draw pile: how many, which, and in draw 3 which of them come to the top."""
    view = question.view
    if not pile_of(view):
        return say("The pile is empty: every card of it has been played.")
    said = [_to_draw(view)]
    if view.turned:
        said.append(
            f"The turned-over pile has {count(len(view.turned), 'card')}"
            + ("." if question.says("how-many") else f": {pile_words(view.turned)}.")
        )
    if view.can_draw and question.says("next", "draw") and not question.says("trip", "how-many"):
        later = view.after(DRAW) if view.draw_pile else view.after(DRAW).after(DRAW)
        shows = (
            f"The next card to show will be the {later.top.name}."
            if later.top
            else (
                f"I cannot know the next card: it could be any of the {len(view.unknown_cards())} "
                "that you have not seen."
            )
        )
        if later.top:
            shows += f" It would have {'a place' if fits_now(view, later.top) else 'no place yet'}."
        answer = say(shows, reading="Which card comes next?", follow_ups=[_USEFUL])
        if later.top and not any(token.text.endswith("cards") for token in question.tokens):
            return answer._noting(about=(later.top,))
        said.insert(0, shows)
    if view.rules.draw == 3 and not question.says("how-many"):
        tops = _tops_told(view)
        said = (
            [*tops, _buried(view)]
            if question.says("trip", "reach", "times", "top", "bottom", "block")
            else [*said, *(told for told in tops if told not in said)]
        )
    return say(*said, follow_ups=[_USEFUL])


def _tops(cards: tuple[Card | None, ...]) -> list[Card | None]:
    """The cards that come to the top when these are drawn by threes."""
    return [card for place, card in enumerate(cards, 1) if place % 3 == 0 or place == len(cards)]


def _tops_told(view: View) -> list[str]:
    said = []
    if any(tops := _tops(view.draw_pile)):
        said.append(f"Still to come to the top on this trip: {pile_words(tops)}.")
    if view.trip == view.rules.trips:
        return [*said, "This is your last trip."]
    if any(tops := _tops(pile_of(view))):
        unknown = ", and then cards that you have not seen" if None in tops else ""
        said.append(
            "If you play no pile card, the next trip shows: "
            f"{pile_words(filter(None, tops))}{unknown}."
        )
    return said or [_to_draw(view)]


def _buried(view: View) -> str:
    buried = [card for card in pile_of(view) if card and card not in view.draws_to_reach()]
    return f"Drawing alone does not reach: {pile_words(buried)}." if buried else ""


def useful_cards(question: Question) -> Answer:
    """The pile cards that have a place, and those that the tutor's plan needs."""
    view = question.view
    reach, line = view.draws_to_reach(), question.hint.line if question.hint else ()
    planned = [move.card for move in line if move.card and in_pile(view, move.card)]
    fitting = [card for card in reach if fits_now(view, card) and card not in planned]
    said = []
    if planned:
        said.append(
            (
                f"My plan uses {name_cards(planned)}: {steps(view, line)}. {outcome(view, line)}"
            ).strip()
        )
    if home := [card for card in fitting if view.is_next_home(card)]:
        said.append(sentence(f"{name_cards(home)} could go home"))
    if rest := [card for card in fitting if card not in home]:
        said.append(
            f"{sentence(f'{name_cards(rest)} would fit on a column')} Play a pile card for "
            "what it prepares, not just because it fits."
        )
    if out := [
        card for card in pile_of(view) if card and card not in reach and fits_now(view, card)
    ]:
        said.append(
            sentence(
                f"{name_cards(out)} would fit, but drawing alone does not reach "
                f"{'them' if out[1:] else 'it'}"
            )
        )
    if question.says("when", "how-many", "next") and (
        soon := [c for c in (*planned, *fitting) if c in reach]
    ):
        said.insert(
            0,
            f"{where_are(view, [min(soon, key=reach.__getitem__)])} You can use it.",
        )
    if not said and any(pile_of(view)):
        said.append("None of the pile cards that you have seen has a place now.")
    if has_unseen(view):
        said.append(
            f"You have not seen {view.draw_pile.count(None)} of its cards yet, so it is worth "
            "drawing to look."
        )
    return say(
        *said or ["The pile is empty."],
        cards=[*planned, *fitting],
        line=line if planned else (),
        follow_ups=[suggest.WHAT_NOW],
    )


def how_to_reach(question: Question) -> Answer:
    """When a pile card comes to the top, or what would bring it there."""
    view, words = question.view, "How do I get to the {}?"
    named = [card for token in question.mentions()[:1] if token.card for card in token.card.cards]
    if not named and (after := question.after):
        used = [move.card for move in after.line if move.card and not after.spoils]
        spoken = [card for card in (*question.sought, *used) if in_pile(view, card)]
        named = list(dict.fromkeys(spoken))[:2] or list(question.thread.needed[:2])
        if not named and not question.thread.about and question.says("how-many"):
            return replace(useful_cards(question), reading=_USEFUL)
    cards = [card for card in named if in_pile(view, card)]
    cards = cards or (named if not question.mentions() else []) or cards_asked(question, words)
    if len(cards) > 1 and not any(in_pile(view, card) for card in cards):
        return say(
            where_are(view, named or cards),
            "You have not seen one in the pile.",
            f"If one showed now, it could go {place}."
            if (place := places_for(view, cards[0]))
            else needs(view, cards[0]),
            cards=cards,
            reading=asking(words, cards),
        )
    found = [_reaching(view, card) for card in cards]
    said = [text for texts, _ in found for text in texts]
    answer = say(
        *said, cards=cards, line=found[0][1], reading=asking(words, cards), follow_ups=[_USEFUL]
    )
    return answer._noting(line=found[0][1], habit="pile")


def _reaching(view: View, card: Card) -> tuple[list[str], Line]:
    if card in view.unknown_cards():
        how = "Keep drawing and turning" if has_unseen(view) else "Keep turning hidden"
        where = f"You have not seen the {card.name} yet, so it is {unseen_places(view)}."
        return [where, f"{how} cards until it shows."], ()
    if not in_pile(view, card):
        return [where_are(view, [card]), "" if view.is_home(card) else needs(view, card)], ()
    use = (
        f"It could go {places_for(view, card)}."
        if fits_now(view, card)
        else f"It has no place yet. {needs(view, card)}"
    )
    if card == view.top:
        back = view.after(DRAW).draws_to_reach().get(card) if view.can_draw else None
        again = (
            "If you draw past it, drawing alone will not bring it back."
            if back is None
            else f"If you leave it, it comes round again after {count(back + 1, 'draw')}."
        )
        return [f"The {card.name} is on top now. {again}", use], ()
    if shown := on_top(view, card):
        trip = "on this trip" if shown[1].trip == view.trip else "on the next trip"
        unless = ", unless you take a card before it out of the pile" * (view.rules.draw == 3)
        when = f"after {count(len(shown[0]), 'draw')}, {trip}{unless}"
        return [f"The {card.name} comes to the top {when}.", use], shown[0]
    pile = pile_of(view)
    place = pile.index(card) + 1
    if view.rules.draw == 1 or (view.trip == view.rules.trips and card in view.turned):
        above = [each for each in view.turned[place:] if each]
        return [
            f"This is your last trip, so the {card.name} will not come round again. You can "
            f"reach it only by playing the {count(len(above), 'card')} on top of it."
        ], ()
    said = (
        f"The {card.name} is card {place} of the {len(pile)} in the pile. Only every third card "
        "comes to the top, so drawing alone does not reach it."
    )
    if line := _shift_to(view, card):
        draws = played(view, line).draws_to_reach()[card]
        when = f"after {count(draws, 'draw')}" if draws else "at once"
        return [said, f"To bring it up, {steps(view, line)}. Then it shows {when}.", use], line
    cover = pile[place : place + (-place % 3)]
    ways = [f"{count(place % 3, 'card')} from earlier in the pile"] * (place > 3)
    ways += [f"{name_cards(filter(None, cover))} on top of it"] if cover and all(cover) else []
    how = f"You would have to play {', or '.join(ways)}. " if ways else ""
    return [said, f"{how}I see no way to reach it now.", use], ()


def _plays(view: View) -> list[Line]:
    """For each pile card within reach that has a place, the draws and the move."""
    found = []
    for card, draws in view.draws_to_reach().items():
        there = played(view, (DRAW,) * draws) if fits_now(view, card) else view
        found += [(*(DRAW,) * draws, move) for move in there.legal_moves() if move.card == card][:1]
    return found


def _shift_to(view: View, card: Card) -> Line:
    """One or two pile cards to play, after which drawing reaches ``card``."""
    ones = _plays(view)
    twos = (one + two for one in ones for two in _plays(played(view, one)))
    return next(
        (
            line
            for lines in (ones, twos)
            for line in lines
            if card in played(view, line).draws_to_reach()
        ),
        (),
    )


def how_it_shifts(question: Question) -> Answer:
    """What playing a pile card does to the cards that come to the top."""
    view = question.view
    if view.rules.draw == 1:
        return say(
            "In draw 1 playing a pile card changes nothing else: the others keep their "
            "order, and each of them still comes to the top."
        )
    named = [c for token in question.mentions()[:1] if token.card for c in token.card.cards]
    game = question.game
    for index in reversed(range(len(game.history) if question.looks_back else 0)):
        card, before = game.history[index].card, game.positions[index].view
        if card and card == before.top and (card in named or not named):
            return say(
                _shifted(before, card),
                *_tops_told(view),
                reading=f"What shifted when I played the {card.name}?",
            )
    if named and not any(in_pile(view, card) for card in named):
        return say(
            where_are(view, named[:4]),
            "Only playing a card from the pile regroups its threes.",
            cards=named,
        )
    cards = [card for card in named if in_pile(view, card)]
    if view.top and (view.top in cards or (not cards and question.says("this", "it", "top-card"))):
        cards = [view.top]
    cards = cards or [line[-1].card for line in _plays(view) if line[-1].card][:3]
    rule = (
        "The order never changes, but when you take a card out, every later card moves up one "
        "place, so other cards come to the top."
    )
    if not cards:
        return say(
            rule,
            "No pile card within reach has a place now, so the same cards will keep showing "
            "until one does.",
        )
    reading = asking("What shifts if I play the {}?", cards)
    return say(
        *(_shift(view, card) for card in cards),
        rule,
        cards=cards,
        reading=reading,
        follow_ups=[_USEFUL],
    )


def _shifted(before: View, card: Card) -> str:
    if later := len(before.draw_pile):
        moved = f"the {count(later, 'card')} after it up one place"
        return f"Taking the {card.name} moved {moved}, which regroups the threes on a later trip."
    return f"The {card.name} was the last card of the pile, so taking it shifted nothing else."


def _shift(view: View, card: Card) -> str:
    pile = pile_of(view)
    place = pile.index(card)
    before, after = _tops(pile), _tops(pile[:place] + pile[place + 1 :])
    said = (
        f"The {card.name} is the last card of the pile, so playing it shifts nothing else."
        if place == len(pile) - 1
        else f"Playing the {card.name} shifts the {count(len(pile) - place - 1, 'card')} after it."
    )
    if place and (under := pile[place - 1]):
        said += f" The {under.name} under it shows at once."
    if view.trip == view.rules.trips:
        return f"{said} This is your last trip, and the rest of it is not affected."
    if new := [each for each in after if each and each not in before]:
        said += f" New on top on the next trip: {pile_words(new)}."
    if gone := [each for each in before if each and each not in after and each != card]:
        said += f" No longer on top: {pile_words(gone)}."
    return said
