"""Reading a question: its intent, its cards, and slips of spelling. The labels are a model's."""

import random

import pytest

from tests.support import DATA
from tools.reader.files import read_examples
from tutor.coach.questions.answers import ANSWERS
from tutor.coach.questions.facts import facts
from tutor.coach.questions.reading import tokens_of as read
from tutor.coach.questions.reading.classifier import probabilities
from tutor.coach.questions.reading.encoder import numbered
from tutor.coach.questions.reading.intents import intents
from tutor.coach.questions.reading.mentions import CARD, COLUMN, KIND, MOVE_NUMBER, ROW
from tutor.coach.questions.reading.words import UNKNOWN

EXAMPLES = [example for example in read_examples() if not example.intent.startswith("aside")]
HELD_OUT = read_examples(DATA / "questions" / "held-out.txt")


def intent_of(text, after=()):
    return next(iter(probabilities(read(text), *after[:1])))


def share_understood(examples):
    return sum(intent_of(e.text, e.after) == e.intent for e in examples) / len(examples)


def mentioned(text, sense=CARD):
    return [str(token.card or token.number) for token in read(text) if token.sense == sense]


def test_the_reader_understands_questions_that_it_was_not_fitted_to():
    assert {each.text.lower() for each in HELD_OUT}.isdisjoint(e.text.lower() for e in EXAMPLES)
    assert share_understood(HELD_OUT) >= 0.77


def test_the_shipped_reader_is_fitted_to_the_examples_as_they_stand():
    assert share_understood(random.Random(0).sample(EXAMPLES, 60)) >= 0.95


def test_a_slip_of_the_finger_in_every_question_costs_little():
    rng = random.Random(1)

    def with_slip(text):
        words = text.split()
        at = max(range(len(words)), key=lambda i: len(words[i]))
        word = words[at]
        if len(word) >= 5:
            i = rng.randrange(1, len(word) - 2)
            swapped, dropped = word[i + 1] + word[i], word[i + 1]
            words[at] = word[:i] + rng.choice([swapped, dropped]) + word[i + 2 :]
        return " ".join(words)

    slipped = [each._replace(text=with_slip(each.text)) for each in HELD_OUT[::3]]
    assert share_understood(slipped) >= share_understood(HELD_OUT[::3]) - 0.1


def test_every_intent_has_examples_and_a_query():
    labels = {example.intent for example in EXAMPLES}
    assert labels == {*intents()} == {*numbered("reader.bin", "intents")}
    assert {kind for each in EXAMPLES for kind in each.after} <= {k.__name__ for k in ANSWERS}


def test_the_query_before_changes_what_a_follow_up_means():
    assert intent_of("what are the odds", ["AboutCard"]) == "card.chance"
    assert intent_of("what are the odds") == "outlook.standing"


def test_each_fact_is_found_by_its_own_question():
    assert {name: intent_of(fact.ask) for name, fact in facts().items()} == {
        name: f"rule.{name}" for name in facts()
    }


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Must I send a card home?", "must-home"),
        ("Can I move part of a column?", "runs"),
        ("How many trips may I make?", "trips"),
        ("What happens to a card I cannot use?", "unused"),
        ("Why not red on red?", "colours"),
        ("What are the odds of winning Klondike?", "odds"),
        ("Draw 1 or draw 3?", "draw-1-or-3"),
        ("How long is a game?", "length"),
        ("What if no moves are left?", "no-moves"),
        ("Does undo change my score?", "undo-score"),
        ("What is auto-complete?", "auto"),
        ("Is undo cheating?", "undo-cheating"),
        ("How do I deal real cards (column by column, or row by row)?", "dealing"),
    ],
)
def test_each_question_of_the_syllabus_gets_its_fact(text, intent):
    assert intent_of(text) == f"rule.{intent}"


@pytest.mark.parametrize(
    "name",
    [
        "7h",
        "7H",
        "7♥",
        "7♥️",
        "7♡",
        "7 ♥",
        "♥7",
        "7 h",
        "seven of hearts",
        "the Seven Of Hearts",
        "7 of hearts",
        "7 hearts",
        "seven of harts",
        "sevn of haerts",
        "heart seven",
        "7 of heart",
        "７Ｈ",
        "7ofhearts",
    ],
)
def test_a_card_is_read_however_it_is_written(name):
    assert mentioned(f"why not move {name} now?") == ["7♥"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("TD or 10c or ten of spades", ["10♦", "10♣", "10♠"]),
        ("should A♠ go up, or the knave of clubs", ["A♠", "J♣"]),
        ("send AS home", ["A♠"]),
        ("why not as home", ["A♠"]),
        ("as soon as I can", []),
        ("ah, what now", []),
        ("should I play the two of clubs", ["2♣"]),
        ("the red seven on the black 8", ["red 7", "black 8"]),
        ("put the 7 on the 8", ["7", "8"]),
        ("move 7 onto 8", ["7", "8"]),
        ("can I move 3 cards", []),
        ("draw 1 or draw 3", []),
        ("why not the queen", ["queen"]),
        ("is TH safe?", ["10♥"]),
        ("what is th plan", []),
        ("the two nines", []),
        ("how do I open column 6", []),
    ],
)
def test_cards_are_told_from_words_and_numbers_that_look_like_them(text, cards):
    assert mentioned(text) == cards


def test_a_kind_of_card_is_told_from_one_on_the_table():
    assert mentioned("can a red 6 go on kings or the red 7s", KIND) == ["red 6", "king", "red 7"]


@pytest.mark.parametrize(
    "text",
    [
        "7H>3",
        "7h to 3",
        "7h to column 3",
        "7h to col3",
        "7h on pile three",
        "7h to the third column",
        "7h to the 3rd pile",
        "7h to the fifth column from the right",
    ],
)
def test_a_column_is_read_however_it_is_written(text):
    assert mentioned(text, COLUMN) == ["3"]


def test_a_move_of_the_history_is_read_by_its_number():
    assert mentioned("why was move 7 bad, and move 23?", MOVE_NUMBER) == ["7", "23"]


@pytest.mark.parametrize("text", ["why is row 2 worse", "the second move in the list", "option 2"])
def test_a_ranked_row_is_read_by_its_number(text):
    assert mentioned(text, ROW) == ["2"]


@pytest.mark.parametrize("word", ["dinner", "lights", "leaking", "ounces", "physics", "ring"])
def test_a_real_word_is_not_mended_into_one_of_the_game(word):
    (token,) = read(word)
    assert token.text == word
    assert token.sense in (UNKNOWN, "elsewhere")
