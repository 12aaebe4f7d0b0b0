"""Follow-ups, readings that are offered, and what no question can do."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.coach.questions.claims import check_story
from tests.coach.questions.tables import (
    about,
    after_moves,
    busy_table,
    stuck_table,
    talk,
    with_real_cards,
    won_with_take_back,
)
from tests.support import play_out
from tools.reader.files import read_examples
from tutor import CLASSIC, HABITS, Game, Reason, Rules, TutorError, ask, progress
from tutor.coach.questions import Setting, pointing, reply
from tutor.coach.questions.answers.suggestions import suggestions
from tutor.coach.questions.facts import glossary

DIGGING = "draw*5 QS>1 draw 5H>3 draw*7 6D>7 5S>7 AC>home draw*2 2C>home draw 9D>2"


def test_what_else_goes_on_to_a_new_move_each_time():
    game, answer, told = Game.deal(101), None, []
    for text in ("what now", "what else", "anything else?", "what else"):
        answer = ask(game, text, after=answer, solver=False)
        told.append(answer.moves[0])
    assert len(set(told)) == 4


def test_once_a_move_is_played_that_means_it_and_not_the_answer_before():
    game = Game.deal(101)
    answer = talk(game, "should i move the 4")
    game.play("3H>6")
    assert about(ask(game, "was that ok?", after=answer, solver=False)) == "3H>6"


def test_the_reading_names_the_move_that_was_understood():
    assert talk(Game.deal(101), "4 on 5 ok??").reading == "Should I move the 4♠ onto the 5♦?"


def test_a_move_that_cannot_be_made_is_not_swapped_for_one_that_can():
    answer = talk(Game.deal(101), "should I put the 3 of hearts on the 5")
    assert (about(answer), answer.reading) == ("3H>3", "Should I move the 3♥ onto the 5♦?")
    assert answer.paragraphs[0].startswith("No. Wrong rank")


def test_a_line_that_breaks_down_says_where():
    answer = talk(Game.deal(101), "what if i put the 3d on the 4 and then the 3h on the 4")
    assert about(answer) == "3D>6"
    assert "could not then move the 3♥ onto the 4♠" in answer.paragraphs[0]


def test_a_what_if_line_replays_with_its_draws():
    game = after_moves(303, DIGGING + " draw*13")
    line = talk(game, "what if i put the 8 of spades on the 9 of diamonds").line
    for move in line:
        game.play(move)
    assert str(line[-1]) == "8S>2"


def test_two_questions_get_two_answers():
    said = str(talk(Game.deal(101), "where is the ace of spades? and can i still win?"))
    assert "column 7" in said
    assert "%" in said


def test_a_learners_habit_gives_its_reason():
    def likes_fours(view, move):
        return Reason("Fours are lucky.") if move.card and move.card.rank == 4 else None

    answer = talk(Game.deal(101), "should i move the 4", habits=[*HABITS, likes_fours])
    assert "Fours are lucky." in str(answer)


def test_the_learners_own_record_answers_for_them():
    assert talk(Game.deal(1), "am i getting better").paragraphs == progress().standing
    assert talk(Game.deal(1), "what should i practise").paragraphs[0] == progress().practise_next


def test_a_term_is_explained_when_asked_for():
    game = Game.deal(1)
    for name, meaning in list(dict(glossary().values()).items())[::3]:
        answer = talk(game, f"what does the word {name} mean?")
        assert meaning in answer.paragraphs or answer.topic == "rule", name


def test_after_must_be_an_answer():
    with pytest.raises(TutorError, match="after must be an answer"):
        ask(Game.deal(1), "why", after="what now")


def test_after_a_win_with_take_back_which_king_is_answered():
    assert "won" in str(talk(won_with_take_back(), "which king?"))


def tables():
    awaiting = with_real_cards()
    awaiting.play("draw")
    rules = Rules(draw=3, trips=1), Rules(draw=3, split_runs=False), CLASSIC
    played = [list(play_out(n, each, 9 * n))[-1].copy() for n, each in enumerate(rules, 1)]
    return [won_with_take_back(), stuck_table(), awaiting, with_real_cards(), busy_table(), *played]


TABLES = tables()


@pytest.mark.parametrize("game", [TABLES[0], TABLES[1], TABLES[-2], after_moves(303, DIGGING)])
def test_every_question_that_is_offered_gets_an_answer(game):
    asked, waiting = set(), [(None, query) for query in suggestions(game)]
    while waiting and len(asked) < 25:
        after, query = waiting.pop(0)
        if query not in asked:
            asked.add(query)
            answer = reply(game, query, Setting(progress, after, solver=False))
            check_story(game, answer)
            waiting += [(answer, offer) for offer in answer.offers]
            for offer, words in zip(answer.offers, answer.follow_ups, strict=True):
                if offer.topic != "mistake":
                    assert talk(game, words, after=answer).queries == (offer,)


OPENINGS = ("what now", "should i move the 3d", "how do i free the 8c", "3h or 3d", "am i doing ok")


@pytest.mark.parametrize("opening", [*OPENINGS, "what is blocking me", "when is a card safe"])
def test_why_goes_a_step_deeper_each_time_until_it_says_that_it_cannot(opening):
    game, said = Game.deal(101), []
    answer = talk(game, opening)
    while "all the reason that I have" not in str(answer):
        said += answer.body
        answer = talk(game, "why?", after=answer)
    assert len(said) == len(set(said))
    assert len(said) > len(talk(game, opening).body)


@pytest.mark.parametrize("text", ["more simply", "which one exactly?", "any downside?", "why?"])
def test_a_follow_up_works_after_any_answer_and_after_pointing(text):
    game = Game.deal(101)
    pointed = pointing.at_place(game.view, game.view.columns[4].last, "5")
    befores = [reply(game, pointed, Setting(progress)), *(talk(game, each) for each in OPENINGS)]
    for before in befores:
        answer = talk(game, text, after=before)
        assert answer.topic != "unclear"
        check_story(game, answer, before)


def test_a_card_that_is_named_is_in_the_answer_or_in_a_question_offered():
    for text in ("how is the 8c scored", "who invented the 8c", "should i draw, or is the 8c ok"):
        answer = talk(Game.deal(101), text)
        assert "8♣" in " ".join((*answer.paragraphs, *answer.follow_ups)), text


# A review is too slow to repeat, and has tests of its own.
QUESTIONS = [
    each.text for each in read_examples() if not each.intent.startswith(("back.mistakes", "aside"))
]
WORDS = sorted({word for text in random.Random(0).sample(QUESTIONS, 600) for word in text.split()})
TEXTS = st.one_of(
    st.sampled_from(QUESTIONS),
    st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join),
    st.text(max_size=30),
)


def dealt_otherwise(game):
    """The same moves, played on a deal whose unseen cards have changed places."""
    unseen, start = game.view.unknown_cards(), game.positions[0]
    swaps = dict(zip(unseen, random.Random(1).sample(unseen, len(unseen)), strict=True))

    def swapped(pile):
        return tuple(swaps.get(card, card) for card in pile)

    columns = tuple(c._replace(face_down=swapped(c.face_down)) for c in start.columns)
    twin = Game(replace(start, columns=columns, draw_pile=swapped(start.draw_pile)), game.number)
    for move in game.history:
        twin.play(move)
    return twin


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sampled_from(TABLES), st.lists(TEXTS, min_size=1, max_size=3))
def test_no_text_raises_or_tells_an_unseen_card(game, texts):
    before = game.to_json()
    answer = talk(game, *texts)
    check_story(game, answer)
    assert game.to_json() == before
    if not game.position.unknown_cards():
        other = talk(dealt_otherwise(game), *texts)
        assert (other.paragraphs, other.line, other.cards) == (
            answer.paragraphs,
            answer.line,
            answer.cards,
        )


@pytest.mark.parametrize(
    ("odds", "taken"), [((0.5, 0.3, 0.2), True), ((0.35, 0.33, 0.32), False)], ids=["sure", "not"]
)
def test_a_reading_in_doubt_is_offered_and_not_answered(monkeypatch, odds, taken):
    found = dict(zip(("plan.hope", "pile.next", "rule.luck"), odds, strict=True))
    monkeypatch.setattr("tutor.coach.questions.reading.probabilities", lambda *_: found)
    answer = talk(Game.deal(101), "what is coming")
    assert (answer.topic == "plan") == taken
    assert ("Which cards should I hope for?" in answer.follow_ups) != taken
    assert "Which cards will come up on the next trip?" in answer.follow_ups
