"""The library of games: saving, merging, and what earlier releases left in the tutor's folder."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA
from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, TutorError, progress
from tutor.practice.learner.copies import kept_copies, undo_fresh_start
from tutor.practice.learner.report import read_report
from tutor.rules.links import read_link
from tutor.storage import Library, journal, open_library
from tutor.storage.journal import Mark
from tutor.table.games import TableGame

RELEASED = DATA / "saved" / "home-0.2"


def continued(record, *moves):
    game = TableGame(record)
    for move in moves:
        game.game.undo() if move == "undo" else game.game.play(move)
        game.note_moves(Mark.UNAIDED)
    return game.record


def begun(*moves):
    return continued(TableGame.new(Game.deal(1)).record, *moves)


def lines():
    return sorted(" ".join(record.line) for record in Library().games())


@settings(max_examples=100, derandomize=True, database=None)
@given(st.lists(st.tuples(st.lists(st.sampled_from(["draw", "AS>3"])), st.sampled_from(Mark))))
def test_a_journal_only_grows_and_ends_in_the_line_that_was_last_played(changes):
    text = ""
    for moves, mark in changes:
        before, text = text, journal.extended(text, moves, mark)
        assert text.startswith(before)
        assert journal.is_journal(text)
        assert [entry.move for entry in journal.last_line(text)][: len(moves)] == moves
    assert journal.has_own_move(text) == any(e.mark != Mark.GIVEN for e in journal.entries(text))


def test_an_earlier_copy_of_a_game_never_replaces_a_later_one():
    early = begun("draw")
    late = continued(early, "undo", "AS>home")._replace(played=0)
    for record in (early, late, early):
        Library().save(record)
    assert lines() == ["AS>home"]


@pytest.mark.parametrize("order", [(0, 1, 2, 0, 1, 2), (2, 1, 0, 2), (1, 2, 1, 0, 0)])
def test_a_game_that_went_two_ways_is_kept_both_ways_and_no_more(order):
    start = begun("draw")
    one = continued(start, "draw")
    copies = [continued(start, "AS>home"), one, continued(one, "draw")]
    for index in order:
        Library().add([copies[index]])
    assert lines() == ["draw AS>home", "draw draw draw"]


def test_two_tables_that_save_one_game_at_once_both_keep_their_moves():
    start = Library().save(begun("draw"))
    first, second = (Library().save(continued(start, move)) for move in ("draw", "AS>home"))
    assert first.id == start.id != second.id
    assert lines() == ["draw AS>home", "draw draw"]


def test_a_damaged_game_is_kept_and_a_newer_one_left_alone(home):
    record, whole = Library().save(begun("draw")), Library().save(begun("AS>home"))
    path = home / "my-games" / f"{record.id}.json"
    text = path.read_text()
    path.write_text(text[:100])
    library = Library()
    assert library.games() == [whole]
    assert "could not be read" in library.problem
    Library().save(record)
    assert path.with_stem(f"{record.id}-damaged").read_text() == text[:100]
    path.write_text(newer := text.replace('"version":1', '"version":2', 1))
    library = Library()
    library.save(continued(record, "draw"))
    assert "newer Klondike Tutor" in library.problem
    assert path.read_text() == newer


@pytest.mark.parametrize(
    "damage",
    [{"id": "../up"}, {"journal": 3}, {"played": 10**30}, {"saved": {}}, {"source": "x"}, {"x": 1}],
    ids=str,
)
def test_a_copy_with_a_damaged_game_is_refused_and_changes_nothing(damage):
    Library().save(begun("draw"))
    before = progress().to_text()
    copy = json.loads(before)
    copy["data"]["my_games"][0] |= damage
    with pytest.raises(TutorError, match="damaged"):
        progress().bring_back(json.dumps(copy))
    assert progress().to_text() == before


@pytest.fixture
def released(home):
    """The tutor's folder as release 0.2 left it."""
    shutil.copytree(RELEASED, home, dirs_exist_ok=True)


def test_the_games_and_former_games_of_release_0_2_are_listed_once(released, home):
    for _ in range(2):
        rows = Seat(None, resume="free-play", my_games=True)["games"]["list"]["rows"]
        assert sorted((row["title"], row["result"], row["details"]) for row in rows) == [
            ("Deal 2381", "Won", "draw 1, unlimited trips · 115 moves · not reviewed"),
            ("Deal 43", "Unfinished", "draw 1, unlimited trips · 4 moves · not reviewed"),
            (
                "Deal 7",
                "Unfinished",
                "draw 1, unlimited trips · 1 move · from a lesson · not reviewed",
            ),
            ("Deal 7", "Unfinished", f"{THREES} · 2 moves · not reviewed"),
            ("Deal 8", "Unfinished", f"{THREES} · 0 moves · not reviewed"),
        ]
        # As if the tutor had been stopped before it could move the old files away.
        shutil.copytree(RELEASED / "games", home / "games", dirs_exist_ok=True)
    kept = home / "converted-games" / "free-play.json"
    assert kept.read_bytes() == (RELEASED / "games" / "free-play.json").read_bytes()


THREES = "draw 3, unlimited trips, take-back, standard scoring"


def test_the_tables_and_settings_of_release_0_2_are_as_they_were_left(released):
    seat, saved = Seat(None, resume="free-play"), Game.load(RELEASED / "game.json")
    assert (seat.game.positions, seat.game.undone) == (saved.positions, saved.undone)
    assert read_link((RELEASED / "link.txt").read_text().strip()).positions == saved.positions
    assert (seat.board["switches"]["four_colour"], seat["dealer"]["level"]) == (True, "medium")
    assert [seat.do("board", "redo")["title"] for _ in range(2)] == ["Deal 7", "Deal 8"]
    lesson = Seat(Game.deal(7), task="Put the Q♦ on the K♠.")
    assert lesson.do("board", "hello")["moves"] == 1


def test_the_progress_and_report_of_release_0_2_open_whole(released):
    stored = json.loads((RELEASED / "progress.json").read_bytes())["data"]
    # Each check-up gains its draw and its number of levels.
    stored["checkups"] = {key: [*row, 1, 1] for key, row in stored["checkups"].items()}
    for record in (progress().record, read_report((RELEASED / "report.html").read_bytes()).record):
        assert record.items() >= stored.items()
    assert (progress().played, progress().won, len(progress().checkups)) == (3, 1, 1)
    assert len(Seat(Puzzle.checkup())["checkup"]["past"]) == 1


def test_a_fresh_start_made_with_release_0_2_can_be_undone(home):
    shutil.copy(RELEASED / "progress.json", home / "progress-2026-05-01-0930.json")
    shutil.copytree(RELEASED / "games", home / "games-2026-05-01-0930")
    assert undo_fresh_start(*kept_copies()) is None
    assert (progress().won, kept_copies()) == (1, [])
    assert sum(record.is_listed for record in Library().games()) == 5


def test_an_old_file_that_cannot_be_read_is_kept_and_a_newer_one_left_alone(home):
    (home / "games").mkdir()
    text = (RELEASED / "game.json").read_text()
    (home / "games" / "cut.json").write_text(text[:100])
    assert "could not be read" in open_library().problem
    assert (home / "converted-games" / "cut.json").read_text() == text[:100]
    (home / "games" / "new.json").write_text(text.replace('"version": 1', '"version": 2'))
    assert "newer Klondike Tutor" in open_library().problem
    assert (home / "games" / "new.json").exists()
