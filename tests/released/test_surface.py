"""What the user's manual and the lessons of release 0.2 showed, and what releases have stored."""

import json
import shutil
import subprocess
import sys

import pytest

import tutor
from tests.released.surface import flags, has_member, parameters, resolve
from tests.support import DATA, play_out
from tutor import AnnotatedDeal, Game, Puzzle, Rules, Table

RELEASED = json.loads((DATA / "released" / "surface-0.2.json").read_text(encoding="utf-8"))
LESSONS = json.loads((DATA / "released" / "lesson-code-0.2.json").read_text(encoding="utf-8"))


def short_game():
    *_, game = play_out(14, Rules(), 12)
    return game


#: How to get each kind of result, and the attributes that the manual gave it.
RESULTS = {
    "game": (
        lambda: Game.deal(7),
        "history rules number score seconds won stuck view reading awaited",
    ),
    "move": (lambda: Game.deal(7).legal_moves()[0], "card column is_draw is_home"),
    "view": (
        lambda: Game.deal(7).view,
        "columns top turned draw_pile home hidden trip pile_seen rules",
    ),
    "card": (lambda: Game.deal(7).view.columns[0].last, "rank suit red name fits_on"),
    "column": (lambda: Game.deal(7).view.columns[0], "number face_up hidden last empty"),
    "evidence": (
        lambda: tutor.evidence("players"),
        "wins rates difference deals worth published undecided",
    ),
    "advice": (
        lambda: tutor.hint(Game.deal(7)),
        "move words reasons line steps pointless same chosen grade warning misses verdict",
    ),
    "reason": (lambda: tutor.hint(Game.deal(7)).reasons[0], "text weight cards habit name"),
    "explanation": (
        lambda: tutor.why(Game.deal(7), "draw"),
        "legal headline gains costs better odds solver line captions",
    ),
    "chance": (lambda: tutor.odds(Game.deal(7))["draw"], "value low high"),
    "answer": (
        lambda: tutor.ask(Game.deal(7), "what now?"),
        "reading topic moves paragraphs solver follow_ups",
    ),
    "verdict": (lambda: tutor.solve(Game.deal(7), nodes=1000), "status line cause words"),
    "review": (
        lambda: tutor.review(short_game(), progress=False),
        "outcome turning_point decisions mistakes patterns headline solver paragraphs given_away",
    ),
    "decision": (
        lambda: tutor.review(short_game(), progress=False).decisions[0],
        "index move grade cost better name text",
    ),
    "comparison": (
        lambda: tutor.compare({"habits": tutor.HABITS}, 1, progress=False),
        "wins rates difference deals results rows finding chart interrupted",
    ),
    "progress": (
        tutor.progress,
        "lessons puzzles drills played won mistakes chart skill standing practise_next report "
        "save bring_back reset",
    ),
    "table": (lambda: Table(Game.deal(7)), "game"),
}


def test_every_released_name_is_still_public():
    assert set(RELEASED["names"]) <= set(tutor.__all__)


@pytest.mark.parametrize("path", RELEASED["signatures"])
def test_every_released_call_still_fits_its_function(path):
    then, now = RELEASED["signatures"][path], parameters(resolve(path))
    by_position = [name for name, kind, _ in then if kind == "POSITIONAL_OR_KEYWORD"]
    assert [name for name, _, _ in now[: len(by_position)]] == by_position
    defaults = {name: default for name, _, default in now}
    for name, _, default in then:
        assert name in defaults
        assert default in ("required", defaults[name]) or defaults[name] != "required"
        assert default in ("required", "given", "None", defaults[name])
    added = defaults.keys() - {name for name, _, _ in then}
    assert [name for name in added if defaults[name] == "required"] == []


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_keeps_its_documented_attributes(kind):
    make, names = RESULTS[kind]
    result = make()
    assert [name for name in names.split() if not has_member(result, name)] == []


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_every_command_keeps_its_flags(command):
    assert set(RELEASED["commands"][command]) <= set(flags(command))


