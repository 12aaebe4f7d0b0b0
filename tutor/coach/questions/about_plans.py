"""Answers about plans: how to free a card, what to hope for, and what is in the way."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.habits.planner import has_unseen, in_pile
from tutor.coach.questions import suggest
from tutor.coach.questions.about_cards import asking, cards_asked, columns_asked
from tutor.coach.questions.about_choices import what_now
from tutor.coach.questions.about_kings import KINGS, kings_waiting, waiting_kings, which_king
from tutor.coach.questions.about_moves import explain, no_move
from tutor.coach.questions.about_pile import how_to_reach
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.meant import preferred_first
from tutor.coach.questions.mentions import CARD
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    awaited_by,
    clearable,
    cover_of,
    deepest_first,
    fits_now,
    hides,
    needs,
    outcome,
    played,
    spaces,
    steps,
    unseen_places,
    wants,
    way,
    where_are,
)
from tutor.rules import Card, Column, View
from tutor.rules.cards import (
    KING,
    PARENTS,
    name_cards,
)
from tutor.rules.reach import Line
from tutor.words.grammar import count, lower, sentence
from tutor.words.kinds import kind
from tutor.words.lines import legs
from tutor.words.standstill import standstill

_MOST_HOPES = 5


def the_plan(question: Question) -> Answer:
    """The tutor's line in full, and the aim beyond it."""
    view, advice = question.view, question.hint
    if advice is None:
        return no_move(question)
    line = advice.line
    if not any(move.card for move in line):
        return what_now(question).adding(_hopes(view))
    first, end = sentence(steps(view, line)), played(view, line)
    said = [f"{first} {outcome(view, line) or advice.text}"]
    while (
        not standstill(end)
        and len(list(legs(view, line))) < 4
        and (more := question.analysis(end).choice)
    ):
        if not any(move.card for move in more.line):
            said.append("Then draw, to see more of the pile.")
            break
        said.append(f"Next, {steps(end, more.line)}. {outcome(end, more.line)}".strip())
        line, end = (*line, *more.line), played(end, more.line)
    worked = {leg.turns for leg in legs(view, line)}
    if rest := [column for column in deepest_first(view) if column.number not in worked]:
        said.append(
            f"After that, look at column {rest[0].number}. At that point "
            f"{lower(_status(end, end.columns[rest[0].number - 1]))}"
            if end.columns[rest[0].number - 1].face_up
            else ""
        )
    elif not view.hidden:
        said.append(
            "No card is hidden now, so all that is left is to send the cards home, lowest first."
        )
    answer = say(
        *said,
        moves=[advice.move],
        cards=advice.cards,
        line=line,
        follow_ups=[suggest.WHY, suggest.HOPES],
    )
    return answer._noting(line=line, gist=what_now(question)._thread.gist)


def _status(view: View, column: Column) -> str:
    """What stands between the learner and this column's next hidden card."""
    card = column.face_up[0]
    covers = f"The {card.name} covers {count(column.hidden, 'hidden card')}"
    if any(move.card == card for move in view.legal_moves()):
        return f"{covers}, and can move now."
    if line := way(view, card):
        start = next(legs(view, line)).card
        return (
            f"{covers} and needs {wants(card)}. There is a way, which starts with the {start.name}."
        )
    return f"{covers} and needs {wants(card)}. {_in_short(view, card)}".strip()


def _in_short(view: View, card: Card) -> str:
    parents = PARENTS[card]
    if parents and set(parents) <= set(view.unknown_cards()):
        return "You have not seen one yet."
    return where_are(view, parents)


def how_to_free(question: Question) -> Answer:
    """What a card is waiting for, and a way to move it if the cards seen give one."""
    view, words = question.view, "How do I free the {}?"
    empty = [column for column in columns_asked(question) if column.empty]
    if empty and not question.mentions():
        return which_king(question)
    cards = cards_asked(question, words)
    cards = [card for card in cards if hides(view, card)] or cards
    if all(in_pile(view, card) and card != view.top for card in cards):
        return how_to_reach(question)
    cards = sorted(cards, key=lambda card: -hides(view, card))
    answers = [_freeing(question, card) for card in cards[:2]]
    if cards[1:] and hides(view, cards[0]) > hides(view, cards[1]):
        first = f"The {cards[0].name} matters more, since it covers more hidden cards."
        answers[0] = answers[0].opening(first)
    answer = answers[0].adding(*(text for other in answers[1:] for text in other.paragraphs))
    return replace(answer, reading=asking(words, cards[:2]))


