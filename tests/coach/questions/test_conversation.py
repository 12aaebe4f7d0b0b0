"""Follow-ups, readings that are offered, and what no question can do."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.coach.questions.tables import about, after_moves, busy_table, talk, with_real_cards
from tests.support import play_out, sketch
from tools.reader.files import read_examples
from tutor import CLASSIC, HABITS, Game, Reason, Rules, TutorError, ask, progress
from tutor.coach.questions import suggestions
from tutor.coach.questions.about_klondike import glossary

DIGGING = "draw*5 QS>1 draw 5H>3 draw*7 6D>7 5S>7 AC>home draw*2 2C>home draw 9D>2"


@pytest.mark.parametrize(
    ("texts", "moves", "words"),
    [
        (("what now", "why?"), "AS>home", "A♠"),
        (("should the 3h go on the 4", "and the other one?"), "3D>6", "column 1"),
        (("3h or 3d", "what about the other one"), "3D>6", "column 1"),
        (("can the queen go on the 8", "why not?"), "QH>5", "goes on a black king"),
        (("should i move the 3d", "why not?"), "3D>6", "when a king is waiting"),
        (("where is the ace of hearts", "and the ace of spades?"), "", "A♠ is in column 7"),
        (("what's under the 8", "and column 2?"), "", "Column 2 has 1 hidden card"),
        (("should I move the red 3", "the heart"), "3H>6", "column 4"),
        (("should I move the red 3", "the one in column 1"), "3D>6", "column 1"),
        (("what if i move the 4", "then the 3 of hearts?"), "3H>3 4S>3", "column 4"),
        (("should i move the 4", "what then?"), "4S>3", "depends on the card that shows"),
        (("what should i hope for", "what are the chances of that"), "", "in 45"),
        (("give me a clue, not the answer", "another clue"), "", "Look at the A♠"),
        (("what now", "thanks", "why though"), "AS>home", "A♠"),
    ],
)
def test_a_follow_up_carries_the_subject_on(texts, moves, words):
    answer = talk(Game.deal(101), *texts)
    assert about(answer) == moves
    assert words in str(answer)


def test_what_else_goes_on_to_a_new_move_each_time():
    game, answer, told = Game.deal(101), None, []
    for text in ("what now", "what else", "anything else?", "what else"):
        answer = ask(game, text, after=answer, solver=False)
        told.append(answer.moves[0])
    assert len(set(told)) == 4


def test_a_why_never_just_repeats_the_answer():
    game, answer, said = Game.deal(101), None, []
    for text in ("what now", "why", "why", "why"):
        answer = ask(game, text, after=answer, solver=False)
        said.append(answer.paragraphs)
    assert len(set(said)) == 4


def test_once_a_move_is_played_that_means_it_and_not_the_answer_before():
    game = Game.deal(101)
    answer = talk(game, "should i move the 4")
    game.play("3H>6")
    assert about(ask(game, "was that ok?", after=answer, solver=False)) == "3H>6"


def test_the_reading_names_the_move_that_was_understood():
    assert talk(Game.deal(101), "4 on 5 ok??").reading == "Should I move the 4♠ onto the 5♦?"


def test_a_move_that_cannot_be_made_is_not_swapped_for_one_that_can():
    answer = talk(Game.deal(101), "should I put the 3 of hearts on the 5")
    assert (about(answer), answer.reading) == ("3H>3", "Can the 3♥ go on the 5?")
    assert answer.paragraphs[0].startswith("Wrong rank")


def test_a_line_that_breaks_down_says_where():
    answer = talk(Game.deal(101), "what if i put the 3d on the 4 and then the 3h on the 4")
    assert about(answer) == "3D>6"
    assert "the 3♥ cannot go on the 4" in answer.paragraphs[0]


def test_a_what_if_line_replays_with_its_draws():
    game = after_moves(303, DIGGING + " draw*13")
    line = talk(game, "what if i put the 8 of spades on the 9 of diamonds").line
    for move in line:
        game.play(move)
    assert str(line[-1]) == "8S>2"


def test_every_card_that_is_asked_about_is_in_the_answer_or_a_choice_is_offered():
    game = Game.deal(101)
    for text in ("how is the 8c scored", "who invented the 8c", "should i draw, or is the 8c ok"):
        answer = talk(game, text)
        assert answer.topic == "unclear" or "8♣" in str(answer), text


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


def won_with_take_back():
    game = sketch("KS", home=(13, 13, 13, 12), take_back=True)
    game.play("KS>home")
    return game


def test_after_a_win_with_take_back_which_king_is_answered():
    assert "won" in str(talk(won_with_take_back(), "which king?"))


def tables():
    awaiting = with_real_cards()
    awaiting.play("draw")
    stuck = sketch("", "QH | KS", "QS | KH", "KC", "KD", home=(12, 12, 11, 11))
    rules = Rules(draw=3, trips=1), Rules(draw=3, split_runs=False), CLASSIC
    played = [list(play_out(n, each, 9 * n))[-1].copy() for n, each in enumerate(rules, 1)]
    return [won_with_take_back(), stuck, awaiting, with_real_cards(), busy_table(), *played]


TABLES = tables()


@pytest.mark.parametrize("game", [TABLES[0], TABLES[1], TABLES[-2], after_moves(303, DIGGING)])
def test_every_question_that_is_offered_gets_an_answer(game):
    asked, waiting = set(), [(None, text) for text in suggestions(game)]
    while waiting and len(asked) < 25:
        after, text = waiting.pop(0)
        if text not in asked:
            asked.add(text)
            answer = ask(game, text, after=after, solver=False, progress=False)
            assert answer.topic != "unclear", text
            waiting += [(answer, offer) for offer in answer.follow_ups]


# A review is too slow to repeat, and has tests of its own.
QUESTIONS = [text for intent, text in read_examples() if intent not in ("mistake", "aside")]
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
    assert answer.paragraphs
    assert not re.search(r"[{}]|\bNone\b(?! of| can| is)|  ", " ".join(answer.paragraphs))
    assert game.to_json() == before
    if not game.position.unknown_cards():
        other = talk(dealt_otherwise(game), *texts)
        assert (other.paragraphs, other.line, other.cards) == (
            answer.paragraphs,
            answer.line,
            answer.cards,
        )


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (("should i move the 4", "would that help the 8 of clubs"), "does not free the 8♣"),
        (("if i move the 3d can i still move the 3h",), "3♥ can(not| no longer) move"),
        (("3h or 3d", "what if i do the other one"), "You can move the 3♦"),
        (("where can the 8c go", "have i seen one of those"), "^The 9♦ and the 9♥"),
        (("what if i move the 3d", "is that better than your plan"), "My plan is another"),
        (("why turn hidden cards first", "does that apply here"), "Work on column"),
        (("can i still win", "is that good or bad"), "Of 100 games"),
        (("how do i free the 8c", "can't it just go home"), "8♣ is not the next card"),
        (("what does tableau mean", "and foundation?"), "four home piles"),
        (("column 5 or column 6, which is better",), "^(Of those|Column 6 matters more)"),
        (("can i play the 3 of hearts after i move the 4",), "^You can move the 4♠ onto the 5♦; "),
        (("what if i draw three times",), "^You can draw 3 times"),
        (("what if i move the 3d", "and the 3h?", "which is better"), "(?s)3♥.*3♦"),
        (("what are the odds that the 2 of clubs is in column 7",), "^The chance that it is among"),
        (("what's the chance of a king under the 8", "and under the 4?"), "column 6 is a king"),
        (("what if i draw a red 9",), "A red 9 would take the 8♣"),
        (("what are the odds of a king in the next 5 cards",), "next 5 new cards is about"),
        (("can a queen go in an empty space?",), "^Only a king goes into an empty column"),
        (("will the cards come in the same order next time",), "never shuffled"),
    ],
)
def test_the_answer_is_to_the_question_in_its_context(texts, words):
    assert re.search(words, str(talk(Game.deal(101), *texts)))
