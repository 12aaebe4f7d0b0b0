import argparse
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import DATA
from tutor import CLASSIC, Game, Rules, TutorError
from tutor.cli import COMMANDS, main
from tutor.commands import host
from tutor.commands.arguments import add_game_arguments, game_from
from tutor.launcher.serving import JUPYTER_FOLDER

DEALS = DATA / "deals"


def game_named(*words):
    parser = argparse.ArgumentParser()
    add_game_arguments(parser)
    return game_from(parser.parse_args(map(str, words)))


@pytest.mark.parametrize(
    "deal",
    [1, DEALS / "deal-1.typed.txt", (DEALS / "deal-1.digits.txt").read_text().strip(), "-"],
    ids=["number", "file", "digits", "standard input"],
)
def test_a_command_takes_a_deal_number_or_a_file(deal, monkeypatch):
    piped = io.BytesIO(Game.deal(1).to_text().encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    game = game_named(deal, "--draw=3", "--trips=2", "--take-back", "--whole-runs")
    assert game.position == Game.deal(1, Rules(3, 2, take_back=True, split_runs=False)).position


def test_a_saved_game_keeps_its_rules_and_refuses_others(tmp_path):
    Game.deal(1, CLASSIC).save(tmp_path / "game.json")
    assert game_named(tmp_path / "game.json", "--take-back").rules == CLASSIC
    with pytest.raises(TutorError, match="rules of its own"):
        game_named(tmp_path / "game.json", "--draw=3")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["shuffle"], "There is no command 'shuffle'"),
        (["solve", "0"], "A deal number is a whole number from 1 up"),
        (["solve", "9" * 21], "at most 20 digits"),
        (["solve", "seven"], "not a deal number, and there is no such file"),
        (["solve", "7", "--trips=0"], "trips must be"),
        (["explain", str(DEALS / "bad-duplicate.pysol.txt")], "Q♥ appears twice"),
        (["host", "no-such-server"], "There is no program"),
    ],
)
def test_bad_input_gives_its_cause_and_status_2(words, cause, capsys):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert capsys.readouterr().out.startswith(" ".join(["usage: klondike-tutor", *command]))


def tutor(*words, **environment):
    command = [sys.executable, "-m", "tutor", *map(str, words)]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True)


def test_suit_symbols_survive_a_terminal_without_them():
    result = tutor("solve", DEALS / "bad-duplicate.pysol.txt", PYTHONIOENCODING="cp1252")
    assert "Q♥ appears twice" in result.stderr.decode()


def test_a_hosted_server_starts_among_the_lessons_with_the_settings(tmp_path):
    code = "import json, os, sys; print(json.dumps([os.getcwd(), dict(os.environ), sys.argv[1:]]))"
    server = [sys.executable, "-c", code, "--dir=its own"]
    result = tutor(
        "host", "--dir", tmp_path, *server, KLONDIKE_TUTOR_WARM="0", JUPYTER_PATH="theirs"
    )
    folder, environment, flags = json.loads(result.stdout)
    assert (tmp_path.samefile(folder), flags) == (True, ["--dir=its own"])
    assert environment["JUPYTER_PATH"].split(os.pathsep) == [str(JUPYTER_FOLDER), "theirs"]


@pytest.fixture
def started(monkeypatch, tmp_path):
    """What a command would have started. Its changes to this process are undone."""
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ, "KLONDIKE_TUTOR_WARM": "0"})
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command) or sys.exit())
    return commands


@pytest.mark.parametrize("asked", ["work/course/lessons", "elsewhere/lessons"])
def test_the_lessons_lie_within_a_hubs_own_folder(started, tmp_path, asked):
    os.environ["JUPYTERHUB_ROOT_DIR"] = "work"
    with pytest.raises(SystemExit):
        main(["host", "--dir", asked, sys.executable])
    lessons = tmp_path / (asked if asked.startswith("work") else "work/lessons")
    assert (lessons / "01-start-here.ipynb").exists()
    assert (tmp_path / "work").samefile(os.environ["JUPYTERHUB_ROOT_DIR"])


def test_on_windows_the_host_waits_for_its_server_and_keeps_the_spaces(started, monkeypatch):
    monkeypatch.setattr(host, "_CAN_EXEC", False)
    code = "import sys; sys.exit(len(sys.argv[1]))"
    assert main(["host", "--dir", "lessons", sys.executable, "-c", code, "my folder"]) == 9
    assert started == []


@pytest.mark.parametrize("flags", [[], ["--allow-root"]])
@pytest.mark.parametrize(
    ("command", "server"),
    [([], "jupyterlab.labapp.LabApp"), (["app"], "tutor.launcher.app.CourseApp")],
)
def test_root_is_warned_and_let_in(started, monkeypatch, capsys, command, server, flags):
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    monkeypatch.setattr(f"{server}.launch_instance", started.append)
    assert main([*command, "--dir", "lessons", *flags]) == 0
    assert "you are root" in capsys.readouterr().out
    assert started[0].count("--allow-root") == (0 if command else 1)


def test_the_checkout_leaves_jupyterlabs_node_scripts_their_module_type():
    # Node would apply it to the scripts in .venv, and the launcher would start with a stack trace.
    assert "type" not in json.loads((Path(__file__).parents[2] / "package.json").read_text())
