"""Answers that set one move, or one way, against another."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.analysis import Candidate
from tutor.coach.questions import queries as q
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers import card_facts as facts
from tutor.coach.questions.answers import moves
from tutor.coach.questions.answers.line_facts import (
    POOR,
    consequence,
    effects,
    leaves,
    tell_way,
    uses_up,
)
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.answers.spaces import fill_space
from tutor.coach.questions.steps import Step
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import Way, graded, way_to_move
from tutor.rules import Move
from tutor.rules.cards import KING, join_words
from tutor.words.grammar import count
from tutor.words.lines import legs

_MORE_HIDDEN = (
    "Of two cards that are stuck, the one on more hidden cards matters more. Still, move "
    "whichever gets a place first."
)


def compare(query: q.Compare, here: Situation) -> Answer:
    view, options = here.view, query.options
    if options and not options[1:] and options[0].cards[1:]:
        options = tuple(Step((card,), options[0].to) for card in options[0].cards)
    cards = tuple(card for step in options for card in step.cards)
    playable = [step for step in options if step.moves(view)]
    if cards and all(card.rank == KING for card in cards) and not playable:
        return fill_space(q.FillSpace(cards), here)
    if options[1:] and not playable[1:]:
        return _of_ways(here, options)
    if options and not playable:
        return moves.about_move(q.AboutMove(options[0]), here)
    if playable[1:]:
        named = [here.ranked(step.moves(view))[0].move for step in playable]
    else:
        named = playable[0].moves(view) if playable else []
    pair = _made_up(here, [each.move for each in here.ranked(named)])
    if not pair[1:]:
        return moves.judge(here, pair).opening("There is only one move to choose from.")
    return compare_moves(here, pair[0], pair[1], order=query.order)


def _made_up(here: Situation, named: list[Move]) -> list[Move]:
    """The moves named, then those spoken of, then the tutor's own, to make two."""
    subject = here.subject
    spoken = [subject.move, subject.rival, *here.thread.moves[:2]] if subject.index is None else []
    listed = [each.move for each in here.analysis.candidates if not each.pointless]
    listed.sort(key=lambda move: move.is_draw)
    every = dict.fromkeys(filter(None, (*named, *spoken, here.choice.move, *listed)))
    return [move for move in every if move in here.view.legal_moves()][:2]


def compare_moves(here: Situation, one: Move, other: Move, *, order: bool = False) -> Answer:
    """The analysis's comparison of two legal moves, with what each does on the table."""
    first, second = pair = here.ranked([one, other])
    reasons = {moves.reasons(here, each.move): here.do(each.move) for each in pair}
    told = [f"If you {move}: {why}" if len(reasons) > 1 else why for why, move in reasons.items()]
    answer = say(
        _both(here, first, second) if order else "",
        advice=f"{'I would' if first.chosen else 'My own choice is to'} {here.plan}.",
        offers=(moves.WHY, q.More(q.MoreAspect.DOWNSIDE), moves.THEN),
        moves=(first.move, second.move),
        cards=tuple(filter(None, (one.card, other.card))),
        subject=moves.subject_of(first, second.move),
    )
    comparison = here.comparison(first.move, second.move)
    if not (first.chosen or moves.is_useful(first) or first.move in here.line):
        same = comparison if second.move in first.same else ""
        done = moves.reasons(here, first.move, "The first")
        return answer.adding("I would play neither just now.", *([same, done] if same else told))
    sketches = "" if second.move in first.same else " ".join(_sketch(here, each) for each in pair)
    return answer.adding(comparison, sketches, because=(" ".join(told),))


def _sketch(here: Situation, candidate: Candidate) -> str:
    """What the move does by itself."""
    view, move = here.view, candidate.move
    if move.card is None:
        return "Drawing leaves the columns as they are."
    done = effects(view, (move,)) or uses_up(view, (move,))[:1]
    done = done if effects(view, (move,)) else [*done, "turns no card by itself"]
    place = next(legs(view, (move,))).place
    grade = "" if candidate.grade.sound else f", and is {POOR[candidate.grade]}"
    doing = "Sending" if move.is_home else "Moving"
    return f"{doing} the {move.card.name} {place} {join_words(done)}{grade}."


def _both(here: Situation, first: Candidate, second: Candidate) -> str:
    """Whether playing one leaves the other."""
    if first.move.is_draw or second.move.is_draw or first.move.card == second.move.card:
        return ""
    keeps = [leaves(here.view, a.move, b.move) for a, b in ((first, second), (second, first))]
    if all(keeps):
        return "You can play both, in either order."
    if not any(keeps):
        return "Each takes the place that the other wants now, so you cannot play both at once."
    return f"To play both at once, first {here.do((first if keeps[0] else second).move)}."


def _of_ways(here: Situation, options: tuple[Step, ...]) -> Answer:
    """A choice in which at most one option can be played at once."""
    view, ways = here.view, {step: _way(here, step) for step in options}
    open_ways = sorted((way.effort, at) for at, way in enumerate(ways.values()) if way)
    if not open_ways:
        blocked = (_obstacle(here, step) for step in options)
        cards = sorted(
            (c for s in options for c in s.cards[:1]), key=lambda c: -facts.hides(view, c)
        )
        hidden = [facts.hides(view, card) for card in cards]
        most = (
            f" Of those, the {cards[0].name} matters most."
            if hidden[1:] and hidden[0] > hidden[1]
            else ""
        )
        return say(
            f"Neither can be played yet.{most}",
            *blocked,
            advice=here.advice,
            subject=Subject((*cards[:1],), needed=facts.waits_for(view, cards[0]) if cards else ()),
            because=(_MORE_HIDDEN,),
        )
    step, way = list(ways.items())[open_ways[0][1]]
    assert way is not None
    rest = [_obstacle(here, each) for each in options if each != step]
    if legal := step.moves(view):
        answer = moves.judge(here, legal)
        done = consequence(view, answer.moves[:1])
        slower = [way for each, way in ways.items() if way and each != step and way.line[1:]]
        because = [
            f"{done} The other needs {count(len(way.line) - 1, 'move')} "
            f"first, and {join_words(effects(view, way.line) or ['turns no hidden card'])}."
            for way in slower[:1]
        ]
        return replace(answer, body=(*answer.body, *rest), yes=None, because=tuple(because))
    lead = "neither can be played at once. The nearer is this: "
    if way.planned:
        lead = "neither can be played at once. Go for this one: "
    return tell_way(here, way, lead).adding(*rest)


def _way(here: Situation, step: Step) -> Way | None:
    if lines := step.lines(here.view):
        return min((graded(here.analysis, line) for line in lines), key=lambda way: way.effort)
    return way_to_move(here.analysis, step.cards[0]) if step.cards and not step.to else None


def _obstacle(here: Situation, step: Step) -> str:
    """Why an option is not the one to take now."""
    view = here.view
    if not step.cards:
        return "You could draw instead." if view.can_draw else "There is nothing to draw."
    card = step.cards[0]
    if step.moves(view):
        return f"You could {step.words} at once, but that is not my plan."
    if step.lines(view) or card in view.unknown_cards() or view.is_home(card):
        return f"As for the {card.name}, it {facts.place_of(view, card)}."
    if step.to:
        return moves.broken_rule(view, step, card)
    return " ".join(moves.obstacle(view, card)).strip()
