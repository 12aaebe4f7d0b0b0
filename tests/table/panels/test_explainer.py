import json
import subprocess
import sys
import threading

import pytest

from tests.support import play_out, sketch, with_unseen_shuffled
from tests.table.panels.seat import Seat
from tutor import PRACTICE, Game
from tutor.coach.explanation import why
from tutor.coach.habits import HABITS
from tutor.coach.habits.reasons import Reason
from tutor.coach.hints import habit_hint, hint
from tutor.coach.ranking import EITHER, rank_moves
from tutor.engine import odds, solver


def midgame(number=7, moves=12, rules=PRACTICE):
    *_, game = play_out(number, rules, moves)
    return game


@pytest.fixture
def slow_solver(monkeypatch):
    """The solver does not answer until the event is set."""
    go, verdicts = threading.Event(), solver.verdicts

    def held_back(*args, **keywords):
        go.wait(60)
        return verdicts(*args, **keywords)

    monkeypatch.setattr(solver, "verdicts", held_back)
    yield go
    go.set()


def test_the_rows_are_the_ranking_with_a_true_verdict_for_each():
    game = midgame()
    explainer = Seat(game, explainer=True)["explainer"]
    ranking = rank_moves(game)
    assert [row["words"] for row in explainer["rows"]] == [advice.words for advice in ranking]
    assert explainer["verdicts"] == {str(each.move): each.verdict.status for each in ranking}


def test_a_shut_explainer_sends_nothing():
    assert Seat(Game.deal(7))["explainer"] is None


def test_moves_go_on_while_the_solver_thinks_and_late_verdicts_are_dropped(slow_solver):
    seat = Seat(Game.deal(7))
    seat.send("board", "switch", name="explainer", on=True)
    seat.send("board", "play", move="draw")
    assert len(seat.game.history) == 1
    assert seat["explainer"]["rows"]
    assert seat["explainer"]["verdicts"] == {}
    slow_solver.set()
    seat.table.settle()
    assert list(seat["explainer"]["verdicts"]) == [row["move"] for row in seat["explainer"]["rows"]]


def test_hidden_verdicts_are_not_sent_and_stay_hidden_at_the_next_table():
    Seat(Game.deal(7), explainer=True).switch("solver", False)
    seat = Seat(Game.deal(8), explainer=True)
    assert seat["explainer"]["verdicts"] == {}
    assert seat.do("why", "ask", move="draw")["solver"] is None


def test_a_solver_that_fails_leaves_no_row_checking_for_ever(errors_become_messages, monkeypatch):
    monkeypatch.setattr(solver, "verdicts", lambda *args, **keywords: 1 / 0)
    seat = Seat(Game.deal(7), explainer=True)
    assert set(seat["explainer"]["verdicts"].values()) == {"unknown"}
    assert "went wrong" in seat.message


def test_a_learners_own_habit_appears_in_the_rows():
    def love_drawing(view, move):
        return Reason("Drawing is fun.", weight=1) if move.is_draw else None

    rows = Seat(Game.deal(7), explainer=True, habits=[*HABITS, love_drawing])["explainer"]["rows"]
    assert "Drawing is fun." in [reason["text"] for row in rows for reason in row["reasons"]]


def test_a_habit_that_fails_is_named_in_the_panel():
    def broken(view, move):
        raise KeyError("oops")

    assert "broken" in Seat(Game.deal(7), explainer=True, habits=[broken])["explainer"]["note"]


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("only_in_the_worker", [True, False])
def test_no_adviser_waits_for_ever_on_a_habit_that_fails(
    errors_become_messages, monkeypatch, compiled, only_in_the_worker
):
    def broken(view, move):
        if not only_in_the_worker or threading.current_thread() is not threading.main_thread():
            raise KeyError("oops")

    odds.warm()
    monkeypatch.setattr(odds, "ready", lambda: compiled)
    seat = Seat(Game.deal(7), explainer=True, coach=True, habits=[*HABITS, broken])
    for panel, action in (("hint", "more"), ("why", "ask"), ("why", "compare"), ("ask", "ask")):
        seat.do(panel, action, move="draw", text="what now?")
        assert '"thinking": true' not in json.dumps(seat.table.snapshot())
        assert not any(adviser.thinking for adviser in seat.table.panel("hint").stage.advisers)
        assert '"broken" failed' in seat.message
        assert seat["hint"] is None or all(seat["hint"]["steps"])


def test_a_row_that_the_odds_cannot_part_from_the_choice_says_so():
    rows = Seat(Game.deal(1), explainer=True, solver=False)["explainer"]["rows"]
    said = [row["move"] for row in rows if row["either"] == EITHER]
    assert said == [str(each.move) for each in rank_moves(Game.deal(1)) if each.toss_up] != []


def test_a_caveat_reads_as_a_point_against():
    game = sketch("8S", "2C | QD", turned="4C 4D 7H", pile="5C 5D JD QH", draw=3)
    (caveat,) = (reason for reason in rank_moves(game).of("7H>1").reasons if reason.caveat)
    rows = Seat(game, explainer=True, solver=False)["explainer"]["rows"]
    assert caveat.weight == 0
    assert {"text": caveat.text, "weight": -1} in [each for row in rows for each in row["reasons"]]


