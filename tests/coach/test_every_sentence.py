"""Every sentence is read back as a learner would read it, and checked against the table."""

import re
from functools import reduce

import pytest

from tests.support import ALL_RULES, play_out, with_unseen_shuffled
from tutor import Game, Rules, hint, rank_moves, why
from tutor.coach.habits.mistakes import name_mistake
from tutor.coach.habits.planner import plans_to_turn
from tutor.coach.habits.players import habit_line
from tutor.coach.habits.reasons import Prepares
from tutor.rules import DECK, DRAW, Move
from tutor.rules.cards import read_card
from tutor.rules.stuck import is_stuck

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13} | {str(n): n for n in range(2, 11)}
CLAIMS = []


def claim(pattern):
    """Register a check of the sentences that match. It gets the view, the move and the groups."""
    compiled = re.compile(pattern.replace("@", f"({CARD})").replace("#", r"(\d+)") + r"\.")
    return lambda check: CLAIMS.append((compiled, check))


def value(word):
    if word and word.isdigit():
        return int(word)
    return read_card(word) if word and re.fullmatch(CARD, word) else word


def kind(colour, rank):
    return [card for card in DECK if card.colour == colour and card.rank == RANKS[str(rank)]]


def turned_by(view, move):
    after = view.after(move)
    return next((column.number for column in after.columns if column.turning), None)


def depths(view):
    numbers = {turned_by(view, move) for move in view.legal_moves()} - {None}
    return {number: view.columns[number - 1].hidden for number in numbers}


def pile(view):
    return view.turned + view.draw_pile


def has_place(view, card):
    fits = (card.fits_on(c.last) if c.last else card.rank == 13 for c in view.columns)
    return any(fits)


def kings_waiting(view):
    led = [c.face_up[0] for c in view.columns if c.hidden and c.face_up[0].rank == 13]
    return led + [card for card in view.draws_to_reach() if card.rank == 13]


@claim(
    r"Turns (a|the last) hidden card in column #"
    r"(, the deepest you can reach|, but column # hides more)?"
)
def _(view, move, which, number, ending, rival):
    hidden = depths(view)
    assert turned_by(view, move) == number
    assert (which == "the last") == (hidden[number] == 1)
    assert (hidden[rival] > hidden[number]) if rival else hidden[number] == max(hidden.values())
    return not ending or len(hidden) > 1


@claim(r"The draw pile holds # cards? that you have not seen")
def _(view, move, number):
    return move.is_draw and view.draw_pile.count(None) == number > 0


@claim(r"Look for (.*): it would let a hidden card turn")
def _(view, move, kinds):
    heads = [column.face_up[0] for column in view.columns if column.hidden]
    return all(
        any(
            card in view.unknown_cards() and has_place(view, card) and head.fits_on(card)
            for card in kind(colour, rank)
            for head in heads
        )
        for colour, rank in re.findall(r"a (red|black) (\w+)", kinds)
    )


@claim(r"The @ fits, but it frees no hidden card yet")
def _(view, move, card):
    return move.card == card == view.top and set(depths(view.after(move))) <= set(depths(view))


@claim(r"Left in the pile, it comes round again")
def _(view, move):
    return move.card in view.after(DRAW).draws_to_reach()


@claim(r"(?:This is the last trip, so|With only # more trips?,) play the @ while you can")
def _(view, move, trips, card):
    return card == move.card == view.top and view.rules.trips - view.trip == (trips or 0)


@claim(
    r"The @ is safe at home: (no card can lie on an ace|only an ace fits on it, and aces go home)"
)
def _(view, move, card, because):
    return move == Move(card) and card.rank == (1 if because.startswith("no") else 2)


@claim(r"Both (red|black) (\w+)s are home, so no card needs this @")
def _(view, move, colour, rank, card):
    lower = kind(colour, rank)
    return move == Move(card) and all(view.is_home(c) and c.fits_on(card) for c in lower)


@claim(r"The @(?: is| and the @ are) not home and may still need this @")
def _(view, move, first, second, card):
    needing = {c for c in DECK if c.fits_on(card) and not view.is_home(c)}
    return move == Move(card) and needing == {first, second} - {None}


