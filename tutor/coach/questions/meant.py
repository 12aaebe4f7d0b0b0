"""Which move a question means: one on the table, one in the pile, or one already played."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from tutor.coach.questions.answer import Subject, Unanswerable
from tutor.coach.questions.mentions import ROW, token_for
from tutor.coach.questions.move_phrases import (
    Wish,
    cards_meant,
    legal_moves_meant,
    reaches,
)
from tutor.coach.questions.question import Question
from tutor.coach.questions.whereabouts import (
    on_top,
    purposeful,
)
from tutor.coach.questions.words import families
from tutor.coach.ranking import rank_moves
from tutor.rules import DRAW, Move, View
from tutor.words.grammar import count
from tutor.words.standstill import standstill

_TO_COME = ("can", "should", "must")


def numbered(question: Question, sense: str, number: int) -> tuple[Move, int | None]:
    """The move in that row of the ranking, or at that place in the history with its index."""
    if sense == ROW:
        rows = rank_moves(question.view, question.setting.habits)
        if not rows or not -1 <= number <= len(rows):
            raise Unanswerable(f"The list has {count(len(rows), 'move')} now.")
        return rows[number - (number > 0)].move, None
    history = question.game.history
    if not 1 <= number <= len(history):
        raise Unanswerable(f"There is no move {number}: you have played {len(history)}.")
    return history[number - 1], number - 1


def with_it(question: Question, wish: Wish) -> Wish:
    """``wish`` with the card that "it" means, as in "send it home" but not in "is it wise"."""
    doing = families()["doing"]
    moves_it = any(
        (one in doing and other in ("it", "this"))
        or (one in ("it", "this") and other in (*doing, "card", "onto", "home"))
        for one, other in pairwise(token.sense for token in question.tokens)
    )
    if question.after:  # "can it still go home?", "what about onto the king?"
        moves_it |= question.says("it") and question.says("home")
        goes_on = question.says("about") or question.tokens[0].sense in ("or", "and", "onto")
        moves_it |= goes_on and not question.says("any", "other", "which", "can")
    cards = [card for card in question.subject.cards[:1] if not question.view.is_home(card)]
    if wish.source is None and moves_it and cards:
        return replace(wish, source=token_for(cards[0]))
    return wish


def likely_moves(question: Question, view: View, wish: Wish) -> list[Move]:
    """The legal moves that fit the wish. Of several cards, one that only shifts is not meant."""
    moves = legal_moves_meant(view, wish)
    cards = {move.card for move in purposeful(view, moves)}
    return [move for move in moves if move.card in cards or not cards or question.says("other")]


def when_played(question: Question, wishes: list[Wish]) -> int | None:
    """The index in the history of the move that is meant, if the question looks back."""
    history, positions = question.game.history, question.game.positions
    open_now = any(legal_moves_meant(question.view, wish) for wish in wishes if not wish.is_draw)
    # "Why didn't you play the 3?" is about the 3 that can still be played.
    past = question.looks_back and not (open_now and question.says("you", "hint", "not"))
    if question.says("refused") or (not past and (open_now or question.says(*_TO_COME))):
        return None
    # Even in the present tense, a move that is no longer there may be the one just played.
    earliest = 0 if past else max(0, len(history) - 1)
    for index in reversed(range(earliest, len(history))):
        view, move = positions[index].view, history[index]
        for wish in wishes:
            if wish.is_draw or move.is_draw:
                fits = wish.is_draw and move.is_draw and past
            else:
                fits = wish.source is None or move.card in cards_meant(view, wish)
                fits = fits and (wish.target is None or reaches(view, move, wish.target))
            if fits:
                return index
    return None


def subject_move(question: Question) -> Subject:
    """The move that "that" means. In the past tense it is one that was played or tried."""
    subject = question.subject
    tried = subject.questioned or (subject.move and subject.move == question.setting.refused)
    past = question.looks_back or question.says("undo", "take-back")
    past = past and not (question.after and question.says("can", "will"))  # "can it be played?"
    if question.says("last") or (past and subject.index is None and not tried):
        return question.last_move
    return subject


def preferred_first(question: Question, view: View, moves: list[Move]) -> list[Move]:
    """Legal ``moves`` with the tutor's own first, poor ones last, and the rest by habit."""
    if len(moves) < 2 or standstill(view):
        return moves
    analysis = question.analysis(view)
    order = [move for each in analysis.candidates for move in (each.move, *each.same)]

    def place(move: Move) -> tuple[bool, bool, float, int]:
        each = analysis.of(move)
        cost = 0 if each.grade.sound else each.cost.value
        return move != analysis.move, not each.chosen, cost, order.index(move)

    return sorted(moves, key=place)


def from_the_pile(
    question: Question, view: View, wish: Wish
) -> tuple[tuple[Move, ...], View, Move] | None:
    """The draws, the table and the move, if a pile card fits the wish once it shows."""
    found = []
    named = wish.source.card.cards if wish.source and wish.source.card else []
    if wish.origin and wish.origin.sense not in ("waste", "stock"):
        return None
    for card in named:
        shown, own = on_top(view, card), question.hint.move if question.hint else DRAW
        if view == question.view and own.card and view.after(own).top == card != view.top:
            shown = (own,), view.after(own)
        if shown:
            moves = legal_moves_meant(shown[1], Wish(token_for(card), wish.target))
            found += [(*shown, moves)] * bool(moves)
    if not found:
        return None
    # Of two that fit, take the one that the tutor's plan uses, or else the nearer.
    planned = {move.card for move in question.hint.line} if question.hint else set()
    draws, there, moves = min(found, key=lambda f: (f[2][0].card not in planned, len(f[0])))
    return draws, there, preferred_first(question, there, moves)[0]
