"""Answers about how likely an unseen card is to turn up."""

from __future__ import annotations

from math import comb

from tutor.coach.habits.planner import has_unseen, in_pile
from tutor.coach.questions import suggest
from tutor.coach.questions.about_cards import columns_asked
from tutor.coach.questions.about_pile import pile_words
from tutor.coach.questions.answer import Answer, Unclear, say
from tutor.coach.questions.mentions import CARD, KIND, SORT
from tutor.coach.questions.move_phrases import Wish, cards_meant
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    deepest_first,
    fits_now,
    hides,
    where_are,
)
from tutor.coach.questions.words import NUMBERS
from tutor.rules import DECK, Card, View
from tutor.rules.cards import JACK, join_words, name_cards
from tutor.words.grammar import count


def chance_of_card(question: Question) -> Answer:
    """How likely an unseen card is to be of some kind. Every order of them is equally likely."""
    view, unseen = question.view, question.view.unknown_cards()
    cover, wanted, name = _sought(question)
    left = [card for card in wanted if card in unseen]
    if not unseen:
        return say(
            "You have seen every card, so nothing is left to chance.", where_are(view, wanted[:4])
        )
    if not left and not question.mentions(CARD, KIND, SORT) and len(wanted) <= 4:
        return say(
            "That is not down to chance, since you have seen the cards that it takes.",
            where_are(view, wanted),
            cards=wanted,
            reading=f"What is the chance of {name}?",
        )
    # "Could it be a 2?" is about the hidden card just spoken of.
    if question.after and not cover and not question.says("draw", "stock", "next", "pile"):
        hidden = question.thread.intent in ("where.under", "pile.chance")
        cover = [card for card in question.after.cards if hidden and hides(view, card)][:1]
    columns = columns_asked(question) or [c for card in cover if (c := view.column_of(card))]
    in_column = bool(columns) or question.says("hidden", "under", "bottom", "column")
    in_column = in_column or (question.says("turn") and not has_unseen(view))
    drawing = not in_column or question.says("draw", "stock")
    reading = f"What is the chance of {name}?"
    if columns and not columns[0].hidden:
        return say(f"Column {columns[0].number} has no hidden card.", reading=reading)
    if drawing and not columns and not has_unseen(view):
        there = [card for card in wanted if in_pile(view, card)]
        known = (
            "You have seen the whole pile, so there is no chance in it. "
            f"{where_are(view, there[:6]) if there else f'It does not hold {name}.'}"
        )
        rest = (
            "Each hidden card in the columns has a chance of "
            f"{_share(len(left), len(unseen))} to be {name}."
            if left
            else ""
        )
        return say(known, rest, reading=reading, cards=there)
    if not left:
        return say(
            f"There is no chance: no card that you have not seen is {name}.",
            where_are(view, wanted[:4]),
            reading=reading,
        )
    one = (
        f"the next hidden card in column {columns[0].number}"
        if columns
        else "the next card that you draw"
        if drawing
        else "any one hidden card"
    )
    reading = f"What is the chance that {one} is {name}?"
    which = f" ({pile_words(left)})" if 1 < len(left) <= 6 else ""
    said = [
        f"The chance that {one} is {name} is {_share(len(left), len(unseen))}. You have not "
        f"seen {count(len(unseen), 'card')}, and {len(left)} of them would do{which}."
    ]
    soon = [t for t in question.tokens if t.sense == "number" and question.says("next", "in")]
    if drawing and not columns and soon and view.rules.draw == 1:
        many = min(NUMBERS.get(soon[0].text) or int(soon[0].text[:9]), view.draw_pile.count(None))
        group = f"among the next {many} new cards", many
    elif columns:
        group = f"among that column's {columns[0].hidden} hidden cards", columns[0].hidden
    elif drawing:
        group = "somewhere in the draw pile", view.draw_pile.count(None)
    elif question.says("which") and (deepest := deepest_first(view)):
        group = (
            f"in column {deepest[0].number}, the deepest and so the likeliest",
            deepest[0].hidden,
        )
    else:
        group = "face down somewhere in the columns", view.hidden
    if group[1] > 1 and len(left) <= 8:
        some = 1 - comb(len(unseen) - len(left), group[1]) / comb(len(unseen), group[1])
        said.append(
            f"The chance that {'at least one' if left[1:] else 'it'} is {group[0]} is "
            f"{_percent(some)}."
        )
        if soon or not question.says("can", "next", "first", "under", "top", "draw", "turn"):
            said.reverse()
            reading = f"What is the chance that {name} is {group[0]}?"
    if question.says("or") and question.says("pile", "stock") and in_column and not columns:
        said.insert(0, _likelier_place(view))
    if seen := [card for card in wanted if card not in left and len(wanted) <= 4]:
        said.append(where_are(view, seen))
    if question.tokens[0].sense == "can":
        said[0] = f"Yes, it could be. {said[0]}"
    because = (
        "The cards were shuffled, so each unseen card is as likely to be in one unseen place as "
        "in another."
    )
    return say(*said, reading=reading, cards=cover)._noting(because=(because,), about=tuple(left))


def _likelier_place(view: View) -> str:
    pile, hidden = view.draw_pile.count(None), view.hidden
    likelier = (
        "The pile is" if pile > hidden else "The columns are" if hidden > pile else "Neither is"
    )
    return (
        f"{likelier} likelier: {count(pile, 'unseen card')} in the pile, {hidden} in the columns."
    )


def _sought(question: Question) -> tuple[list[Card], list[Card], str]:
    """The card that covers the place asked about, the cards sought, and a name for those."""
    view, cover, names, link = question.view, [], [], ""
    for token in question.tokens:
        if token.card and link in ("under", "move", "play") and token.sense == CARD:
            cover = sorted(cards_meant(view, Wish(token)), key=lambda card: -hides(view, card))[:1]
        elif token.card:
            names.append(token.card)
        link = link if token.sense in ("the", "my", "it", "this") else token.sense
    if names:
        return (
            cover,
            list(dict.fromkeys(c for name in names for c in name.cards)),
            join_words((name.one for name in names), "or"),
        )
    texts = {token.text.removesuffix("s") for token in question.tokens}
    if texts & {"face card", "picture card", "court card"}:
        return cover, [card for card in DECK if card.rank >= JACK], "a face card"
    if "low" in texts:
        return cover, [card for card in DECK if card.rank <= 4], "a low card (ace to 4)"
    spoken = [card for card in question.sought if card in view.unknown_cards()]
    spoken = spoken or list(question.thread.needed if question.after else ())
    if spoken and not question.says("good", "play"):
        return cover, spoken, name_cards(spoken, "or") if len(spoken) < 5 else "one of those"
    if question.after and not question.says(
        "good", "play", "draw", "turn", "next", "hidden", "any"
    ):
        offers = suggest.CHANCES, "What are the chances of drawing something useful?"
        raise Unclear("The chance of what?", *offers)
    return cover, [card for card in DECK if fits_now(view, card)], "a card that has a place now"


def _share(some: int, every: int) -> str:
    return f"{some} in {every}, or {_percent(some / every)}"


def _percent(share: float) -> str:
    return "100%" if share == 1 else "over 99%" if share > 0.99 else f"about {share:.0%}"
