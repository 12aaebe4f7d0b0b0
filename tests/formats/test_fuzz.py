"""Whatever is fed to the readers, they give a whole deck or a DealError, and never another deal."""

import contextlib
import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA, play_out
from tutor import DealError, Game, Rules

*_, UNDER_WAY = play_out(2001, Rules(), 80)
DEAL_1 = {path.name: path.read_text("utf-8") for path in (DATA / "deals").glob("deal-1.*")}
SAMPLES = {
    **DEAL_1,
    "unknown": (DATA / "deals" / "unknown-cards.txt").read_text("utf-8"),
    "under way": UNDER_WAY.to_text(),
    "saved": UNDER_WAY.to_json(),
    "saved with real cards": (DATA / "saved" / "game-v1.json").read_text("utf-8"),
}
PIECES = [
    *'<>[]{}()":,;-?#=/\\\n\t\0 0179ATKhs♥²٣ſİ\ud800',
    *("??", "10", "Trip: ", "Waste: ", "Home: ", "Column 3: ", "==>", " x 99", "null", "1e999"),
]


def read_if_possible(text):
    with contextlib.suppress(DealError):
        game = Game.from_text(text)
        position = game.position
        piles = [position.draw_pile, position.turned, *(d + u for _, d, u in position.columns)]
        placed = [card for pile in piles for card in pile]
        assert len(placed) + sum(position.home) == 52
        assert placed.count(None) == len(position.unknown_cards())
        assert Game.from_text(game.to_text(), game.rules).position == position
        return position


def slipped(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", rng.choice(PIECES)]) + text[at + rng.randrange(2) :]


@pytest.mark.parametrize("name", sorted(DEAL_1))
def test_one_slip_never_gives_another_deal(name):
    rng, deal = random.Random(name), Game.deal(1)
    for _ in range(600):
        text = slipped(DEAL_1[name], rng)
        if position := read_if_possible(text):
            # A lost bracket can leave a true game, with the same cards and one more face up.
            assert re.sub("[<>]|Trip: 1\n", "", Game(position).to_text()) == re.sub(
                "[<>]", "", deal.to_text()
            ), text


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_mangled_file_gives_a_whole_deck_or_a_refusal(name):
    rng = random.Random(name)
    assert read_if_possible(SAMPLES[name])
    for _ in range(250):
        lines = SAMPLES[name].splitlines(keepends=True)
        lines.insert(rng.randrange(len(lines)), rng.choice([lines.pop, lines.__getitem__])(-1))
        text = rng.choice([SAMPLES[name], "".join(lines)])
        for _ in range(rng.randrange(5)):
            text = slipped(text, rng)
        read_if_possible(text)


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_file_cut_short_is_refused_or_whole(name):
    text = SAMPLES[name].rstrip()
    whole = read_if_possible(text)
    assert {read_if_possible(text[:end]) for end in range(len(text))} <= {None, whole}


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["AS", "draw"])
VALUES = st.recursive(
    SCALARS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=7) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=10,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["saved", "deal-1.solvitaire.json"]), st.data(), VALUES)
def test_any_value_anywhere_in_json_gives_a_whole_deck_or_a_refusal(name, data, value):
    file = holder = json.loads(SAMPLES[name])
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = value
    read_if_possible(json.dumps(file))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_noise_is_refused(noise):
    with pytest.raises(DealError):
        Game.from_text(noise)
