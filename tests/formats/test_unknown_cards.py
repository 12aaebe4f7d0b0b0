"""The ways in which people and programs write cards that nobody knows."""

import re

import pytest

from tests.support import DATA, play_out
from tutor import DealError, Game, Rules

DEALS = DATA / "deals"
RIGHT = Game.load(DEALS / "unknown.right.txt").position
FACES = [column.face_up[0].name for column in RIGHT.columns]
BACKS = ["??", "?", "???", "X", "XX", "xxx", "#", "##", "###", "**", "***", "🂠", "░░", "▒▒▒", "██"]


def across(column, pile="Stock: ??"):
    return "\n".join([pile, *(column(hidden, face) for hidden, face in enumerate(FACES))])


def downwards(back, cell, between):
    rows = (
        ["" for _ in range(at)] + [cell(face)] + [cell(back)] * (6 - at)
        for at, face in enumerate(FACES)
    )
    width = len(cell(back)) if between == " " else 0
    return "\n".join(["Stock: ??", *(between.join(c.ljust(width) for c in row) for row in rows)])


@pytest.mark.parametrize("name", ["counted", "backs", "hashes"])
def test_each_sample_is_the_same_table(name):
    assert Game.load(DEALS / f"unknown-{name}.txt").position == RIGHT


@pytest.mark.parametrize("back", BACKS)
def test_any_sign_for_a_back_is_read_in_any_layout(back):
    for text in (
        across(lambda n, face: " ".join([back] * n + [face]), "Stock: " + f"{back} " * 24),
        across(lambda n, face: f"Column {n + 1}: " + f"[{back}]" * n + f"[{face}]"),
        across(lambda n, face: ",".join([back] * n + [face]), f"Stock,{back}"),
        downwards(back, "[{:>3}]".format, " "),
        downwards(back, str, "\t"),
    ):
        assert Game.from_text(f"# My game\n{text}").position == RIGHT, text


def test_empty_boxes_before_a_card_are_backs():
    assert Game.from_text(across(lambda n, face: "[ ] " * n + f"[{face}]")).position == RIGHT


@pytest.mark.parametrize(
    "column",
    [
        "({n} hidden) {face}",
        "{n} face down, {face}",
        "{face} ({n} face-down cards)",
        "{number}: [{n}] {face}",
        "T{number}: {face} +{n} hidden",
        "Column {number} ({n} hidden): {face}",
        "Pile {number}: {n} down | {face}",
        "Tableau {number} ({number} cards): {face}",
    ],
)
@pytest.mark.parametrize(
    "pile", ["Stock: 24", "Deck (24)", "Stock [24]:", "Draw pile (24 cards):", "Talon: 24 left"]
)
def test_a_count_stands_for_that_many_unknown_cards(column, pile):
    text = across(lambda n, face: column.format(n=n, number=n + 1, face=face), pile)
    assert Game.from_text(f"{text}\nWaste: 0 cards\nHome: [♠] [♥] [♦] [♣]").position == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        "Stock: 24 cards\n" + Game.deal(1).to_text(),
        "Deck: 52 cards\n" + Game.deal(1).to_text().replace("6H\n", "6H (24 cards)\n", 1),
        Game.deal(1).to_text().replace("5C", "5C (2 hidden)"),
    ],
)
def test_a_count_of_cards_that_are_listed_adds_none(text):
    assert Game.from_text(text).position == Game.deal(1).position


def test_a_wrong_count_is_refused():
    with pytest.raises(DealError, match="51 cards where 52"):
        Game.from_text(across(lambda n, face: "?? " * n + face, "Stock: 23 cards"))


@pytest.mark.parametrize("draw", [1, 3])
def test_a_printed_game_reads_back_as_the_cards_in_sight(draw):
    def in_sight(view):
        piles = view.turned[-draw:], len(view.turned), len(view.draw_pile)
        return view.columns, view.home, view.trip, piles

    for game in play_out(2001, Rules(draw), 120):
        assert in_sight(Game.from_text(str(game), game.rules).view) == in_sight(game.view)


def test_unicodes_playing_cards_are_read():
    def picture(card):
        place = "A23456789TJ-QK".index(card[1])
        return chr(ord("🂡") + 16 * "SHDC".index(card[2]) + place)

    text = re.sub(r"\b([2-9ATJQK])([CDHS])\b", picture, Game.deal(1).to_text())
    assert Game.from_text(text).position == Game.deal(1).position
