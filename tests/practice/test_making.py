"""Puzzles of one move, puzzles with unknown cards, and puzzles that the tutor makes."""

from dataclasses import replace

import pytest

from tests.support import DATA, play_out, sketch
from tutor import Game, Puzzle, Rules, TutorError, hint, why
from tutor.coach.advice import position_of
from tutor.practice.checking import check
from tutor.practice.making import LOST, propose
from tutor.practice.puzzles import reading
from tutor.practice.puzzles.writing import write_puzzle
from tutor.rules.formats import read_position

SAMPLE = (DATA / "practice" / "puzzles-3.toml").read_text(encoding="utf-8")


def marked(puzzle, *moves):
    game = puzzle.game()
    for move in moves:
        game.play(move)
    return puzzle.attempt(record=False).check(game)


def seen_only(name):
    return Game(position_of(Puzzle.load(name).start.view))


def test_unknown_cards_are_dealt_low_cards_first_in_every_release():
    start = Puzzle.from_text(SAMPLE).start
    assert start.unknown_cards() == []
    assert [str(start.columns[at].face_down[-1]) for at in (2, 3, 5, 6)] == ["AC", "3C", "4S", "5H"]
    assert check(SAMPLE, "mine.toml").warnings == []


@pytest.mark.parametrize(
    ("move", "status", "words"),
    [
        ("5D>2", "solved", "The 4♣ needs a red 5."),
        ("KD>5", "solved", "Here is another"),
        ("5D>home", "wrong", "nowhere to go"),
        ("draw", "wrong", "covers the card"),
        ("QD>1", "wrong", "the task asks for another move"),
    ],
)
def test_the_first_move_decides_a_puzzle_of_one_move(move, status, words):
    puzzle = Puzzle.from_text(SAMPLE.replace("KD", "KS") if move == "QD>1" else SAMPLE)
    feedback = marked(puzzle, move)
    assert feedback.status == status
    assert words in feedback.text


def test_passing_can_be_the_answer():
    text = SAMPLE.replace('"5D on 6C"', '"draw"').replace('"draw" =', '"5D>2" =')
    puzzle = Puzzle.from_text(text)
    assert [marked(puzzle, move).status for move in ("draw", "5D>2")] == ["solved", "wrong"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"5D on 6C"', '"5D>2 4C>2"', "Line 17: Its answer has 2 moves"),
        ('"one move"', '["one move", "5D on 6C"]', "Line 16: .* stands alone"),
        ('"one move"', '"5D on 6C"', "Line 18: also goes only with"),
        ('"KD>5"', '"draw*2"', "Line 18: .* is not one move"),
        ('"KD>5"', '"5D home"', "Line 22: .* also has it too"),
        ('"draw" =', '"draw draw" =', "Line 23: .* more than the goal's one move"),
        ("x 16", "x 15", "51 cards where 52"),
    ],
)
def test_a_fault_is_told_with_its_line(old, new, message):
    with pytest.raises(TutorError, match=message):
        Puzzle.from_text(SAMPLE.replace(old, new))


def test_every_puzzle_of_the_course_is_written_as_it_is_read():
    def essence(first):
        return [replace(each, name="", deal=None, rest=()) for each in (first, *first.rest)]

    for name in reading.names():
        puzzle = reading.load(name)
        assert essence(reading.read(write_puzzle(puzzle))) == essence(puzzle)


@pytest.mark.parametrize("rules", [Rules(), Rules(draw=3), Rules(draw=3, trips=3)], ids=str)
def test_whatever_the_tutor_proposes_passes_the_check_and_is_its_own_advice(rules):
    games = [game.copy() for game in play_out(5, rules, 40)][::8]
    for game in (game for game in games if not game.stuck):
        for kind, made, cautions in propose(position_of(game.view)):
            text = write_puzzle(made)
            puzzle = Puzzle.from_text(text)
            assert puzzle.start.view == game.view
            assert check(text, "mine.toml").faults == []
            assert check(text, "mine.toml").warnings == [] or LOST in cautions
            assert marked(puzzle, *puzzle.answer).status == "solved"
            assert kind == "turn a card" or why(game, puzzle.answer[0], solver=False).better is None
            for (move,), reason in puzzle.wrong:
                assert (marked(puzzle, move).status, marked(puzzle, move).text) == ("wrong", reason)


def test_a_doubtful_move_and_a_draw_are_told_why_they_are_not_the_one_move():
    table = """
    Foundations: H-2 C-3 D-0 S-0
    Talon: 9H 3S 5C QS 7D 3D JC KC 5S TS KD 8H 7H 9D 4H 4C
    Waste: TH
    KS QH
    <JH> 6S
    <6D> <AS> 5H
    <TD> <4S> <6C> 9C 8D
    <9S> <4D> <KH> <QD> 5D
    <6H> <TC> <3H> <JS> <8S> JD
    <AD> <8C> <2S> <QC> <2D> <7S> 7C
    """
    game = Game(read_position(table, Rules()))
    puzzle = Puzzle.from_game(game, "one move")
    assert "digs in column 3, though column 7 hides more" in marked(puzzle, "5H>2").text
    assert "no clear cost" in marked(puzzle, "draw").text
    assert marked(puzzle, "5D>2").status == "solved"
    assert marked(Puzzle.from_game(game, "turn a card"), "5H>2").status == "solved"


def test_forgotten_cards_of_the_pile_are_filled_in_so_that_the_answer_holds():
    start = seen_only("step-1").position
    game = Game(replace(start, draw_pile=(None,) * len(start.draw_pile)))
    puzzle = Puzzle.from_game(game, "one move")
    assert puzzle.answer == (hint(game).move,) == (hint(puzzle.game()).move,)


def test_a_whole_deal_keeps_its_cards():
    assert Puzzle.from_game(Game.deal(7)).start == Game.deal(7).position


@pytest.mark.parametrize(
    "words",
    [
        'Say """ and \\ and \\n',
        "<script>alert(1)</script> $x$ =1+1",
        'x"\n\n[[puzzle]]\n\nversion = 9 \\',
        "“Curly” ♥ 👩‍🏫 " + "word " * 60 + "end",
    ],
)
def test_the_authors_words_stay_text(words, tmp_path):
    made = Puzzle.from_game(seen_only("step-1"), title=words, explanation=words)
    made.save(tmp_path / "mine.toml")
    puzzle = Puzzle.load(tmp_path / "mine.toml")
    assert (puzzle.title, puzzle.explanation, puzzle.rest) == (words, words, ())
    assert check(made.to_text(), "mine.toml").warnings == []


@pytest.mark.parametrize(
    ("game", "given", "message"),
    [
        (sketch(home=(13, 13, 13, 13)), {}, "the deal is won"),
        (sketch("2S | 5H"), {}, "stuck"),
        (Game.deal(7), {"kind": "play or pass"}, 'kind "turn a card" or "one move"'),
        (Game.deal(7), {"tsak": "Go"}, "Reword the title, task"),
        (Game.deal(7), {"task": 7}, "must be text"),
        (7, {}, "needs a game"),
    ],
)
def test_what_makes_no_puzzle_is_refused(game, given, message):
    with pytest.raises(TutorError, match=message):
        Puzzle.from_game(game, **given)


def test_the_manual_shows_the_stored_sample():
    assert SAMPLE in (DATA.parents[1] / "docs/authoring.md").read_text(encoding="utf-8")
