"""What if: one move or several played out with the cards seen, and what they gain and lose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from tutor.coach.advice import NODES
from tutor.coach.explanation import why
from tutor.coach.habits.planner import in_pile, plan_for, plans_to_turn
from tutor.coach.questions import suggest
from tutor.coach.questions.about_choices import ranking_of, what_now
from tutor.coach.questions.about_moves import about_move, no_move
from tutor.coach.questions.about_pile import useful_cards
from tutor.coach.questions.about_plans import hopes
from tutor.coach.questions.about_rivals import compare_moves, weighed
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.meant import from_the_pile, likely_moves, preferred_first, with_it
from tutor.coach.questions.mentions import CARD, COLUMN, KIND, token_for
from tutor.coach.questions.move_phrases import (
    Wish,
    cards_meant,
    find_wishes,
    legal_moves_meant,
    one_card,
)
from tutor.coach.questions.obstacles import place_words, why_not
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    cover_of,
    empties,
    fits_now,
    needs,
    outcome,
    place_of,
    played,
    purposeful,
    steps,
    wants,
    where_are,
)
from tutor.coach.questions.words import COMMA, NUMBERS
from tutor.engine.solver import solve
from tutor.rules import DRAW, Card, Move, View
from tutor.rules.cards import CHILDREN, join_words, name_cards
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.rules.refusals import refusal
from tutor.rules.stuck import is_stuck
from tutor.words.grammar import lower, sentence
from tutor.words.lines import legs
from tutor.words.standstill import standstill
from tutor.words.verdicts import solver_finds

_MOST_MOVES, _MOST_NAMED = 8, 3
_OF_A_TABLE = ("plan.king", "where", "where.onto", "best.list", "best.home")


def what_if(question: Question) -> Answer:
    """Play out the moves that the question describes."""
    view, after = question.view, question.after
    wishes = [with_it(question, wish) for wish in find_wishes(question)]
    wishes = [each for wish in wishes for each in _one_by_one(question, wish)][:_MOST_MOVES]
    if len(wishes) == 2 and _said_backwards(question):
        wishes.reverse()
    if question.says("should-have"):
        return compare_moves(question)
    if standstill(view):
        return about_move(question) if wishes else no_move(question)
    if _declines(question):
        return _leaving(question)
    senses = [token.sense for token in question.tokens if token.sense not in ("and", "good")]
    line: Line = ()
    if after and ("then" in senses[:1] + senses[2:3] * ("if" in senses[:2]) or not wishes):
        line = question.supposed
        if not wishes and after.topic == "best" and question.says("good"):
            line = after.line or line  # what a plan gains shows only at its end
    if not wishes and not line:
        subject = question.subject
        if subject.index is None and subject.move in view.legal_moves():
            line = _own(view, [subject.move])
        elif subject.cards and (subject.index is None or subject.move == DRAW):
            wishes = [Wish(token_for(subject.cards[0]))]
        else:
            return about_move(question)
    for wish in wishes:
        here = played(view, line)
        if more := _next(question, here, wish, line):
            line += more
        elif not line:
            return about_move(question)
        elif wish.source and not (wish.target is None and _placed(view, line, wish)):
            return _told(question, line).opening(_fails(view, line, wish))
    return _told(question, line)


def supposing(question: Question, intent: str, answer: Callable[[Question], Answer]) -> Answer:
    """The answer on the table as it would be, if the question builds on a move just supposed."""
    view, line = question.view, question.supposed
    thens = [at for at, token in enumerate(question.tokens) if token.sense == "then"]
    # A last "then", as in "where can the 5 go then?", is only a way of talking.
    later = any(at < 2 or question.tokens[at].text != "then" for at in thens)
    later |= question.says("will", "then") and intent != "where" and not question.mentions()
    if intent == "plan.king":
        later = empties(view, line)
    if not (later and intent in _OF_A_TABLE and any(move.card for move in line)):
        there = intent == "plan.king" and question.says("there") and not question.says("space")
        return answer(question).opening("Only a king can go into an empty column." * there)
    game, done = question.game.copy(), steps(view, line)
    if any(table.awaits_card for table in accumulate(line, View.after, initial=view)):
        unknown = "What is possible after those moves depends on the card that shows on the way."
        return answer(question).opening(f"{unknown} As the table is now:")
    for move in line:
        game.play(move)
    setting = replace(question.setting, after=None, screen=None, refused=None)
    tokens = [
        *question.tokens,
        *map(token_for, question.subject.cards[:1] * (intent != "plan.king")),
    ]
    told = answer(Question(game, tokens, setting))
    return say(
        f"Once you {done}:",
        *told.paragraphs,
        reading=f"If I {done}: {lower(told.reading or 'What can I do?')}",
        line=(*line, *told.line),
        follow_ups=[suggest.WHAT_THEN],
    )._noting(line=(*line, *told.line))


def _one_by_one(question: Question, wish: Wish) -> list[Wish]:
    """A wish for each card in "both aces"."""
    if not (wish.source and wish.source.plural):
        return [wish]
    view, kind = question.view, wish.source.card.cards if wish.source.card else ()
    cards = cards_meant(view, wish)
    if question.says("both") and not cards[1:]:
        pile = (*reversed(view.turned), *view.draw_pile)
        cards += [card for card in pile if card and card in kind and card not in cards][:1]
    return [replace(wish, source=token_for(card)) for card in cards] or [wish]


def _said_backwards(question: Question) -> bool:
    """As in "can I play the 3 after the ace?"."""
    tokens = question.tokens
    first = next((at for at, token in enumerate(tokens) if token.card), len(tokens))
    return any(
        one.text in ("after", "once") and other.sense not in ("it", "this", COMMA)
        for one, other in pairwise(tokens[first:])
    ) and not any(token.text in ("then", "after", "if") for token in tokens[:first])


def _draws_asked(question: Question) -> int:
    for token, following in pairwise(question.tokens):
        if token.sense == "number" and following.sense in ("times", "more"):
            return min(NUMBERS.get(token.text) or int(token.text[:9]) or 1, _MOST_MOVES)
    return 2 if any(token.text == "twice" for token in question.tokens) else 1


def _own(view: View, moves: Sequence[Move | str | None]) -> Line:
    """The first of ``moves`` as a line, if it can be played."""
    return tuple(move for move in view.legal_moves() if move in moves[:1])


def _placed(view: View, line: Line, wish: Wish) -> bool:
    """Whether the wish only names again a card that the line has moved or covered."""
    touched = {card for leg in legs(view, line) for card in (leg.card, leg.onto)}
    return bool(wish.source and wish.source.card and touched.intersection(wish.source.card.cards))


def _declines(question: Question) -> bool:
    """Whether it is about not making a move: "what if I don't play it?"."""
    senses = [token.sense for token in question.tokens]
    start = senses.index("if") if "if" in senses else 0
    return bool({"not", "leave"}.intersection(senses[start : start + 4]))


def _next(question: Question, here: View, wish: Wish, line: Line) -> Line:
    """The moves that carry out ``wish``, with the draws that a pile card needs."""
    if wish.target is None and line and _placed(question.view, line, wish):
        moved = {move.card for move in line}
        moves = [move for move in likely_moves(question, here, wish) if move.card not in moved]
    else:
        moves = likely_moves(question, here, wish)
    if wish.is_draw:
        draws: Line = ()
        while len(draws) < _draws_asked(question) and played(here, draws).can_draw:
            draws += (DRAW,)
        return draws
    if not moves:
        later = from_the_pile(question, here, wish)
        return (*later[0], later[2]) if later else ()
    onto_last = [move for move in moves if line and move.column and move.column == line[-1].column]
    moves = onto_last or moves
    cards = list(dict.fromkeys(move.card for move in moves if move.card))
    if wish.source and wish.source.sense == CARD:
        card = one_card(question, wish.source, cards)
        moves = [move for move in moves if move.card == card]
    return (preferred_first(question, here, moves)[0],)


def _fails(view: View, line: Line, wish: Wish) -> str:
    here = played(view, line)
    if wish.is_draw:
        stop = refusal(here, DRAW)
        return f"You cannot draw after that. {stop.text if stop else ''}"
    reasons = dict.fromkeys(why_not(here, wish, card) for card in cards_meant(here, wish)[:2])
    name = wish.source.card if wish.source else None
    if name and here.top in name.cards and here.top and not wish.target:
        return f"The {here.top.name} then shows, but it has no place: it needs {wants(here.top)}."
    if name is None:
        return "I could not follow the rest, so name its card. Here is the first part."
    step = f"the {name} cannot {f'go {place_words(wish)}' if wish.target else 'move'}"
    return f"That works only in part. After you {steps(view, line)}, {step}. {' '.join(reasons)}"


def _told(question: Question, line: Line) -> Answer:
    """What ``line`` does, what is possible and lost after it, and how good it is."""
    view, setting = question.view, question.setting
    plan = list(legs(view, line))
    done = steps(view, line) + "; then draw" * bool(plan and line[-1].is_draw)
    turns = outcome(view, line) or "That turns no hidden card." * bool(plan)
    said = [f"You can {done}. {turns}".strip(), *_covered(question, line)]
    if (top := played(view, line).top) and top != view.top:
        said.append(f"Then the {top.name} is on top of the pile.")
    said += [f"{_then_possible(question, line)} {_then_lost(question, line)}".strip()]
    said += _judged(question, line)
    solver = None
    if setting.solver and not question.game.position.unknown_cards():
        end = question.game.position
        for move in line:
            end = end.after(move)
        solver = solver_finds(solve(end, nodes=NODES, cancel=setting.cancel).status, "after that")
    moves = [leg.move for leg in plan] or [DRAW]
    cards = [leg.card for leg in plan]
    offers = [suggest.WHAT_THEN, suggest.WHAT_NOW]
    answer = say(*said, solver=solver, moves=moves, cards=cards, line=line, follow_ups=offers)
    return replace(answer, reading=f"What if I {done}?")._noting(
        line=line, about=tuple(cards[::-1])
    )


def _covered(question: Question, line: Line) -> list[str]:
    """Asked whether a move buries a card: what can still be done with the one that it lands on."""
    view = question.view
    under = [leg.onto for leg in legs(view, line) if leg.onto]
    if not question.says("block", "stuck") or not under:
        return []
    card, top = under[0], next(legs(view, line)).card
    if not view.rules.split_runs:
        return [f"The {card.name} cannot go home until the {top.name} has left it."]
    return [
        f"The {card.name} is not buried: it can still move to {wants(card)}, and the {top.name} "
        f"goes with it. Only to go home does it need the {top.name} off first."
    ]


def _useful(view: View) -> list[Move]:
    """A move for each card worth moving, on a table that may be waiting for a card's name."""
    moves = purposeful(view, view.legal_moves())
    return list({move.card: move for move in reversed(moves) if move.card}.values())[::-1]


