"""Answers that set moves side by side: this or that, and in which order."""

from __future__ import annotations

from dataclasses import replace

from tutor.coach.advice import NODES, Advice
from tutor.coach.analysis import Grade
from tutor.coach.questions import suggest
from tutor.coach.questions.about_choices import preference, ranking_of, what_now
from tutor.coach.questions.about_moves import about_move, explain, stuck_before
from tutor.coach.questions.answer import Answer, say
from tutor.coach.questions.meant import (
    from_the_pile,
    likely_moves,
    numbered,
    preferred_first,
    subject_move,
    when_played,
    with_it,
)
from tutor.coach.questions.mentions import MOVE_NUMBER, ROW, SORT, token_for
from tutor.coach.questions.move_phrases import Wish, cards_meant, find_wishes, legal_moves_meant
from tutor.coach.questions.obstacles import why_not
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    hides,
    needs,
    outcome,
    place_of,
    played,
    purposeful,
    shows_after,
    steps,
    way,
    where_are,
)
from tutor.coach.ranking import rank_moves
from tutor.engine.solver import verdicts
from tutor.rules import DRAW, Card, Move, Position, View
from tutor.rules.cards import name_cards
from tutor.rules.notation import describe
from tutor.rules.reach import Line
from tutor.rules.refusals import refusal
from tutor.words.grammar import count, lower
from tutor.words.lines import legs
from tutor.words.standstill import standstill
from tutor.words.verdicts import solver_finds


def compare_moves(question: Question) -> Answer:
    """Weigh the moves named. One alone is weighed against "that", or the best of the others."""
    wishes = [with_it(question, wish) for wish in find_wishes(question)]
    if len(wishes) == 1 and wishes[0].source and question.says("home") and question.says("column"):
        wishes = [replace(wishes[0], target=None)]
    wishes = _by_suit(question, wishes)
    index = _when(question, wishes)
    position = question.game.position if index is None else question.game.positions[index]
    view = position.view
    if index is not None and standstill(view):
        reading = f"Was there a better move {index + 1}?"
        return say(stuck_before(index), reading=reading, follow_ups=[suggest.HOW_FAR_BACK])
    moves, refused = _options(question, view, wishes)
    moves += [
        numbered(question, ROW, t.number or 0)[0] for t in question.mentions(ROW) if index is None
    ]
    if index is not None:
        moves.insert(0, question.game.history[index])
    elif not wishes and not moves and question.after and len(question.after.moves) > 1:
        moves = [move for move in question.after.moves if move in view.legal_moves()][:3]
    moves = list(dict.fromkeys(moves))
    if len(refused) == 1 == len(wishes) and len(moves) == (index is not None):
        return about_move(question)
    none_now = not moves and index is None
    if none_now and (later := _once_it_shows(question, wishes) or _as_places(question, wishes)):
        return later
    if len(moves) == 1 == len(wishes) and index is None and not refused and question.says("which"):
        return explain(question, moves[0]).opening("Only one of them can be done now.")
    if len(moves) + len(refused) < 2 and not standstill(view) and (moves or not refused):
        subject = question.subject
        that = (
            [subject.move] if subject.move in view.legal_moves() and subject.index is None else []
        )
        listed = [a.move for a in ranking_of(question, view) if not {a.move, *a.same} & {*moves}]
        others = [*that, *preferred_first(question, view, listed)]
        moves = [m for m in dict.fromkeys([*moves, *others]) if isinstance(m, Move)][:2]
    then = index is not None and (
        f"As the table stood at move {index + 1}, when you chose to "
        f"{lower(describe(view, moves[0]))}:"
    )
    said = [*weighed(question, view, moves), *refused] or [standstill(view) or ""]
    if not moves and refused and not standstill(view):
        said.insert(
            0,
            "Neither can be played now."
            if len(refused) == 2
            else "None of them can be played now."
            if refused[1:]
            else "",
        )
    named = [card for wish in wishes for card in cards_meant(view, wish)]
    deep = sorted({*named}, key=lambda card: -hides(view, card))
    if not moves and deep[1:] and hides(view, deep[0]) > hides(view, deep[1]):
        said.append(f"When they can move, prefer the {deep[0].name}: it covers more hidden cards.")
    if not moves and index is None and question.hint:
        choices = [c for w in wishes if w.source and w.source.card for c in w.source.card.cards]
        used = [move.card for move in question.hint.line if move.card in (*named, *choices)]
        mine = f"uses {name_cards(filter(None, used))}" if used else "has no use for them yet"
        if wishes and (better := best_from_the_pile(question, wishes[-1], choices[:4])):
            said.insert(1, better)
        said.insert(0 if used else len(said), f"My plan {mine}. {question.hint.briefly}")
    names = [lower(describe(view, move)) for move in moves]
    reading = f"Is it better to {' or to '.join(names)}?" if len(moves) > 1 else ""
    if refused and len({*named}) > 1:
        reading = f"Which is better, {name_cards(dict.fromkeys(named), 'or')}?"
    best_first = preferred_first(question, view, moves)
    answer = say(
        then or None,
        *said,
        reading=reading,
        moves=best_first,
        solver=_solver(question, position, moves),
        cards=[move.card for move in moves if move.card and index is None],
        follow_ups=[suggest.WHY, suggest.WHAT_THEN]
        if moves and index is None
        else [suggest.WHAT_NOW],
    )
    about = dict.fromkeys([*(move.card for move in best_first if move.card), *named])
    said_of = (
        [r.habit for move in best_first[:1] for r in question.analysis(view).of(move).reasons]
        if not standstill(view)
        else []
    )
    habit = next(filter(None, said_of), "")
    return answer._noting(index=index, about=tuple(about), explained=True, habit=habit)


