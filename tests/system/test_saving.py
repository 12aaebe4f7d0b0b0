"""No command or ``save`` destroys anything but its own unedited output."""

import ast
import errno
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import tutor
from tests.support import DATA
from tutor import AnnotatedDeal, Game, TutorError, progress
from tutor.cli import main
from tutor.picture.charts import Chart
from tutor.practice.learner.record import add
from tutor.practice.learner.rows import Done


def command(*words):
    if main([*map(str, words)]):
        raise TutorError("refused")


def learn(turn):
    add(lessons={["01-start-here", "02-the-table"][turn]: Done(0)})


def game(path, turn):
    Game.deal(7 + turn).save(path)


def notes(path, turn):
    replace(AnnotatedDeal.load("tour"), title=f"Tour {turn}").save(path)


def chart(path, turn):
    Chart("A chart", progress().chart().content._replace(title=str(turn))).save(path)


def copy(path, turn):
    learn(turn)
    command("progress", "--save", path)


def report(path, turn):
    learn(turn)
    command("progress", "--report", path, "--name", "Pair 1")


def class_file(flag):
    def write(path, turn):
        folder = path.parent / "reports"
        folder.mkdir(exist_ok=True)
        learn(turn)
        (folder / "pair.html").write_text(progress().report("Pair 1"), "utf-8")
        command("class", folder, flag, path)

    return write


WRITERS = {each.__name__: each for each in (game, notes, chart, copy, report)}
WRITERS |= {flag: class_file(flag) for flag in ("--csv", "--page")}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.svg"


@pytest.mark.parametrize("name", WRITERS)
def test_own_output_is_replaced_until_somebody_edits_it(path, name):
    WRITERS[name](path, 0)
    first = path.read_bytes()
    WRITERS[name](path, 1)
    assert path.read_bytes() != first
    for work in (path.read_bytes() + b"my note", b"name,mark\nPair 1,9\n"):
        path.write_bytes(work)
        with pytest.raises(TutorError):
            WRITERS[name](path, 1)
        assert path.read_bytes() == work


@pytest.mark.parametrize("write", [copy, report])
@pytest.mark.parametrize("how", ["afresh", "another account"])
def test_another_learners_file_is_never_replaced(path, tmp_path, monkeypatch, write, how):
    write(path, 0)
    theirs = path.read_bytes()
    if how == "afresh":
        progress().reset()
    else:
        monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path / "other"))
    with pytest.raises(TutorError):
        write(path, 1)
    assert path.read_bytes() == theirs


def test_a_partners_report_from_the_same_computer_is_not_replaced(path, capsys):
    report(path, 0)
    assert main(["progress", "--report", str(path), "--name", "Pair 2"]) == 2
    assert "Choose another name" in capsys.readouterr().err


def test_a_game_from_another_computer_is_saved_where_it_was_but_no_other_deal_is(path):
    path.write_bytes((DATA / "saved" / "game-v1.json").read_bytes())
    with pytest.raises(TutorError, match="left as it is"):
        Game.deal(8).save(path)
    loaded = Game.load(path)
    loaded.undo()
    loaded.save(path)
    assert Game.load(path).history == loaded.history


def test_a_saved_game_with_a_note_added_is_not_replaced(path):
    path.write_text(json.dumps(json.loads(Game.deal(7).to_json()) | {"note": "mine"}))
    with pytest.raises(TutorError, match="left as it is"):
        Game.deal(7).save(path)


def test_marks_added_to_the_usual_spreadsheet_are_kept_beside_the_new_one(tmp_path, capsys):
    report(tmp_path / "pair.html", 0)
    command("class", tmp_path)
    sheet = tmp_path / "klondike-class.csv"
    fresh = sheet.read_bytes()
    sheet.write_bytes(fresh + b"my marks")
    command("class", tmp_path)
    assert sheet.read_bytes() == fresh
    assert (tmp_path / "klondike-class-kept.csv").read_bytes() == fresh + b"my marks"
    assert "kept as klondike-class-kept.csv" in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["--bring-back", "--save", "--report", "--reset"])
def test_on_a_full_disk_the_command_fails_and_no_file_is_harmed(path, home, monkeypatch, flag):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    learn(0)
    before = (home / "progress.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    files = {"--bring-back": [DATA / "practice" / "progress-2.json"], "--reset": []}
    assert main(["progress", flag, *map(str, files.get(flag, [path]))]) == 2
    assert ((home / "progress.json").read_bytes(), list(path.parent.iterdir())) == (before, [])


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_a_program_that_dies_in_mid_save_leaves_the_old_game(path, moment):
    Game.deal(7).save(path)
    code = f"import os, sys, tutor; os.{moment} = lambda *_: os._exit(9)"
    died = subprocess.run(
        [sys.executable, "-c", f"{code}; tutor.Game.deal(8).save(sys.argv[1])", path]
    )
    assert (died.returncode, Game.load(path).number) == (9, 7)


def test_only_the_tutors_own_folders_are_written_without_the_rule():
    package = Path(tutor.__file__).parent
    writers = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if getattr(node, "attr", getattr(node, "id", ""))
        in ("write_text", "write_bytes", "replace_file", "copyfile", "copytree", "rmtree")
    }
    allowed = ("system/saving.py", "storage/", "launcher/")
    assert [name for name in writers if not name.startswith(allowed)] == []
