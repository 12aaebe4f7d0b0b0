"""The parts of the class page that show cards: wrong answers, shared deals and mistakes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tutor import picture
from tutor.coach.analysis import Grade
from tutor.coach.judgement import GRADE_WORDS, fault
from tutor.practice.classroom.deals import (
    FORKS_GRADED,
    FORKS_SHOWN,
    Fork,
    SharedDeal,
    Way,
    worth_showing,
)
from tutor.practice.classroom.mistakes import Common
from tutor.practice.classroom.puzzles import WrongAnswer
from tutor.practice.classroom.roll import Learner
from tutor.practice.drills.setting import explanation
from tutor.rules import Game, Move, Position, View
from tutor.rules.notation import describe, describe_line
from tutor.words import html
from tutor.words.grammar import count, lower, sentence
from tutor.words.lines import played

_STYLE = (
    "display:grid;gap:1.2em 1.6em;margin:.6em 0 1.4em;"
    "grid-template-columns:repeat(auto-fill,minmax(min(22em,100%),1fr))"
)


def gallery(cards: Iterable[str]) -> str:
    shown = "".join(cards)
    return shown and f'<div style="{_STYLE}">{shown}</div>'


def _card(title: str, view: View, move: Move, *parts: str) -> str:
    return (
        f'<figure style="margin:0;break-inside:avoid;overflow-wrap:anywhere">'
        f"{picture.html(view, arrows=[move])}<figcaption><b>{html.text(title)}</b>"
        f"{''.join(parts)}</figcaption></figure>"
    )


def _folded(summary: str, paragraphs: Iterable[str]) -> str:
    """Names and answers stay shut, since the page may be projected."""
    return f"<details><summary>{summary}</summary>{html.lines(paragraphs)}</details>"


def _names(learners: Iterable[Learner]) -> str:
    return _folded("Who", [", ".join(learner.name for learner in learners)])


def _in_words(start: Position, line: Sequence[Move]) -> str:
    """The card moves of a line, and a draw if it ends with one."""
    told = zip(describe_line(start, line), line, strict=True)
    steps = [words for at, (words, move) in enumerate(told, 1) if move.card or at == len(line)]
    return sentence(", then ".join(map(lower, steps)))


def wrong_answer(answer: WrongAnswer) -> str:
    puzzle, line = answer.puzzle, answer.line
    before = played(puzzle.start, line[:-1])
    given = f"{len(answer.learners)} of the {answer.among} who answered"
    told = [answer.reason(), f"The answer: {lower(_in_words(puzzle.start, puzzle.answer))}"]
    return _card(
        f"{puzzle.title} ({f'lesson {n}' if (n := answer.lesson.number) else answer.lesson.title})",
        before.view,
        line[-1],
        html.lines([puzzle.task, f"{given}: {lower(_in_words(puzzle.start, line))}"]),
        _folded("Why it is wrong", filter(None, told)),
        _names(answer.learners),
    )


def shared_deal(deal: SharedDeal) -> str:
    games, forks = deal.games, deal.forks()
    game = next(iter(games.values()))
    summary = [f"{_outcome([*games.values()])} {_partings(forks)}"]
    ends = (f"{learner.name}: {_ending(each)}" for learner, each in games.items())
    title = f"Deal {game.number} ({game.rules})"
    return (
        f'<h3 style="font-size:1.05em;margin:1.2em 0 0">{html.text(title)}</h3>'
        f"{html.lines(summary)}{_folded('How each game ended', ['; '.join(ends)])}"
        f"{''.join(_fork(fork, games) for fork in worth_showing(forks))}"
    )


def _outcome(games: Sequence[Game]) -> str:
    won = sum(game.won for game in games)
    if len(games) == 1:
        return f"1 learner, who {'won' if won else 'did not win'}."
    return f"{len(games)} learners, of whom {won or 'none'} won."


def _partings(forks: Sequence[Fork]) -> str:
    if not forks:
        return "As far as each went, they made the same moves, in some order."
    said = [f"Their games part in {count(len(forks), 'place')}."]
    if len(forks) > FORKS_GRADED:
        said.append(f"The tutor graded the {FORKS_GRADED} that most learners reached.")
    costly = sum(any(way.loss for way in fork.ways) for fork in forks[:FORKS_GRADED])
    said.append(f"It found a poor way in {costly}." if costly else "Every way it graded is sound.")
    if len(forks) > FORKS_SHOWN:
        said.append(f"Here are {FORKS_SHOWN}{', the costliest among them' if costly else ''}.")
    return " ".join(said)


def _ending(game: Game) -> str:
    if game.won:
        return "won"
    return f"{'stuck' if game.stuck else 'stopped'} with {count(game.view.hidden, 'hidden card')}"


def _fork(fork: Fork, games: dict[Learner, Game]) -> str:
    hidden = count(fork.steps[0].before.hidden, "hidden card")
    where = f"With {hidden} left" if fork.after else "At the first card move"
    lead = (
        f"{where}, {len(fork.steps)} learners had the same columns and went {len(fork.ways)} ways."
    )
    return f'<p style="margin:1em 0 0;font-weight:600">{lead}</p>' + gallery(
        _way(way, games) for way in fork.ways
    )


def _way(way: Way, games: dict[Learner, Game]) -> str:
    step, graded = way.steps[0], way.graded
    learners = [each.learner for each in way.steps]
    # The tutor may hold two moves to be one, but only one of them is its own.
    is_twin = graded.grade is Grade.BEST and step.move != graded.analysis.move
    verdict = f"That is {GRADE_WORDS[Grade.SOUND if is_twin else graded.grade]}."
    if not graded.grade.sound:
        verdict += f" {fault(graded.diagnosis, graded.cost)}"
    took = _outcome([games[learner] for learner in learners])
    title = describe(step.before, step.move)
    return _card(title, step.before.view, step.move, html.lines([took, verdict]), _names(learners))


def mistake(common: Common) -> str:
    made = f"Made by {count(common.learners, 'learner')}, {count(common.times, 'time')} in all."
    if (case := common.case) is None:
        return html.card(common.name, html.lines([made]))
    view = case.position.view
    pile = [card for card in view.turned + view.draw_pile if card]
    words = [made, "Ask the class what is wrong with the move that the arrow shows."]
    if pile:
        words.append(f"Seen in the pile, in order: {' '.join(card.name for card in pile)}.")
    if view.rules.draw == 3:
        words.append("This game is draw 3.")
    answer = _folded("The answer", explanation(case).split("\n\n")[::-1])
    return _card(common.name, view, case.tempting, html.lines(words), answer)
