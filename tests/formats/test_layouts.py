"""Other programs' layouts, the marks among the cards, and the lines that set a rule."""

import json
import random
import re
from dataclasses import replace

import pytest

from tests.formats import layouts
from tests.support import DATA, play_out
from tutor import CLASSIC, DealError, Game, Rules, solve
from tutor.practice.opening import open_game
from tutor.rules.formats.rule_lines import read_rules

DEALS = DATA / "deals"
DEAL_1 = Game.deal(1).position
PYSOL = Game.deal(1).to_text()
TALON, *MARKED = PYSOL.splitlines()
PILE = TALON.split()[1:]
COLUMNS = [re.findall(r"\w+", line) for line in MARKED]
BARS = (DEALS / "deal-7.bars.txt").read_text("utf-8")
DOWNWARDS = (DEALS / "deal-1.downwards.txt").read_text("utf-8")
PRINTOUT = (DEALS / "deal-3.face-up-first.txt").read_text("utf-8")
SAMPLES = {
    "deal-7.bars.txt": Game.deal(7, Rules(draw=3)),
    "deal-3.face-up-first.txt": Game.deal(3),
    "deal-3.face-up-first-trimmed.txt": Game.deal(3),
    "deal-1.downwards.txt": Game.deal(1),
}
MESSY = {
    "as it is": lambda text: text,
    "Windows": lambda text: text.replace("\n", " \r\n").encode("utf-16"),
    "titled": lambda text: f"My deal, 3 May\n\n{text}\nGood luck with the 7H!\n",
    "blank rows": lambda text: text.replace("\n", "\n\n"),
    "lower case": str.lower,
    "upper case": str.upper,
    "first line in lower case": lambda text: re.sub(
        ".+", lambda line: line[0].lower(), text, count=1
    ),
    "tens": lambda text: re.sub("T([CDHS♣♦♥♠])", r"10\1", text),
    "fenced": lambda text: f"```\n{text}\n```",
    "indented": lambda text: re.sub("(?m)^", "    ", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "emoji": lambda text: re.sub("([♣♦♥♠])", "\\1\ufe0f", text).encode(),
    "commas": lambda text: text.replace("\t", ","),
    "tabs as spaces": lambda text: text.replace("\t", "    "),
    "tabs expanded": str.expandtabs,
    "spaced marks": lambda text: text.replace("|", " | ").replace("-", " -"),
}


def columns_as(write, talon=TALON):
    """Deal 1, with each column written from its hidden cards and its face-up one."""
    return "\n".join([talon, *(write(cards[:-1], cards[-1]) for cards in COLUMNS)])


@pytest.mark.parametrize("mess", MESSY)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_programs_sample_is_its_deal(name, mess):
    text = MESSY[mess]((DEALS / name).read_text("utf-8"))
    assert Game.from_text(text).position == SAMPLES[name].position


def test_the_deal_with_bars_is_lost_in_its_own_draw_3():
    assert solve(Game.from_text(BARS), nodes=10**6).status == "unwinnable"


def positions(count):
    for number in range(40001, 40001 + count):
        rules = Rules(draw=1 + 2 * (number % 2))
        yield Game.deal(number, rules).position, layouts.NEW
        *_, game = play_out(number, rules, 20 + number % 12 * 15)
        yield replace(game.position, trip=1), layouts.UNDER_WAY


def damaged(text, rng):
    """``text`` with a sign lost, added or changed, or a line lost, doubled or cut."""
    lines, at = text.split("\n"), rng.randrange(len(text))
    line = rng.randrange(len(lines))
    return rng.choice(
        [
            text[:at] + text[at + 1 :],
            text[:at] + rng.choice("|-*<>(),;:/ \t\n7K") + text[at + rng.randrange(2) :],
            "\n".join(lines[:line] + lines[line + 1 :]),
            "\n".join(lines[: line + 1] + lines[line:]),
            "\n".join(each.strip() for each in lines),
            text[:at],
        ]
    )


def order_of(position):
    """Every card's place. A lost mark can leave a true game with one more card face up."""
    columns = [down + up for _, down, up in position.columns]
    return columns, position.draw_pile, position.turned, position.home


@pytest.mark.parametrize("write", layouts.NEW, ids=lambda write: write.__name__)
def test_a_deal_in_any_layout_reads_back_and_damage_never_gives_another(write):
    rng, refused = random.Random(write.__name__), 0
    for position, writers in positions(12):
        if write not in writers:
            continue
        text = write(position)
        assert Game.from_text(text, position.rules).position == position, text
        for _ in range(20):
            spoilt = damaged(text, rng)
            try:
                read = Game.from_text(spoilt, position.rules).position
            except DealError:
                refused += 1
            else:
                assert order_of(read) == order_of(position), spoilt
    assert refused > 40


def test_cards_of_different_widths_do_not_make_columns_run_downwards():
    text = (
        "Foundations: H-7 C-A D-3 S-A\nTalon: 8D KS 9D 8S 9S\nWaste: 7S KH TC TH 9H TS\nTrip: 4\n"
        "KC QH JC TD 9C\nKD QC JD\n6C 5D 4S\n<JS> <5S> 6S\n<4C> <7C> 3C\n8C 7D\n"
        "<2C> <2S> <8H> <QS> <JH> <QD> 6D 5C 4D 3S\n"
    )
    assert Game.from_text(text).to_text() == text
    for spacing in ("  ", "\t", ", "):
        assert Game.from_text(text.replace(" ", spacing)).to_text() == text


def test_real_cards_may_be_written_downwards():
    view = Game.deal(1).view
    rows = ("\t" * n + "\t".join([COLUMNS[n][-1], *["??"] * (6 - n)]) for n in range(7))
    assert Game.from_text("\n".join([*rows, "Stock: ??"])).view == view


HIDDEN_MARKS = {
    "bar": lambda down, up: f"{' '.join(down)} | {up}",
    "slash": lambda down, up: f"{', '.join(down)} / {up}",
    "stars before": lambda down, up: " ".join([*(f"*{card}" for card in down), up]),
    "stars after": lambda down, up: " ".join([*(f"{card}*" for card in down), up]),
    "dashes before": lambda down, up: " ".join([*(f"-{card}" for card in down), up]),
    "one bracket": lambda down, up: f"[{' '.join(down)}] {up}",
    "face up in bold": lambda down, up: " ".join([*down, f"**{up}**"]),
    "face up in brackets": lambda down, up: " ".join([*down, f"[{up}]"]),
    "lower case": lambda down, up: " ".join([*map(str.lower, down), up]),
    "dashes between": lambda down, up: "-".join([*down, up]),
    "arrows between": lambda down, up: " -> ".join([*down, up]),
    "table": lambda down, up: f"| {' | '.join([*down, up])} |",
    "Python list": lambda down, up: str([*down, up]),
    "each in brackets": lambda down, up: "".join(f"[{card}]" for card in (*down, up)),
}


@pytest.mark.parametrize("name", HIDDEN_MARKS)
def test_marks_that_part_cards_or_set_the_hidden_ones_apart_are_read(name):
    assert Game.from_text(columns_as(HIDDEN_MARKS[name])).position == DEAL_1


@pytest.mark.parametrize("name", list(HIDDEN_MARKS)[:9])
def test_the_same_marks_with_the_face_up_card_first_are_refused(name):
    def mirrored(down, up):
        words = HIDDEN_MARKS[name](down, up).replace(",", "").split()[::-1]
        return re.sub(r"(\w\w)\] (.*)\[(\w\w)", r"[\1 \2\3]", " ".join(words))

    with pytest.raises(DealError, match=r"Line \d: .*deepest card first"):
        Game.from_text(columns_as(mirrored))


@pytest.mark.parametrize(
    "talon",
    [
        f"Stock (top card last): {' '.join(PILE[::-1])}",
        f"Stock (last card drawn first): {' '.join(PILE[::-1])}",
        f"Stock (24 cards, top first): {' '.join(PILE)}",
        "Stock: " + " | ".join(" ".join(PILE[at : at + 3]) for at in range(0, 24, 3)),
        f"**{TALON}**",
    ],
)
def test_a_label_may_say_which_end_is_drawn_first(talon):
    assert Game.from_text("\n".join([talon, *MARKED])).position == DEAL_1


UNCLEAR = {
    "mark in the pile": (PYSOL.replace("7S", "| 7S"), r'Line 1: .*mark "\|" .* draw pile'),
    "marked pile card": (PYSOL.replace("7S", "*7S"), r'Line 1: .*mark "\*"'),
    "stray mark": (
        columns_as(lambda down, up: " ".join([*down, up])).replace("KC", "KC /"),
        'Line 5: .*mark "/"',
    ),
    "bars and a stock": (
        columns_as(HIDDEN_MARKS["bar"], TALON.replace("Talon", "Stock")),
        "Line 1: .*which end of the stock",
    ),
    "bars taken out": (BARS.replace("|", ""), "Line 1: .*which end of the stock"),
    "one bar lost": (BARS.replace("Q♥|", "Q♥"), "Line 1: .*which end of the stock"),
    "odd remark": (PYSOL.replace("Talon", "Talon (reversed)"), 'Line 1: "reversed" leaves'),
    "heading": (f"Columns (top card first):\n{PYSOL}", "Line 1: .*order of the cards unclear"),
    "note": (f"{PYSOL}The last card of the talon is drawn first.", "Line 9: this note"),
    "waste top first": (PYSOL.replace("4H AC 4D", "") + "Waste: 4D <AC> <4H>", "Line 9: .*order"),
    "rows with no indent": (re.sub("(?m)^\t+", "", DOWNWARDS), "Line 1: .*rows of the deal"),
    "card out of line": (
        DOWNWARDS.replace("\t\t\t\t\t\tAS", "\t\t\t\t\tAS\t").replace("\tAH\tJS", "\t\tJS\tAH"),
        "Line 6: .*which of them",
    ),
    "dash lost": (PRINTOUT.replace("-JH", " JH"), "Line 5: .*dash"),
    "slip in a printout": (PRINTOUT.replace("JH", "JX"), "Line 5: .*is not a card"),
    "draw 2": (f"{PYSOL}DrawCount: 2", "Line 9: there is no rule"),
    "unknown rule": (f"Rules: draw 3, thoughtful\n{PYSOL}", 'Line 1: .*no rule "thoughtful"'),
    "redeals left": (f"Redeals left: 1\n{PYSOL}", "Line 1: there is no rule"),
    "any card in a space": (f"Empty columns: any card\n{PYSOL}", "Line 1: there is no rule"),
    "building by suit": (f"{PYSOL}build_policy = same-suit", "Line 9: there is no rule"),
    "two draws": (f"Draw 1\n{BARS}", "Line 10: this contradicts"),
    "UTF-16 with no mark": (BARS.encode("utf-16-le"), "UTF-8"),
    "mixed encodings": ("Café\n".encode("cp1252") + BARS.encode(), "UTF-8"),
}


@pytest.mark.parametrize("name", UNCLEAR)
def test_what_has_two_readings_is_refused_with_its_line(name):
    text, cause = UNCLEAR[name]
    with pytest.raises(DealError, match=cause):
        Game.from_text(text)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("DrawCount: 3", Rules(draw=3)),
        ("Draw 3", Rules(draw=3)),
        ("**Turn three**", Rules(draw=3)),
        ("draw_count = 3  # as on my phone", Rules(draw=3)),
        ("Cards per draw:,3,,", Rules(draw=3)),
        ("Passes: 3", Rules(trips=3)),
        ("Redeals: 2", Rules(trips=3)),
        ("No redeals", Rules(trips=1)),
        ("Trips: unlimited", Rules()),
        ("Scoring: Vegas", Rules(scoring="vegas")),
        ("Rules: classic, draw 3", CLASSIC.replace(draw=3)),
        ("Draw 3, one pass, take-back", Rules(3, 1, True)),
    ],
)
@pytest.mark.parametrize("write", [layouts.pysol, layouts.digits, layouts.solvitaire])
def test_a_line_that_sets_a_rule_counts(line, rules, write):
    game = Game.from_text(f"{write(DEAL_1)}\n{line}")
    assert game.position == Game.deal(1, rules).position
    assert str(rules) in game.reading


