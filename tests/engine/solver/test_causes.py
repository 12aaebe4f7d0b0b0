"""The causes of loss. Each sentence is read back and checked on the cards, without the solver."""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from tests.engine.solver.exhaustive import judged_positions
from tests.support import ALL_RULES, DATA, cards, play_out, sketch
from tutor import Game, Rules, solve
from tutor.engine.solver.causes import find_knot
from tutor.engine.solver.search import WON
from tutor.rules import DECK
from tutor.words.knots import MOST_TOLD

NAMED = {card.name: card for card in DECK}
CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
LIST = rf"[Tt]he {CARD}(?:(?:, | and | or )(?:the )?{CARD})*"
WHY = rf"under it|under the {CARD}|out of reach in the pile|home for good"
RANKS = {"jack": 11, "queen": 12, "king": 13}


def named(text):
    return [NAMED[name] for name in re.findall(CARD, text)]


def tables_from(position, most, avoiding=()):
    """Every position that legal moves reach, or the first ``most``, with the cards moved there."""
    seen, waiting = set(), [position]
    while waiting and len(seen) < most:
        here = waiting.pop()
        key = (frozenset(c[1:] for c in here.columns), here.turned, here.home)
        if (key := (*key, here.rules.trips and here.trip)) not in seen:
            seen.add(key)
            yield here
            waiting += [here.after(m) for m in here.legal_moves() if m.card not in avoiding]


