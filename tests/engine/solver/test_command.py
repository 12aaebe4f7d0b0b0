"""``klondike-tutor solve``."""

import re

import pytest

from tests.support import DATA, reference
from tutor.cli import main


@pytest.fixture
def command(capsys):
    def run(*words):
        status = main(["solve", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_a_win_is_told_in_words_with_every_move_numbered(command):
    status, out, _ = command(7, "--nodes", 100_000)
    length = int(re.search(r"Winnable\. .* in (\d+) moves", out)[1])
    rows = re.findall(r"^ *(\d+)(?:-(\d+))?\. (.*)", out, re.MULTILINE)
    numbers = [n for first, last, _ in rows for n in range(int(first), int(last or first) + 1)]
    assert (status, numbers) == (0, list(range(1, length + 1)))
    assert all(re.match("(Move|Send) the |Turn the pile|Draw .* shows$", row[2]) for row in rows)


def test_a_deal_file_is_solved_under_the_rules_asked_for(command):
    path = DATA / "deals" / "needs-take-back.digits.txt"
    assert "Unwinnable." in command(path)[1]
    assert re.search("Take the .* back onto", command(path, "--take-back")[1])


def test_a_files_rules_count_unless_a_flag_beats_them_and_its_reading_is_told(command):
    path = DATA / "deals" / "deal-7.bars.txt"
    _, out, err = command(path)
    assert "Unwinnable." in out
    assert "last card of the draw pile drawn first" in err
    assert "Winnable." in command(path, "--draw", 1)[1]


def test_a_loss_is_told_with_its_knot_marked_among_the_cards(command):
    out = command(DATA / "deals" / "lost-two-for-one-place.txt")[1]
    assert "Unwinnable. The 8♥ can never move." in out
    assert "Column 7: 6♥ A♥ 3♦ 9♣ Q♥ [8♥] [8♦]" in out


def test_a_game_of_green_felts_is_solved_by_its_name(command):
    assert "Unwinnable." in command("greenfelt 4")[1]


def test_a_range_gives_each_verdict_in_order_with_a_bar_and_a_summary(command, monkeypatch):
    monkeypatch.setattr("tutor.engine.solver.many.cores", lambda: 2)
    status, out, err = command("1-20", "--take-back", "--nodes", 10**6)
    rows = [row for row in reference("verdicts.csv") if row["draw"] == "1"][:20]
    assert status == 0
    assert out.splitlines()[:20] == [f"Deal {row['deal']}: {row['verdict']}" for row in rows]
    assert re.search(r"unknown +0 +0.0%", out)
    assert "/20" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["9-3"], "runs backwards. Write 3-9"),
        (["0-3"], "A deal number is"),
        (["1-3", "--seconds", "-1"], "seconds must be"),
        (["1-3", "--trips", "0"], "trips must be"),
    ],
)
def test_bad_input_is_refused_before_any_work(command, words, message):
    status, out, err = command(*words)
    assert (status, out) == (2, "")
    assert message in err