def _once_it_shows(question: Question, wishes: list[Wish]) -> Answer | None:
    """The choice between two places for one pile card."""
    found = list(filter(None, (from_the_pile(question, question.view, wish) for wish in wishes)))
    moves = list(dict.fromkeys(move for *_, move in found))
    if len(moves) < 2 or len({move.card for move in moves}) > 1 or not moves[0].card:
        return None
    draws, there, _ = found[0]
    name = moves[0].card.name
    return say(
        f"The {name} shows {shows_after(question.view, draws)}.",
        *weighed(question, there, moves),
        reading=f"Where is the {name} best put?",
        cards=[moves[0].card],
    )


def _as_places(question: Question, wishes: list[Wish]) -> Answer | None:
    """The choice between two cards that cannot move, when the tutor's plan builds on one."""
    view, line = question.view, question.hint.line if question.hint else ()
    named = [card for wish in wishes if not wish.target for card in cards_meant(view, wish)]
    leg = next((leg for leg in legs(view, line) if leg.onto in named), None)
    if leg is None or leg.onto is None or any(move.card in named for move in line):
        return None
    others = [card for card in named if card.rank == leg.onto.rank and card != leg.onto]
    if not others or len(wishes) < 2:
        return None
    said = [
        f"The {card.name} would take it too, and {place_of(view, card)}."
        if leg.card.fits_on(card)
        else f"The {leg.card.name} cannot go on the {card.name}, which is the same colour."
        for card in others
    ]
    return say(
        f"Neither moves now, but I would put the {leg.card.name} on the {leg.onto.name}.",
        *said,
        reading=f"Should the {leg.card.name} go on {name_cards(named, 'or')}?",
        cards=named,
        line=line,
    )


def _by_suit(question: Question, wishes: list[Wish]) -> list[Wish]:
    """A wish for each suit or colour in "which queen, hearts or clubs?"."""
    sorts = [token.card for token in question.mentions(SORT) if token.card]
    if len(wishes) != 1 or not sorts:
        return wishes
    wish, place = wishes[0], wishes[0].target
    settled = wish.source and wish.source.card and wish.source.card.suit is not None
    of_places = settled and place and place.card and place.card.suit is None
    vague = place if of_places else wish.source
    if not vague or not vague.card:
        return wishes
    names = [vague.card] * (len(vague.card.cards) < 4)
    names += [sort._replace(rank=vague.card.rank) for sort in sorts]
    tokens = [vague._replace(card=name) for name in names]
    return [replace(wish, target=t) if of_places else replace(wish, source=t) for t in tokens]


