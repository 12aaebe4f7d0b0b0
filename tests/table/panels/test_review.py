import threading

import pytest

from tests.coach.review.test_review import LOST_DEAL, tutors_game
from tests.support import forget
from tests.table.panels.games import BLUNDER, MISTAKE, thrown_away
from tests.table.panels.seat import Seat
from tutor import Game, Puzzle, hint, progress, solve
from tutor.coach.habits.players import beginner
from tutor.coach.review import grading
from tutor.engine import odds
from tutor.practice.course import course
from tutor.storage import journal
from tutor.table import grader
from tutor.table.panels import coach, review


@pytest.fixture
def reviewed():
    seat = Seat(thrown_away())
    seat.do("review", "start")
    return seat


def play_the_tutors_choice(seat):
    while seat["retry"]["status"] in ("open", "shown"):
        seat.play(hint(seat.game).move)


def test_a_review_names_the_mistake_draws_its_chart_and_is_counted(reviewed):
    result = reviewed["review"]["result"]
    assert result["outcome"] == "mistake"
    assert (result["moves"][0]["index"], result["moves"][0]["fatal"]) == (MISTAKE, True)
    assert result["chart"]["src"].startswith("data:image/svg+xml")
    assert len(progress().record["reviews"]) == 1


def test_a_review_shows_its_progress_and_can_be_stopped(monkeypatch):
    halfway, stopped = threading.Event(), []

    def slow_review(game, progress, cancel):
        progress(5, 10)
        halfway.set()
        stopped.append(cancel.wait(60))

    monkeypatch.setattr(review, "review", slow_review)
    seat = Seat(thrown_away())
    seat.send("review", "start")
    halfway.wait(60)
    assert seat["review"]["progress"] == [5, 10]
    assert seat.do("review", "stop") == {"progress": None, "result": None}
    assert stopped == [True]


def test_a_new_deal_drops_the_review(reviewed):
    reviewed.do("dealer", "new")
    reviewed.switch("explainer", True)
    assert reviewed["review"]["result"] is None


def test_the_same_mistake_again_is_refused_and_a_sound_move_accepted(reviewed):
    reviewed.do("review", "retry", index=MISTAKE)
    assert len(reviewed.game.history) == MISTAKE
    reviewed.play(BLUNDER)
    assert reviewed["retry"]["status"] == "unsound"
    assert "Better" not in reviewed["retry"]["text"]
    reviewed.do("retry", "again")
    play_the_tutors_choice(reviewed)
    assert reviewed["retry"]["status"] == "sound"
    assert reviewed["review"]["result"]["mended"] == [MISTAKE]


def test_show_me_points_at_the_better_move(reviewed):
    reviewed.do("review", "retry", index=MISTAKE)
    assert reviewed.do("retry", "show")["status"] == "shown"
    assert reviewed.board["marks"]["moves"] == [str(hint(reviewed.game).move)]


def test_the_game_that_was_reviewed_can_be_come_back_to(reviewed):
    reviewed.do("review", "retry", index=MISTAKE)
    play_the_tutors_choice(reviewed)
    reviewed.do("timeline", "return")
    assert reviewed.game.history == thrown_away().history
    assert reviewed["retry"] is None


def test_coming_back_in_the_middle_of_a_try_is_not_graded_as_the_try(reviewed):
    reviewed.do("review", "retry", index=MISTAKE)
    reviewed.do("timeline", "return")
    assert reviewed["retry"] is None


def test_asking_what_went_wrong_fills_in_the_review():
    seat = Seat(thrown_away(), explainer=True)
    assert seat.do("ask", "ask", text="what went wrong?")["answer"]["hasReview"]
    assert seat["review"]["result"]["outcome"] == "mistake"


def test_a_refused_move_is_offered_as_a_question_and_answered():
    seat = Seat(Game.deal(1), explainer=True, solver=False)
    seat.do("ask", "open")
    seat.do("board", "put", card="QH", pile="2")
    refusal, question = seat.message, seat["ask"]["offers"][0]
    assert refusal in " ".join(seat.do("ask", "ask", text=question)["answer"]["paragraphs"])
    seat.play("draw")
    assert seat["ask"]["answer"] is None


def test_the_coach_holds_back_a_mistake_until_you_insist():
    seat = Seat(thrown_away(MISTAKE), coach=True)
    seat.play(BLUNDER)
    assert (seat["coach"]["played"], len(seat.game.history)) == (False, MISTAKE)
    assert seat.do("coach", "withdraw") is None
    seat.play(BLUNDER)
    assert seat.do("coach", "insist") is None
    assert seat.game.history[MISTAKE:] == [BLUNDER]


def test_the_coach_lets_the_tutors_own_moves_through():
    seat = Seat(thrown_away(MISTAKE), coach=True)
    for _ in range(3):
        seat.play(hint(seat.game).move)
    assert (seat["coach"], len(seat.game.history)) == (None, MISTAKE + 3)