def _then_possible(question: Question, line: Line) -> str:
    view, end = question.view, played(question.view, line)
    if end.won:
        return "That wins the deal."
    if is_stuck(end):
        return "After that you are stuck."
    before = {move.card for move in _useful(view)} | {move.card for move in line}
    new = [move for move in _useful(end) if move.card not in before][:_MOST_NAMED]
    if new:
        return f"Then you could {join_words((lower(describe(end, move)) for move in new), 'or')}."
    pile = [c for c in end.draws_to_reach() if fits_now(end, c) and not fits_now(view, c)]
    if pile:
        return f"Then {name_cards(pile[:_MOST_NAMED], 'or')} from the pile would have a place."
    if end.awaits_card:
        return "What comes next depends on the card that shows."
    return "It opens no new move with the cards that you have seen."


def _then_lost(question: Question, line: Line) -> str:
    view, end = question.view, played(question.view, line)
    still = {move.card for move in (*end.legal_moves(), *line)}
    lost = [m for m in _useful(view) if m.card not in still and view.column_of(m.card)]
    if lost:
        return (
            "You could no longer "
            f"{join_words((lower(describe(view, m)) for m in lost[:_MOST_NAMED]), 'or')}."
        )
    gone = [
        move.card for move in line if move.card and move.is_home and not view.is_safe(move.card)
    ]
    needy = [child for card in gone for child in CHILDREN[card] if not end.is_home(child)]
    return (
        sentence(f"{name_cards(needy[:_MOST_NAMED])} would have one place fewer to go")
        if needy
        else ""
    )


