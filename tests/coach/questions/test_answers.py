"""What ``ask`` answers."""

import re

import pytest

from tests.coach.questions.tables import about, busy_table, with_real_cards
from tests.support import ALL_RULES, sketch
from tutor import CLASSIC, Game, IllegalMoveError, Move, Rules, TutorError, ask, hint
from tutor.coach.questions.about_klondike import facts
from tutor.coach.questions.replies import replies
from tutor.rules.cards import read_card


def refuse(game, move):
    with pytest.raises(IllegalMoveError):
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("text", "topic", "moves"),
    [
        ("why not the red 5?", "move", "5H>home"),
        ("why not send home the five", "move", "5H>home"),
        ("5h up?", "move", "5H>home"),
        ("7h on 8s?", "move", "7H>3"),
        ("is 7♥ to column 4 ok", "move", "7H>4"),
        ("can the seven of hearts go on the black eight", "move", "7H>3 7H>4"),
        ("should the king go in the gap", "move", "KH>5"),
        ("should I move column 1 to column 3", "move", "7H>3"),
        ("should I move the 7 in column 2", "move", "7D>3 7D>4"),
        ("should I move the seven from the first column onto the 8s", "move", "7H>3"),
        ("why can't I put the 7h on the 7d", "move", "7H>2"),
        ("why can't the queen go in the empty column", "move", "QS>5"),
        ("should I draw", "move", "draw"),
        ("is it a mistake to empty column 1?", "plan", "7H>4"),
        ("which seven is best", "compare", "7D>4 7H>4"),
        ("7h on 8s or 8c", "compare", "7H>3 7H>4"),
        ("7h to column 3 or 4", "compare", "7H>3 7H>4"),
        ("should I move the 7h or 7d onto the 8s", "compare", "7D>3 7H>3"),
        ("5h home or draw", "compare", "5H>home draw"),
        ("the king or the red five?", "compare", "5H>home KH>5"),
        ("where can the 7h go", "where", "7H>3 7H>4"),
        ("where can the 5c go", "where", ""),
        ("what can go on the 8s", "where", "7D>3 7H>3"),
        ("what can go in column 5", "where", "KH>5"),
        ("can anything go home", "best", "5H>home"),
    ],
)
def test_an_answer_is_about_the_moves_that_were_meant(text, topic, moves):
    answer = ask(busy_table(), text, solver=False)
    assert (answer.topic, about(answer)) == (topic, moves)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("is the 5h safe", "The 5♥ is not safe yet: the 4♣ and the 4♠ are not home"),
        ("can I put the 7h on the 8s", "The rules allow that."),
        ("why can't the 7h go on the 7d", "Wrong rank"),
        ("should I play the card I drew", "The 5♣ needs a red 6"),
        ("where is the 9h", "in the pile, 19 draws away"),
        ("where is the 10c", "The 10♣ has not been seen yet"),
        ("what's under the 5h", "The 5♥ lies on the 6♠."),
        ("what is hidden in column 7", "Column 7 has 4 hidden cards"),
        ("what can go on column 9", "There is no column 9"),
        ("why not the red queen", "No red queen is in sight"),
        ("was move 30 bad", "There is no move 30"),
        ("what goes on a black 8", "A black 8 goes on a red 9 and takes a red 7."),
        ("what went wrong", "You have not played a move yet"),
        ("am I stuck", "You are not stuck"),
        ("how many cards are left in the stock", "The draw pile has 17 cards"),
    ],
)
def test_an_answer_is_worked_out_from_the_position(text, words):
    assert words in str(ask(busy_table(), text, solver=False))


@pytest.mark.parametrize(
    "link", ["on", "onto", "on to", "on top of", "to", "over to", "upon", "->"]
)
def test_no_verb_swallows_the_place_that_a_card_goes_to(link):
    game = busy_table()
    for verb in [
        "go",
        "move",
        "fit",
        "sit",
        "land",
        "be-put",
        "be-played",
        "be-placed",
        "be-built",
        "stay",
        "stick",
    ]:
        text = f"can the 7h {verb.replace('-', ' ')} {link} the 8s?"
        assert about(ask(game, text, solver=False)) == "7H>3", text


def test_what_now_is_the_hint():
    game = busy_table()
    assert ask(game, "what now").moves == ask(game, "why this move").moves == (hint(game).move,)


def test_a_name_that_fits_two_cards_gets_a_choice_that_can_be_asked_next():
    game = busy_table()
    answer = ask(game, "why can't I put the red seven on the 8s?")
    assert (answer.topic, answer.paragraphs) == ("unclear", ("Do you mean the 7♦ or the 7♥?",))
    assert [about(ask(game, choice)) for choice in answer.follow_ups] == ["7D>3", "7H>3"]


@pytest.mark.parametrize(
    "text", ["", "   ", "???", "\x00\ud800", "what's the weather", "x" * 10**6], ids=range(6)
)
def test_what_is_not_understood_gets_examples_and_no_guess(text):
    answer = ask(busy_table(), text)
    assert (answer.topic, answer.moves) == ("unclear", ())
    assert "What now?" in str(answer)


def test_that_means_the_move_just_refused():
    game = refuse(busy_table("draw"), "7H>2")
    for text in ("why was that refused?", "why?", "why not", "what's wrong with that"):
        assert "Wrong rank" in str(ask(game, text)), text
    assert about(ask(game, "where can it go?")) == "7H>3 7H>4"
    assert about(ask(game, "was my last move ok?")) == "draw"


