"""Questions as learners put them: the query read, and what the answer says. Model-labelled.

A row's "query" is what the last of its questions must be read as, with * where that depends on the
tutor's plan. Its "says" lists patterns for facts that the answer must give. No row pins advice:
that is checked against the analysis.
"""

import re
from fnmatch import fnmatchcase

import pytest

from tests.coach.questions.claims import check_sentences, check_story
from tests.coach.questions.notation import short
from tests.coach.questions.tables import exchanges, talk

ROWS = [*exchanges("reported.csv"), *exchanges("conversations.csv")]


@pytest.mark.parametrize(
    ("row", "set_up"), ROWS, ids=[f"{row['deal']} {row['questions']}" for row, _ in ROWS]
)
def test_a_stored_question_is_read_as_it_was_meant_and_answered_truly(row, set_up):
    game = set_up()
    *earlier, last = row["questions"].split(" >> ")
    before = talk(game, *earlier)
    answer = talk(game, last, after=before)
    read_as = " + ".join(map(short, answer.queries))
    assert fnmatchcase(read_as, row["query"]), (row["questions"], read_as, row["query"])
    for pattern in filter(None, row["says"].split("&")):
        assert re.search(pattern, str(answer)), (pattern, str(answer))
    check_story(game, answer, before)
    assert check_sentences(game, answer) == []
