"""A teacher's own course: starting it, adding to it, serving it and checking it."""

import json
import os
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.support import DATA
from tutor import Puzzle, progress
from tutor.cli import main
from tutor.launcher import checking
from tutor.launcher.course import page_config, standing
from tutor.launcher.serving import FOLDER_VARIABLE, prepare, usual_folder
from tutor.practice.course import course, read_course, shipped_course, use_course
from tutor.practice.course.files import course_files, links_in
from tutor.practice.course.notebooks import source
from tutor.practice.puzzles.reading import DATA as PUZZLES
from tutor.practice.puzzles.recording import record_try

ODD = '<img src=x> & "$5 *or* $6" [a](b) \\'


@pytest.fixture
def club(tmp_path, monkeypatch, capsys):
    for variable in (FOLDER_VARIABLE, "JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        monkeypatch.setenv(variable, "")
    assert main(["new", str(tmp_path / "card club")]) == 0
    capsys.readouterr()
    return tmp_path / "card club"


def write_course(folder, *lessons, title="Card club"):
    text = f"title = {json.dumps(title)}\nlessons = {json.dumps(lessons)}"
    top = f"version = 1\ntitle = {json.dumps(title)}"
    (folder / "course.toml").write_text(f"{top}\n[[part]]\n{text}", "utf-8")
    return read_course(folder)


def write_lesson(path, prose, *code):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


def prose_of(content):
    return "\n".join(source(c) for c in json.loads(content)["cells"] if c["cell_type"] != "code")


def test_a_new_course_has_valid_notebooks_and_never_covers_a_folder_in_use(club, capsys):
    made = read_course(club)
    assert (made.title, made.links.name) == ("Card club", "free-play")
    for page in made.pages:
        nbformat.validate(json.loads(course_files(made)[page.file]))
    assert [main(["new", str(path)]) for path in (club, club / "course.toml")] == [2, 2]
    assert read_course(club).id == made.id


def test_its_lesson_loads_the_puzzle_beside_it_and_counts_in_this_course_alone(
    club, tmp_path, home, monkeypatch
):
    record_try(Puzzle.load("hidden-1"), solved=True, missed=None)
    ours = usual_folder()
    use_course(club)
    monkeypatch.chdir(prepare(str(tmp_path / "mine")))
    assert (progress().puzzles, usual_folder() == ours) == ([], False)
    record_try(Puzzle.load("make-room.toml"), solved=True, missed=None)
    assert standing()["lessons"]["our-puzzles.ipynb"]["done"]
    prepare(str(tmp_path / "mine"))
    assert progress().puzzles == ["make-room.toml"]
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(home))
    assert progress().puzzles == ["hidden-1"]


def test_courses_with_like_titles_keep_apart_and_an_id_outlasts_a_new_title(club):
    before = read_course(club).id
    settings = club / "course.toml"
    settings.write_text(settings.read_text("utf-8").replace('"Card club"', '"Cards"'), "utf-8")
    assert read_course(club).id == before
    titles = ["Card club", "Card Club", "李", "王", "../..", "con", "x" * 999]
    ids = {write_course(club, "practice", title=title).id for title in titles}
    assert len(ids) == len(titles)
    assert all(re.fullmatch("[a-z0-9-]{7,50}", each) for each in ids)


def test_its_author_can_work_in_the_courses_own_folder(club):
    before = (club / "our-puzzles.ipynb").read_bytes()
    use_course(club)
    prepare(str(club))
    assert (club / "our-puzzles.ipynb").read_bytes() == before
    assert {path.name for path in club.glob("*.ipynb")} == {page.file for page in course().pages}


def test_learners_get_the_files_that_a_lesson_names_and_no_other(club):
    (club / "pictures").mkdir()
    for name in ("pictures/a b.png", "it's.csv", "marks.csv", ".secret", "../outside.txt"):
        (club / name).write_text("x")
    code = """open("it's.csv"), open('.secret'), open("../outside.txt"), "pictures" """
    write_lesson(club / "mine.ipynb", "![a](pictures/a%20b.png) Not marks.csv", code)
    files = course_files(write_course(club, "mine.ipynb"))
    assert set(files) == {"mine.ipynb", "pictures/a b.png", "it's.csv"}


