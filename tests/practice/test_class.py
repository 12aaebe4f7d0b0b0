"""A folder of reports, as one page and one spreadsheet."""

import csv
import io
import re
import shutil
import zipfile

import pytest

from tests.support import DATA
from tutor.cli import main
from tutor.practice.classroom import inbox, read_folder
from tutor.practice.classroom.page import class_page
from tutor.practice.learner import Progress
from tutor.practice.learner.record import store
from tutor.practice.learner.report import write_report

SAMPLES = DATA / "practice"
NAMES = ["=1+1", "007", '<b>"A", B</b> $x$', "Zoë 李"]


def record(*losses, learner=0):
    """The sample's progress, as a classmate would have it who did the same a little later."""
    data = store().parse((SAMPLES / "progress-2.json").read_text("utf-8"))
    for table in ("answers", "checkups"):
        data[table] = {f"{key}{learner}": row for key, row in data[table].items()}
    for table, at in (("puzzles", 0), ("games", 1), ("reviews", 0)):
        for row in data[table].values():
            row[at] += learner
    when = 1_780_000_000_000
    data["measures"] = {str(n): [-when - n, 99, 9.0, {"home": x}] for n, x in enumerate(losses)}
    return data


def report(name, data):
    return write_report(name, "", store().text_of(data))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "class 4"
    (folder / "handed in late").mkdir(parents=True)
    for index, name in enumerate(NAMES):
        text = report(name, record(1.4, 1.4, 0.3, 0.3, learner=index))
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
        "essay.docx": (zipped({"[Content_Types].xml": ""}), "office document"),
        "print.pdf": (b"%PDF-1.7", "a PDF, not a report"),
        "cut.zip": (zipped({"a.html": good})[:99], "cut short"),
        "empty.zip": (zipped({}), "empty"),
        "empty.html": (b"", "neither a report"),
        "cut.html": (good[:-99].encode(), "cut short"),
        "newer.html": (good.replace('"version": 2', '"version": 9').encode(), "newer"),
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
    (folder / "again.html").write_text(report("007", record(*[0.1] * 6, learner=1)), "utf-8")
    (folder / "namesake.html").write_text(Progress({}).report("007"), "utf-8")
    page, _ = run(folder)
    assert "6 learners" in page
    assert "Counted with again.html" in page


def test_no_report_is_overwritten_and_a_folder_with_none_is_refused(folder, tmp_path, capsys):
    assert main(["class", str(folder), "--csv", str(folder / "0.html")]) == 2
    assert main(["class", str(tmp_path / "nowhere")]) == 2
    (tmp_path / "empty").mkdir()
    assert main(["class", str(tmp_path / "empty")]) == 2
    said = capsys.readouterr().err
    assert all(words in said for words in ("left as it is", "no folder", "no report"))


def test_accented_and_numbered_names_are_listed_in_order(tmp_path):
    names = ["Ana", "Émile", "Fay", "Łucja", "Ørjan", "pair 1", "Pair 2", "Pair 10", "Zoe"]
    for name in names:
        (tmp_path / f"{name}.html").write_text(report(name, {}), "utf-8")
    assert list(run(tmp_path)[1]) == names


def roll_of(folder, *reports):
    for index, text in enumerate(reports):
        (folder / f"{index}.html").write_text(text, "utf-8")
    return read_folder(folder)


def with_id(data, *ids):
    return data | {"learner": {each: [1] for each in ids}}


def solved(data, *puzzles):
    more = {name: [1_790_000_000_000 + len(name)] for name in puzzles}
    return data | {"puzzles": data.get("puzzles", {}) | more}


@pytest.mark.parametrize("ids", [("", ""), ("a", "b")], ids=["0.2", "with ids"])
def test_namesakes_who_made_the_same_mistake_in_the_same_deal_stay_two(tmp_path, ids):
    one, other = (with_id(record(learner=n), *each) for n, each in enumerate(ids))
    assert one["mistakes"] == other["mistakes"] != {}
    assert len(roll_of(tmp_path, report("Sam", one), report("Sam", other)).learners) == 2
    assert all(f"{n}.html</div>" in run(tmp_path)[0] for n in (0, 1))


def test_classmates_who_did_one_thing_in_the_same_millisecond_stay_two(tmp_path):
    one, other = (solved(record(learner=n), "x") for n in (0, 1))
    assert len(roll_of(tmp_path, report("Ana", one), report("Ann", other)).learners) == 2