def test_a_mistake_made_before_the_coach_is_ready_is_played_and_then_questioned(monkeypatch):
    ready, judge = threading.Event(), coach.judge
    monkeypatch.setattr(coach, "judge", lambda *args: ready.wait(60) and judge(*args))
    seat = Seat(thrown_away(MISTAKE))
    seat.send("board", "switch", name="coach", on=True)
    seat.send("board", "play", move=str(BLUNDER))
    played = len(seat.game.history)
    ready.set()
    seat.table.settle()
    assert (played, seat["coach"]["played"]) == (MISTAKE + 1, True)
    seat.do("coach", "withdraw")
    assert len(seat.game.history) == MISTAKE


def test_the_light_goes_out_with_the_losing_move_and_gives_its_cause_only_when_asked():
    seat = Seat(thrown_away(MISTAKE), light=True)
    assert seat["outlook"]["status"] == "winnable"
    seat.play(BLUNDER)
    assert seat["outlook"] == {
        "status": "unwinnable",
        "light": ["✗", "No"],
        "seeking": None,
        "said": None,
    }
    assert seat["knot"] is None
    assert seat.do("knot", "show")["summary"]


def test_no_aid_names_an_unseen_card_unasked():
    aids = dict.fromkeys(("explainer", "light", "winning_line", "timeline", "coach"), True)
    seat = Seat(thrown_away(8), **aids)
    seat.do("review", "start")
    seat.do("ask", "ask", text="can I still win?")
    unseen = set(map(str, seat.game.view.unknown_cards()))
    assert not unseen & seat.cards_sent()


def test_the_winning_line_wins_and_leaves_the_game_alone_until_it_is_kept():
    seat = Seat(Game.deal(7), winning_line=True)
    seat.do("outlook", "line")
    seat.do("line", "go", at=999)
    assert seat.board["won"]
    assert seat.game.history == []
    seat.do("line", "go", at=5)
    assert seat.do("line", "keep") is None
    assert len(seat.game.history) == 5


def test_a_stuck_table_goes_back_to_the_last_position_that_can_be_won():
    seat = Seat(thrown_away())
    assert seat.board["stuck"]
    assert f"after move {MISTAKE}" in seat.do("outlook", "fork")["said"]
    assert len(seat.game.history) == MISTAKE
    assert solve(seat.game).status == "winnable"


def test_the_takeaway_leads_to_its_lesson_and_to_a_drill_that_is_already_open():
    drills, seat = Seat(Puzzle.drills()), Seat(thrown_away())
    takeaway = seat.do("review", "start")["result"]["takeaway"]
    drills.table.settle()
    drill = drills.table.panel("puzzle")._puzzle
    assert drill.title == "From a game of yours"
    assert takeaway["lesson"]["file"] == course().teaching(drill.habit).file
    assert takeaway["drill"]["file"] == "practice.ipynb"


def test_a_mistake_in_a_deal_that_was_already_lost_is_told_but_not_tried_again():
    game = Game.deal(LOST_DEAL)
    while not game.stuck and len(game.history) < 80:
        game.play(beginner(game.view))
    seat = Seat(game.copy())
    moves = seat.do("review", "start")["result"]["moves"]
    assert {each["wasLost"] for each in moves} == {True}
    seat.do("review", "retry", index=moves[0]["index"])
    assert (seat["retry"], seat.game.history) == (None, game.history)


def test_a_sound_move_that_lost_the_deal_is_tried_again_before_the_solver():
    game = tutors_game(won=False)
    seat = Seat(game.copy())
    (fatal,) = seat.do("review", "start")["result"]["moves"]
    assert (fatal["fatal"], fatal["wasLost"], fatal["grade"]) == (True, False, "best")
    seat.do("review", "retry", index=fatal["index"])
    seat.play(game.history[fatal["index"]])
    assert seat["retry"]["status"] == "unsound"
    assert seat.do("retry", "show")["status"] == "shown"
    assert seat["line"]["title"] == "A winning line"
    seat.do("retry", "again")
    for move in solve(seat.game).line:
        if seat["retry"]["status"] == "open":
            seat.play(move)
    assert seat["review"]["result"]["mended"] == [fatal["index"]]


def test_moves_are_graded_in_a_pause_unseen_and_the_review_is_then_ready(monkeypatch):
    monkeypatch.setattr(grader, "_IDLE", 0)
    odds.warm()
    forget()
    seat, (*most, last) = Seat(Game.deal(43)), thrown_away().history
    for move in most:
        seat.send("board", "play", move=str(move), view="a browser")
    before = seat.table.snapshot()["panels"]
    seat.table.settle()
    assert grading._graded.cache_info().currsize == len(most)
    assert seat.table.snapshot()["panels"] == before
    seat.do("board", "play", move=str(last), view="a browser")
    marks = {entry.mark for entry in journal.entries(seat.table.games.current.record.journal)}
    assert marks == {journal.Mark.UNAIDED}
    assert progress().record["reviews"] == {}
    monkeypatch.setattr(review, "review", None)
    assert seat.do("review", "start")["result"]["outcome"] == "mistake"


def test_any_word_from_the_learner_stops_the_grading(monkeypatch):
    monkeypatch.setattr(grader, "_IDLE", 600)
    seat = Seat(Game.deal(43))
    seat.send("board", "play", move="draw", view="a browser")
    seat.send("hint", "more")
    seat.table.settle(100)
    assert seat["hint"]["steps"]
