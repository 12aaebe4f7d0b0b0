"""Recording a learner's progress, showing it, and carrying it about."""

import itertools
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.course.lessons import open_lessons
from tests.practice.course import after
from tests.support import DATA
from tests.table.panels.games import BLUNDER, MISTAKE, thrown_away
from tutor import CLASSIC, Game, Puzzle, TutorError, progress, solve
from tutor.cli import main
from tutor.coach.review import judge
from tutor.practice.course import Goal
from tutor.practice.drills.schedule import due
from tutor.practice.learner import record_game, record_goal, record_review
from tutor.practice.learner.record import MAX_PROGRESS_BYTES, add, store
from tutor.practice.learner.report import read_report
from tutor.practice.learner.rows import Measured
from tutor.practice.learner.skill import FITS
from tutor.practice.topics import TOPICS, stored_keys

SAMPLE = DATA / "practice" / "progress-1.json"


def solve_puzzle(name, *, miss_first=False):
    puzzle = Puzzle.load(name)
    attempt = puzzle.attempt()
    for remark in puzzle.wrong if miss_first else ():
        attempt.check(after(puzzle, remark.line))
    return attempt.check(after(puzzle, puzzle.answer))


def begun(number, *rules):
    game = Game.deal(number, *rules)
    game.play("draw")
    return game


def test_a_new_learner_sees_plain_words_and_no_empty_chart():
    assert "Lessons done: 0 of 21" in str(progress())
    assert "Next: lesson 1, Start here" in str(progress())
    assert "once you have practised" in progress().html()
    assert "<img" not in progress().html()


def test_a_lesson_is_done_when_its_three_puzzles_are_solved():
    for name in ("table-1", "table-2", "table-2", "table-worked"):
        solve_puzzle(name)
    assert (progress().lessons, progress().puzzles) == ([], ["table-1", "table-2", "table-worked"])
    assert "2 of 3 puzzles" in progress().html()
    solve_puzzle("table-3")
    assert progress().lessons == ["02-the-table"]


def test_only_the_first_answer_to_a_puzzle_can_count_as_a_mistake():
    solve_puzzle("three-1", miss_first=True)
    assert progress().puzzles == ["three-1"]
    assert progress().mistakes["Count your offsets in draw 3"] == 1
    assert "missed most lately: count your offsets" in progress().chart().alt


def test_a_deal_counts_once_and_as_won_if_it_ever_was():
    open_lessons("01")
    game = begun(2381)
    record_game(Game.deal(5))
    record_game(game)
    assert (progress().played, progress().won) == (1, 0)
    for move in solve(game, nodes=100_000).line:
        game.play(move)
    record_game(game)
    record_game(begun(2381))
    assert (progress().played, progress().won, progress().lessons) == (1, 1, ["01-start-here"])


def test_lessons_without_puzzles_are_done_by_doing_what_they_teach():
    def do_all():
        record_game(begun(1, CLASSIC))
        record_review(begun(1), [])
        record_goal(Goal.ANNOTATED)

    do_all()
    assert progress().lessons == [], "None of them has been opened."
    open_lessons("09", "10", "13")
    assert progress().lessons == []
    do_all()
    assert progress().lessons == ["09-annotated-deals", "10-habits-and-solver", "13-other-rules"]


