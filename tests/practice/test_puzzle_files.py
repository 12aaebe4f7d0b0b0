"""Reading puzzle files, good and bad."""

import copy
import pickle
import random
from dataclasses import replace

import pytest

from tests.support import DATA
from tutor import PRACTICE, Game, Puzzle, TutorError
from tutor.rules.deals import deal_in_file

GOOD = {
    "version": "1",
    "title": '"An ace"',
    "deal": "2381",
    "task": '"Send an ace home."',
    "goal": '"AS home"',
    "answer": '"AS>home"',
    "explanation": '"Aces go first."',
}


def text(**changes):
    return "\n".join(f"{key} = {value}" for key, value in (GOOD | changes).items() if value)


def test_a_file_of_version_1_still_opens():
    first = Puzzle.load(DATA / "practice" / "puzzles-1.toml")
    second = first.following
    assert (first.place, second.place, second.following) == ((1, 2), (2, 2), None)
    assert [str(move) for move in first.answer] == ["JD>7", "KH>1"]
    assert (first.aids, second.game().rules.draw) == ({"zones"}, 3)


def test_version_2_with_its_moves_in_words_is_the_same_set():
    old, new = (Puzzle.load(DATA / "practice" / f"puzzles-{version}.toml") for version in (1, 2))
    for one, other in [(old, new), (old.following, new.following)]:
        assert replace(one, name="", rest=()) == replace(other, name="", rest=())


def test_deal_32000_keeps_its_old_cards_in_version_1():
    starts = deal_in_file(32000, PRACTICE, 1).start, Game.deal(32000).position
    for version, start in enumerate(starts, 1):
        goal = f'"show {start.draw_pile[0]}"'
        puzzle = Puzzle.from_text(text(version=version, deal=32000, goal=goal, answer='"draw"'))
        assert (puzzle.start, puzzle.deal) == (start, None if version == 1 else 32000)


def test_a_long_set_can_be_copied_and_pickled():
    first = Puzzle.from_text(text() + "\n[[puzzle]]" * 400)
    assert pickle.loads(pickle.dumps(first)) == copy.deepcopy(first) == first
    assert first.following.following.place == (3, 400)


@pytest.mark.parametrize(
    ("moves", "puzzles", "limit"),
    [
        ("draw*99 " * 10_000, 0, "limit is 20,000 moves"),
        ("draw*9999", 30, "at most 200,000 moves in all"),
        ("", 2001, "at most 2,000 puzzles"),
        (" " * 10_000, 1000, "shared fields"),
    ],
    ids=["one list", "all lists", "puzzles", "shared"],
)
def test_a_file_past_a_limit_is_refused_before_any_move_is_played(moves, puzzles, limit):
    with pytest.raises(TutorError, match=limit):
        Puzzle.from_text(text(moves=f'"KH>home {moves}"') + "\n[[puzzle]]" * puzzles)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "my puzzle.toml"
    path.write_bytes(text(title='"Café"').replace("\n", "\r\n").encode(encoding))
    assert Puzzle.load(str(path)).title == "Café"


def test_a_layout_can_stand_in_for_a_deal_number():
    game = Game.deal(2381)
    puzzle = Puzzle.from_text(text(deal=None, table=f'"""\n{game.to_text()}"""'))
    assert (puzzle.game().position, puzzle.deal) == (game.position, None)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": None}, "starts with the line: version = 3"),
        ({"version": "4"}, "from a newer"),
        ({"title": "no quotes"}, "not written in TOML.*line 2"),
        ({"task": None}, "has no task"),
        ({"tusk": '"x"'}, "A field is one of .* not 'tusk'"),
        ({"deal": "7.5"}, "deal must be a whole number"),
        ({"deal": '"seven"'}, "number is a whole number"),
        ({"deal": "0"}, "deal number"),
        ({"deal": None}, "either a deal number"),
        ({"help": '"lots"'}, "help is one of"),
        ({"aids": '["radar"]'}, "An aid is one of"),
        ({"rules": "{ draw = 2 }"}, "draw must be 1 or 3"),
        ({"rules": "{ self = 2 }"}, "A rule is one of"),
        ({"goal": '"have fun"'}, "'have fun' is not a goal"),
        ({"goal": '["AS home", 3]'}, "must be text"),
        ({"goal": '"AD home"'}, "does not reach its goal"),
        ({"moves": '"AS>home"', "answer": '"draw"'}, "met before any move"),
        ({"answer": '"AS>home AD>home"'}, "met before the answer's last move"),
        ({"answer": '"QC>1"'}, "In answer: 'QC>1' cannot be played. Wrong rank"),
        ({"within": "0"}, "within is 0"),
        ({"wrong": '{ "AS>home" = "No." }'}, "the answer plays it too"),
        ({"wrong": '{ "AD>home" = " " }'}, "needs a move and a reason"),
        ({"notes": '{ "AD>home" = "Hm." }'}, "not a card move of the answer"),
        ({"puzzle": "3"}, r"\[\[puzzle\]\]"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(changes, cause):
    with pytest.raises(TutorError, match=cause):
        Puzzle.from_text(text(**changes))


def test_a_damaged_file_never_raises_anything_but_a_tutor_error():
    whole, rng = (DATA / "practice" / "puzzles-1.toml").read_text("utf-8"), random.Random(1)
    refused = 0
    for _ in range(300):
        at = rng.randrange(len(whole))
        try:
            Puzzle.from_text(whole[:at] + rng.choice('"[]=1x\n') + whole[at + rng.randrange(9) :])
        except TutorError:
            refused += 1
    assert refused > 100


def test_an_unknown_name_suggests_a_near_one():
    with pytest.raises(TutorError, match='Try "columns-1"'):
        Puzzle.load("Columns 1")
    with pytest.raises(TutorError, match="no file"):
        Puzzle.load("nowhere/mine.toml")
    with pytest.raises(TutorError, match="by its name"):
        Puzzle.load(7)


def test_an_authors_text_stays_text():
    shown = Puzzle.from_text(text(title='"<b>"', task='"<script>x</script>"'))._repr_html_()
    assert "&lt;script&gt;" in shown
    assert "<script>" not in shown


def test_a_dollar_sign_starts_no_formula():
    shown = Puzzle.from_text(text(title='"$5 a card"', task='"From $52 to $260"'))._repr_html_()
    assert shown.count("<span>$</span>") == shown.count("$") == 3


def test_a_puzzle_shows_no_hidden_card_and_survives_pickling():
    puzzle = Puzzle.load("table-1")
    assert "Q♥" not in str(puzzle)
    assert repr(puzzle) == "<Puzzle table-1: Count the columns>"
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_the_example_in_the_manual_is_a_puzzle():
    manual = (DATA.parents[1] / "docs" / "authoring.md").read_text("utf-8")
    assert Puzzle.from_text(manual.split("```toml")[1].split("```")[0]).title == "Make room"