def _judged(question: Question, line: Line) -> list[str]:
    """The tutor's word on the line's weakest card move, of those made before an unseen card."""
    view, habits = question.view, question.setting.habits
    tables = [(leg.view, leg.move) for leg in legs(view, line) if not leg.view.awaits_card]
    tables = [each for each in tables if not standstill(each[0])] or [(view, line[0])]
    weak = [(t, m) for t, m in tables if not question.analysis(t).of(m).grade.sound]
    table, move = (weak or tables[-1:])[0]
    told = why(table, move, habits=habits, solver=False)
    if len(tables) == 1:
        first = f"The first step is to {lower(told.words)}. " * (len(list(legs(view, line))) > 1)
        return [first + told.headline, *told.paragraphs[1:]]
    if weak:
        return [f"The weak step is to {lower(told.words)}. {told.headline}", *told.paragraphs[1:]]
    chance = question.analysis(table).of(move).chance
    return [f"Each step is sound. The chance of winning after them is {chance}."]


def _leaving(question: Question) -> Answer:
    """What if a move is not made: the one named instead or else the best, and what can wait."""
    view, tokens = question.view, question.tokens
    start = next(at for at, token in enumerate(tokens) if token.sense in ("not", "leave"))
    ends = [at for at, token in enumerate(tokens) if at > start and token.sense in ("and", COMMA)]
    end = min(ends, default=len(tokens))
    wishes, instead = (find_wishes(question.with_tokens(t)) for t in (tokens[:end], tokens[end:]))
    named = [move for wish in instead[:1] for move in legal_moves_meant(view, wish)]
    if instead and not named:
        return about_move(question.with_tokens(tokens[end:]))
    moves = [move for wish in wishes[:1] for move in legal_moves_meant(view, wish)]
    if wishes and not moves:
        return about_move(question)
    subject = question.subject
    if (
        not moves
        and subject.move == DRAW
        and subject.index is not None
        and not question.says("hint")
    ):
        moves = [move for move in view.legal_moves() if move.card and move.card == view.top]
    moves = moves or list(_own(view, [subject.move]) if subject.index is None else ())
    assert question.hint is not None
    move = preferred_first(question, view, moves)[0] if moves else question.hint.move
    if move in named:
        return _told(question, (move,))
    others = named or [a.move for a in ranking_of(question) if a.move.card != move.card]
    if not others:
        return what_now(question).opening("There is no other move to make.")
    other = preferred_first(question, view, others)[0]
    said = f"Then your best move is to {lower(describe(view, other))}."
    reading = f"What if I do not {lower(describe(view, move))}?"
    if named:
        said = f"You can {lower(describe(view, other))} instead."
        reading = f"{reading[:-1]}, and {lower(describe(view, other))} instead?"
    wait = _can_wait(view, move.card, other) if move.card else ""
    return say(
        f"{said} {wait}".strip(),
        *weighed(question, view, [move, other]),
        moves=[move, other],
        reading=reading,
    )


