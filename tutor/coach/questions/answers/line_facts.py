"""Sentences about a line of moves: its steps, what it does, and its grade."""

from __future__ import annotations

from tutor.coach.analysis import Grade
from tutor.coach.judgement import price
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.answers.card_facts import hides, pile_of, spaces, waiting_kings
from tutor.coach.questions.answers.situation import Situation
from tutor.coach.questions.steps import Step, Zone
from tutor.coach.questions.subject import Subject
from tutor.coach.ways import Way
from tutor.rules import Move, View
from tutor.rules.cards import join_words, name_cards
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.words.grammar import lower, sentence
from tutor.words.lines import cards_of, legs, played, tell

#: In card moves. A longer way is only outlined, until the learner asks to be shown.
_LONGEST_POOR_WAY, _LONGEST_TOLD = 3, 8
POOR = {Grade.MISTAKE: "a mistake", Grade.DOUBTFUL: "doubtful"}


def steps(view: View, line: Line) -> str:
    """Every move of ``line`` in words, with no capital and no full stop."""
    orders = [leg.order for leg in legs(view, line)]
    if draws := next((n for n, move in enumerate(reversed(line)) if move.card), len(line)):
        orders.append("draw" if draws == 1 else f"draw {draws} times")
    if orders[1:]:
        orders[-1] = f"then {orders[-1]}"
    return "; ".join(orders)


def effects(view: View, line: Line) -> list[str]:
    """What ``line`` changes for good: ``turns one of the 4 hidden cards in column 5``."""
    done = []
    for leg in legs(view, line):
        if leg.turns:
            hidden = leg.view.columns[leg.turns - 1].hidden
            which = f"one of the {hidden} hidden cards" if hidden > 1 else "the last hidden card"
            done.append(f"turns {which} in column {leg.turns}")
    after = played(view, line)
    return done + [f"empties column {n}" for n in spaces(after) if n not in spaces(view)]


def effect(view: View, line: Line) -> str:
    done = effects(view, line)
    return f"That {join_words(done)}." if done else ""


def opens(view: View, line: Line) -> str:
    """The places that ``line`` makes for cards that cover hidden ones."""
    after, before = played(view, line), {move.card for move in view.legal_moves()}
    new = [
        m for m in after.legal_moves() if m.card and m.card not in before and hides(after, m.card)
    ]
    return f"It also makes a place for the {new[0].card.name}." if new and new[0].card else ""


def leaves(view: View, move: Move, other: Move) -> bool:
    """Whether ``other`` can still be played after ``move``, wherever its place has got to."""
    step = Step.of(view, other)
    if isinstance(step.to, int):
        step = Step(step.cards, Zone.SPACE)
    return bool(step.moves(view.after(move)))


def uses_up(view: View, line: Line) -> list[str]:
    """What ``line`` spends: ``takes the 7♥ out of the pile for good``, ``covers the 8♠``."""
    plan = list(legs(view, line))
    from_pile = [leg for leg in plan if leg.card in pile_of(view)]
    taken = [leg.card for leg in from_pile if leg.move.column or view.rules.draw > 1]
    covered = [leg.onto for leg in plan if leg.onto and view.column_of(leg.onto)]
    rushed = [leg.card for leg in plan if leg.move.is_home and not leg.view.is_safe(leg.card)]
    spent = [
        f"takes {name_cards(taken)} out of the pile for good" if taken else "",
        f"covers {name_cards(covered)}" if covered else "",
        f"gives up {name_cards(rushed)} as a place" if rushed else "",
        "fills an empty column" if any(leg.move.column and not leg.onto for leg in plan) else "",
    ]
    return list(filter(None, spent))


def consequence(view: View, line: Line, subject: str = "") -> str:
    """What ``line`` gains on the table or, if nothing, what it spends."""
    subject = subject or ("That plan" if line[1:] else "That move")
    if done := effects(view, line):
        idle = not (waiting_kings(view) or any(leg.turns for leg in legs(view, line)))
        return (
            f"{subject} {join_words(done)}{', but no king is in sight to use it' if idle else ''}."
        )
    if not any(move.card for move in line):
        return "Drawing changes nothing in the columns, and shows you what the pile offers."
    if spent := uses_up(view, line):
        return f"{subject} turns no hidden card, and it {join_words(spent)}."
    return f"{subject} gets a card home that nothing needs as a place."


def grade_of(way: Way) -> str:
    if way.fault is None:
        return "That is my plan too." if way.planned else "That costs little or nothing."
    fault = way.fault
    if not way.line[1:]:
        return f"But that is {POOR[fault.grade]}. {price(fault.cost)}"
    when = "now" if fault.view == way.view else "at that point"
    move = lower(describe(fault.view, fault.move))
    return f"But it is {POOR[fault.grade]} to {move} {when}. {price(fault.cost)}"


def tell_way(here: Situation, way: Way, lead: str = "") -> Answer:
    """A line, what it does and its grade. This is the only way that an answer offers one."""
    view, line = way.view, way.line
    plan = list(legs(view, line))
    own = (
        ""
        if way.planned
        else f"{'It is better' if way.fault else 'My own choice is'} to {here.plan}."
    )
    if not way.fault and line[0] == here.choice.move and line[0].card:
        own = ""
    if way.fault and plan[_LONGEST_POOR_WAY:]:
        said = f"The only way that I find takes {len(plan)} card moves, and is not worth it."
        return say(f"{said} {price(way.fault.cost)}", advice=own, subject=Subject(line=line))
    orders = tell(plan) if plan[_LONGEST_TOLD:] else steps(view, line)
    told = sentence(f"{lead or ('' if way.planned else 'you could ')}{orders}")
    return say(
        " ".join(filter(None, (told, effect(view, line) or opens(view, line), grade_of(way)))),
        here.against(way.fault),
        advice=own,
        moves=line[:1],
        cards=cards_of(plan),
        line=line,
        subject=Subject(tuple(leg.card for leg in plan[-1:]), line[0], line=line),
    )


def numbered(view: View, line: Line) -> list[str]:
    """The moves one to a paragraph, each with where its cards are."""
    said = []
    for leg in legs(view, line):
        if leg.draws:
            times = f"{leg.draws} times" if leg.draws > 1 else "once"
            said.append(f"Draw {times}, and the {leg.card.name} is on top.")
        source = leg.view.column_of(leg.card)
        start = f"column {source.number}" if source else "the pile"
        start = "home" if leg.view.is_home(leg.card) else start
        end = f"{leg.place} in column {leg.move.column}" if leg.onto else leg.place
        said.append(f"Take the {leg.card.name} from {start}, and move it {end}.")
    if not said:
        return [f"Click the draw pile to {lower(describe(view, line[0]))}."]
    return [f"{number}. {text}" for number, text in enumerate(said, 1)] if said[1:] else said