def _freeing(question: Question, card: Card) -> Answer:
    view = question.view
    if card in view.unknown_cards():
        where = f"You have not seen the {card.name}, so it is {unseen_places(view)}."
        return say(
            where,
            "Keep turning cards, in the deepest columns first, until it shows.",
            cards=[card],
            follow_ups=["Which column should I work on?"],
        )
    if view.is_home(card):
        return say(where_are(view, [card]), cards=[card])
    if card.rank == KING and (column := view.column_of(card)) and not column.hidden:
        return say(needs(view, card), cards=[card])
    said = []
    moved = card
    if (
        (cover := cover_of(view, card))
        and not hides(view, card)
        and view.column_of(card)
        and view.is_next_home(card)
    ):
        said.append(f"The {card.name} can go home once the {cover.name} is off it.")
        moved = cover
    line = way(view, moved)
    if len(line) != 1:
        said.append(needs(view, moved))
    if line:
        can = (
            "You can do it now"
            if len(line) == 1
            else "You can do it with the cards that you have seen"
        )
        said.append(f"{can}: {steps(view, line)}. {outcome(view, line)}".strip())
        said.append(_agrees(question, line))
    else:
        said += [
            _why_not_yet(view, moved),
            "I have found no way to do it with the cards that you have seen.",
        ]
    offers = [suggest.WHAT_THEN if line else suggest.HOPES, suggest.WHAT_NOW]
    answer = say(*said, cards=[card], line=line, moves=line[:1], follow_ups=offers)
    return answer._noting(
        line=line,
        about=(card,),
        needed=awaited_by(view, moved),
        because=(
            _why_free(view, card),
            sentence(f"in a column, {kind(moved).one} {kind(moved).goes_on}"),
        ),
    )


def _why_free(view: View, card: Card) -> str:
    if hidden := hides(view, card):
        return (
            f"The {card.name} covers {count(hidden, 'hidden card')}, and you cannot win until "
            "every one is turned."
        )
    return (
        f"The {card.name} covers no hidden card, so moving it is worth only what it makes room for."
    )


def _why_not_yet(view: View, card: Card) -> str:
    """The next link in the chain: what the card that is needed needs in its turn."""
    for parent in PARENTS[card]:
        if in_pile(view, parent) and not fits_now(view, parent):
            return f"The {parent.name} has no place itself: it needs {wants(parent)}."
    return ""


def _agrees(question: Question, line: Line) -> str:
    advice = question.hint
    if advice is None:
        return ""
    if [move.card for move in advice.line if move.card][-1:] == [line[-1].card]:
        return "I would work on that now too."
    if not any(move.card for move in advice.line):
        return "I would draw first, to see more of the pile." if has_unseen(question.view) else ""
    own, this = (next(legs(question.view, each)) for each in (advice.line, line))
    if own.move == this.move:
        return "My own plan starts the same way."
    return f"My own plan starts elsewhere: {own.order}."


def how_to_clear(question: Question) -> Answer:
    """Whether a column can be emptied, and whether a king would use it."""
    view = question.view
    named = [t.card.cards[0] for t in question.mentions(CARD) if t.card and not t.card.cards[1:]]
    kings = [card for card in named if card.rank == KING]
    answer = _clearing(question)
    if kings and kings[0].name not in str(answer):
        told = needs(view, kings[0]) if view.column_of(kings[0]) else where_are(view, kings)
        return answer.adding(told)
    return answer


def _clearing(question: Question) -> Answer:
    view = question.view
    named = columns_asked(question)
    if not named and spaces(view) and not question.says("other"):
        return which_king(question).opening(f"Column {spaces(view)[0]} is empty already.")
    if not (columns := named or clearable(view)):
        fewest = deepest_first(view)[-1:]
        said = "No column can be emptied yet: each has a king or a hidden card at the bottom."
        return say(
            said,
            *(f"Column {c.number} is nearest. {_status(view, c)}" for c in fewest),
            kings_waiting(view),
        )
    column = columns[0]
    reading = f"Should I empty column {column.number}, and how?"
    if not column.face_up:
        return which_king(question).opening(f"Column {column.number} is empty already.")
    card = column.face_up[0]
    if column.hidden:
        said = (
            f"Column {column.number} cannot be emptied yet: first turn its "
            f"{count(column.hidden, 'hidden card')}."
        )
        return replace(_freeing(question, card).opening(said), reading=reading)
    moves = [move for move in view.legal_moves() if move.card == card and card.rank != KING]
    if moves:
        answer = explain(question, preferred_first(question, view, moves)[0])
        said = f"You can empty column {column.number} now, by moving the {card.name}."
    else:
        answer = _freeing(question, card)
        said = f"To empty column {column.number}, the {card.name} has to go."
    return replace(answer.opening(f"{said} {kings_waiting(view)}"), reading=reading)


def hopes(question: Question) -> Answer:
    """The cards that would help most, seen or not."""
    view = question.view
    if question.mentions(CARD) and not question.says("under"):
        return how_to_free(question)
    if question.hint is None:
        return no_move(question).opening("No card can help now." * question.game.stuck)
    known = [
        card
        for move in question.hint.line
        if (card := move.card) and in_pile(view, card) and card != view.top
    ]
    have = (
        f"You need no luck for the next step: {name_cards(known)} in the pile will do."
        if known
        else ""
    )
    wanted = [card for cards, _ in _wanted(view) for card in cards]
    under = question.mentions(CARD) and cards_asked(question, "What is under the {}?")
    return say(
        f"Any unseen card could be under {name_cards(under)}." if under else None,
        _hopes(view),
        have,
        follow_ups=[suggest.PLAN, "What are the chances of that?"][: 1 + bool(wanted)],
    )._noting(
        about=tuple(wanted),
        because=(
            "Each of those lets a card move off a hidden one, or goes home at once. Turning "
            "hidden cards is what wins.",
        ),
    )


