import json
import re

import pytest

from tests.support import ALL_RULES, DATA, cards, play_out
from tutor import DealError, Game, Rules
from tutor.system.files import MAX_BYTES

DEALS = DATA / "deals"
DEAL_1 = Game.deal(1).position
PYSOL, DIALECT, JSON, DIGITS, TYPED = (
    (DEALS / f"deal-1.{name}").read_text(encoding="utf-8-sig")
    for name in ("pysol.txt", "pysol-dialect.txt", "solvitaire.json", "digits.txt", "typed.txt")
)
TALON, *COLUMNS = PYSOL.splitlines()
BARE = PYSOL.replace("<", "").replace(">", "")
CODES = re.findall("...", DIGITS.strip())


def lines(*parts):
    return "\n".join(parts)


def labelled(label):
    return [f"{label.format(number)}{column}" for number, column in enumerate(COLUMNS, 1)]


def with_json(**changes):
    return json.dumps({**json.loads(JSON), **changes})


@pytest.mark.parametrize("path", sorted(DEALS.glob("deal-1.*")), ids=lambda path: path.name)
def test_every_sample_of_deal_1_is_deal_1(path):
    assert Game.load(path).position == DEAL_1


def test_a_new_deal_is_written_as_pysol_prints_it():
    assert Game.deal(1).to_text().strip() == PYSOL.strip()


def test_a_deal_file_is_played_by_the_rules_given():
    assert Game.load(DEALS / "needs-take-back.digits.txt", Rules(draw=3)).rules.draw == 3


MESSY = {
    "no brackets": BARE,
    "lower case": PYSOL.lower(),
    "upper case": DIALECT.upper(),
    "talon last": lines(*COLUMNS, TALON),
    "talon in the middle": lines(*COLUMNS[:3], TALON, *COLUMNS[3:]),
    "plain pile": PYSOL.replace("Talon", "Pile"),
    "long number in the title": lines("Seed " + "7" * 30, PYSOL),
    "label without colon": PYSOL.replace("Talon:", "Draw pile"),
    "label with an aside": PYSOL.replace("Talon:", "The stock (24 cards):"),
    "label on its own line": lines("Stock:", TALON[7:], "Tableau:", *COLUMNS),
    "wrapped talon": lines(TALON[:42], TALON[42:], *COLUMNS),
    "wrapped talon last": lines(*COLUMNS, TALON[:42], TALON[42:]),
    "empty piles": lines("Home piles:", "Turned-over pile: (empty)", "Foundations: -", PYSOL),
    "numbered columns": lines(TALON, *labelled("Column {}: ")),
    "numbered backwards": lines(TALON, *labelled("Tableau {} = ")[::-1]),
    "numbered list": lines(TALON, *labelled("{}. ")),
    "bare numbers": lines(TALON, *labelled("{} ")),
    "short labels": lines(TALON, *labelled("T{}: ")),
    "bullets": lines(f"- **{TALON}", *labelled("- ")),
    "quoted mail": lines(*(f"> {line}" for line in PYSOL.splitlines())),
    "semicolons": PYSOL.replace(" ", ";"),
    "tabs": PYSOL.replace(" ", "\t"),
    "spreadsheet": lines(*(f'"{line}",,,'.replace(" ", '","') for line in PYSOL.splitlines())),
    "no-break spaces": PYSOL.replace(" ", "\xa0"),
    "one pair of brackets": PYSOL.replace("> <", " "),
    "round brackets": PYSOL.replace("<", "(").replace(">", ")"),
    "web page": PYSOL.replace("<", "&lt;").replace(">", "&gt;"),
    "emoji suits": re.sub("([♣♦♥♠])", "\\1\ufe0f", TYPED),
    "spaced suits": re.sub("([♣♦♥♠])", " \\1", TYPED),
    "full-width": "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in PYSOL),
    "blank rows": PYSOL.replace("\n", "\n \n\n"),
    "underlined title": lines("As dealt on Sunday", "------", PYSOL, "Good luck with the 7H!"),
    "title like a label": lines("Stock market deal", "Deck: my old one", "Draw a card", PYSOL),
    "title with a number": lines("2024", "Deal #1", "1. My first deal", "Trip to Rome", PYSOL),
    "comments": lines("# AS 2S", TALON, *(f"{column}  # a note" for column in COLUMNS)),
    "code fence": f"```text\n{PYSOL}\n```",
    "colour codes": PYSOL.replace("QH", "\x1b[31mQH\x1b[0m"),
    "json upper case": JSON.upper(),
    "json lower case": JSON.lower(),
    "json with T": JSON.replace("10", "T"),
    "json with symbols": re.sub('[Hh]"', '♥"', JSON.upper()),
    "json from lonelybot": with_json(foundation=[[], [], [], []], waste=[]),
    "json with a title": "Deal {1}\n```json\n// mine\n" + with_json(title="a // b") + "\n```",
    "json with last commas": JSON.replace("]", ",]"),
    "json from Python": str(json.loads(JSON)),
    "digits in groups": " ".join(CODES),
    "digits wrapped": lines(*re.findall(".{1,40}", DIGITS)),
    "digits with a title": lines("Deal 1", "2024-12-25", DIGITS),
    "digits with a label": f"Deck: {DIGITS}",
    "digits from a spreadsheet": lines(*(code.lstrip("0") for code in CODES)),
}


