"""Ask tells the story that the hint, the ranking and Why? tell, and each sentence is true."""

import random
from dataclasses import replace

import pytest

from tests.coach.questions.claims import check_sentences, check_story
from tests.coach.questions.tables import with_real_cards
from tutor import AnnotatedDeal, Game, Rules, hint, progress, rank_moves, why
from tutor.coach.questions import Setting, pointing, reply
from tutor.coach.questions import queries as q
from tutor.coach.questions.steps import Step, Zone
from tutor.rules import DECK

OF_THE_TABLE = [
    *(q.Choose(aspect, 1) for aspect in q.ChoiceAspect),
    *(q.Plan(aspect) for aspect in q.PlanAspect),
    *(q.AboutPile(aspect) for aspect in q.PileAspect),
    *(q.AboutTable(aspect, 3) for aspect in q.TableAspect),
    *(q.Outlook(aspect) for aspect in q.OutlookAspect),
    *(q.Worry(concern) for concern in q.Concern if concern is not q.Concern.CARDS),
    *(q.HomePiles(), q.MakeSpace(), q.FillSpace(), q.CardChance(), q.Compare()),
]


def asked(game, query, after=None):
    answer = reply(game, query, Setting(progress, after, solver=False))
    check_story(game, answer)
    assert check_sentences(game, answer) == [], query
    return answer


def of_cards(game, dice):
    """Each kind of query about a card on show, one from the pile, and any other."""
    view = game.view
    on_show = [card for column in view.columns for card in column.face_up]
    pile = [card for card in view.turned + view.draw_pile if card]
    for card in (dice.choice(some) for some in (on_show, pile, DECK) if some):
        step, onto = Step((card,)), (dice.choice(DECK),)
        yield from (
            q.AboutCard((card, card.twin)[: dice.choice((1, 1, 2))], a) for a in q.CardAspect
        )
        yield from (q.AboutMove(Step((card,), to)) for to in (None, Zone.HOME, Zone.SPACE, 2, onto))
        yield from (q.SkipMove(step), q.WhatIf((step, Step())), q.Compare((step, Step(onto))))
        yield from (q.CardChance((card,), 7), q.Worry(q.Concern.CARDS, (card,)))
        yield from (q.PastMove(None, step), q.AboutPile(q.PileAspect.SHIFT, (card,)))


def played_carelessly(number, rules, every):
    """A game at every so many moves."""
    game, dice = Game.deal(number, rules), random.Random(number)
    while len(game.history) < 70 and (advice := hint(game)):
        game.play((dice.choice(rank_moves(game)) if dice.random() < 0.2 else advice).move)
        if len(game.history) % every == 0 or not hint(game):
            yield game.copy()


def with_unknown_cards(game):
    """The same table as a game with real cards, where nobody knows what has not been seen."""
    view = game.view
    return Game(replace(game.position, columns=view.columns, draw_pile=view.draw_pile))


def ask_everything(game, dice):
    last = [q.PastMove(len(game.history) - 1)] if game.history else []
    for query in (*OF_THE_TABLE, *last, *of_cards(game, dice)):
        asked(game, q.More(dice.choice([*q.MoreAspect])), asked(game, query))


@pytest.mark.parametrize("rules", [Rules(), Rules(3), Rules(3, 1, True, False)], ids=str)
def test_every_sentence_of_every_kind_of_answer_is_true(rules):
    for game in played_carelessly(61_001, rules, 35):
        ask_everything(game, random.Random(len(game.history)))


def test_so_it_is_with_real_cards_that_nobody_knows():
    drawn = next(played_carelessly(61_002, Rules(3), 6))
    awaiting = with_real_cards()
    awaiting.play("draw")
    for game in (with_real_cards(), with_unknown_cards(drawn), awaiting):
        ask_everything(game, random.Random(0))


@pytest.mark.parametrize("rules", [Rules(), Rules(3)], ids=str)
def test_ask_judges_each_row_as_the_ranking_and_why_do(rules):
    grades = set()
    for game in played_carelessly(61_003, rules, 5):
        if (advice := hint(game)) is None:
            break
        assert asked(game, q.Choose()).paragraphs == (str(advice),)
        for row in rank_moves(game):
            answer = asked(game, replace(pointing.at_move(game.view, row.move), form=q.Form.GOOD))
            said, explanation = str(answer), why(game, row.move, solver=False)
            assert answer.moves[0] == row.move
            assert all(cost in said for cost in explanation.costs)
            assert said.startswith("Yes.") >= row.chosen
            assert said.startswith("No.") >= bool(row.move.card and not row.grade.sound)
            grades.add(row.grade)
    assert grades >= {"best", "sound", "mistake"}


def test_pointing_at_a_home_pile_grades_the_card_that_could_go_there():
    game = AnnotatedDeal.load("patient-win").game(steps=10)
    answer = asked(game, pointing.at_place(game.view, None, "C"))
    assert str(answer.moves[0]) == "4C>home"
    assert ("It is better to" in str(answer)) == (not rank_moves(game).of("4C>home").grade.sound)
