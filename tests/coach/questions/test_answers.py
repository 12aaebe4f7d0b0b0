"""What ``ask`` answers."""

import json
import re
from pathlib import Path

import pytest

from tests.coach.questions.notation import short
from tests.coach.questions.tables import about, busy_table, exchanges, talk, with_real_cards
from tests.coach.test_voice import THREE, after
from tests.support import ALL_RULES, sketch
from tutor import CLASSIC, Game, IllegalMoveError, Move, Rules, TutorError, ask, hint, progress
from tutor.coach.habits import ADVICE
from tutor.coach.questions import Setting, reply
from tutor.coach.questions.answers.follow_ups import _TAUGHT_BY
from tutor.coach.questions.facts import facts, lessons
from tutor.coach.questions.queries import Fact
from tutor.rules.cards import read_card


def refuse(game, move):
    with pytest.raises(IllegalMoveError):
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("why not the red 5?", "AboutMove 5H"),
        ("why not send home the five", "AboutMove 5H>home"),
        ("5h up?", "AboutMove 5H>home"),
        ("is 7♥ to column 4 ok", "AboutMove 7H>4"),
        ("can the seven of hearts go on the black eight", "AboutMove 7H>8C/8S"),
        ("should the king go in the gap", "AboutMove KH>space"),
        ("should I move column 1 to column 3", "AboutMove 7H>3"),
        ("should I move the 7 in column 2", "AboutMove 7D"),
        ("should I move the seven from the first column onto the 8s", "AboutMove 7H>8S"),
        ("why can't I put the 7h on the 7d", "AboutMove 7H>7D"),
        ("why can't the queen go in the empty column", "AboutMove QS>space"),
        ("why can't I put the red seven on the 8s?", "AboutMove 7D/7H>8S"),
        ("should I draw", "AboutMove draw"),
        ("is it a mistake to empty column 1?", "MakeSpace 1"),
        ("which seven is best", "Compare 7D/7H"),
        ("7h on 8s or 8c", "Compare 7H>8S 7H>8C"),
        ("7h to column 3 or 4", "Compare 7H>3 7H>4"),
        ("should I move the 7h or 7d onto the 8s", "Compare 7H>8S 7D>8S"),
        ("5h home or draw", "Compare 5H>home draw"),
        ("the king or the red five?", "Compare KH 5H"),
        ("where can the 7h go", "AboutCard 7H go"),
        ("what can go on the 8s", "AboutCard 8S takes"),
        ("what can go in column 5", "FillSpace"),
        ("can anything go home", "HomePiles"),
        ("help, please", "Choose now"),
    ],
)
def test_the_query_has_the_cards_and_places_that_were_meant(text, query):
    assert short(talk(busy_table(), text).queries[0]) == query


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("can the 7h go on the 8s?", "Yes."),
        ("can the 7h go on the 7d?", "No."),
        ("am I stuck?", "No."),
        ("is there a king in the pile?", "It may be"),
        ("is there a red 9 in the pile?", "Yes."),
        ("is it bad that I have so few cards up?", "No."),
        ("why can't the 7h go on the 7d?", "Wrong rank"),
    ],
)
def test_an_answer_opens_with_the_yes_or_no_that_the_question_calls_for(text, opening):
    assert talk(busy_table(), text).paragraphs[0].startswith(opening)


def test_yes_and_no_change_places_when_the_question_is_turned_round():
    game = Game.deal(101)
    card = hint(game).move.card
    assert str(talk(game, f"is it good to play the {card.name}?")).startswith("Yes.")
    assert str(talk(game, f"is it bad to play the {card.name}?")).startswith("No.")


def test_general_advice_links_to_a_lesson_that_is_there():
    folder = Path(__file__).parents[3] / "lessons"
    of_habits = {*ADVICE} - {*_TAUGHT_BY}
    assert {fact.lesson for fact in facts().values()} - {""} | of_habits == {*lessons()}
    for file, title in lessons().values():
        heading = json.loads((folder / file).read_text(encoding="utf-8"))["cells"][0]["source"][0]
        assert heading.strip().endswith(title)
    answer = talk(Game.deal(1), "why turn hidden cards first?")
    assert f'<a href="{answer.lesson.file}">' in answer._repr_html_()


