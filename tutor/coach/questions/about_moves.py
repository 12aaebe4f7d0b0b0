"""Answers about one move: why, why not, is it safe, why was it refused, and what now."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from tutor.coach.choice import tutors_plan
from tutor.coach.explanation import why
from tutor.coach.hints import hint
from tutor.coach.questions.about_cards import needs, safety
from tutor.coach.questions.answer import Answer, Question, Unanswerable, Unclear
from tutor.coach.questions.mentions import CARD, MOVE_NUMBER, CardName, Token
from tutor.coach.questions.move_phrases import (
    Wish,
    attempt,
    cards_meant,
    find_wishes,
    legal_moves_meant,
    one_card,
    was_played,
)
from tutor.coach.questions.suggest import offer
from tutor.coach.questions.words import families
from tutor.coach.ranking import rank_moves
from tutor.rules import DECK, DRAW, Move, View
from tutor.rules.cards import join_words, name_cards
from tutor.rules.notation import describe
from tutor.rules.refusals import cannot_pick_up
from tutor.words.grammar import lower

WON = "You have won: all 52 cards are home."
STUCK = (
    "You are stuck, so this game is lost. No sequence of moves turns a hidden card, "
    "shows a new pile card or gets more cards home."
)
_MOST_LISTED = 6


def about_move(question: Question) -> Answer:
    """Explain the move that the question describes, or else the one just tried or played."""
    if numbers := [token.number for token in question.tokens if token.sense == MOVE_NUMBER]:
        return _numbered(question, numbers[0] or 0)
    wishes = find_wishes(question)
    if not wishes:
        return _about_it(question)
    wish = next((w for w in wishes if w.source and not w.is_draw), wishes[0])
    if (index := when_played(question, [wish])) is not None:
        return explain(question, question.game.history[index], index)
    if wish.source is None and _moves_it(question) and (card := question.it):
        # A card that has just gone home is not the one to send there.
        gone = question.view.is_home(card) and wish.target and wish.target.sense == "home"
        if not gone:
            wish = replace(wish, source=Token("it", CARD, CardName(card.rank, card.suit)))
    return _about_wish(question, wish)


def _moves_it(question: Question) -> bool:
    """Whether "it" is a card, as in "send it home", and not as in "is it wise"."""
    doing = families()["doing"]
    return any(
        (one.sense in doing and other.sense in ("it", "this"))
        or (one.sense in ("it", "this") and other.sense in (*doing, "card", "onto", "home"))
        for one, other in pairwise(question.tokens)
    )


def when_played(question: Question, wishes: list[Wish]) -> int | None:
    """The index in the history of the move that is meant, if the question looks back."""
    history, positions = question.game.history, question.game.positions
    looks_back = question.says(*families()["past"])
    playable = all(wish.is_draw or legal_moves_meant(question.view, wish) for wish in wishes)
    if question.says("refused") or (not looks_back and (playable or question.says("can", "next"))):
        return None
    # Even in the present tense, a move that is no longer there may be the one just played.
    earliest = 0 if looks_back else max(0, len(history) - 1)
    for index in reversed(range(earliest, len(history))):
        if any(was_played(positions[index].view, history[index], wish) for wish in wishes):
            return index
    return None


def _numbered(question: Question, number: int) -> Answer:
    history = question.game.history
    if not 1 <= number <= len(history):
        raise Unanswerable(f"There is no move {number}: you have played {len(history)}.")
    return explain(question, history[number - 1], number - 1)


def _about_it(question: Question) -> Answer:
    history, top = question.game.history, question.view.top
    looks_back = question.says(*families()["past"], "undo")
    if question.refused is not None and not question.says("last"):
        return explain(question, question.refused)
    if not looks_back and top and history[-1:] == [DRAW] and question.says("play", "put", "safe"):
        return _about_wish(question, Wish(Token("it", "top-card")))
    if history and (looks_back or not question.says("this")):
        return explain(question, history[-1], len(history) - 1)
    if looks_back:
        return Answer("move", ("You have not played a move yet.",), follow_ups=("What now?",))
    if question.says("not"):
        return about_refusal(question)
    return about_hint(question)


def _about_wish(question: Question, wish: Wish) -> Answer:
    view = question.view
    if wish.is_draw:
        return explain(question, DRAW)
    moves = legal_moves_meant(view, wish)
    if wish.source is None:
        return _about_place(question, moves)
    cards = cards_meant(view, wish)
    movable = [card for card in cards if any(move.card == card for move in moves)]
    puzzled = question.says("refused") or (question.says("can") and question.says("not"))
    likely = [card for card in cards if card not in movable] if puzzled else movable
    card = one_card(question, wish.source, likely or cards)
    moves = preferred_first(view, [move for move in moves if move.card == card])
    is_safe = question.says("safe") and not question.says("move", "play") and not view.is_home(card)
    if is_safe and (wish.target is None or wish.target.sense == "home"):
        return explain(question, Move(card)).opening(safety(view, card))
    if moves:
        return _about_places(question, moves)
    answer = explain(question, attempt(question, view, wish, card))
    if wish.target is None and not cannot_pick_up(view, card):
        return answer.adding(needs(view, card))
    return answer


def _about_places(question: Question, moves: list[Move]) -> Answer:
    """Explain the best of a card's legal moves, and offer the others."""
    view, (first, *others) = question.view, moves
    answer = explain(question, first)
    if question.says("can", "allowed", "refused", "go") and not question.says("should", "good"):
        answer = answer.opening("The rules allow that.")
    if question.says("must"):
        answer = answer.opening("You never have to make a move.")
    if not others:
        return answer
    also = join_words((lower(describe(view, move)) for move in others), "or")
    offers = tuple(offer(view, move) for move in others)
    return replace(answer, moves=tuple(moves), follow_ups=offers).adding(f"You could also {also}.")