def test_the_table_can_say_which_move_it_refused():
    answer = ask(busy_table(), "why was that refused?", refused=Move(read_card("QS"), 5))
    assert "Only a king" in str(answer)


def test_a_refusal_that_names_no_column_is_explained_too():
    game = refuse(busy_table(), "7H on 9D")
    assert "not the last card" in str(ask(game, "why didn't that work"))


def test_that_otherwise_means_the_last_move_and_it_the_card_just_drawn():
    assert about(ask(busy_table("5H>home"), "was that safe?")) == "5H>home"
    drawn = busy_table("draw")
    assert drawn.view.top.name in str(ask(drawn, "where can it go?"))


@pytest.mark.parametrize("text", ["was move 1 ok", "should I have sent the red five home"])
def test_an_earlier_move_is_judged_on_the_table_as_it_stood(text):
    answer = ask(busy_table("5H>home", "draw", "KH>5"), text)
    assert (about(answer), answer.line) == ("5H>home", ())
    assert answer.paragraphs[0].startswith("Move 1 was to send the 5♥ home.")


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        (Rules(), "how many trips may I make", "as often as you like"),
        (Rules(trips=3), "how many trips may I make", "allows 3 trips"),
        (Rules(trips=1), "what happens to a card I cannot use", "will not come round again"),
        (Rules(draw=3), "what happens to a card I cannot use", "the middle of a three"),
        (Rules(), "can I move part of a column", "You can move part"),
        (Rules(split_runs=False), "can I move part of a column", "you cannot move part"),
        (Rules(), "can I take a card back from home", "stays there"),
        (CLASSIC, "can I take a card back from home", "It costs 10 points."),
        (Rules(scoring="vegas"), "how does scoring work", "your score is −52"),
    ],
)
def test_an_answer_about_the_rules_follows_this_games_rules(rules, text, words):
    assert words in str(ask(Game.deal(1, rules), text))


def test_a_word_is_explained_without_the_whole_glossary():
    game = Game.deal(1)
    assert len(ask(game, "what is the talon?").paragraphs) == 1
    assert len(ask(game, "what do stock, waste, tableau and foundation mean?").paragraphs) == 4


def test_every_fact_is_told_whole_under_every_rule():
    for rules in [*ALL_RULES, CLASSIC, Rules(scoring="vegas")]:
        game = Game.deal(1, rules)
        for intent in facts():
            text = str(ask(game, facts()[intent].ask))
            assert text.endswith("."), intent
            assert not re.search(r"[\[\]{}]", text), intent


def test_the_solver_is_marked_and_gives_no_card_away_unasked():
    game = busy_table("5H>home")
    unseen = [card.name for card in game.view.unknown_cards()]
    for text in ("can I still win", "7h or the king", "was that ok", "how far back should I undo"):
        answer = ask(game, text)
        assert "every card" in answer.solver, text
        assert not any(name in answer.solver for name in unseen), text
    assert not ask(game, "how do I win this deal").spoils
    assert ask(game, "can I still win", solver=False).solver is None


def test_the_solution_is_shown_when_asked_for_and_wins():
    game = Game.deal(7)
    for move in ask(game, "show me the solution").line:
        game.play(move)
    assert game.won


def test_with_real_cards_the_odds_answer_and_the_solver_says_why_it_cannot():
    game = with_real_cards()
    answer = ask(game, "can I still win?")
    assert "%" in answer.paragraphs[0]
    assert "needs every card" in answer.solver
    game.play("KH>5")
    assert "Name it first" in str(ask(game, "what now?"))


def finished_games():
    won = sketch("KS", home=(13, 13, 13, 12))
    won.play("KS>home")
    stuck = sketch("", "QH | KS", "QS | KH", "KC", "KD", home=(12, 12, 11, 11))
    return won, stuck


def test_every_kind_of_question_is_answered_in_every_state():
    awaiting = with_real_cards()
    awaiting.play("draw")
    about_this_game = [reply for intent, reply in replies().items() if intent not in facts()]
    for game in (*finished_games(), with_real_cards(), awaiting):
        for reply in about_this_game:
            answer = ask(game, reply.of_card.format("7♥") or reply.ask, progress=False)
            assert answer.paragraphs, reply.ask


def test_a_users_text_stays_text():
    answer = ask(busy_table(), "<img src=x> why not move the red seven $x$")
    assert "<img" not in answer._repr_html_()
    assert repr(ask(busy_table(), "7h on 8s?")) == "<Answer: move about 7H>3>"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("what now?", Game.deal(1)), "Give the game first"), ((Game.deal(1), 7), "in quotes")],
)
def test_a_wrong_argument_is_named(arguments, words):
    with pytest.raises(TutorError, match=words):
        ask(*arguments)


@pytest.mark.parametrize("text", ["help", "Help!", "help, please"])
def test_help_alone_gets_the_hint_and_then_what_can_be_asked(text):
    game = Game.deal(7)
    answer = ask(game, text)
    assert (answer.topic, answer.moves) == ("best", (hint(game).move,))
    assert answer.paragraphs == (str(hint(game)), *ask(game, "what can I ask?").paragraphs)


def test_it_is_not_the_card_that_has_just_gone_home_when_another_can_go():
    game = sketch("AS", "KD | AH")
    game.play("AS>home")
    assert about(ask(game, "is it safe to send it home?")) == "AH>home"