def _wanted(view: View) -> list[tuple[list[Card], str]]:
    """Each kind of unseen card that would help, and what for."""
    unseen = view.unknown_cards()
    found: dict[str, tuple[list[Card], str]] = {}
    blockers = [(c.face_up[0], f"column {c.number}") for c in deepest_first(view)]
    if any(card.rank == KING for card, _ in blockers) and not spaces(view):
        blockers += [
            (c.face_up[0], f"column {c.number}, and make room for a king")
            for c in clearable(view)[:1]
        ]
    for card, column in blockers:
        missing = [parent for parent in PARENTS[card] if parent in unseen]
        if missing and not fits_now(view, card):
            name = wants(card) if missing[1:] else f"the {missing[0].name}"
            found.setdefault(name, (missing, f"{name}, to take the {card.name} off {column}"))
    wanted = list(found.values())[:_MOST_HOPES]
    if low := [card for card in unseen if view.is_next_home(card)]:
        wanted.append((low, f"{name_cards(low, 'or')}, to go home"))
    kings = [king for king in KINGS if king in unseen]
    if kings and spaces(view) and not waiting_kings(view):
        wanted.append((kings, "a king, for the empty column"))
    return wanted


def _hopes(view: View) -> str:
    if wanted := _wanted(view):
        return " ".join(["These would help.", *(sentence(text) for _, text in wanted)])
    return "You have already seen the cards that you need next, so there is nothing to hope for."


def what_blocks(question: Question) -> Answer:
    """What each column with hidden cards is waiting for."""
    view = question.view
    if question.mentions(CARD) or columns_asked(question):
        return how_to_free(question)
    if not (columns := deepest_first(view)):
        return what_now(question).opening("No hidden card is left to dig for.")
    said = [f"Column {column.number}: {lower(_status(view, column))}" for column in columns]
    stuck = [c.face_up[0] for c in columns if not way(view, c.face_up[0])]
    lead = f"The main obstacle is the {stuck[0].name}." if stuck else "Nothing blocks you for good."
    end = f"For now: {lower(question.hint.briefly)}" if question.hint else standstill(view)
    offers = [*map(suggest.how_to_free, stuck[:1]), suggest.HOPES]
    return say(lead, *said, end, cards=[c.face_up[0] for c in columns], follow_ups=offers)._noting(
        about=tuple(stuck[:1]),
        needed=awaited_by(view, stuck[0]) if stuck else (),
        habit="hidden",
        explained=True,
    )


def which_column(question: Question) -> Answer:
    """The column to dig in: the tutor's, and the deepest."""
    view, advice = question.view, question.hint
    if advice is None:
        return no_move(question)
    if not (columns := deepest_first(view)):
        return what_now(question).opening("No card is hidden any more.")
    own = [leg.turns for leg in legs(view, advice.line) if leg.turns]
    lines = {column.number: line for column in columns if (line := way(view, column.face_up[0]))}
    number = next(iter([*own, *lines]), None)
    line = advice.line if own else lines.get(number or 0, ())
    said = ["I see no way to turn a hidden card yet, with the cards that you have seen."]
    if number:
        hidden = count(view.columns[number - 1].hidden, "hidden card")
        said = [f"Work on column {number}, which has {hidden}: {steps(view, line)}."]
    others = dict.fromkeys(
        [*columns_asked(question), columns[0], *(c for c in columns if c.number in lines)]
    )
    if (named := columns_asked(question))[1:]:
        said.insert(0, _better_column(named, [*own, *lines]))
    for column in [c for c in others if c.number != number and c.hidden and c.face_up][:3]:
        deepest = (
            " is the deepest"
            if column.hidden > max((c.hidden for c in columns if c != column), default=0)
            else ""
        )
        said.append(f"Column {column.number}{deepest}: {lower(_status(view, column))}")
    if not own:
        said.append(
            f"First, though: {lower(advice.briefly)}"
            if number
            else f"For now: {lower(advice.briefly)}"
        )
    answer = say(*said, line=line, moves=line[:1], follow_ups=[suggest.WHY, suggest.HOPES])
    return answer._noting(line=line, habit="hidden", explained=True)


def _better_column(named: list[Column], open_ways: list[int]) -> str:
    """Of the columns named, the one that can be dug, or else the one that hides most."""
    numbers = [column.number for column in named]
    if ready := [number for number in open_ways if number in numbers]:
        return f"Of those, take column {ready[0]}: there is a way to turn its next card."
    first, second, *_ = sorted(named, key=lambda column: -column.hidden)
    if first.hidden == second.hidden:
        return f"Each hides {count(first.hidden, 'card')}, so take whichever opens first."
    return f"Column {first.number} matters more: it hides {first.hidden}, against {second.hidden}."