@claim(r"Taking the @ regroups the threes behind it on the next trip")
def _(view, move, card):
    return card == view.top and view.rules.draw == 3 and view.trip != view.rules.trips


@claim(r"Empties column # for the @, which is waiting in (?:column #|the pile)")
def _(view, move, number, king, where):
    assert view.after(move).columns[number - 1].empty
    assert king in kings_waiting(view)
    return view.column_of(king).number == where if where else king in pile(view)


@claim(r"Empties column #, (?:but no king is waiting to fill it|though column # is empty already)")
def _(view, move, number, space):
    assert view.after(move).columns[number - 1].empty
    return view.columns[space - 1].empty if space else not kings_waiting(view)


@claim(r"The @ has # hidden cards? under it, so it needs the space more than the @ from the pile")
def _(view, move, king, hidden, other):
    return move.card == king and view.column_of(king).hidden == hidden and other == view.top


@claim(r"Takes the only space from the @, which would turn a hidden card in column #")
def _(view, move, king, number):
    assert not any(column.empty for column in view.after(move).columns)
    return turned_by(view, Move(king, move.column)) == number


@claim(r"(Red|Black) is # cards behind at home(?:, and the @ narrows the gap)?")
def _(view, move, colour, behind, card):
    lead = sum(-1 if c.colour == colour.lower() else 1 for c in DECK if view.is_home(c))
    return lead == behind and (not card or (move == Move(card) and card.colour == colour.lower()))


@claim(r"Only moves the @ from one (red|black) (\w+) to the other")
def _(view, move, card, colour, rank):
    run = view.column_of(card).face_up
    return {run[run.index(card) - 1], view.columns[move.column - 1].last} == {*kind(colour, rank)}


@claim(r"Only swaps one empty column for another: nothing lies under the @")
def _(view, move, king):
    return view.after(move).columns[view.column_of(king).number - 1].empty


@claim(r"Gives up a card from home, and the habits see no use for the @")
def _(view, move, card):
    return move.card == card and view.is_home(card)


@claim(r"You have seen the whole pile, and no other card that it can show has a place")
def _(view, move):
    others = [card for card in view.draws_to_reach() if card != view.top]
    return None not in pile(view) and not any(
        has_place(view, card) or view.is_next_home(card) for card in others
    )


@claim(r"Starts the next trip, with the cards in the same order")
def _(view, move):
    return view.after(move).draw_pile == view.turned


@claim(r"Changes nothing in the columns, and shows another pile card")
def _(view, move):
    return move.is_draw and view.draw_pile


@claim(
    r"(?:The @ fits, and no habit speaks for or against it|The tutor plays the @ before drawing on)"
)
def _(view, move, *cards):
    return move.card in cards


@claim(r"Every card is within reach now, so the @ is no longer needed")
def _(view, move, card):
    return not view.hidden and set(pile(view)) - {None} == set(view.draws_to_reach())


@claim(r"Trips are limited, so use pile cards while you can")
def _(view, move):
    return view.rules.trips


@claim(r"No column hides a card now, so it is time to bring the rest home")
def _(view, move):
    return not view.hidden


@claim(r"(?:The habits see nothing better, and t|T)his keeps the game going")
def _(view, move):
    return not is_stuck(view)


@claim(r"There is a way to a hidden card already, but a cheaper one may show")
def _(view, move):
    return not view.pile_seen and plans_to_turn(view)


ORDER = re.compile(
    rf"(?P<draw>draw until )?the (?P<card>{CARD}) "
    rf"(?:shows and (?:put|send) it |can (?:move|go) |back )?"
    rf"(?:home|on(?:to)? the (?P<onto>{CARD})|into column (?P<space>\d))"
    r"(?: (?:and|to) turn a card in column (?P<turns>\d))?(?P<safe>, where it is safe)?\.?$"
)