def _when(question: Question, wishes: list[Wish]) -> int | None:
    """The index of the past decision that is meant, if any."""
    for token in question.mentions(MOVE_NUMBER):
        return numbered(question, MOVE_NUMBER, token.number or 0)[1]
    if not question.says("was", "should-have") or question.says("you", "hint"):
        return None
    if len(wishes) > 1 or question.says("other", "right"):
        index = when_played(question, [wish for wish in wishes if not wish.is_draw])
        if index is not None:
            return index
    index, positions = subject_move(question).index, question.game.positions
    # "Should I have played the 9 instead?" goes back to when the 9 could last be played.
    for at in reversed(range(0 if index is None else index + 1)):
        if any(legal_moves_meant(positions[at].view, wish) for wish in wishes):
            return at
    return index


def _options(question: Question, view: View, wishes: list[Wish]) -> tuple[list[Move], list[str]]:
    """The legal moves that are meant, and a word on each that cannot be played."""
    moves: list[Move] = []
    refused: list[str] = []
    for wish in wishes:
        # In "the 7♥ or the 7♦ onto the 8♠", both go to the one place.
        shared = replace(wish, target=wish.target or wishes[-1].target)
        found = likely_moves(question, view, shared) or likely_moves(question, view, wish)
        cards = cards_meant(view, wish)
        if found and not purposeful(view, found) and from_the_pile(question, view, shared):
            # A card that would only shift is not the one meant, when one in the pile fits too.
            cards = (
                [c for c in wish.source.card.cards if _fits_later(question, shared, c)]
                if wish.source and wish.source.card
                else cards
            )
            refused += [_not_now(question, view, shared, card) for card in cards]
            continue
        alone = len(wishes) == 1 and len({move.card for move in found}) == 1
        moves += found if alone else _best_of_each(question, view, found)
        if wish.is_draw and (stop := refusal(view, DRAW)):
            refused.append(stop.text)
        elif (
            wish.source
            and wish.source.card
            and len(wishes) == 1
            and question.says("which", "compare", "both")
        ):
            known = [
                c
                for c in wish.source.card.cards
                if c not in view.unknown_cards() and not view.is_home(c)
            ]
            idle = [c for c in known or cards if all(move.card != c for move in found)]
            refused += (
                [_not_now(question, view, wish, card) for card in idle] if len(found) < 2 else []
            )
        elif not found:
            refused += [_not_now(question, view, wish, card) for card in cards[:2]]
    return moves, list(dict.fromkeys(refused))


def _fits_later(question: Question, wish: Wish, card: Card) -> bool:
    return bool(from_the_pile(question, question.view, replace(wish, source=token_for(card))))


def best_from_the_pile(question: Question, wish: Wish, cards: list[Card]) -> str:
    """Which of several pile cards is best played when it shows, if the odds tell them apart."""
    wishes = (replace(wish, source=token_for(card), origin=None) for card in cards)
    found = filter(None, (from_the_pile(question, question.view, each) for each in wishes))
    rated = [question.analysis(there).of(move) for _, there, move in found if not standstill(there)]
    sound = [each.move.card for each in rated if each.grade.sound and each.move.card]
    if len(rated) < 2 or not sound:
        return ""
    if len(sound) == len(rated):
        return "When they show, each is a sound choice."
    return f"When they show, {name_cards(sound, 'or')} is the better choice."


def _not_now(question: Question, view: View, wish: Wish, card: Card) -> str:
    """Why one of the choices cannot be played now, and when it could."""
    named = replace(wish, source=token_for(card), origin=None)
    if later := from_the_pile(question, view, named):
        draws, there, move = later
        text = rank_moves(there, question.setting.habits).of(move).text
        shows = f"The {card.name} shows {shows_after(view, draws)}"
        return f"{shows}, and then you could {lower(describe(there, move))}. {text}"
    if view.column_of(card) is None and card != view.top:
        return where_are(view, [card])
    covers = f"The {card.name} covers {count(hides(view, card), 'hidden card')}. " * bool(
        hides(view, card)
    )
    if line := way(view, card):
        own = question.hint is not None and question.hint.line[: len(line)] == line
        return (
            f"{covers}To move the {card.name}, {steps(view, line)}.{' That is my own plan.' * own}"
        )
    return covers + (why_not(view, named, card) if wish.target else needs(view, card))


def _best_of_each(question: Question, view: View, moves: list[Move]) -> list[Move]:
    """One move for each card and kind of place: "7♥ or 7♦" is not about which 8 takes them."""
    best: dict[object, Move] = {}
    for move in preferred_first(question, view, moves):
        best.setdefault((move.card, move.is_home), move)
    return [move for move in moves if move in best.values()]


