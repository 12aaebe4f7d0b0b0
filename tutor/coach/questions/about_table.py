"""Answers that describe the table as it lies."""

from __future__ import annotations

from tutor.coach.questions import suggest
from tutor.coach.questions.about_cards import columns_asked, find_card
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.mentions import COLUMN, SORT
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    deepest_first,
    fits_now,
    needs,
    pile_of,
    spaces,
    where_are,
)
from tutor.rules import DECK, Card, Column, View
from tutor.rules.cards import KING, join_words, name_cards
from tutor.words.grammar import count, lower, sentence


def about_table(question: Question) -> Answer:
    """What lies in a column, at home, or all over the table."""
    view = question.view
    if question.mentions(COLUMN):
        columns = columns_asked(question)
        said = [text for column in columns for text in _column(view, column)]
        offers = [suggest.how_to_free(c.face_up[0]) for c in columns if c.hidden and c.face_up]
        cards = [column.face_up[0] for column in columns if column.face_up]
        return say(
            *said, reading=f"What is in column {columns[0].number}?", cards=cards, follow_ups=offers
        )
    if question.mentions():
        return find_card(question)
    home = [Card(rank, suit) for suit, rank in enumerate(view.home) if rank]
    at_home = f"The home piles are up to {name_cards(home)}." if home else "No card is home yet."
    if question.says("home", SORT, "up", "send"):
        wanted = [card for card in DECK if view.is_next_home(card)]
        return say(
            at_home,
            f"Next they need {name_cards(wanted)}. {where_are(view, wanted)}" if wanted else None,
            reading="What is on the home piles?",
        )
    top = (
        f"The {view.top.name} is on top of the turned-over pile."
        if view.top
        else "The turned-over pile is empty."
    )
    if question.says("turn") and (turned := _just_turned(question)):
        return say(
            f"You last turned the {turned.name}. {where_are(view, [turned])}",
            cards=[turned],
            reading="Which card did I just turn?",
        )
    if question.says("waste", "top-card", "draw", "this", "stock") and not question.says(
        "game", "now"
    ):
        fits = view.top and (
            "It has a place now." if fits_now(view, view.top) else "It has nowhere to go now."
        )
        return say(
            top,
            fits or None,
            cards=[view.top] if view.top else [],
            reading="Which card is on the turned-over pile?",
        )
    empty = spaces(view)
    gaps = (
        sentence(
            f"column{'s' * bool(empty[1:])} {join_words(map(str, empty))} "
            f"{'are' if empty[1:] else 'is'} empty"
        )
        if empty
        else "No column is empty."
    )
    if question.says("space", "empty"):
        return say(gaps, reading="Is any column empty?", follow_ups=["Can I empty a column?"])
    if question.says("deep", "shallow", "hidden"):
        depths = (
            join_words(f"{c.hidden} in column {c.number}" for c in deepest)
            if (deepest := deepest_first(view))
            else ""
        )
        bare = [str(c.number) for c in view.columns if not c.hidden]
        none = f"There are none in column{'s' * bool(bare[1:])} {join_words(bare)}." if bare else ""
        return say(
            f"The hidden cards, most first: {depths}. {none}".strip()
            if depths
            else "No card is hidden.",
            reading="Which column has the most hidden cards?",
            follow_ups=["Which column should I work on?"],
        )
    return say(*(_column(view, column)[0] for column in view.columns), f"{top} {at_home}").opening(
        f"{count(view.hidden, 'card')} hidden, {sum(view.home)} home and "
        f"{len(pile_of(view))} in the pile.",
        f"My advice: {lower(question.hint.briefly)}" if question.hint else "",
    )


def _just_turned(question: Question) -> Card | None:
    positions, history = question.game.positions, question.game.history
    for index in reversed(range(len(history))):
        before, after = positions[index].view, positions[index + 1].view
        if history[index].is_draw and index == len(history) - 1:
            return after.top
        if (column := before.column_uncovered_by(history[index])) and column.hidden:
            return after.columns[column.number - 1].last
    return None


def _column(view: View, column: Column) -> list[str]:
    if not column.face_up:
        return [f"Column {column.number} is empty."]
    hidden = f", on {count(column.hidden, 'hidden card')}" if column.hidden else ""
    first = column.face_up[0]
    said = f"Column {column.number} shows {name_cards(column.face_up)}{hidden}."
    if first.rank == KING and not column.hidden:
        return [said]
    return [
        said,
        f"The {first.name} can move now."
        if any(m.card == first for m in view.legal_moves())
        else needs(view, first),
    ]
