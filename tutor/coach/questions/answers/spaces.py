"""Answers about empty columns and the kings that would fill them."""

from __future__ import annotations

from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import consequence, tell_way
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.facts import facts as texts
from tutor.coach.questions.steps import Cards, Step, Zone
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import Way, graded, tutors_line, way_to_move
from tutor.rules import Card, View
from tutor.rules.cards import CHILDREN, KING, SUITS, name_cards
from tutor.words.grammar import count
from tutor.words.lines import played

_KINGS = tuple(Card(KING, suit) for suit in SUITS)
_ONLY_KINGS = "Only a king can use an empty column, so one is worth just what a king does with it."


def make_space(query: q.MakeSpace, here: Situation) -> Answer:
    view, number = here.view, query.column
    if empty := [n for n in facts.spaces(view) if number in (None, n)]:
        return fill_space(q.FillSpace(), here).opening(f"Column {empty[0]} is empty already.")
    kings = facts.waiting_kings(view)
    waiting = (
        f"An empty column would serve {name_cards(kings, 'or')}."
        if kings
        else "No king is in sight to use one yet."
    )
    columns = [view.columns[number - 1]] if number else facts.bare_columns(view)
    if not columns:
        lead = "No column can be emptied yet: each has hidden cards, or is headed by a king."
        nearest = facts.deepest_first(view)[-1:]
        if not nearest:
            return say(lead, advice=here.advice)
        columns, waiting = nearest, f"{lead} {waiting}"
    if columns[0].hidden:
        column, hidden = columns[0], count(columns[0].hidden, "hidden card")
        lead = (
            f"Column {column.number} empties only once its {hidden} and the "
            f"{column.face_up[0].name} have gone."
        )
        answer = moves.move_card(here, column.face_up[0])
        return answer.opening("" if number else waiting, lead, yes=None)
    firsts = [column.face_up[0] for column in columns]
    ways = [
        way for card in firsts if card.rank != KING and (way := way_to_move(here.analysis, card))
    ]
    if not ways:
        return say(
            (
                f"I see no way to empty {f'column {number}' if number else 'a column'} with the "
                "cards seen."
            ),
            *(f"Column {c.number}: {facts.needs(view, c.face_up[0])}" for c in columns[:2]),
            waiting,
            yes=False if query.form is not q.Form.BAD else None,
            advice=here.advice,
            cards=tuple(firsts),
            subject=Subject(tuple(firsts[:1]), needed=facts.waits_for(view, firsts[0])),
            because=(_ONLY_KINGS,),
        )
    way = min(ways, key=lambda way: way.effort)
    answer = (
        tell_way(here, way, "you can ")
        if way.line[1:]
        else moves.judge(here, [*way.line], query.form)
    )
    if (card := way.line[-1].card) and way.line[1:]:
        lead = "You can empty a column, but my plan does not need that yet."
        if way.planned or way.fault:
            lead = (
                "Emptying a column is part of my plan." if way.planned else "Do not empty one yet."
            )
        needs = "" if Step((card,)).moves(view) else facts.needs(view, card)
        answer = answer.opening(lead, needs)
    if not kings and consequence(view, way.line) in answer.body:
        waiting = ""
    return answer.adding(waiting, because=(_ONLY_KINGS,), offers=(q.FillSpace(), moves.WHY))


