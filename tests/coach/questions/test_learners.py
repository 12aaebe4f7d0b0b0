"""Questions as learners put them, and what a good answer says. The labels are a model's."""

import csv
import re

import pytest

from tests.coach.questions.tables import after_moves, talk
from tests.support import DATA
from tutor import Rules


def rows_of(name):
    with (DATA / "questions" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


ROWS, TALK = rows_of("learners.csv"), rows_of("conversations.csv")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["question"])
def test_the_answer_says_what_was_asked_for(row):
    game = after_moves(int(row["deal"]), row["played"], Rules(draw=int(row["draw"])))
    answer = talk(game, row["question"], solver=row["topic"] in ("winnable", "mistake"))
    assert answer.topic == row["topic"]
    assert answer.reading
    for move in row["moves"].split():
        assert any(str(each).startswith(move) for each in answer.moves)
    for pattern in row["says"].split("&"):
        assert re.search(pattern, str(answer))


@pytest.mark.parametrize("at", [at for at, row in enumerate(TALK) if row["says"]])
def test_an_answer_in_a_conversation_says_what_was_asked_for(at):
    row, first = TALK[at], max(i for i in range(at + 1) if not TALK[i]["follows"])
    game = after_moves(int(row["deal"]), row["played"], Rules(draw=int(row["draw"])))
    answer = talk(game, *(each["question"] for each in TALK[first : at + 1]))
    assert re.search(row["says"], str(answer))
