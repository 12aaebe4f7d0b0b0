"""From a question's text to the part of the tutor that can answer it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from tutor.coach.questions import about_cards, about_chances, about_moves
from tutor.coach.questions.about_choices import compare_moves
from tutor.coach.questions.about_klondike import facts, tell_fact
from tutor.coach.questions.answer import Answer, Question, Unanswerable, Unclear
from tutor.coach.questions.intents import UNCLEAR, Reading, topic_of, understand
from tutor.coach.questions.suggest import suggestions
from tutor.coach.questions.words import COMMA, STOP, families
from tutor.coach.review.report import Progress, check_controls
from tutor.rules import Game, Move, TutorError


class Reply(NamedTuple):
    """How an intent is answered, and the question that the tutor offers for it."""

    answer: Callable[[Question], Answer]
    ask: str


REPLIES = {
    "move": Reply(about_moves.about_move, "Was that a good move?"),
    "move.refused": Reply(about_moves.about_refusal, "Why was that refused?"),
    "move.hint": Reply(about_moves.about_hint, "Why do you suggest that?"),
    "compare": Reply(compare_moves, "Which of the two is better?"),
    "best": Reply(about_moves.what_now, "What now?"),
    "best.list": Reply(about_moves.list_moves, "What are my options?"),
    "where": Reply(about_cards.where_to, "Where can this card go?"),
    "where.onto": Reply(about_cards.what_goes_on, "What can go on column 1?"),
    "where.find": Reply(about_cards.find_card, "Where are the aces?"),
    "where.hidden": Reply(about_cards.what_is_hidden, "Which cards have I not seen?"),
    "winnable": Reply(about_chances.chances, "Can I still win?"),
    "winnable.stuck": Reply(about_chances.am_i_stuck, "Am I stuck?"),
    "winnable.line": Reply(about_chances.winning_line, "Show me the solution"),
    "winnable.cause": Reply(about_chances.cause_of_loss, "Why can't this deal be won?"),
    "mistake": Reply(about_chances.what_went_wrong, "Where did I go wrong?"),
    "mistake.move": Reply(about_chances.was_it_a_mistake, "Was that a mistake?"),
    "mistake.fork": Reply(about_chances.last_fork, "How far back should I undo?"),
}


def ask(
    game: Game,
    text: str,
    *,
    refused: Move | None = None,
    solver: bool = True,
    progress: Progress | bool = True,
    cancel: Event | None = None,
) -> Answer:
    """Answer a question about ``game``, or about Klondike: ``ask(game, "why not the red 5?")``.

    "That" means the move just ``refused``, or else the last one played. ``solver=False`` leaves
    out what the solver says. ``progress`` and ``cancel`` are as for ``review``.
    """
    if not isinstance(game, Game):
        raise TutorError(f'Give the game first, as in ask(game, "what now?"), not {game!r:.40}.')
    if not isinstance(text, str):
        raise TutorError(f'Put the question in quotes, such as "what now?", not {text!r:.40}.')
    check_controls(progress, cancel)
    reading = understand(text)
    if _only_says_help(reading):
        reading = Reading("best", (), reading.tokens)
    question = Question(
        game.copy(), reading.tokens, refused or game.refused, solver, progress, cancel
    )
    try:
        return _answer(question, reading)
    except Unanswerable as reason:
        return reason.answer(topic_of(reading.intent))


def _answer(question: Question, reading: Reading) -> Answer:
    intent, topic = reading.intent, topic_of(reading.intent)
    others = tuple(map(offered, reading.rivals))
    if intent == UNCLEAR:
        if others:
            raise Unclear(f"Do you mean {'one of these' if others[1:] else 'this'}?", *others)
        examples = dict.fromkeys([*suggestions(question.game), "What can I ask?"])
        raise Unclear("I did not understand that. You could ask:", *examples)
    if topic == "rule":
        answer = replace(tell_fact(question, intent), follow_ups=others)
        if intent == "rule.odds" and not question.says(*families()["general"], "deal", "game"):
            # A bare "what are the odds?" may as well be about this game.
            return answer.adding(about_chances.fair_chance(question))
        return answer
    if awaited := question.game.awaited:
        return Answer(topic, (f"{awaited.request} first, then ask again.",))
    answer = REPLIES[intent].answer(question)
    if _only_says_help(reading):
        return answer.adding(*tell_fact(question, "rule.questions").paragraphs)
    others = tuple(offered(rival) for rival in reading.rivals if topic_of(rival) != topic)
    return replace(answer, follow_ups=tuple(dict.fromkeys(answer.follow_ups + others)))


def _only_says_help(reading: Reading) -> bool:
    """A bare "help" may be about the position or about the question box, so it gets both."""
    words = {token.text for token in reading.tokens if token.sense not in (STOP, COMMA)}
    return words - {"please", "pls", "plz"} == {"help"}


def offered(intent: str) -> str:
    """The tutor's own wording of a question with this intent."""
    return (REPLIES.get(intent) or facts()[intent]).ask