def test_a_lesson_counts_as_opened_in_a_plain_jupyter_too(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/ann/lessons/10-habits-and-solver.ipynb")
    record_review(begun(1), [])
    assert progress().lessons == ["10-habits-and-solver"]


def test_a_mistake_counts_once_and_outlives_the_review_of_a_better_try():
    game = thrown_away(MISTAKE + 1)
    mistake = judge(thrown_away(MISTAKE), BLUNDER)
    for _ in range(2):
        record_review(game, [mistake])
    counted = progress().mistakes
    habit = TOPICS[stored_keys(mistake)[0]]
    assert counted[habit] == sum(counted.values()) == 1
    record_review(thrown_away(MISTAKE), [])
    assert progress().mistakes == counted
    assert habit in progress().practise_next


def test_a_game_with_real_cards_is_one_deal_however_many_have_been_named():
    game = Game.load(DATA / "deals" / "unknown-cards.txt")
    for _ in range(12):
        game.play(next(move for move in game.legal_moves() if move.card or not game.view.pile_seen))
        if game.awaited:
            game.reveal(game.position.unknown_cards()[0])
        record_game(game)
    assert (len(game.named) > 1, progress().played) == (True, 1)


def test_a_file_of_version_1_still_opens():
    brought = progress().bring_back(SAMPLE)
    assert (brought.lessons, brought.puzzles) == (["01-start-here"], ["hidden-1"])
    assert (brought.played, brought.won, brought.drills) == (2, 1, 1)
    assert list(brought.mistakes.values()) == [1, 2, 0, 0, 0, 0, 0, 0]


def test_a_missed_drill_of_version_1_is_kept():
    table = Game.deal(7).to_text()
    drill = {"when": "2026-03-04T10:00:00+00:00", "habit": "home", "deal": 7, "table": table}
    file = json.loads(SAMPLE.read_text("utf-8"))
    file["data"]["drills"] = {"drill-7-home": drill | {"lines": ["draw", "QD>7"]}}
    (recipe,) = due(progress().bring_back(json.dumps(file)))
    assert (recipe.row.table, recipe.row.move, recipe.row.habit) == (table, "QD>7", "home")


def test_a_file_of_version_2_opens_whole():
    brought = progress().bring_back(SAMPLE.with_name("progress-2.json"))
    assert (brought.puzzles, brought.played, brought.won, brought.drills) == (["hidden-1"], 2, 1, 1)
    assert list(brought.mistakes.values()) == [0, 2, 0, 0, 0, 0, 0, 0]
    assert 0.3 < brought.skill.value < 0.7
    assert "first check-up was 1 of 3 and your latest 3 of 3" in brought.standing[-1]
    stored = json.loads(SAMPLE.with_name("progress-2.json").read_text("utf-8"))["data"]
    stored["checkups"] = {key: [*row, 1, 1] for key, row in stored["checkups"].items()}
    assert json.loads(brought.to_text())["data"].items() >= stored.items()


def ids_in(copy):
    return set(read_report(copy).record["learner"])


def test_a_learner_keeps_one_id_through_reports_and_downloads():
    first = ids_in(progress().report("Zoë"))
    solve_puzzle("table-1")
    assert len(first) == 1
    assert first == ids_in(progress().report("ZOE")) == ids_in(progress().to_text())


def test_a_fresh_start_is_a_new_learner_and_a_merge_keeps_both_ids():
    solve_puzzle("table-1")
    first, copy = progress().ids, progress().to_text()
    progress().reset()
    solve_puzzle("table-2")
    second = progress().ids
    assert first.isdisjoint(second)
    assert progress().bring_back(copy).ids == first | second


@pytest.mark.parametrize("seconds", [0, -3600, 5, 2**31, 2**63 // 10**9])
def test_what_is_saved_can_be_loaded_whatever_the_clock_says(seconds, monkeypatch):
    solve_puzzle("table-1")
    with monkeypatch.context() as wrong:
        wrong.setattr("time.time_ns", lambda: seconds * 10**9)
        solve_puzzle("three-1", miss_first=True)
    assert (progress().puzzles, progress().notice) == (["table-1", "three-1"], None)
    assert progress().bring_back(progress().report()).puzzles == ["table-1", "three-1"]


def years_of_practice(years):
    """Each day 15 drills, and two games that are reviewed and show two mistakes each."""
    tables = {name: {} for name in ("answers", "games", "reviews", "mistakes", "measures")}
    for day in range(365 * years):
        when = 1_770_000_000_000 + day * 86_400_000
        for n in range(15):
            tables["answers"][f"{day:08}{n:04}"] = [
                when + n,
                "home",
                n < 3,
                True,
                "c" * 12 * (n < 5),
            ]
        for n in range(2):
            key = f"{day:011}{n}"
            tables["games"][f"{key}; draw 1, unlimited trips"] = [n == 0, when]
            tables["reviews"][key] = [when]
            tables["mistakes"] |= {f"{key} {m:012}": ["home", "rushing"] for m in range(2)}
            tables["measures"][key] = [-when - n, 130, 17.0, {"home": 0.412, "hidden": 0.301}]
    return store().text_of(tables)


def test_ten_years_of_daily_progress_loads_saves_shows_and_can_be_carried_about(home):
    (home / "progress.json").write_text(text := years_of_practice(10))
    assert len(text) < MAX_PROGRESS_BYTES / 4
    assert record_game(begun(1)) is None
    report = (before := progress()).report("Ten years")
    assert (before.played, before.drills, before.notice) == (7301, 54750, None)
    assert before.reset().stat().st_size > len(text)
    assert progress().bring_back(report).played == 7301


@pytest.fixture
def full(home, monkeypatch):
    """A progress file that is just at its limit."""
    record_game(begun(1))
    size = (home / "progress.json").stat().st_size
    monkeypatch.setattr("tutor.practice.learner.record.MAX_PROGRESS_BYTES", size + 5)


def test_a_full_file_says_so_and_can_be_downloaded_reset_and_brought_back(full):
    assert "was not saved" in record_game(begun(2))
    copy = progress().to_text()
    assert progress().reset()
    assert (progress().played, progress().bring_back(copy).played) == (0, 1)


def test_a_merge_that_would_not_fit_is_refused_and_changes_nothing(full):
    before = progress().to_text()
    with pytest.raises(TutorError, match="Nothing was brought back"):
        progress().bring_back(before.replace('"1;', '"2;'))
    assert progress().to_text() == before


def test_a_report_brings_progress_back_and_one_of_release_0_1_says_what_to_use():
    solve_puzzle("table-1")
    report = progress().report("</script><!-- Zoë")
    progress().reset()
    assert progress().bring_back(report.encode("utf-16")).puzzles == ["table-1"]
    with pytest.raises(TutorError, match=r"klondike-progress\.json"):
        progress().bring_back(SAMPLE.with_name("report-0.1.html"))
    with pytest.raises(TutorError, match="cut short"):
        progress().bring_back(report[:-60])


def test_bringing_progress_back_loses_nothing_and_can_be_repeated():
    solve_puzzle("three-1", miss_first=True)
    copy = progress().to_text()
    progress().reset()
    solve_puzzle("three-2", miss_first=True)
    for _ in range(2):
        merged = progress().bring_back(copy.encode("utf-16"))
        assert merged.puzzles == progress().puzzles == ["three-1", "three-2"]
        assert sum(merged.mistakes.values()) == 2


@pytest.mark.parametrize(
    ("version", "data"),
    [(1, []), (1, {"games": []}), (1, {"games": {"7": {"won": 1, "when": "2026-01-01"}}})]
    + [(1, {"puzzles": {"x": {"when": when}}}) for when in ("soon", 3, "0001-01-01")]
    + [(1, {"reviews": {"x": {"decisions": 1, "when": "2026-01-01", "mistakes": [[]]}}})]
    + [(2, {"puzzles": {"x": row}}) for row in ([], ["soon"], [10**30], {"when": 2 * 10**12})]
    + [(2, {"measures": {"x": [-2 * 10**12, 1, 9.0, {"": n}]}}) for n in (-1.0, float("nan"), "")]
    + [(2, {"checkups": {"x": [[1], 2 * 10**12, ["a"]]}})],
)
def test_a_damaged_copy_is_refused_and_changes_nothing(version, data):
    solve_puzzle("table-1")
    before = progress().to_text()
    with pytest.raises(TutorError, match="progress file"):
        progress().bring_back(json.dumps(json.loads(before) | {"version": version, "data": data}))
    assert progress().to_text() == before


def test_a_reset_keeps_a_copy_that_no_later_reset_overwrites():
    assert progress().reset() is None
    copies = []
    for name in ("table-1", "table-2"):
        solve_puzzle(name)
        copies.append(progress().reset())
        assert progress().puzzles == []
    assert progress().bring_back(copies[0]).puzzles == ["table-1"]
    assert progress().bring_back(copies[1]).puzzles == ["table-1", "table-2"]


def test_a_puzzle_is_still_solved_when_nothing_can_be_saved(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path / "a file" / "folder"))
    feedback = solve_puzzle("table-1")
    assert feedback.status == "solved"
    assert "Nothing can be saved" in feedback.text
    assert progress().puzzles == ["table-1"]
    with pytest.raises(TutorError, match="Nothing was reset"):
        progress().reset()


def test_tables_that_record_at_once_lose_nothing_of_each_others():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(record_game, map(begun, range(1, 21))))
    assert progress().played == 20


def test_the_name_on_a_report_stays_text():
    report = progress().report("<i>A & B</i>")
    assert report.startswith("<!DOCTYPE html>")
    assert "&lt;i&gt;A &amp; B&lt;/i&gt;" in report


def test_showing_progress_with_its_chart_loads_no_numba():
    progress().bring_back(SAMPLE)
    code = "import sys, tutor; print('<img' in tutor.progress().html(), 'numba' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "False"]


def test_the_command_reports_saves_resets_and_brings_back(tmp_path, capsys):
    solve_puzzle("table-1")
    report, copy = tmp_path / "report.html", tmp_path / "copy.json"
    assert main(["progress", "--report", str(report), "--name", "Class 4"]) == 0
    assert "Class 4" in report.read_text("utf-8")
    assert main(["progress", "--save", str(copy)]) == 0
    assert main(["progress", "--reset"]) == 0
    assert main(["progress", "--save", str(copy)]) == 2
    assert "left as it is" in capsys.readouterr().err
    assert main(["progress", "--bring-back", str(copy)]) == 0
    assert "Puzzles solved: 1" in capsys.readouterr().out


def test_a_checkup_that_was_finished_in_three_ways_is_kept_three_times_in_any_order():
    ways = [[True], [False, False], [True, False], [False, True]]
    copies = [store().text_of({"checkups": {"c": [way, 0, ["a", "b"], 1, 4]}}) for way in ways]
    for order in itertools.permutations(copies, 4):
        for copy in (*order, progress().to_text(), *order):
            progress().bring_back(copy)
        assert sorted(each.sound for each in progress().checkups) == sorted(ways[1:])
        progress().reset()


def games_losing(count, since=0, **lost):
    return {f"{n}": Measured(-n - 1, 100, 14.0, lost) for n in range(since, since + count)}


def test_each_draw_has_a_skill_of_its_own():
    assert progress().skills == {1: None, 3: None}
    add(measures_3=games_losing(5, three=1.0))
    skills = progress().skills
    assert (progress().skill, skills[1]) == (None, None)
    assert 0.1 < skills[3].value < FITS[3].best
    assert "in draw 3" in progress().standing[0]
    assert "Skill over time" in progress().html()


def test_the_habits_costs_add_up_to_the_gap_and_only_a_clear_change_is_claimed():
    add(measures=games_losing(1, home=1.2, twin=0.3))
    assert [(each.habit, each.before) for each in progress().costs[1]] == [
        ("home", None),
        ("twin", None),
    ]
    add(
        measures=games_losing(19, 1, home=1.2, twin=0.3) | games_losing(20, 20, home=0.1, twin=0.33)
    )
    twin, home = progress().costs[1]
    assert (twin.habit, twin.changed, home.changed) == ("twin", False, True)
    assert home.cost < home.before
    assert twin.cost + home.cost == pytest.approx(FITS[1].best - progress().skill.value)
    for words in ("“Keep a place for the twin” costs you most", "▼ better", "no clear change"):
        assert words in progress().html()
    assert progress().costs[3] == []