class Reader:
    """Checks the sentences of one knot, and refuses any of a kind that it does not know."""

    def __init__(self, position, knot, most_tables):
        self.position, self.most = position, most_tables
        self.pile = position.turned + position.draw_pile
        self.columns = {c.number: c.face_down + c.face_up for c in position.columns}
        self.text = " ".join([knot.summary, *(obstacle.text for obstacle in knot.obstacles)])
        self.subject, self.left, self.kinds = [], [], Counter()

    def read(self):
        patterns = {
            rf"({LIST}) can never move": self.never_move,
            rf"({LIST}) cannot (?:both|all) move, in any order": self.not_all_move,
            "Nothing can move at all": self.nothing_moves,
            "No card in the columns can go home or to another column": self.nothing_moves,
            rf"The pile offers only ({LIST}), which cannot be played": self.pile_offers,
            rf"Drawing does not bring up ({LIST}) until you play ({LIST})": self.out_of_reach,
            r"The home piles must wait for (.*)": self.wait_for,
            rf"(It|The {CARD}) cannot go home before (.*)": self.not_home,
            r"(.*?) (?:needs|each need) a (red|black) (\w+)(.*)": self.needs_parent,
            r"(.*?) (?:needs|each need) a column(?:, and (.*) held by (.*))?": self.needs_column,
            rf"That leaves only the ({CARD})( for the two of them)?": self.leaves,
        }
        for sentence in self.text.removesuffix(".").split(". "):
            ((check, match),) = [
                (check, match)
                for pattern, check in patterns.items()
                if (match := re.fullmatch(pattern, sentence))
            ]
            check(*match.groups())
            self.kinds[check.__name__] += 1
        return self.kinds

    def has_moved(self, card, table):
        if card in self.pile:
            return card not in table.turned + table.draw_pile
        ((number, column),) = [each for each in self.columns.items() if card in each[1]]
        now, depth = table.columns[number - 1], column.index(card) + 1
        return (now.face_down + now.face_up)[:depth] != column[:depth]

    def never_move(self, names):
        for table in tables_from(self.position, self.most):
            assert not any(self.has_moved(card, table) for card in named(names))

    def not_all_move(self, names):
        for table in tables_from(self.position, self.most):
            assert not all(self.has_moved(card, table) for card in named(names))

    def nothing_moves(self):
        for table in tables_from(self.position, self.most):
            assert all(move.is_draw for move in table.legal_moves())

    def pile_offers(self, names):
        tops = {table.top for table in tables_from(self.position, self.most)}
        assert tops - {None} == set(named(names))

    def out_of_reach(self, names, gates):
        assert set(named(names) + named(gates)) <= set(self.pile)
        for table in tables_from(self.position, self.most, avoiding=named(gates)):
            assert table.top not in named(names)

    def lies(self, card, where):
        if where == "out of reach in the pile":
            assert re.search(f"does not bring up [^.]*{card.name}[^.]* until", self.text)
        elif where == "home for good":
            assert self.position.is_home(card)
            assert not self.position.rules.take_back
        elif where == "if taken back from home":
            assert self.position.is_home(card)
            assert self.position.rules.take_back
        elif where.endswith("in the pile"):
            assert card in self.pile
        elif match := re.fullmatch(r"(hidden|now) in column (\d)", where):
            column = self.position.columns[int(match[2]) - 1]
            assert card in (column.face_down if match[1] == "hidden" else column.face_up)
        else:
            (cover,) = self.subject if where == "under it" else named(where)
            (column,) = [c for c in self.position.columns if card in c.face_down]
            whole = column.face_down + column.face_up
            assert whole.index(card) < whole.index(cover)

    def placed(self, text):
        """The cards of a list, each checked against the bracket that follows it."""
        found, text = [], re.sub(", which is (.*)", r" (\1)", text)
        for names, where in re.findall(r"([^()]+)(?:\((.*?)\))?", text):
            found += named(names)
            for card in named(names) if where else ():
                self.lies(card, where)
        return found

    def wait_for(self, text):
        for card in self.placed(text):
            assert any(c.suit == card.suit and c.rank > card.rank for c in named(self.text))

    def not_home(self, name, text):
        self.subject = [card] = named(name) or self.subject
        assert all(each.suit == card.suit and each.rank < card.rank for each in self.placed(text))

    def read_subject(self, text):
        self.subject = []
        for name, where in re.findall(rf"({CARD})(?: \((.*?)\))?", text):
            self.subject.append(NAMED[name])
            for card in self.subject[0 if "both" in where else -1 :] if where else ():
                self.lies(card, where)

    def needs_parent(self, subject, colour, rank, rest):
        self.read_subject(subject)
        rank = RANKS.get(rank) or int(rank)
        assert all(card.rank == rank - 1 and card.colour != colour for card in self.subject)
        self.left = [card for card in DECK if (card.colour, card.rank) == (colour, rank)]
        if rest.startswith(":"):
            assert named(rest) == self.left
        elif both := re.fullmatch(f", but both are ({WHY})", rest):
            for card in self.left:
                self.lies(card, both[1])
        else:
            for clause in rest.removeprefix(", but ").split(" and "):
                name, where = re.fullmatch(f"the ({CARD}) is ({WHY})", clause).groups()
                self.left.remove(NAMED[name])
                self.lies(NAMED[name], where)

    def leaves(self, name, for_two):
        assert named(name) == self.left
        assert len(self.subject) == (2 if for_two else 1)

    def needs_column(self, subject, how_many, holders):
        self.read_subject(subject)
        assert all(card.rank == 13 for card in self.subject)
        if holders:
            held = [n for n, column in self.columns.items() if set(column) & set(named(holders))]
            assert len(held) == len(named(holders)) == int(re.search(r"\d", how_many)[0])


@cache
def lost_deals():
    """Lost positions, at the deal and under way, in every set of rules."""
    either_of_two = Game.deal(907)
    found = [(either_of_two.position, solve(either_of_two).knot)]
    for index, rules in enumerate([*ALL_RULES, *[Rules(1), Rules(3)] * 8]):
        for number in range(20 * index + 1, 20 * index + 13):
            *_, game = play_out(number, rules, 1 + 25 * (number % 3))
            if knot := solve(game, nodes=5000).knot:
                found.append((game.position, knot))
    return found


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_small_positions_have_a_knot_only_if_lost_and_its_sentences_are_true(rules):
    knots = 0
    for position, outcome in judged_positions(rules, 150):
        knot = find_knot(position)
        assert not (knot and outcome == WON)
        if knot and (knots := knots + 1) <= 6:
            Reader(position, knot, 150).read()
    assert knots >= 5


