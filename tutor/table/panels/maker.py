"""Making a puzzle of a position: the tutor proposes, and the author rewords and tries it."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any, NamedTuple

from tutor.practice.making import MOST_LETTERS, Proposal, chosen, propose
from tutor.practice.puzzles import reading
from tutor.practice.puzzles.writing import write_puzzle
from tutor.rules import Position, Rules, TutorError
from tutor.rules.formats import read_position, write_position
from tutor.rules.move_lists import write_moves
from tutor.rules.notation import describe
from tutor.rules.setup import Setup
from tutor.storage import Store
from tutor.table.games import Games
from tutor.table.panels.line import LinePlayer
from tutor.table.panels.puzzle import PuzzlePanel
from tutor.table.panels.stage import Stage, in_notation, or_else
from tutor.table.panels.transfer import Transfer, for_file_name
from tutor.table.plugin import Message, field
from tutor.table.worker import Job
from tutor.words.grammar import sentence
from tutor.words.lines import legs, tell


class _Draft(NamedTuple):
    """What the author has given: a position, a kind, and their own words for each kind."""

    position: Position
    kind: str | None
    words: dict[str, dict[str, str]]
    #: The author went to change the cards, so the words go with the next position.
    changing: bool = False

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> _Draft:
        words = {
            kind: {name: str(text) for name, text in own.items()}
            for kind, own in data["words"].items()
        }
        position = read_position(data["table"], Rules(**data["rules"]))
        return cls(position, data["kind"], words, bool(data.get("changing")))

    def to_data(self) -> dict[str, Any]:
        table, rules = write_position(self.position), asdict(self.position.rules)
        given = {"kind": self.kind, "words": self.words, "changing": self.changing}
        return {"table": table, "rules": rules} | given


class _Trial(NamedTuple):
    """The puzzle on the table, and what was there before it."""

    panel: PuzzlePanel
    games: Games
    task: str
    title: str | None


class Maker(Transfer):
    name = "maker"

    def __init__(self, stage: Stage, line: LinePlayer, *, prominent: bool) -> None:
        super().__init__(stage.table)
        self._stage, self._line = stage, line
        self._store = Store("puzzle-draft", check=lambda data: data and _Draft.from_data(data))
        self._draft: _Draft | None = None
        self._proposals: list[Proposal] = []
        self._problem: str | None = None
        self._trial: _Trial | None = None
        self._cautions: list[str] = []
        if prominent and (data := self._store.read()).get("open"):
            self._draft = _Draft.from_data(data)

    def state(self) -> dict[str, object]:
        state = super().state() | {"open": bool(self._draft), "trying": bool(self._trial)}
        if self._draft is None or self._trial:
            return state
        state |= picture_of(Setup.of(self._draft.position.view)) | {"problem": self._problem}
        return state | self._shown(self._proposal) if self._proposals else state

    def begin(self, position: Position) -> None:
        """The words written for this very position are kept, and so are those of cards changed."""
        data = self._store.read()
        draft = _Draft.from_data(data) if data else None
        self._draft, self._cautions = _Draft(position, None, {}), []
        if draft and (draft.changing or draft.position == position):
            self._draft = draft._replace(position=position, changing=False)
            if draft.words and draft.position != position:
                self._cautions = ["You wrote your words for other cards. See that they still hold."]
        self._proposals, self._problem = [], None
        self._save()

        def work(job: Job) -> list[Proposal] | str:
            try:
                return propose(position)
            except TutorError as error:
                return str(error)

        def failed() -> None:
            self._problem = "The tutor could not make a puzzle of this position."

        self.table.think(self.name, or_else(work, failed), self._proposed, keep=True)

    def on_open(self, message: Message) -> None:
        if not self.table.fixed:
            self.begin(self.table.shown.position)

    def on_resume(self, message: Message) -> None:
        self._end_trial()
        if self._draft and not self._proposals:
            self.begin(self._draft.position)

    def on_close(self, message: Message) -> None:
        self._end_trial()
        self.table.forget(self.name)
        self._draft, self._proposals = None, []
        self._save()

    def on_change(self, message: Message) -> None:
        if self._draft:
            self._draft = self._draft._replace(changing=True)
            self._save()
        self.on_close(message)

    def on_kind(self, message: Message) -> None:
        if self._draft and self._proposals:
            kind = chosen(self._proposals, field(message, "kind", str)).kind
            self._draft = self._draft._replace(kind=kind)
            self._save()

    def on_word(self, message: Message) -> None:
        if self._draft and self._proposals:
            proposal = chosen(self._proposals, field(message, "kind", str))
            word = {field(message, "name", str): field(message, "text", str)}
            proposal.reworded(word)
            # A title suits every kind. The other words go with one task.
            for each in self._proposals if "title" in word else [proposal]:
                self._draft.words.setdefault(each.kind, {}).update(word)
            self._save()

    def on_try(self, message: Message) -> None:
        """The table becomes the puzzle's, as a learner will have it, and records nothing."""
        table = self.table
        if table.fixed or not self._proposals:
            return
        puzzle, before = reading.read(self._text()), (table.games, table.task, table.title)
        self._line.leave()
        table.task = ""
        panel = PuzzlePanel(self._stage, self._line, puzzle, record=False)
        self._trial = _Trial(panel, *before)
        table.add([panel])
        panel.changed("start")

    def on_download(self, message: Message) -> None:
        if self._proposals:
            text = self._text()
            name = f"{for_file_name(reading.read(text).title) or 'puzzle'}.toml"
            self.hand_over(message, name, text)
            self.report(message, f"Look for {name} in your downloads.")

    @property
    def _proposal(self) -> Proposal:
        kind = self._draft.kind if self._draft else None
        return next((each for each in self._proposals if each.kind == kind), self._proposals[0])

    def _own_words(self, proposal: Proposal) -> dict[str, str]:
        own = self._draft.words.get(proposal.kind, {}) if self._draft else {}
        return {name: own.get(name, text) for name, text in proposal.words.items()}

    def _text(self) -> str:
        return write_puzzle(self._proposal.reworded(self._own_words(self._proposal)))

    def _shown(self, proposal: Proposal) -> dict[str, object]:
        puzzle, own = proposal.puzzle, self._own_words(proposal)
        view = puzzle.start.view
        steps = list(legs(view, puzzle.answer))
        moves = {write_moves(line): describe(view, line[0]) for line, _ in puzzle.wrong}
        return picture_of(Setup.of(view)) | {
            "kinds": [each.kind for each in self._proposals],
            "kind": proposal.kind,
            "answer": sentence(tell(steps) if steps else describe(view, puzzle.answer[0])),
            "also": [describe(view, move) for move in puzzle.also],
            "lit": in_notation(move.card for move in puzzle.answer if move.card),
            "cautions": [*self._cautions, *proposal.cautions],
            "fields": [
                {"name": name, "move": moves.get(name), "text": own[name], "proposed": text}
                for name, text in proposal.words.items()
            ],
            "mostLetters": MOST_LETTERS,
        }

    def _proposed(self, found: list[Proposal] | str) -> None:
        if isinstance(found, str):
            self._problem = found
        else:
            self._proposals = found

    def _end_trial(self) -> None:
        table, trial, self._trial = self.table, self._trial, None
        if trial is None:
            return
        self._line.leave()
        table.forget(trial.panel.name)
        table.panels.remove(trial.panel)
        table.task, table.title = trial.task, trial.title
        table.fixed = False
        table.start(trial.games.current)
        table.restore(trial.games)
        table.lend(())
        self._stage.withhold(False)

    def _save(self) -> None:
        data = (self._draft.to_data() if self._draft else {}) | {"open": bool(self._draft)}
        self._store.update(lambda saved: saved.update(data) if saved or self._draft else None)
        self.table.warn(self._store.problem)


def picture_of(setup: Setup) -> dict[str, object]:
    """A setup as the browser draws it."""
    piles = {pile: [card and str(card) for card in cards] for pile, cards in setup.piles.items()}
    return {"piles": piles, "drawCount": max(setup.draw_count, 0), "draw": setup.rules.draw}