def follow(view, words):
    """Play a plan from its words alone. Each order must be legal, and do what it says."""
    for clause in words.split("; "):
        if "more card moves" in clause:
            return
        order = ORDER.search(clause[0].lower() + clause[1:])
        assert order, f"no check for: {clause}"
        card = read_card(order["card"])
        assert bool(order["draw"]) == (card in pile(view) and card != view.top), words
        for _ in range(view.draws_to_reach()[card] if order["draw"] else 0):
            view = view.after(DRAW)
        onto = order["onto"] and view.column_of(read_card(order["onto"]))
        assert not onto or onto.last == read_card(order["onto"])
        move = Move(card, onto.number if onto else value(order["space"]))
        assert move in view.legal_moves(), words
        assert turned_by(view, move) == value(order["turns"]), words
        assert not order["safe"] or view.is_safe(card)
        view = view.after(move)


def check(view, move, reason):
    if isinstance(reason, Prepares):
        assert reason.line[0] == move
        end = view
        for step in reason.line:
            assert step in end.legal_moves()
            end = end.after(step)
    for sentence in re.split(r"(?<=\.) ", reason.text):
        for pattern, is_true in CLAIMS:
            if match := pattern.fullmatch(sentence):
                assert is_true(view, move, *map(value, match.groups())), sentence
                break
        else:
            follow(view.after(move) if sentence.startswith(("Then", "Next")) else view, sentence)
            if hasattr(reason, "because"):
                *draws, last = reason.line
                return check(reduce(type(view).after, draws, view), last, reason.because)


def followed(choose, number, rules):
    game = Game.deal(number, rules)
    while line := choose(game.view):
        for move in line:
            yield game
            game.play(move)


def test_every_reason_in_thousands_of_positions_is_true():
    names, positions = set(), 0
    for number, rules in enumerate([*ALL_RULES, *[Rules()] * 6], 5001):
        for games in (play_out(number, rules, 90), followed(habit_line, number, rules)):
            for game in games:
                positions += 1
                for advice in rank_moves(game):
                    for reason in advice.reasons:
                        check(game.view, advice.move, reason)
                        names.add(reason.name)
    assert positions > 4000
    assert len(names) >= 20


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(3), Rules(trips=3), Rules(3, take_back=True)], ids=str
)
def test_every_reason_of_the_hint_is_true(rules):
    for game in followed(lambda view: (advice := hint(view)) and [advice.move], 5101, rules):
        advice = hint(game)
        for reason in advice.reasons:
            check(game.view, advice.move, reason)
        assert not re.search(CARD, advice.steps[0].text)


def fair_text(game):
    """All that the tutor can say here without the solver."""
    said = [rank_moves(game).text(solver=False)]
    for advice in rank_moves(game):
        explanation = why(game, advice.move, odds=False, solver=False)
        said += [*explanation.paragraphs, *explanation.captions]
        said += [step.text for step in advice.steps]
        said.append(str(name_mistake(game.view, advice.move)))
    return "\n".join(said)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_no_fair_text_places_an_unseen_card_or_depends_on_one(rules):
    for game in play_out(5201 + ALL_RULES.index(rules), rules, 80):
        if len(game.history) % 8 == 0:
            text = fair_text(game)
            assert text == fair_text(with_unseen_shuffled(game, 1))
            # "Not home" is the one thing that can be said of a card not seen.
            text = re.sub(rf"{CARD}( and the {CARD})? (is|are) not home", "", text)
            named = set(map(read_card, re.findall(CARD, text)))
            assert named.isdisjoint(game.view.unknown_cards()), text


def test_a_spoiled_plan_works_before_the_move_and_a_consequence_replays():
    spoiled = 0
    for number, rules in enumerate(ALL_RULES[::3], 5301):
        for game in play_out(number, rules, 60):
            for move in game.legal_moves()[:2]:
                explanation = why(game, move, odds=False, solver=False)
                assert explanation.line[0] == move
                assert len(explanation.captions) == len(explanation.line)
                copy = game.copy()
                for step in explanation.line:
                    copy.play(step)
                assert ("Now you are stuck." in explanation.captions[-1]) <= copy.stuck
                for cost in explanation.costs:
                    if cost.startswith("It spoils a plan: "):
                        follow(game.view, cost.removeprefix("It spoils a plan: "))
                        spoiled += 1
    assert spoiled > 3