def weighed(question: Question, view: View, moves: list[Move]) -> list[str]:
    """Which move is better, then each with its reasons and its chance."""
    if not moves or standstill(view):
        return []
    analysis, ranking = question.analysis(view), rank_moves(view, question.setting.habits)
    lines = [
        f"{describe(view, move)}. {_sides(ranking.of(move))} "
        f"Chance of winning: {analysis.of(move).chance}."
        for move in preferred_first(question, view, moves)
    ]
    if len(moves) > 1:
        lines.insert(0, preference(question, view, moves))
    if len(moves) == 2 and ranking.of(moves[0]) is ranking.of(moves[1]):
        lines.pop()
    own = analysis.choice
    if own and all(move not in (own.move, *own.same) for move in moves):
        instead = lower(describe(view, own.move))
        if len(moves) > 1 and all(analysis.of(move).grade is Grade.MISTAKE for move in moves):
            return [f"Each of those is a mistake: {instead} instead.", *lines[1:]]
        if len(moves) == 2:
            return [f"I would {instead} before either. Between the two:", *lines]
        lines.append(f"My own choice is another: {instead}.")
    return lines


def _solver(question: Question, position: Position, moves: list[Move]) -> str | None:
    setting = question.setting
    if not setting.solver or not moves or position.unknown_cards():
        return None
    found = verdicts(position, moves, nodes=NODES, cancel=setting.cancel)
    statuses = {verdict.status for verdict in found.values()}
    if len(statuses) == 1 and len(moves) > 1:
        return solver_finds(statuses.pop(), "whichever you choose")
    return " ".join(
        solver_finds(verdict.status, f"if you {lower(describe(position, move))}")
        for move, verdict in found.items()
    )


def in_which_order(question: Question) -> Answer:
    """Whether two moves can both be made, and whether their order changes anything."""
    view = question.view
    moves, refused = _options(question, view, [w for w in find_wishes(question) if w.source])
    if refused or standstill(view):
        return compare_moves(question)
    spoken = (
        [move for move in question.after.moves if move in view.legal_moves()]
        if question.after
        else []
    )
    listed = [a.move for a in ranking_of(question) if a.move.card and not a.pointless]
    for move in (*spoken, *preferred_first(question, view, listed)):
        if len(moves) < 2 and all(move.card != other.card for other in moves):
            moves.append(move)
    if len(moves) < 2:
        line = question.hint.line if question.hint else ()
        chain = sum(not move.is_draw for move in line) > 1
        opening = (
            "Keep to the order of the plan: its later moves need the earlier ones."
            if chain
            else "There are not two card moves to choose between now, so the order is no problem."
        )
        return what_now(question).opening(opening)
    one, other = preferred_first(question, view, moves)[:2]
    words = [lower(describe(view, move)) for move in (one, other)]
    lines = _one_after(view, one, other), _one_after(view, other, one)
    both = [bool(line) for line in lines]
    if all(both):
        said = (
            f"You can {words[0]} and {words[1]} in either order: neither gets in the other's way."
        )
        if played(view, lines[0]) != played(view, lines[1]):
            said = f"You can {words[0]} and {words[1]} in either order, to different ends."
        if any(outcome(view, (move,)) for move in (one, other)):
            said += " Make one, and look at the table again before the next."
    elif any(both):
        said = (
            f"The order matters. To make both, {words[both.index(True)]} first, and then "
            f"{words[1 - both.index(True)]}."
        )
    else:
        said = f"You have to choose: once you {words[0]}, you cannot {words[1]}."
    reading = f"Should I {words[0]} before I {words[1]}?"
    return say(
        said,
        *weighed(question, view, [one, other]),
        moves=[one, other],
        reading=reading,
        follow_ups=[suggest.WHY],
    )


def _one_after(view: View, first: Move, second: Move) -> Line:
    """Both moves, if the second can follow. The card that it lands on may have changed column."""
    later = view.after(first)

    def place(table: View, move: Move) -> object:
        return move.card, table.columns[move.column - 1].last if move.column else "home"

    same = [move for move in later.legal_moves() if place(later, move) == place(view, second)]
    return (first, second if second in same else same[0]) if same else ()


def _sides(advice: Advice) -> str:
    """The reasons for and against a move, with the harm that it does."""
    return " ".join(dict.fromkeys(filter(None, (advice.text, advice.warning))))
