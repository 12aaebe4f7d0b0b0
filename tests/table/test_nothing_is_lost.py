"""A learner with two computers does everything in any order, and loses and doubles nothing."""

import os
import tempfile
from collections import Counter

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.table.panels.seat import Seat
from tutor import progress
from tutor.practice.drills import Checkup
from tutor.practice.learner.copies import kept_copies, undo_fresh_start
from tutor.storage import Library

HOME = "KLONDIKE_TUTOR_HOME"


class Known:
    """What a computer or a copy should hold. No two games in a run have the same deal."""

    def __init__(self):
        #: Each game's deal, with every state that it has been in.
        self.games = set()
        self.checkups = set()

    def add(self, other):
        self.games |= other.games
        self.checkups |= other.checkups
        return self

    @property
    def furthest(self):
        """A game that went two ways on two computers has two ends."""
        ends = self.games - {
            (deal, line[:at]) for deal, line in self.games for at in range(len(line))
        }
        return Counter(ends)


class Learner(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.before, self.folder = os.environ[HOME], tempfile.TemporaryDirectory()
        self.known, self.cleared = [Known(), Known()], [{}, {}]
        self.downloads, self.deals, self.seat, self.computer = [], 0, None, 1
        self.go_to_the_other_computer()

    def teardown(self):
        self.seat.table.close()
        os.environ[HOME] = self.before
        self.folder.cleanup()

    @property
    def here(self):
        return self.known[self.computer]

    def note(self):
        game = self.seat.game
        self.here.games.add((game.number, tuple(map(str, game.history))))

    @rule()
    def go_to_the_other_computer(self):
        if self.seat:
            self.seat.table.close()
        self.computer = 1 - self.computer
        os.environ[HOME] = os.path.join(self.folder.name, str(self.computer))
        self.seat = Seat(None, resume="free-play")

    @rule(politely=st.booleans())
    def reload(self, politely):
        self.seat.do("board", "hello")
        before = self.seat.game.positions
        if politely:
            self.seat.table.close()
        self.seat = Seat(None, resume="free-play")
        assert self.seat.game.positions == before

    @rule()
    def deal(self):
        self.deals += 1
        self.seat.do("board", "hello")
        self.seat.do("dealer", "number", number=str(self.deals))

    @rule(choice=st.integers(0, 3))
    def play(self, choice):
        self.seat.do("board", "hello")
        if self.seat.game.number > self.deals:
            self.deal()
        moves = self.seat.game.legal_moves()
        self.seat.play(moves[choice % len(moves)])
        self.note()

    @rule()
    def open_a_link(self):
        self.deals += 1
        self.seat.do("share", "open", link=f"deal={self.deals}&moves=draw&v=1")
        self.note()

    @precondition(lambda self: self.seat["visit"])
    @rule()
    def go_back(self):
        self.seat.do("visit", "back")

    @precondition(lambda self: self.here.games)
    @rule(choice=st.integers(0, 9))
    def resume(self, choice):
        games = sorted(self.stored(), key=lambda record: (record.saved["deal"], record.line))
        self.seat.do("games", "resume", id=games[choice % len(games)].id)

    @rule(answers=st.lists(st.booleans(), min_size=1, max_size=3), finish=st.booleans())
    def take_the_checkup(self, answers, finish):
        checkup = Checkup()
        for sound in answers * (10 if finish else 1):
            checkup.answer(None if sound else checkup.question)
            if checkup.sitting.finished:
                self.here.checkups.add(repr(checkup.sitting))
                return

    @rule()
    def download(self):
        self.downloads.append((progress().to_text(), Known().add(self.here)))

    @precondition(lambda self: self.downloads)
    @rule(choice=st.integers(0, 9))
    def bring_back(self, choice):
        text, known = self.downloads[-1 - choice % len(self.downloads)]
        assert progress().bring_back(text).notice is None
        self.here.add(known)

    @rule()
    def carry_progress_across(self):
        self.download()
        self.go_to_the_other_computer()
        self.bring_back(0)

    @rule(here=st.integers(0, 3), there=st.integers(0, 3))
    def play_one_game_on_both_computers(self, here, there):
        self.play(0)
        deal, line = str(self.seat.game.number), [*map(str, self.seat.game.history)]
        self.download()
        self.play(here)
        self.go_to_the_other_computer()
        self.bring_back(0)
        for record in self.stored():
            if (record.saved["deal"], record.line) == (deal, line):
                self.seat.do("board", "hello")
                self.seat.do("games", "resume", id=record.id)
                self.play(there)

    @rule(here=st.booleans(), there=st.booleans())
    def take_one_checkup_on_both_computers(self, here, there):
        self.take_the_checkup([True], finish=False)
        self.download()
        self.take_the_checkup([True], finish=here)
        self.go_to_the_other_computer()
        self.bring_back(0)
        self.take_the_checkup([False], finish=there)

    @rule()
    def start_afresh(self):
        if copy := progress().reset():
            self.cleared[self.computer][copy.stem] = self.here
            self.known[self.computer] = Known()

    @precondition(lambda self: self.cleared[self.computer])
    @rule(choice=st.integers(0, 9))
    def undo_a_fresh_start(self, choice):
        name = kept_copies()[choice % len(kept_copies())]
        assert undo_fresh_start(name) is None
        self.here.add(self.cleared[self.computer].pop(name))

    def stored(self):
        return [record for record in Library().games() if record.is_listed]

    @invariant()
    def every_game_is_there_once(self):
        stored = Counter(
            (int(record.saved["deal"]), tuple(record.line)) for record in self.stored()
        )
        assert stored == self.here.furthest
        assert progress().played <= len({deal for deal, _ in self.here.games})

    @invariant()
    def every_finished_checkup_is_there_once(self):
        assert Counter(map(repr, progress().checkups)) == Counter(self.here.checkups)


TestLearner = Learner.TestCase
TestLearner.settings = settings(
    max_examples=15,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
