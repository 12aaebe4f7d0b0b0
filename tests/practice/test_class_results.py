"""Lessons, puzzles and shared deals on the class page, from learners who really played them."""

import json
import re
from html import unescape

import pytest

from tests.practice.course import after
from tests.practice.test_class import SAMPLES, record, report, run
from tests.support import DATA
from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, Rules, progress
from tutor.cli import main
from tutor.coach.analysis import analyse
from tutor.practice.classroom import read_folder
from tutor.practice.classroom.deals import shared_deals
from tutor.practice.course import use_course
from tutor.practice.learner.report import read_report
from tutor.practice.puzzles.reading import DATA as SHIPPED
from tutor.rules.move_lists import read_moves
from tutor.words.costs import in_games

ODD = "=1+1 <script>alert(1)</script>"


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    """Lets a new learner do each of these things, and puts their report in the folder."""

    def hand_in(name, *deeds):
        monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(tmp_path / name))
        for deed in deeds:
            deed()
        hand_in.folder.mkdir(exist_ok=True)
        progress().save_report(hand_in.folder / f"{name}.html", name)

    hand_in.folder = tmp_path / "reports"
    return hand_in


def answers(name, *lines):
    """Each line is a try. None asks for the answer."""

    def answer():
        puzzle = Puzzle.load(name)
        attempt = puzzle.attempt()
        for line in lines:
            attempt.check(after(puzzle, line)) if line else attempt.give_up()

    return answer


def plays(deal, moves, **rules):
    return lambda: Seat(Game.deal(deal, Rules(**rules))).play(*moves.split())


def words_of(page):
    return unescape(re.sub("<[^>]*>", "", page))


def test_each_puzzle_shows_by_learner_and_the_commonest_wrong_answer_on_the_cards(hand_in):
    hand_in("Ana", answers("home-1", "2D>5"), answers("home-1", "3C>home"))
    hand_in("Ben", answers("home-1", "3C>home", "3C>home", "2D>5"))
    hand_in("Cy", answers("home-1", "draw 3C>home"))
    hand_in("Di", answers("home-1", None))
    hand_in("Ed", *(answers(f"home-{n}", Puzzle.load(f"home-{n}").answer) for n in (1, 2, 3)))
    page, rows = run(hand_in.folder)
    results = [row["puzzle home-1"] for row in rows.values()]
    assert results == ["solved", "solved after a miss", "missed", "missed", "solved"]
    (lesson,) = (column for column in rows["Ed"] if column.endswith("Do not rush cards home"))
    assert [row[lesson] for row in rows.values()] == ["begun"] * 4 + ["done"]
    assert [rows[name]["wrong_answers"] for name in ("Ana", "Ben", "Di")] == [
        *("", "home-1: 3C>home", "home-1: asked for the answer")
    ]
    assert "The last black 33✓↻✗✗✓" in words_of(page)
    assert "2 of the 5 who answered: send the 3♣ home." in words_of(page)
    assert "now both black 3s are home" in page
    assert "<p" in page.partition("Who</summary>")[2].partition("Ben, Cy</p>")[0]


def test_a_teachers_course_is_shown_as_text_and_takes_no_other_courses_report(
    hand_in, tmp_path, capsys
):
    hand_in("Ours")
    club, file = tmp_path / "club", tmp_path / "club" / "make-room.toml"
    assert main(["new", str(club), "--title", ODD]) == 0
    for path, words in ((file, "Room for a king"), (club / "our-puzzles.ipynb", "Our puzzles")):
        path.write_text(path.read_text("utf-8").replace(words, ODD), "utf-8")
    use_course(club)
    hand_in("Ana", answers(file, "JD>7 KS>1"))
    page, rows = run(hand_in.folder)
    assert (list(rows), rows["Ana"]["puzzle make-room.toml"]) == (["Ana"], "missed")
    assert "Ours.html: This report is from another course" in capsys.readouterr().err
    assert "<script" not in page
    assert all(f"{ODD}{more}" in words_of(page) for more in (": the class", " (lesson 5)"))
    assert not any(cell.startswith("=") for cell in (*rows["Ana"], *rows["Ana"].values()))
    file.write_text(file.read_text("utf-8").replace("QS>7", "QS>7 draw"), "utf-8")
    assert run(hand_in.folder)[1]["Ana"]["wrong_answers"] == ""


def test_a_shared_deal_shows_where_the_games_parted_and_what_each_way_cost(hand_in):
    puzzle = Puzzle.load("home-1")
    opening = re.search(r'(?s)moves = """(.*?)"""', (SHIPPED / "home-1.toml").read_text("utf-8"))
    shared = " ".join(map(str, read_moves(Game.deal(puzzle.deal).position, opening[1])))
    for name, way in (("Ana", "2D>5"), ("Ben", "3C>home"), ("Cy", "3C>home")):
        hand_in(name, plays(puzzle.deal, f"{shared} {way}"))
    said = words_of(run(hand_in.folder)[0])
    cost = in_games(analyse(puzzle.start.view).as_played("3C>home").cost.value)
    assert f"Deal {puzzle.deal} (" in said
    assert "Their games part in 1 place. It found a poor way in 1." in said
    assert "3 learners had the same columns and went 2 ways" in said
    assert re.search(f"Send the 3♣ home2 learners.*That is a mistake.*{cost}.*Ben, Cy", said)
    assert re.search("Move the 2♦ onto the 3♣1 learner.*the tutor's own choice", said)


def test_another_order_other_rules_or_a_given_move_is_no_parting(hand_in):
    given = Game.deal(7)
    given.play("QD>7")
    hand_in("Ana", plays(7, "QD>7 draw draw AD>home"))
    hand_in("Ben", plays(7, "draw draw AD>home QD>7"))
    hand_in("Cy", plays(7, "QD>7", draw=3))
    hand_in("Di", lambda: Seat(given).play("draw"))
    (deal,) = shared_deals(read_folder(hand_in.folder).learners)
    assert ([learner.name for learner in deal.games], deal.forks()) == (["Ana", "Ben"], [])


@pytest.mark.parametrize(
    "edit", [{"moves": ["KS>home"]}, {"moves": 7}, {"start": []}, {"rules": 1}]
)
def test_a_report_whose_games_were_edited_stops_no_page(hand_in, edit):
    for name in ("Ana", "Ben"):
        hand_in(name, plays(7, "QD>7"))
        path = hand_in.folder / f"{name}.html"
        text = path.read_text("utf-8")
        saved = read_report(text).tries[0].saved
        old, new = (json.dumps(each).replace("<", "\\u003c") for each in (saved, saved | edit))
        path.write_text(text.replace(old, new), "utf-8")
    hand_in("Cy")
    assert "Deal 7" not in run(hand_in.folder)[0]


def test_the_csv_names_the_commonest_mistake(tmp_path):
    (tmp_path / "a.html").write_text(report("Ana", record()), "utf-8")
    assert run(tmp_path)[1]["Ana"]["commonest_mistake"] == "Sending everything home"


def test_the_stored_samples_of_both_versions_of_the_report_open():
    first = read_report((DATA / "saved" / "home-0.2" / "report.html").read_bytes())
    assert (first.name, first.course, first.tries) == ("Group 4", None, ())
    second = read_report((SAMPLES / "report-2.html").read_bytes())
    assert (second.course[0], len(second.record["wrong"])) == ("", 1)
    assert [str(move) for move in second.tries[0].game().history] == ["QD>7"]