def _can_wait(view: View, card: Card, other: Move) -> str:
    later = view.after(other)
    if any(move.card == card for move in later.legal_moves()):
        return f"The {card.name} can still move after that."
    if card in later.draws_to_reach():
        return f"The {card.name} comes round again."
    return f"After that you cannot move the {card.name}, at least for now."


def what_then(question: Question) -> Answer:
    """What follows the move or the line just spoken of."""
    view, after, subject = question.view, question.after, question.subject
    if (
        subject.index is not None
        or standstill(view)
        or (after is None and subject.move not in view.legal_moves())
    ):
        return replace(what_now(question), reading=suggest.WHAT_NOW)
    if after and after.spoils:
        return what_now(question)
    line = (
        (question.thread.line or after.line or _own(view, after.moves))
        if after
        else _own(view, [subject.move])
    )
    if not line and after and after.topic not in ("best", "move", "plan", "compare"):
        return what_now(question)
    line = line or (question.hint.line if question.hint else ())
    first = next((i for i, move in enumerate(line) if move.card), len(line) - 1) + 1
    head = line if after and question.thread.line else line[:first]
    if after and question.thread.intent == "follow.then" and played(view, head).awaits_card:
        return say(
            "I cannot see further than that card. Play up to it, and ask me again.", line=head
        )._noting(line=head)
    rest, here = line[len(head) :], played(view, head)
    if not rest and not standstill(here) and (choice := question.analysis(here).choice):
        rest = choice.line
    whole, end = (*head, *rest), played(here, rest)
    if end.awaits_card and not any(move.card for move in whole):
        said_next = "That depends on the card that shows. If it is no use, draw on."
        known = useful_cards(question).paragraphs
        answer = say(said_next, *known, hopes(question).paragraphs[0], line=whole)
        return replace(answer, reading="What comes after I draw?")._noting(line=whole)
    said = (
        [f"After you {steps(view, head)}, {steps(here, rest)}. {outcome(view, whole)}".strip()]
        if rest
        else [f"{sentence(steps(view, head))} {outcome(view, head)}".strip()]
    )
    if here.top and here.top != view.top and view.top in (move.card for move in head):
        said.insert(0, f"The {here.top.name} is then on top of the pile.")
    if after and question.thread.intent in ("plan.free", "plan.clear") and not after.line:
        said.insert(0, "I know no way to do that yet, so this is how my own plan goes on.")
    if end.awaits_card:
        said.append("What comes after that depends on the card that shows.")
        moved = {move.card for move in whole}
        if ready := [m for m in _useful(end) if m.card not in moved][:2]:
            said[-1] += (
                " Whatever it is, you could "
                f"{join_words((lower(describe(end, m)) for m in ready), 'or')}."
            )
        elif waits := list(plans_to_turn(end)):
            said[-1] += f" There would also be a way to turn a card in column {waits[0]}."
    elif over := standstill(end):
        said.append(over)
    reading = f"What comes after I {steps(view, head)}?"
    return say(*said, line=whole, moves=_own(view, whole), reading=reading)._noting(line=whole)