@pytest.mark.parametrize("ids", [("", ""), ("", "a"), ("a", "a")], ids=str)
@pytest.mark.parametrize("name", ["zoë LI", "Zoe\u0308 Li", "", "Zoe", "Li, Zoë", "Table 4"])
def test_one_learner_is_one_under_any_name_and_any_clock(tmp_path, name, ids):
    earlier = report(name, with_id(record(), *ids[0]))
    later = report("Zoë Li", with_id(solved(record(), "new"), *ids[1]))
    roll = roll_of(tmp_path, earlier, re.sub('"date": "....', '"date": "1999', later))
    (learner,) = roll.learners
    assert (learner.name, "new" in learner.progress.puzzles) == ("Zoë Li", True)
    assert [file for file, _ in roll.joined] == ["0.html"]
    assert ("Table 4" in learner.other_names) == (name == "Table 4")


def test_work_on_two_computers_adds_up(tmp_path):
    home, school = (solved(with_id(record(), "a"), where) for where in ("home", "school"))
    (learner,) = roll_of(tmp_path, report("Jon Ek", home), report("John Ek", school)).learners
    assert {"home", "school"} <= set(learner.progress.puzzles)


def test_a_learner_who_brought_back_a_friends_progress_does_not_swallow_them(tmp_path):
    friend = with_id(record(), "a")
    copier = with_id(solved(friend, "own"), "a", "b")
    starters = [solved(friend, f"own {n}") for n in (1, 2)]
    names = ["Ana", "Ben", "Pair 1", "Pair 2"]
    assert len(roll_of(tmp_path, *map(report, names, [friend, copier])).learners) == 2
    assert len(roll_of(tmp_path, *map(report, names[2:], starters)).learners) == 2


SCHOOLS = {
    "Moodle": ("Zoë Li_4071_assignsubmission_file/klondike-report.html", "Zoë Li"),
    "Canvas": ("lizoe_LATE_4071_99812_klondike-report-1.html", "lizoe"),
    "Classroom": ("Week 4/klondike-report(1).html", "4.zip/Week 4/klondike-report(1).html"),
}


@pytest.mark.parametrize("school", SCHOOLS)
def test_a_schools_zip_is_read_and_every_file_in_it_is_accounted_for(tmp_path, school, capsys):
    path, name = SCHOOLS[school]
    files = {
        path: report("", record(learner=1)),
        "late_files/a.html": report("Ana", record(learner=2)),
        "ben.zip": zipped({"report.html": report("Ben", record(learner=3))}),
        "../again.html": report("ana", record(learner=2)),
        "__MACOSX/._a.html": b"\0\5",
        "photo.png": b"\x89PNG",
    }
    (tmp_path / "4.zip").write_bytes(zipped(files))
    roll = read_folder(tmp_path)
    assert {learner.name.lower() for learner in roll.learners} == {name.lower(), "ana", "ben"}
    assert len(roll.learners + roll.joined + roll.skipped) == len(files)
    assert main(["class", str(tmp_path / "4.zip")]) == 0
    assert "3 learners, 1 further report of theirs, 2 files left out" in capsys.readouterr().out
    assert len(list(tmp_path.glob("4-klondike-class.*"))) == len(list(tmp_path.iterdir())) - 1 == 2


def test_no_folder_is_passed_over_in_silence(tmp_path):
    for learner, folder in enumerate(("late_files", ".Trash")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / ".a.html").write_text(report(folder, record(learner=learner)), "utf-8")
    roll = read_folder(tmp_path)
    assert (roll.learners[0].name, roll.skipped[0][0]) == ("late_files", ".Trash")


def test_a_zip_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    nested = b""
    for _ in range(5):
        nested = zipped({"in.zip": nested})
    (tmp_path / "a.zip").write_bytes(
        zipped({"big": bytes(inbox.MAX_REPORT_BYTES + 1), "z": nested})
    )
    (_, large), (_, deep) = read_folder(tmp_path).skipped
    assert ("too large" in large, "too deep" in deep) == (True, True)
    for limit in ("MOST_BYTES", "MOST_FILES"):
        with monkeypatch.context() as patch:
            patch.setattr(inbox, limit, 2)
            assert main(["class", str(tmp_path)]) == 2
            assert list(tmp_path.iterdir()) == [tmp_path / "a.zip"]


@pytest.mark.parametrize(("begun", "named"), [((0, 0, 1), True), ((0, 1), False)])
def test_no_group_is_called_the_largest_in_a_tie(tmp_path, begun, named):
    done = {"01-start-here": [1_790_000_000_000]}
    records = (with_id({"lessons": done if n else {}}, f"id{at}") for at, n in enumerate(begun))
    roll = roll_of(tmp_path, *(report(f"Pat {at}", data) for at, data in enumerate(records)))
    assert ("The largest group" in class_page(roll)) == named
