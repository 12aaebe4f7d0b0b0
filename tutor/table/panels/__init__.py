"""Everything in the table that talks to the learner. Each panel has its half in ``front/``."""

from __future__ import annotations

from tutor.practice.annotated import AnnotatedDeal
from tutor.practice.drills import Checkup, Drills
from tutor.practice.learner import Progress
from tutor.practice.puzzles import Exercise
from tutor.rules import Game, TutorError
from tutor.table.grader import Grader
from tutor.table.panels.annotated import Annotated
from tutor.table.panels.checkup import CheckupPanel
from tutor.table.panels.coach import Coach
from tutor.table.panels.compare import Compare
from tutor.table.panels.drills import DrillsPanel, KeepAsDrill
from tutor.table.panels.editor import Editor
from tutor.table.panels.explainer import Explainer
from tutor.table.panels.files import Files
from tutor.table.panels.hint import Hint
from tutor.table.panels.knot import KnotPanel
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.maker import Maker
from tutor.table.panels.my_games import MyGames
from tutor.table.panels.outlook import Outlook
from tutor.table.panels.progress import ProgressPanel
from tutor.table.panels.puzzle import PuzzlePanel
from tutor.table.panels.questions import Questions
from tutor.table.panels.real_cards import RealCards
from tutor.table.panels.retry import Retry
from tutor.table.panels.review import Reviewer
from tutor.table.panels.share import Share
from tutor.table.panels.skill import Skill
from tutor.table.panels.stage import Stage
from tutor.table.panels.timeline import Timeline
from tutor.table.panels.visit import Visit
from tutor.table.panels.why import Why
from tutor.table.plugin import Panel
from tutor.table.session import Session


def panels_for(table: Session, subject: object, *, autoplay: bool, resumes: bool) -> list[Panel]:
    """The panels of a table that shows ``subject``."""
    if autoplay and not isinstance(subject, AnnotatedDeal):
        raise TutorError("Only an AnnotatedDeal can play itself. Leave out autoplay.")
    if isinstance(subject, Progress):
        return [ProgressPanel(table, subject)]
    if isinstance(subject, Checkup):
        return [CheckupPanel(table, subject)]
    stage = Stage(table)
    line, timeline = LinePlayer(stage), Timeline(table)
    lesson = _lesson(stage, line, subject, autoplay)
    retry, knot = Retry(stage, line, timeline), KnotPanel(stage, line)
    skill, compare = Skill(table), Compare(stage)
    grader = Grader(table, loads_odds=resumes)
    reviewer = Reviewer(stage, grader, retry, skill, knot, compare)
    visit = Visit(table)
    share, maker = Share(visit), Maker(stage, line, prominent=resumes)
    # The line comes first: it settles which game the others are to talk about.
    return [
        line,
        *lesson,
        timeline,
        Hint(stage, line),
        Explainer(stage),
        Why(stage, line, compare),
        compare,
        Questions(stage, line, reviewer),
        grader,
        reviewer,
        retry,
        skill,
        KeepAsDrill(stage),
        Coach(stage, retry),
        knot,
        Outlook(stage, line, timeline),
        RealCards(table),
        visit,
        Files(visit),
        share,
        Editor(visit, share, maker, prominent=resumes),
        maker,
        MyGames(visit, line, reviewer, share, prominent=resumes),
    ]


def _lesson(stage: Stage, line: LinePlayer, subject: object, autoplay: bool) -> list[Panel]:
    if subject is None or isinstance(subject, Game):
        return []
    if isinstance(subject, Exercise):
        return [PuzzlePanel(stage, line, subject)]
    if isinstance(subject, Drills):
        return [DrillsPanel(stage, line, subject)]
    if isinstance(subject, AnnotatedDeal):
        return [Annotated(stage, line, subject, autoplay)]
    raise TutorError(
        "A table shows a Game, a Puzzle, an AnnotatedDeal or progress(), "
        f"not {subject!r:.40}. Try Table(Game.deal(7))."
    )