@pytest.mark.parametrize("more", [{"drawCount": 3}, {"rules": {"draw": 3, "trips": None}}])
def test_a_key_that_sets_a_rule_counts(more):
    assert Game.from_text(json.dumps(json.loads(layouts.solvitaire(DEAL_1)) | more)).rules.draw == 3


def test_the_rules_read_back_from_their_own_words():
    for rules in (CLASSIC, Rules(3, 1, False, False, "vegas"), Rules(trips=12)):
        assert read_rules(str(rules)) == rules


@pytest.mark.parametrize("line", ["Spaces: any king", "Build: any suit of the opposite colour"])
def test_a_line_that_states_klondikes_own_rule_changes_nothing(line):
    assert Game.from_text(f"{line}\n{PYSOL}").position == Game.deal(1).position


def test_rules_that_are_asked_for_beat_the_files():
    game = Game.from_text(BARS, Rules())
    assert game.position == Game.deal(7).position
    assert "replace" in game.reading
    assert Game.from_text(f"Rules: the usual\n{PYSOL}", CLASSIC).rules == CLASSIC
    assert open_game(BARS, CLASSIC).rules == CLASSIC.replace(draw=3)
    assert open_game(BARS, overrides={"trips": 1}).rules == Rules(draw=3, trips=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PYSOL, "new deal in PySol's layout, with the first card of the draw pile drawn first"),
        (re.sub("[<>]", "", PYSOL), "each column's deepest card first"),
        (BARS, "last card of the draw pile drawn first. The text sets the rules: draw 3"),
        (PRINTOUT, "face-up card first"),
        (DOWNWARDS, "written downwards"),
        (
            f"Sunday's game (draw 3)\n{PYSOL}",
            "Line 1 was taken as a note, so the rules are: draw 1",
        ),
        (Game.deal(1).to_json(), "saved game of 0 moves"),
    ],
)
def test_a_game_says_how_its_text_was_read(text, words):
    assert words in Game.from_text(text).reading