@pytest.mark.parametrize("name", MESSY)
def test_a_deal_as_people_type_it_is_the_same_deal(name):
    assert Game.from_text(MESSY[name]).position == DEAL_1


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "gb18030"],
)
def test_any_encoding_and_line_end_gives_the_same_deal(encoding, end):
    # Suit symbols need the mark that says which way round the bytes are.
    for text in (PYSOL if encoding.endswith(("-le", "-be")) else TYPED, JSON, DIGITS):
        assert Game.from_text(text.replace("\n", end).encode(encoding)).position == DEAL_1


@pytest.mark.parametrize(
    ("title", "encoding"), [("Café", "cp1252"), ("Косынка", "cp1251"), ("ソリティア", "shift_jis")]
)
def test_a_title_in_an_old_encoding_does_no_harm(title, encoding):
    assert Game.from_text(lines(title, PYSOL).encode(encoding)).position == DEAL_1


REFUSED = {
    "doubled": (
        (DEALS / "bad-duplicate.pysol.txt").read_bytes(),
        "The Q♥ appears twice, on line 1 and line 2. The A♣ is missing.",
    ),
    "31 cards": ((DEALS / "bad-31-cards.digits.txt").read_bytes(), "31 cards where 52 are needed"),
    "empty": (" \n", "empty"),
    "prose": ("Dear diary,\nno cards today.", "There is no deal here"),
    "short column": (PYSOL.replace("<KC> ", ""), r"Column 4 \(line 5\) is short.*K♣ is missing"),
    "card in the wrong column": (
        PYSOL.replace("<KC> ", "").replace("<5D>", "<KC> <5D>"),
        r"Line 4: column 3 has too many hidden.*Column 4 \(line 5\) is short",
    ),
    "wrong column, no brackets": (
        BARE.replace("KC ", "").replace("5D", "KC 5D"),
        r"Column 4 \(line 5\) is short",
    ),
    "card in the pile": (PYSOL.replace("<KC> ", "").replace("4H", "KC 4H"), "Line 1: .* 25 cards"),
    "columns out of order": (lines(TALON, *COLUMNS[::-1]), "Line 2: column 1 has too many"),
    "slip in a column": (PYSOL.replace("KH", "KX"), 'Line 5: "KX" is not a card'),
    "slip in column 1": (PYSOL.replace("QH", "Q"), 'Line 2: "Q" is not a card'),
    "slip in the pile": (PYSOL.replace("7S", "17S"), 'Line 1: "17S" is not a card'),
    "no label": (PYSOL.replace("Talon: ", ""), "Line 1: nothing says which end"),
    "unknown label": (PYSOL.replace("Talon", "Stack"), "Line 1: nothing says which end"),
    "lost suits": (TYPED.encode("cp1252", errors="replace"), "suit may have been lost"),
    "no pile": (lines(*COLUMNS), "There is no draw pile"),
    "six columns": (lines(TALON, *COLUMNS[:3], *COLUMNS[4:]), "Column 4 seems to be missing"),
    "wrapped column": (PYSOL.replace("<9D> ", "<9D>\n"), "8 columns"),
    "two deals": (PYSOL + "\n" + PYSOL, "the draw pile is given again"),
    "column twice": (lines(TALON, *labelled("Column 1: ")), "Line 3: column 1 is given again"),
    "no such column": (lines(TALON, *labelled("Column {}0: ")), "no column 10"),
    "hidden on top": (PYSOL.replace("<7H> TS", "7H <TS>"), "Line 3: .* hidden card lies on"),
    "last card hidden": (PYSOL.replace("TS", "<TS>"), "Line 3: the 10♠ is marked as hidden"),
    "not a run": (PYSOL.replace("<7H>", "7H"), "Line 3: the 10♠ cannot lie on a face-up 7♥"),
    "also home": ("Foundations: S-A\n" + PYSOL, "A♠ appears twice, on line 1 and line 9"),
    "gap at home": ("Home: AS 3S\n" + PYSOL, "Line 1: the home pile of spades"),
    "outside the arrows": (DIALECT.replace("==> 4H", "4H ==>"), "Line 2: the order"),
    "trip zero": ("Trip: 0\n" + PYSOL, "Line 1: the trip must be"),
    "digits cut": (DIGITS.strip()[:-1], "155 digits"),
    "digits no card": ("145" + DIGITS[3:], 'card 1 is "145"'),
    "digits doubled": ("073" + DIGITS[3:], "7♥ appears twice.*Q♥ is missing"),
    "digits twice": (lines(DIGITS, DIGITS), "2 deals"),
    "json cut": (JSON[:200], "Line 1: the JSON breaks"),
    "json no deal": ('{"cells": []}', 'no list of "tableau piles"'),
    "json no card": (json.dumps(json.loads(JSON.replace("10S", "11S")), indent=1), "Line 8: .11S"),
    "json key twice": (JSON.replace('"stock"', '"stock": [], "stock"'), '"stock" is given twice'),
    "json two names": (with_json(talon=[]), "name the same pile"),
    "layout and digits": (lines(PYSOL, DIGITS), "one at a time"),
    "layout and json": (lines(PYSOL, JSON), "one at a time"),
    "json and digits": (lines(JSON, DIGITS), "one at a time"),
    "json twice": (lines(JSON, JSON), "second deal"),
    "too deep": ('{"a":' + "[" * 100_000, "limit is 20 levels"),
    "too large": ("x" * (MAX_BYTES + 1), "limit is 1,000,000 bytes"),
    "too many lines": ("x\n" * 501 + PYSOL, "limit is 500 lines"),
    "word file": (b"PK\x03\x04....", "Save it as plain text"),
    "not text": (7, "Text is needed"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_impossible_or_unclear_is_refused_with_its_cause(name):
    text, cause = REFUSED[name]
    with pytest.raises(DealError, match=cause):
        Game.from_text(text)


def test_a_trip_beyond_the_rules_is_refused():
    with pytest.raises(DealError, match="trip 2, but the rules allow only 1"):
        Game.from_text("Trip: 2\n" + PYSOL, Rules(trips=1))


def test_a_refusal_passes_no_control_code_on_to_the_terminal():
    with pytest.raises(DealError) as refusal:
        Game.from_text(PYSOL.replace("7S", "\x1b\x07x"))
    assert str(refusal.value).isprintable()


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(DealError, match=r"There is no file .*gone\.txt"):
        Game.load(tmp_path / "gone.txt")
    with pytest.raises(DealError, match="it is a folder"):
        Game.load(tmp_path)


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_any_game_under_way_reads_back_the_same(rules):
    for number in (2001, 2002, 2003):
        for game in play_out(number, rules, 150):
            assert Game.from_text(game.to_text(), rules).position == game.position


def test_a_won_game_reads_back_as_won():
    assert Game.from_text("Foundations: H-K C-13 D-K S-K\nTalon:\n" + "-\n" * 7).won


def test_face_up_cards_stay_face_up_in_columns_of_1_to_7():
    text = lines(
        "Trip: 1", "Talon: ?? x 24", "QH", "8H 7S", *["?? " * n + f"{n}C" for n in range(2, 7)]
    )
    game = Game.from_text(Game.from_text(text).to_text())
    assert game.position.columns[1].face_up == cards("8H 7S")


@pytest.mark.parametrize("home", [["AS", "AH"], [[], ["AH"], ["AS"], []]])
def test_json_of_a_game_under_way_is_read(home):
    game = Game.deal(1)
    for move in ("AS home", "AH home", "draw"):
        game.play(move)
    data = json.loads(JSON.replace(', "AH"', "").replace(', "AS"', ""))
    data["tableau piles"][5][-1], data["tableau piles"][6][-1] = "QD", "JS"
    data.update(waste=[data["stock"].pop()], foundations=home)
    assert Game.from_text(json.dumps(data)).position == game.position
