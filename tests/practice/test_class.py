"""A folder of reports, as one page and one spreadsheet."""

import csv
import json
import shutil

import pytest

from tests.support import DATA
from tutor.cli import main
from tutor.practice.learner import Progress
from tutor.practice.learner.record import store
from tutor.practice.learner.report import write_report

SAMPLES = DATA / "practice"
NAMES = ["=1+1", "007", '<b>"A", B</b> $x$', "Zoë 李"]


def record(*losses):
    data = json.loads((SAMPLES / "progress-2.json").read_text("utf-8"))["data"]
    when = 1_780_000_000_000
    data["measures"] = {str(n): [-when - n, 99, 9.0, {"home": x}] for n, x in enumerate(losses)}
    return data


def report(name, data):
    return write_report(name, "", store().text_of(data))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "class 4"
    (folder / "handed in late").mkdir(parents=True)
    for index, name in enumerate(NAMES):
        text = report(name, record(1.4, 1.4, 0.3, 0.3))
        (folder / f"{index}.html").write_bytes(text.encode("utf-16" if index == 3 else "utf-8"))
    shutil.copy(SAMPLES / "report-0.1.html", folder / "handed in late")
    return folder


def run(folder, *flags):
    assert main(["class", str(folder), *map(str, flags)]) == 0
    sheet = flags[-1] if flags else folder / "klondike-class.csv"
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["name"]: row for row in csv.DictReader(stream)}
    return (folder / "klondike-class.html").read_text("utf-8"), rows


def test_each_learner_has_a_row_with_skill_before_and_after(folder, tmp_path):
    page, rows = run(folder, "--csv", tmp_path / "marks.csv")
    row = rows["Zoë 李"]
    assert int(row["skill_before_low"]) < int(row["skill_before"]) < 40 < int(row["skill_after"])
    assert (row["checkup_before"], row["checkup_after"], row["won"]) == ("1", "3", "1")
    assert row["next_lesson"] == "5. Turn hidden cards first"
    assert "5 learners" in page
    assert "at lesson 5. Turn hidden cards first" in page
    assert f"{row['skill_before']}% → {row['skill_after']}%" in page


def test_names_stay_text_in_both(folder):
    page, rows = run(folder)
    assert {"'=1+1", "'007", f"'{NAMES[2]}", "Zoë 李"} < set(rows)
    assert "&lt;b&gt;&quot;A&quot;, B&lt;/b&gt;" in page
    assert "<script" not in page


def test_the_commonest_mistake_comes_with_a_position_and_its_answer(folder):
    page, _ = run(folder)
    assert "Sending everything home" in page
    assert "Made by 4 learners, 4 times in all." in page
    assert 'alt="A solitaire table' in page
    assert "It was tempting to send" in page


def test_a_report_of_release_0_1_is_listed_without_skill(folder):
    row = run(folder)[1]["Group <4> & co"]
    figures = [row[column] for column in ("lessons", "puzzles", "drills", "won", "played")]
    assert (figures, row["skill_after"]) == (["1", "1", "1", "1", "2"], "")


def test_a_bad_file_is_named_and_skipped_and_a_second_run_gives_the_same(folder, capsys):
    good = report("Group 9", record())
    bad = {
        "essay.docx": (b"PK\x03\x04", "zip file"),
        "empty.html": (b"", "neither a report"),
        "cut.html": (good[:-99].encode(), "cut short"),
        "newer.html": (good.replace('"version": 1', '"version": 9').encode(), "newer"),
        "edited.html": (good.replace('"games":{', '"games":{"x":7,').encode(), "damaged"),
    }
    for name, (content, _) in bad.items():
        (folder / name).write_bytes(content)
    page, rows = run(folder)
    said = dict(line.split(": ", 1) for line in capsys.readouterr().err.splitlines())
    assert (len(rows), len(said)) == (5, len(bad))
    assert all(why in said[f"Skipped {name}"] and name in page for name, (_, why) in bad.items())
    assert run(folder) == (page, rows)


def test_a_learner_who_hands_in_twice_counts_once_and_a_namesake_stays(folder):
    (folder / "again.html").write_text(report("007", record(1.4, 1.4, 0.3, 0.3, 0.1, 0.1)), "utf-8")
    (folder / "namesake.html").write_text(Progress({}).report("007"), "utf-8")
    page, _ = run(folder)
    assert "6 learners" in page
    assert "latest report is again.html" in page


def test_no_report_is_overwritten_and_a_folder_with_none_is_refused(folder, tmp_path, capsys):
    assert main(["class", str(folder), "--csv", str(folder / "0.html")]) == 2
    assert main(["class", str(tmp_path / "nowhere")]) == 2
    (tmp_path / "empty").mkdir()
    assert main(["class", str(tmp_path / "empty")]) == 2
    said = capsys.readouterr().err
    assert all(words in said for words in ("left as it is", "no folder", "no report"))


def test_numbered_learners_are_listed_in_order(tmp_path):
    names = ["pair 1", "Pair 2", "Pair 10"]
    for name in names:
        (tmp_path / f"{name}.html").write_text(report(name, {}), "utf-8")
    assert list(run(tmp_path)[1]) == names