def preferred_first(view: View, moves: list[Move]) -> list[Move]:
    """Legal ``moves`` with the tutor's own first, and the rest in the habits' order."""
    ranking, choice = rank_moves(view), tutors_plan(view)
    own = choice.move if choice else None
    return (
        sorted(moves, key=lambda move: (move != own, ranking.index(ranking.of(move))))
        if ranking
        else moves
    )


def _about_place(question: Question, moves: list[Move]) -> Answer:
    if len(moves) == 1:
        return explain(question, moves[0])
    if not moves:
        return Answer("move", ("No card can go there now.",), follow_ups=("What now?",))
    raise Unclear("Do you mean one of these?", *(offer(question.view, move) for move in moves))


def explain(question: Question, move: Move | str, index: int | None = None) -> Answer:
    """What ``why`` says of a move now, or of the move at ``index`` in the history."""
    game = question.game
    told = why(game if index is None else game.positions[index], move, solver=question.solver)
    headline, *rest = told.paragraphs
    if index is not None:
        which = "Your last move" if index == len(game.history) - 1 else f"Move {index + 1}"
        headline = f"{which} was to {lower(told.words)}. {headline}"
    elif told.legal:
        headline = f"{told.words}? {headline}"
    return Answer(
        "move",
        (headline, *rest),
        moves=(told.move,) if told.move else (),
        solver=told.solver,
        cards=told.cards if index is None else (),
        line=told.line if index is None else (),
    )


def about_refusal(question: Question) -> Answer:
    """Why the move that was named, or else the last one tried, is not allowed."""
    if any(wish.source or (wish.target and wish.target.card) for wish in find_wishes(question)):
        return about_move(question)
    if question.refused is not None:
        return explain(question, question.refused)
    text = "I have not just seen a move refused. Name the card and its place, and I will say why."
    ends = [column.last for column in question.view.columns if column.last]
    misfits = [(a, b) for a in ends for b in ends if a != b and not a.fits_on(b)]
    examples = [f"Why can't the {a.name} go on the {b.name}?" for a, b in misfits[:1]]
    return Answer("move", (text,), follow_ups=(*examples, "Which cards go on which?"))


def about_hint(question: Question) -> Answer:
    """A bare "why?": of the move just refused, "that" move just played, or else the hint."""
    if find_wishes(question) and question.says(CARD, "draw"):
        return about_move(question)
    if not question.says("hint", "you", "best"):
        history = question.game.history
        if question.refused is not None:
            return explain(question, question.refused)
        if history and question.says("it", "was") and not question.says("should", "will"):
            answer = explain(question, history[-1], len(history) - 1)
            return replace(answer, follow_ups=("Why do you suggest your hint?",))
    advice = hint(question.game)
    if advice is None:
        return replace(_no_move(question), topic="move")
    return explain(question, advice.move)


def what_now(question: Question) -> Answer:
    """The hint, with its reasons."""
    advice = hint(question.game)
    if advice is None:
        return _no_move(question)
    return Answer(
        "best",
        (str(advice),),
        moves=(advice.move,),
        follow_ups=("What are my options?", "What are my chances?"),
        cards=advice.cards,
        line=advice.line,
    )


def _no_move(question: Question) -> Answer:
    if question.game.won:
        return Answer("best", (WON,), follow_ups=("How did I play?",))
    follow_ups = ("Where did I go wrong?", "How far back should I undo?")
    return Answer("best", (f"{STUCK} Undo, or take a new deal.",), follow_ups=follow_ups)


def list_moves(question: Question) -> Answer:
    """The candidate moves in the habits' order, or only those that go home."""
    if question.game.won or question.game.stuck:
        return _no_move(question)
    view, ranking = question.view, list(rank_moves(question.game))
    opening = "By the habits, best first:"
    if question.says("home", "safe", "up", "send"):
        ranking = [advice for advice in ranking if advice.move.is_home]
        if not ranking:
            wanted = name_cards(card for card in DECK if view.is_next_home(card))
            return Answer("best", (f"No card can go home now. The home piles need {wanted}.",))
    shown = ranking[:_MOST_LISTED]
    lines = [str(advice) for advice in shown]
    if rest := ranking[_MOST_LISTED:]:
        lines.append(f"Also: {join_words(lower(advice.words) for advice in rest)}.")
    return Answer("best", (opening, *lines), moves=tuple(advice.move for advice in ranking))