def fill_space(query: q.FillSpace, here: Situation) -> Answer:
    """The king that the analysis prefers, and what each of the others has to offer."""
    view, waiting = here.view, facts.waiting_kings(here.view)
    if query.kings and set(query.kings) <= set(view.unknown_cards()) and not facts.spaces(view):
        return moves.not_seen(here, query.kings)
    about = " ".join(_about_king(view, king) for king in dict.fromkeys((*query.kings, *waiting)))
    if not waiting:
        to_come = any(king in view.unknown_cards() for king in _KINGS)
        stays = "Leave the column empty until one shows: it does not spoil."
        stays = stays if to_come else "So an empty column is of no more use, and does no harm."
        later = f"When one shows, that is the time to empty a column. {facts.nearest_space(view)}"
        return say(
            "Only a king goes into an empty column, and none is in sight that needs one.",
            facts.where_are(view, query.kings or _KINGS),
            stays if facts.spaces(view) else later if to_come else "",
            advice=here.advice,
            subject=Subject(needed=tuple(k for k in _KINGS if k in view.unknown_cards())),
            because=(_ONLY_KINGS,),
        )
    if not (ways := sorted(_ways_of_kings(here, waiting).items(), key=lambda pair: pair[1].effort)):
        lead = "An empty column takes only a king, and no king can move in yet."
        state = (
            "Keep the column empty for one." if facts.spaces(view) else facts.nearest_space(view)
        )
        subject = Subject(waiting, needed=waiting)
        return say(
            f"{lead} {state}", about, advice=here.advice, subject=subject, because=(_ONLY_KINGS,)
        )
    (king, way), *others = ways
    if way.planned:
        lead = f"Use the {king.name}."
    elif way.fault:
        lead = "Place no king yet."
    else:
        lead = (
            f"There is no hurry, since my plan needs no king yet. The nearest is the {king.name}."
        )
    sound = [other for other, each in others if not each.fault]
    poor = [other for other, each in others if each.fault]
    grades = [
        f"You lose little or nothing with {name_cards(sound, 'or')}." if sound else "",
        f"To go for {name_cards(poor, 'or')} would cost you games." if poor else "",
    ]
    colour = _colour(view, king)
    if query.kings and king not in query.kings and set(query.kings) & {*sound, *poor}:
        fine = set(query.kings) & set(sound)
        verdict = "would do too" if fine else "would cost you games"
        lead = f"That king {verdict}. {lead}"
    return (
        tell_way(here, way)
        .opening(f"{lead} {colour if query.kings else ''}".strip())
        .adding(
            about,
            " ".join(filter(None, grades)),
            because=(
                f"{_about_king(view, king)} {colour}".strip(),
                " ".join(texts()["which-king"].say),
                _ONLY_KINGS,
            ),
            cards=waiting,
            offers=(moves.WHY, q.More(q.MoreAspect.SHOW)),
        )
    )


def _colour(view: View, king: Card) -> str:
    """Whether the queens that cover hidden cards call for this king's colour."""
    wanted = {each.red for each in _KINGS if any(facts.hides(view, c) for c in CHILDREN[each])}
    if not wanted:
        return "No queen covers hidden cards, so the colour frees nothing yet."
    if wanted != {king.red}:
        return ""
    other = "black" if king.red else "red"
    return f"The colour matters: a {king.colour} king frees a queen, and a {other} one does not."


def _ways_of_kings(here: Situation, kings: Cards) -> dict[Card, Way]:
    """A graded line for each king that has one, going on from the moves just spoken of."""
    view, supposed = here.view, here.subject.line if here.subject.index is None else ()
    after, own = played(view, supposed), tutors_line(here.analysis, 3)
    ways = {}
    for king in kings if own else ():
        goes_on = supposed and not after.awaits_card and not facts.is_settled_king(after, king)
        lines = Step((king,), Zone.SPACE).lines(after) if goes_on else []
        if placed := [n for n, move in enumerate(own, 1) if move.card == king and move.column]:
            ways[king] = Way(view, own[: placed[0]], planned=True)
        elif (
            way := graded(here.analysis, supposed + lines[0])
            if lines
            else way_to_move(here.analysis, king)
        ):
            ways[king] = way
    return ways


def _about_king(view: View, king: Card) -> str:
    """Where a king is, and which queen it would let off hidden cards."""
    said = f"The {king.name} {facts.place_of(view, king)}"
    if queens := [queen for queen in CHILDREN[king] if facts.hides(view, queen)]:
        hidden = count(max(facts.hides(view, queen) for queen in queens), "hidden card")
        return (
            f"{said}, and would take {name_cards(queens, 'or')} off "
            f"{'up to ' if queens[1:] else ''}{hidden}."
        )
    return f"{said}."
