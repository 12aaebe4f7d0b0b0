"""Answers about which king should take an empty column."""

from __future__ import annotations

from tutor.coach.questions import suggest
from tutor.coach.questions.about_moves import no_move
from tutor.coach.questions.about_rivals import best_from_the_pile
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.mentions import Token
from tutor.coach.questions.move_phrases import Wish
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    deepest_first,
    hides,
    outcome,
    spaces,
    steps,
    wants,
    way_to_a_space,
    where_are,
)
from tutor.rules import DECK, Card, View
from tutor.rules.cards import (
    KING,
)
from tutor.words.grammar import count, sentence
from tutor.words.lines import legs

KINGS = [card for card in DECK if card.rank == KING]


def waiting_kings(view: View) -> list[Card]:
    """The kings that could use a space, those on most hidden cards first."""
    kings = [king for king in KINGS if hides(view, king) or king in view.draws_to_reach()]
    return sorted(kings, key=lambda king: -hides(view, king))


def kings_waiting(view: View) -> str:
    if not (kings := waiting_kings(view)):
        return "No king is waiting for a space, so there is no use for one yet."
    king = kings[0]
    where = f"on {count(hides(view, king), 'hidden card')}" if hides(view, king) else "in the pile"
    return f"The {king.name} is waiting for a space, {where}."


def which_king(question: Question) -> Answer:
    """What to do with an empty column: which king, and whether to wait."""
    view, advice = question.view, question.hint
    free = [
        king
        for king in KINGS
        if not view.is_home(king) and (hides(view, king) or not view.column_of(king))
    ]
    facts = " ".join(
        filter(
            None,
            (
                *(
                    f"The {king.name} covers {count(hides(view, king), 'hidden card')} in "
                    f"column {column.number}."
                    for king in free
                    if (column := view.column_of(king))
                ),
                where_are(view, [king for king in free if not view.column_of(king)]),
            ),
        )
    )
    queens = [
        column.face_up[0] for column in deepest_first(view) if column.face_up[0].rank == KING - 1
    ]
    colours = " ".join(
        sentence(f"{wants(queen)} would take the {queen.name} off its hidden cards")
        for queen in queens
    )
    if advice is None:
        return say(facts, *no_move(question).paragraphs, follow_ups=no_move(question).follow_ups)
    planned = next(
        (leg for leg in legs(view, advice.line) if leg.card.rank == KING and leg.move.column), None
    )
    ready = [move for move in view.legal_moves() if move.card in free and move.column]
    if not free:
        verdict = "Every king has a column already, so an empty one is of no more use."
    elif planned:
        verdict = (
            f"I would use the {planned.card.name}: {steps(view, advice.line)}. "
            f"{outcome(view, advice.line) or advice.text}"
        )
    elif not spaces(view):
        verdict = (
            f"No king can move now, since each needs an empty column. {way_to_a_space(view)} For "
            f"now, {steps(view, advice.line)}."
        )
    elif waiting_kings(view):
        verdict = (
            f"I would keep column {spaces(view)[0]} empty for now, and "
            f"{steps(view, advice.line)}. {outcome(view, advice.line)}".rstrip()
            + " A space can wait for the king that does most."
        )
    else:
        verdict = (
            f"No king is within reach, and only a king can go in, so column {spaces(view)[0]} has "
            "to wait."
        )
    if spaces(view) and not planned:
        wish = Wish(None, Token("space", "space"))
        verdict += f" {best_from_the_pile(question, wish, waiting_kings(view))}".rstrip()
    best = [king for king in waiting_kings(view) if hides(view, king)][:1]
    rule = (
        f"A space is best given to the {best[0].name}, since that turns a card."
        if best and not planned
        else ""
    )
    offers = [suggest.offer(view, move) for move in {move.card: move for move in ready}.values()]
    answer = say(
        verdict,
        facts,
        colours,
        rule,
        moves=[advice.move] if planned else [],
        cards=free,
        line=advice.line if planned else (),
        follow_ups=offers or [suggest.WHAT_NOW],
    )
    because = (
        "A king that has filled a space cannot make way for another, and its colour decides which "
        "queen and jack can follow. So use a space when the king turns a hidden card, or carries "
        "a queen that you need to move. Until then it costs nothing to keep."
    )
    first = [planned.card] if planned else waiting_kings(view)
    about = tuple(dict.fromkeys([*first, *free]))
    return answer._noting(habit="empty", explained=True, because=(because, colours), about=about)
