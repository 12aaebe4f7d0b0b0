"""The commands for authors and teachers: check and review."""

import pytest

from tests.support import DATA
from tutor import AnnotatedDeal, Game, review
from tutor.cli import main
from tutor.practice.annotated.deal import built_in_names
from tutor.practice.annotated.near_misses import near_miss
from tutor.practice.checking import check
from tutor.practice.puzzles.reading import DATA as SHIPPED

NOTES = (DATA / "annotated-deal-2.txt").read_text("utf-8")
PUZZLES = (DATA / "practice" / "puzzles-2.toml").read_text("utf-8")


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, encoding="utf-8"):
        path = tmp_path / "my file.txt"
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        status = main([command, str(path)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("text", "holds"),
    [(NOTES, '"The first moves of deal 7", of 2 steps and 4 moves'), (PUZZLES, "2 puzzles")],
)
def test_a_good_file_is_recognised_by_its_content(run, text, holds):
    status, said = run("check", text, "utf-16")
    assert status == 0
    assert f"{holds}, and no fault" in said


def line_with(text, words):
    return text[: text.rindex(words)].count("\n") + 1


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (NOTES, "QD on KS", "QD on KD", "Wrong colour"),
        (PUZZLES, "QS on KH", "QS on KS", "In moves: 'QS on KS' cannot be played"),
        (PUZZLES, "JD>7 KS>1", "JD>7 KS>2", "In wrong"),
        (PUZZLES, '"JD on QS" =', '"JD on QC" =', "In notes"),
        (PUZZLES, "within = 2", "within = 1", "within is 1"),
        (PUZZLES, "AS home, AC home", "AS home", "does not reach its goal"),
        (PUZZLES, '"AC home"]', '"be happy"]', "is not a goal"),
        (PUZZLES, 'help = "nudged"', 'help = "lots"', "help is one of"),
        (PUZZLES, "draw = 3", "draw = 2", "draw must be"),
        (PUZZLES, 'task = "Send', 'tsak = "Send', "not 'tsak'"),
        (PUZZLES, "deal = 2004", "deal = -4", "deal number"),
    ],
    ids=lambda value: value[:16],
)
def test_the_line_at_fault_is_named(run, text, old, new, cause):
    status, said = run("check", text.replace(old, new))
    assert status == 2
    assert f"Line {line_with(text, old)}: " in said
    assert cause in said


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("Rule: draw 3", "Rules:"),
        ("Rules draw 3", "Rules:"),
        ("Play QD on KS", "Play:"),
        ("Play; draw x3", "Play:"),
        ("Paly: draw", "Play:"),
        ("Play： draw", "Play:"),
        ("**Play:** draw", "Play:"),
        ("Moves: draw", "Play:"),
        ("Your move?", "Your move:"),
        ("Yourmove: which?", "Your move:"),
        ("Notes: careful", "Note:"),
        ("Show x-ray", "Show:"),
        ("Deal 7", "Deal:"),
        ("Play it safe.", None),
        ("Also the 7♥ can move.", None),
        ("Note that nothing fits.", None),
        ("Rules are rules.", None),
        ("Now count: three cards.", None),
    ],
)
def test_a_near_miss_of_a_label_is_told_from_prose(line, label):
    assert near_miss(line) == label


def test_a_near_miss_loads_as_prose_and_is_warned_of(run):
    text = NOTES.replace("Deal: 7", "Deal: 7\nRule: draw 3") + "Play QD on KS\n\\Play QD on KS\n"
    assert AnnotatedDeal.from_text(text).intro.startswith("Rule: draw 3")
    status, said = run("check", text)
    assert status == 0
    assert 'Line 4: This is read as prose. If it is an instruction, start it with "Rules:"' in said
    assert "Line 14: " in said
    assert "with 2 warnings" in said


@pytest.mark.parametrize("name", built_in_names())
def test_the_deals_of_the_course_are_written_with_no_near_miss(name):
    assert check(AnnotatedDeal.load(name).to_text(), name).warnings == []


def test_a_puzzle_in_a_lost_deal_is_warned_of(run):
    fields = 'title = "T"\ntask = "T"\nexplanation = "E"\nanswer = "5S>1"\ngoal = "turn a card"'
    said = run("check", f"version = 1\ndeal = 7573\n{fields}")[1]
    assert "Line 2: The solver proves that this position cannot" in said


def test_another_kind_of_file_is_refused(run):
    status, said = run("check", Game.deal(7).to_text())
    assert status == 2
    assert "neither a puzzle nor an annotated deal" in said


def test_review_prints_the_review_of_a_saved_game(run):
    game = Game.deal(7)
    game.play("QD>7")
    status, said = run("review", game.to_json())
    assert status == 0
    assert str(review(game, progress=False)) in said


def test_review_says_that_a_bare_deal_has_no_moves(run):
    status, said = run("review", Game.deal(7).to_text())
    assert status == 2
    assert "no moves played" in said


@pytest.mark.parametrize(
    "moves", ["QD on KS,\ndraw to AD,\nAD home", "QD>7 then\ndraw*2 AD>home", "QD>7\n  AD home"]
)
def test_a_line_of_moves_may_wrap(moves):
    deal = AnnotatedDeal.from_text(
        f"Klondike Tutor annotated deal 2\nDeal: 7\nPlay: {moves}\nGood."
    )
    assert (str(deal.steps[0].moves), deal.steps[0].note) == (
        "(QD>7, draw, draw, AD>home)",
        "Good.",
    )


def test_moves_that_are_read_as_prose_and_a_slip_after_a_wrap_are_named(run):
    start = "Klondike Tutor annotated deal 2\nDeal: 7\nPlay: QD>7"
    assert "Line 4: This is read as prose" in run("check", f"{start}\ndraw to AD, AD home")[1]
    status, said = run("check", f"{start},\ndraw to AD, AX home")
    assert (status, "'AX' is not a move" in said) == (2, True)


def test_a_puzzle_from_a_word_processor_is_read_or_its_curly_quotes_are_named(run):
    text = (
        "version = 2\ndeal = 7\ntitle = “Gran’s queen”\ntask = “T”\nexplanation = “E”\n"
        "answer = “QD>7”\ngoal = [“turn a card”]"
    )
    assert 'the puzzle "Gran’s queen", and no fault' in run("check", text)[1]
    assert "Line 3 has curly quotes" in run("check", text.replace("Gran’s", "“Gran’s”"))[1]


def test_an_answer_that_the_tutor_grades_as_a_mistake_is_a_fault_unless_it_is_the_point(run):
    text = (SHIPPED / "home-1.toml").read_text("utf-8").partition("[wrong]")[0]
    text = text.replace('"2D>5"', '"3C>home"')
    status, said = run("check", text)
    assert status == 2
    assert f"Line {line_with(text, 'answer =')}: The tutor grades 3C>home in this answer" in said
    assert run("check", f"{text}against_odds = true")[0] == 0


def test_check_and_review_go_through_many_files_and_past_a_bad_one(tmp_path, capsys):
    files = {"a.txt": NOTES, "b.txt": NOTES.replace("QD on KS", "QD on KD"), "c.txt": NOTES}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    for command in ("check", "review"):
        assert main([command, *(str(tmp_path / name) for name in files)]) == 2
        out, err = capsys.readouterr()
        assert ("a.txt" in out, "b.txt" in err, "c.txt" in out) == (True, True, True)
        assert f"Line {line_with(NOTES, 'QD on KS')}: " in err