def what_it_gains(question: Question) -> Answer:
    """Whether a move, or the line just spoken of, does anything for another card or column."""
    view, tokens = question.view, question.tokens
    places = [at for at, token in enumerate(tokens) if token.sense in (CARD, KIND, COLUMN)]
    if not places or standstill(view):
        return what_if(question)
    goal, head = tokens[places[-1]], question.with_tokens(tokens[: places[-1]])
    if places[1:]:
        if any(wish.target is goal for wish in find_wishes(question)):
            return what_if(question)
        line = what_if(head)._thread.line
    elif question.says("if") or not head.says("it", "this"):
        return what_if(question)
    else:
        spoken = question.thread.line or question.after.line if question.after else ()
        line = spoken or _own(view, [question.subject.move]) * (question.subject.index is None)
    cards = [card for card in cards_meant(view, Wish(goal)) if not view.is_home(card)][:2]
    if not line or not cards or (question.after and question.after.spoils):
        return what_if(head if places[1:] else question)
    done = steps(view, line)
    said = [_gain(view, line, card) for card in cards]
    return say(
        *said,
        f"You would {done}. {outcome(view, line)}".strip(),
        reading=f"What does it do for {name_cards(cards, 'or')} if I {done}?",
        moves=_own(view, line),
        cards=cards,
        line=line,
        follow_ups=[suggest.WHAT_THEN, suggest.how_to_free(cards[0])],
    )._noting(line=line, about=tuple(cards))


def _gain(view: View, line: Line, card: Card) -> str:
    end = played(view, line)
    if any(move.card == card for move in line):
        return f"It does: the {card.name} moves as part of it."
    if in_pile(end, card):
        return f"After that, {lower(where_are(end, [card]))} Now it {place_of(view, card)}."
    if card in view.unknown_cards():
        turns = "The card that turns could be it." if end.awaits_card else "That shows no new card."
        return f"{where_are(view, [card])} {turns}"
    before, after = ([m for m in table.legal_moves() if m.card == card] for table in (view, end))
    if after:
        still = "still " * bool(before)
        return f"After that you can {still}{lower(describe(end, after[0]))}."
    if cover_of(view, card) and not cover_of(end, card):
        return f"It uncovers the {card.name}, which then has nowhere to go. {needs(end, card)}"
    if before:
        return f"After that the {card.name} can no longer move. {needs(end, card)}"
    now, then = plan_for(view, card), plan_for(end, card)
    if then and (now is None or len(then.moves) < len(now.moves)):
        return f"It is a step towards it. After that, {steps(end, then.line(end))}."
    return f"That does not free the {card.name}. {needs(end, card)}"


def against_my_plan(question: Question) -> Answer:
    """The line just played out, beside the tutor's own."""
    view, advice = question.view, question.hint
    line = question.thread.line if question.after else ()
    if advice is None or not any(move.card for move in line):
        return compare_moves(question)
    theirs, mine = ([move for move in each if move.card] for each in (line, advice.line))
    if theirs[: len(mine)] == mine[: len(theirs)] and mine:
        verdict = "That is how my own plan goes."
    else:
        verdict = f"My plan is another: {steps(view, advice.line)}. {outcome(view, advice.line)}"
    chance = question.analysis().of(advice.move).chance
    return say(
        f"{verdict.strip()} Its chance of winning is {chance}.",
        f"That line is to {steps(view, line)}. {outcome(view, line) or 'It turns no card.'}",
        *_judged(question, line),
        line=line,
    )._noting(line=line)