def test_until_the_planner_is_compiled_a_move_is_sent_before_its_rows_are_made(monkeypatch):
    monkeypatch.setattr(odds, "ready", lambda: False)
    seat, sent = Seat(Game.deal(7), explainer=True, solver=False), []
    seat.table.on_sync = lambda: sent.append((seat.board["moves"], seat["explainer"]["rows"]))
    before = seat["explainer"]["rows"]
    seat.play("QD>7")
    assert sent[0] == (1, before)
    assert [row["words"] for row in sent[1][1]] == [each.words for each in rank_moves(seat.game)]


def test_a_table_and_its_first_hint_and_rows_need_no_numpy():
    """The site shows them while NumPy is still on its way, and its thinking waits for that."""
    code = """
import sys, tutor
from tutor.table.session import Session
Session.think = lambda *args, **keywords: None
table = tutor.Table(tutor.Game.deal(7), explainer=True)._session
for _ in range(3):
    table.receive({"to": "hint", "do": "more"})
panels = table.snapshot()["panels"]
assert panels["hint"]["move"] and panels["explainer"]["rows"] and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_hint_gives_the_idea_then_the_card_then_the_move():
    odds.warm()
    seat = Seat(midgame())
    advice = hint(seat.game)
    for asked in (1, 2):
        shown = seat.do("hint", "more")
        assert shown["steps"] == [step.text for step in advice.steps[:asked]]
        assert shown["move"] is None
        assert seat.board["marks"]["moves"] == []
    assert seat.do("hint", "more")["move"] == str(advice.move)
    assert seat.board["marks"]["moves"] == [str(advice.move)]
    assert seat.do("hint", "close") is None
    assert seat.board["marks"] == {"moves": [], "cards": []}


def test_once_a_hint_has_been_used_the_next_is_worked_out_before_it_is_asked_for(monkeypatch):
    odds.warm()
    seat, asked = Seat(Game.deal(7)), []
    monkeypatch.setattr("tutor.table.panels.hint.hint", lambda at, *_: asked.append(at))
    seat.play("draw")
    assert not asked
    seat.do("hint", "more")
    seat.do("hint", "close")
    seat.play("draw")
    assert asked[-1] == seat.game.view
    assert seat["hint"] is None


def test_the_habits_give_the_hint_at_once_while_the_search_compiles(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(odds, "ready", compiled.is_set)
    monkeypatch.setattr(odds, "warm", lambda: compiled.wait(60))
    seat = Seat(Game.deal(7))
    for _ in range(3):
        seat.send("hint", "more")
    shown = seat["hint"]
    compiled.set()
    assert shown["move"] == str(habit_hint(seat.game).move)
    assert shown["habitsOnly"]


def test_the_hint_stays_open_only_while_its_plan_is_followed():
    odds.warm()
    game = Game.deal(7)
    while len(hint(game).line) < 2:
        game.play(hint(game).move)
    plan = hint(game).line
    seat = Seat(game)
    for _ in range(3):
        seat.do("hint", "more")
    seat.play(plan[0])
    assert seat["hint"]["move"] == str(plan[1])
    seat.do("board", "undo")
    assert seat["hint"] is None


def test_why_explains_an_illegal_move_and_the_last_move():
    seat = Seat(Game.deal(1), explainer=True)
    refusal = why(seat.game, "QH>6", odds=False, solver=False).headline
    assert seat.do("why", "ask", move="QH>6")["headline"] == refusal
    seat.play("AS>home")
    assert seat["why"] is None
    assert seat.do("why", "ask", move="last")["words"] == "Send the A♠ home"


@pytest.mark.parametrize("rules", [PRACTICE, PRACTICE.replace(draw=3)], ids=str)
def test_stepping_through_what_follows_shows_no_unseen_card(rules):
    game = midgame(11, 5, rules)
    history, unseen = game.history, set(game.view.unknown_cards())
    seat = Seat(game, explainer=True, solver=False)
    for row in seat["explainer"]["rows"]:
        seat.do("why", "ask", move=row["move"])
        seat.do("why", "follow")
        line = seat.do("line", "go", at=999)
        assert line["at"] == line["count"] > 0
        assert unseen == set(seat.table.shown.position.unknown_cards())
        assert seat["why"]["about"] == row["move"]
        seat.play("draw")
        assert "Back to my game" in seat.message
        seat.do("line", "leave")
        assert seat.table.shown.history == history


def test_what_the_browser_is_told_does_not_depend_on_the_unseen_cards():
    odds.warm()
    told = []
    for seed in (1, 2):
        seat = Seat(with_unseen_shuffled(midgame(), seed), explainer=True, solver=False)
        for _ in range(3):
            seat.do("hint", "more")
        seat.do("why", "ask", move=seat["explainer"]["rows"][0]["move"])
        seat.do("why", "follow")
        seat.do("line", "go", at=999)
        told.append(seat.table.snapshot())
    assert told[0] == told[1]