@pytest.mark.parametrize(
    ("trips", "text"),
    [(1, "is there a king in the pile?"), (None, "is anything in the pile useful?")],
)
def test_pile_cards_that_nobody_remembers_are_not_taken_as_seen(trips, text):
    layout = (
        "Talon:\nWaste: "
        + "?? " * 23
        + "2S\n"
        + "\n".join(
            "<??> " * hidden + card
            for hidden, card in enumerate(["7H", "9D", "4C", "JS", "5H", "9C", "QD"])
        )
    )
    said = str(talk(Game.from_text(layout, Rules(trips=trips)), text))
    assert "does not hold" not in said
    assert re.search("23 pile cards", said)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("is the 5h safe", "The 5♥ is not safe yet: the 4♣ and the 4♠ are not home"),
        ("can I put the 7h on the 8s", "7♥ onto the 8♠"),
        ("why can't the 7h go on the 7d", "Wrong rank"),
        ("should I play the card I drew", "it needs a red 6"),
        ("where is the 9h", "in the pile, 19 draws away"),
        ("where is the 10c", "You have not seen the 10♣"),
        ("what's under the 5h", "The 5♥ lies on the 6♠."),
        ("what is hidden in column 7", "Column 7 has 4 hidden cards"),
        ("what can go on column 9", "There is no column 9"),
        ("why not the red queen", "You have not seen the Q♦ or the Q♥"),
        ("what goes on a black 8", "A black 8 goes on a red 9, and takes a red 7."),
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
    assert {move.card for move in ask(game, "where can it go?").moves} == {read_card("7H")}
    assert about(ask(game, "was my last move ok?")) == "draw"


def test_the_table_can_say_which_move_it_refused():
    answer = ask(busy_table(), "why was that refused?", refused=Move(read_card("QS"), 5))
    assert "Only a king" in str(answer)


def test_that_otherwise_means_the_last_move_and_it_the_card_just_drawn():
    assert about(ask(busy_table("5H>home"), "was that safe?")) == "5H>home"
    drawn = busy_table("draw")
    assert drawn.view.top.name in str(ask(drawn, "where can it go?"))


@pytest.mark.parametrize("text", ["was move 1 ok", "should I have sent the red five home"])
def test_an_earlier_move_is_judged_on_the_table_as_it_stood(text):
    answer = ask(busy_table("5H>home", "draw", "KH>5"), text)
    assert (about(answer), answer.line) == ("5H>home", ())
    assert answer.paragraphs[0].count("Move 1, to send the 5♥ home, was") == 1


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
            text = " ".join(reply(game, Fact(intent), Setting(progress)).paragraphs)
            assert text.endswith("."), intent
            assert not re.search(r"[\[\]{}]", text), intent


def test_the_solver_is_marked_and_gives_no_card_away_unasked():
    game = busy_table("5H>home")
    unseen = [card.name for card in game.view.unknown_cards()]
    for text in ("can I still win", "should I give up", "how far back should I undo"):
        answer = ask(game, text)
        assert "every card" in answer.solver, text
        assert not any(name in answer.solver for name in unseen), text
    for text in ("7h or the king", "was that ok", "should I move the 6", "am I doing ok"):
        assert ask(game, text).solver is None, text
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


def test_it_is_not_the_card_that_has_just_gone_home_when_another_can_go():
    game = sketch("AS", "KD | AH")
    game.play("AS>home")
    assert about(ask(game, "is it safe to send it home?")) == "AH>home"


def test_fair_odds_and_a_lost_deal_are_not_left_to_contradict_each_other():
    row, set_up = next(
        each for each in exchanges("conversations.csv") if each[0]["deal"] == "700014"
    )
    answer = talk(set_up(), "can i still win", solver=True)
    assert "cannot be won" in answer.solver, row
    assert "The odds go only by the cards seen" in answer.solver


def test_no_home_move_is_denied_for_being_of_a_suit_not_asked_about():
    game = after(700040, "2C>6 draw*2 AS>home draw*3 AC>home 2C>home draw*2")
    said = str(ask(game, "what comes next on the clubs and spades?"))
    assert "No card of those suits can go home now." in said
    assert "send the A♦ home" in said


def test_the_reasons_for_an_earlier_move_are_marked_as_of_that_table():
    game = after(700039, "draw*5 JC>5 TH>5 draw", THREE)
    assert "the table as it stood then" in str(ask(game, "was move 8 a good move?"))


def test_a_way_to_a_pile_card_says_when_it_takes_another_trip():
    moves = (
        "6H>5 5C>5 draw*11 5H>3 draw*4 4S>3 3D>3 draw*2 TS>1 KC>2 draw*4 4H>5 draw*11 QC>4 JD>4 "
        "KH>1 draw*2 AD>home draw*3 3C>5 2H>5"
    )
    said = str(ask(after(700034, moves, THREE), "when will the ace of spades come up?"))
    assert said.startswith("You can get it on a later trip")