def test_every_sentence_about_a_whole_deal_is_true():
    kinds = Counter()
    for position, knot in lost_deals():
        reader = Reader(position, knot, 60)
        kinds += reader.read()
        assert set(named(reader.text)) <= {*knot.cards, *knot.needed}
        assert len(knot.obstacles) <= 16
    assert len(kinds) == 10


def test_a_knot_loses_wherever_the_hidden_cards_that_it_does_not_name_lie():
    rng, checked = random.Random(1), 0
    for position, knot in lost_deals():
        hidden = [card for column in position.columns for card in column.face_down]
        loose = [card for card in hidden if card not in knot.cards + knot.needed]
        swap = dict(zip(loose, rng.sample(loose, len(loose)), strict=True))
        columns = tuple(
            column._replace(face_down=tuple(swap.get(card, card) for card in column.face_down))
            for column in position.columns
        )
        status = solve(replace(position, columns=columns), nodes=5000).status
        assert status != "winnable"
        checked += status == "unwinnable"
    assert checked > 50


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (
            sketch("7H 5C 7D | 6C", "AS"),
            "The 6♣ can never move. The 6♣ needs a red 7, but both are under it. "
            "It cannot go home before the 5♣, which is under it.",
        ),
        (
            sketch("7D 5C | 6C", "AS", home=(0, 0, 7, 0)),
            "The 6♣ can never move. The 6♣ needs a red 7, but the 7♦ is under it and the 7♥ is "
            "home for good. The 6♣ cannot go home before the 5♣, which is under it.",
        ),
        (
            sketch("AS", turned="7H 5C 7D 6C", trips=2, trip=2),
            "The 5♣ can never move. Drawing does not bring up the 7♥, 5♣ or 7♦ until you play the "
            "6♣. The 6♣ (in the pile) needs a red 7, but both are out of reach in the pile. "
            "The 6♣ cannot go home before the 5♣, which is out of reach in the pile.",
        ),
        (
            sketch("7H 5C 2S | 6C", "7D 6S", "AH"),
            "The 6♣ can never move. The 6♣ and the 6♠ (now in column 2) each need a red 7, but the "
            "7♥ is under the 6♣. That leaves only the 7♦ for the two of them. The 6♣ cannot go "
            "home before the 5♣, which is under it. The 6♠ cannot go home before the 2♠, which is "
            "under the 6♣.",
        ),
    ],
)
def test_a_small_knot_is_told_whole(game, cause):
    assert str(find_knot(game.position)) == cause


def test_a_parent_that_can_come_back_from_home_is_no_cause():
    game = sketch("7D 5C | 6C", "8S", home=(0, 0, 7, 0), take_back=True)
    assert find_knot(game.position) is None


def test_two_cards_that_need_the_one_free_place_are_the_knot():
    verdict = solve(Game.load(DATA / "deals" / "lost-two-for-one-place.txt"))
    assert set(verdict.knot.cards) == set(cards("8D 8H"))
    assert "need a black 9" in verdict.cause
    assert "only the 9♠ for the two of them" in verdict.cause


def test_a_deal_with_no_move_says_so():
    start = Game.load(DATA / "deals" / "lost-no-move.txt").position
    assert solve(replace(start, rules=Rules(3))).cause.startswith("Nothing can move at all.")


def test_a_long_cause_is_cut_short_and_counts_the_rest():
    verdict = solve(Game.deal(23, Rules(3)))
    rest = len(verdict.knot.obstacles) - MOST_TOLD
    assert verdict.cause.endswith(f"There are {rest} more such obstacles.")
    assert verdict._repr_html_().count("<li>") == len(verdict.knot.obstacles)


def test_only_a_loss_has_a_knot():
    assert solve(Game.deal(1)).knot is solve(Game.deal(12), nodes=0).knot is None