@pytest.mark.parametrize("module", [["tutor", "--version"], ["tutor.launcher.warm"]])
def test_the_documented_modules_still_run(module):
    assert subprocess.run([sys.executable, "-m", *module], check=False).returncode == 0


def test_grades_still_equal_their_strings():
    *_, game = play_out(14, Rules(), 90)
    found = tutor.review(game, progress=False)
    grades = {decision.grade for decision in found.decisions}
    assert {"best", "sound"} <= grades <= {"best", "sound", "doubtful", "mistake"}


def test_the_functions_that_the_manual_named_beside_review_are_there():
    from tutor.coach.review import judge, last_winnable

    assert judge(Game.deal(7), "QD>7").grade == "best"
    assert last_winnable(Game.deal(7)) == 0


def test_the_manuals_habit_and_follow_up_still_work():
    def look_first(view, move):
        if move.is_draw and not view.pile_seen:
            return tutor.Reason("See the whole pile before you commit.", weight=5)

    game = Game.deal(7)
    advice = tutor.rank_moves(game, [*tutor.HABITS, look_first])
    assert "See the whole pile before you commit." in [r.text for a in advice for r in a.reasons]
    answer = tutor.ask(game, "what now?")
    assert tutor.ask(game, "why?", after=answer).moves


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("why not the red 5?", "move"),
        ("which queen is better?", "compare"),
        ("what are my options?", "best"),
        ("how do I clear column 3?", "plan"),
        ("what if I draw twice?", "what-if"),
        ("where is the ace of spades?", "where"),
        ("what is left in the pile?", "pile"),
        ("can I still win?", "winnable"),
        ("where did I go wrong?", "mistake"),
        ("what should I practise?", "progress"),
        ("what is the talon?", "rule"),
    ],
)
def test_the_manuals_questions_keep_their_topics(question, topic):
    assert tutor.ask(Game.deal(5105), question).topic == topic


def test_every_released_puzzle_and_annotated_deal_loads_by_its_name():
    assert all(Puzzle.load(name).task for name in RELEASED["puzzles"])
    assert all(AnnotatedDeal.load(name).steps for name in RELEASED["annotated_deals"])


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_learners_copy_of_a_released_lesson_still_runs(lesson):
    def few_deals(players, deals=200, *rules, **options):
        return tutor.compare(players, 2, *rules, **options)

    names = {}
    for cell in LESSONS[lesson]:
        exec(cell, names)
        names["compare"] = few_deals
    assert names["Table"] is Table


def test_a_stored_game_of_version_1_opens_whole():
    game = Game.load(DATA / "saved" / "game-v1.json")
    assert (" ".join(map(str, game.history)), game.rules.draw) == ("AS>home draw", 3)
    game.redo()
    assert str(game.history[-1]) == "AH>home"


def test_stored_progress_and_settings_of_version_1_open_whole(home):
    shutil.copy(DATA / "practice" / "progress-1.json", home / "progress.json")
    shutil.copy(DATA / "saved" / "settings-1.json", home / "settings.json")
    record = tutor.progress()
    assert (record.puzzles, record.played, record.won) == (["hidden-1"], 2, 1)
    assert Table(Game.deal(7))._session.switches["four_colour"] is True


@pytest.mark.parametrize("file", ["progress-2.json", "report-0.2.html"])
def test_progress_of_version_2_comes_back_whole_from_a_copy_or_a_report(file):
    stored = json.loads((DATA / "practice" / "progress-2.json").read_bytes())["data"]
    record = tutor.progress().bring_back(DATA / "practice" / file).record
    # Each check-up gains its draw and its number of levels.
    stored["checkups"] = {key: [*row, 1, 1] for key, row in stored["checkups"].items()}
    assert {table: record[table] for table in stored} == stored


def test_a_stored_puzzle_and_annotated_deal_of_version_1_open_whole():
    puzzle = Puzzle.load(DATA / "practice" / "puzzles-1.toml")
    assert " ".join(map(str, puzzle.answer)) == "JD>7 KH>1"
    deal = AnnotatedDeal.load(DATA / "annotated-deal-1.txt")
    assert " ".join(map(str, deal.game(2).history)) == "QD>7 draw draw AD>home"