def test_a_notebook_from_another_editor_has_the_code_that_the_page_expects(club):
    cells = [{"cell_type": "code", "source": text} for text in (["a = 1\r\n", "a"], " \n")]
    metadata = {"kernelspec": {"name": "conda-env-mine"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 2}
    (club / "old.ipynb").write_text(json.dumps(notebook), "utf-8-sig")
    served = json.loads(course_files(write_course(club, "old.ipynb"))["old.ipynb"])
    use_course(club)
    code = [source(cell) for cell in served["cells"] if source(cell).strip()]
    assert code == page_config()["lessons"][0]["code"] == ["a = 1\na"]
    assert served["metadata"]["kernelspec"]["name"] == "python3"


@pytest.mark.parametrize("chosen", [slice(None, None, -1), slice(0, None, 2), slice(1, None, 2)])
def test_our_lessons_have_the_numbers_and_links_of_their_place(club, chosen):
    mixed = write_course(
        club, "our-puzzles.ipynb", *(p.name for p in shipped_course().pages[chosen])
    )
    files = course_files(mixed)
    for page, following in zip(mixed.pages[1:], [*mixed.pages[2:], None], strict=True):
        text, was = prose_of(files[page.file]), prose_of(page.path.read_bytes())
        assert text.startswith(f"# {page.label}\n")
        assert all(mixed.page(file) for _, file in links_in(text))
        for number, file in re.findall(r"\[(?:[Ll]esson )?(\d+)[^\]]*\]\((.+?)\)", text):
            assert mixed.page(file).number == int(number)
        onward = [f"[{following.label}]({following.file})"] if following else []
        assert re.findall(r"\*\*Next:\*\* (.*)", text) == onward or "**Next:**" not in was
        assert not re.search(r"[Ll]essons \d", text)
        meant = (shipped_course().lessons[int(n) - 1] for n in re.findall(r"esson (\d+)", was))
        numbers = {str(mixed.page(each.file).number) for each in meant if mixed.page(each.file)}
        assert set(re.findall(r"esson (\d+)", text)) <= numbers


def test_the_first_lessons_contents_are_those_of_the_course(club):
    mixed = write_course(club, "01-start-here", "our-puzzles.ipynb", title=ODD)
    text = prose_of(course_files(mixed)["01-start-here.ipynb"])
    assert "[1. Start here](01-start-here.ipynb) · [2. Our puzzles](our-puzzles.ipynb)" in text
    assert not re.search(r"(?<!\\)<img|Draw three", text)


def test_added_files_join_a_new_lesson_once_and_replace_no_other(club, tmp_path):
    download = tmp_path / "make room (1).toml"
    text = (PUZZLES / "home-1.toml").read_text("utf-8")
    download.write_text(re.sub("title = .*", lambda _: f"title = '{ODD}'", text), "utf-8")
    namesake = shutil.copy(PUZZLES / "hidden-1.toml", tmp_path / "make-room.toml")
    files = [download, namesake, DATA / "annotated-deal-2.txt"]
    for _ in range(2):
        assert main(["add", str(club / "week 2.ipynb"), *map(str, files)]) == 0
    lesson = read_course(club).lessons[-1]
    assert (lesson.title, len(lesson.code)) == ("Week 2", 3)
    assert lesson.puzzles == ("make-room-1.toml", "make-room-2.toml")
    assert Puzzle.load(club / "make-room.toml").title == "Room for a king"
    assert "# The other lessons" in (club / "course.toml").read_text("utf-8")
    nbformat.validate(notebook := json.loads(lesson.path.read_bytes()))
    write_lesson(lesson.path, source(notebook["cells"][1]).removeprefix("#"))
    assert read_course(club).lessons[-1].title == ODD


@pytest.mark.parametrize(
    ("lesson", "file", "cause"),
    [
        ("make-room.toml", "our-puzzles.ipynb", "Name the lesson first"),
        ("practice.ipynb", "make-room.toml", "one of Klondike Tutor's"),
        ("../new.ipynb", "make-room.toml", "no course.toml"),
        ("new.ipynb", "our-puzzles.ipynb", "neither a puzzle"),
    ],
)
def test_what_cannot_be_added_changes_nothing(club, capsys, lesson, file, cause):
    before = {path: path.read_bytes() for path in club.iterdir()}
    assert main(["add", str(club / lesson), str(club / file)]) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in club.iterdir()} == before


@pytest.mark.parametrize("command", ["", "app", "host x", "site x", "class x", "progress"])
def test_a_bad_course_file_stops_any_command_with_its_line(club, capsys, command):
    (club / "course.toml").write_text("version = 1\n\ntitel = 'A'")
    words = command.split()
    assert main([*words[:1], "--course", str(club), *words[1:]]) == 2
    assert "course.toml cannot be used. Line 3: " in capsys.readouterr().err


def test_check_runs_each_lesson_and_names_the_file_and_the_line_of_each_fault(club, capsys):
    (club / "bad.toml").write_text("version = 2\ntitel = 'A'")
    outside = shutil.copy(club / "make-room.toml", club.parent / "outside.toml").as_posix()
    write_lesson(club / "a.ipynb", "# A\n[b](gone.ipynb)", "def f():\n  1 / 0", "\n\nx = 1\nf()")
    write_lesson(club / "b.ipynb", "", "x = 1\nif x", f'Puzzle.load("{outside}")')
    write_lesson(club / "c.ipynb", "", 'from tutor import Puzzle\nPuzzle.load("bad.toml")')
    write_course(club, "our-puzzles.ipynb", "a.ipynb", "b.ipynb", "c.ipynb")
    before = os.listdir(club)
    assert main(["check", str(club)]) == 2
    said = "".join(capsys.readouterr())
    for words in (
        "our-puzzles.ipynb runs, with no fault",
        "bad.toml cannot be used. Line 2: ",
        "a.ipynb: Cell 1, line 2: This links to gone.ipynb",
        "a.ipynb: Cell 3, line 4: ZeroDivisionError",
        "b.ipynb: Cell 2, line 2: SyntaxError",
        "b.ipynb: Cell 3, line 1: Learners would not get",
        "c.ipynb: Cell 2, line 2: TutorError: bad.toml",
        "no lesson has Download report",
        "has faults in bad.toml, a.ipynb, b.ipynb, c.ipynb",
    ):
        assert words in said
    assert os.listdir(club) == before


def test_a_lesson_that_never_ends_is_a_fault(club, capsys, monkeypatch):
    monkeypatch.setattr(checking, "MOST_SECONDS", 0.01)
    write_lesson(club / "a.ipynb", "", "while True: pass")
    write_course(club, "a.ipynb")
    assert main(["check", str(club)]) == 2
    assert "a.ipynb: Cell 2, line 1: This was still running" in capsys.readouterr().out
