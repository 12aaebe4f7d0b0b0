"""What could be taken for another deal is read rightly, or refused with the way out."""

import pickle
import re

import pytest

from tests.formats import layouts
from tests.support import DATA, play_out
from tutor import AnnotatedDeal, DealError, Game, Puzzle, Rules, solve
from tutor.cli import main
from tutor.practice.opening import open_game
from tutor.rules.links import read_link

DEALS = DATA / "deals"
DEAL_1 = Game.deal(1).position
PYSOL = Game.deal(1).to_text()
TALON, *COLUMNS = PYSOL.splitlines()
PILE = TALON.split()[1:]


def test_a_pile_with_no_label_is_refused_and_each_label_offered_gives_its_way():
    text = (DEALS / "boxed-unlabelled-pile.txt").read_text("utf-8")
    with pytest.raises(DealError, match="Line 10: nothing says which end") as refusal:
        Game.from_text(text)
    first, last = (
        Game.from_text(text.replace("|•K♦•|", f"{label} |•K♦•|")).position
        for label in re.findall('"(.*?)"', str(refusal.value))
    )
    assert last == Game.load(DEALS / "boxed-unlabelled-pile.right.txt").position
    assert first.draw_pile == last.draw_pile[::-1]


@pytest.mark.parametrize(
    "lines",
    [
        [*COLUMNS, " ".join(PILE)],
        ["Reserve:", ", ".join(PILE), *COLUMNS],
        [f"The other cards: {' '.join(PILE)}", *COLUMNS],
        [" ".join(PILE[:12]), " ".join(PILE[12:]), *COLUMNS],
        [f"Waste: {' '.join(PILE[:6])}", *COLUMNS, " ".join(PILE[6:])],
        [*layouts.aligned(DEAL_1).splitlines()[:-1], " ".join(PILE)],
    ],
)
def test_no_layout_has_its_unlabelled_pile_guessed_at(lines):
    with pytest.raises(DealError, match="which end"):
        Game.from_text("\n".join(lines))


def test_kpatiences_deal_has_its_own_columns():
    game = Game.deal("kpat 7")
    assert game.position == Game.load(DEALS / "kpat-7.pysol.txt").position
    assert (game.number, "KPatience's game 7" in game.reading) == (None, True)
    assert solve(Game.deal("KPatience #7", Rules(draw=3)), nodes=10**6).status == "winnable"


@pytest.mark.parametrize("name", ["4242", "#4242", "# 4,242", "Deal 4242", "kpat 7"])
def test_a_deals_name_means_the_same_everywhere(name, capsys):
    right = Game.deal(name if "kpat" in name else 4242)
    top = right.position.draw_pile[0]
    fields = f'title="T"\ntask="T"\nexplanation="E"\ngoal="show {top}"\nanswer="draw"'
    assert {
        Game.deal(name).position,
        open_game(f" {name}\n".encode()).position,
        read_link(f"deal={name.replace('#', '%23')}").position,
        AnnotatedDeal.from_text(f"Klondike Tutor annotated deal 2\nDeal: {name}").start,
        Puzzle.from_text(f'version=2\ndeal="{name}"\n{fields}').start,
    } == {right.position}
    assert main(["solve", name, "--nodes=1"]) == 0
    assert str(right) in capsys.readouterr().out


@pytest.mark.parametrize("name", ["1, 2", "7 8", "7.5", "kpat 0", f"kpat {2**31}", "ms7"])
def test_what_is_not_one_deals_name_is_refused(name):
    with pytest.raises(DealError):
        Game.deal(name)


KPAT = '<?xml version="1.0"?>\n<kpat-game game-type="{}" deal-number="7">\n<state/></kpat-game>'
SEED = "9081726354" * 6 + "90817263"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (KPAT.format("klondike"), 'KPatience.*"kpat 7"'),
        (KPAT.format("spider"), "KPatience.*if the game is Klondike"),
        ('<!DOCTYPE kpat>\n<dealer id="0" number="7"></dealer>', "KPatience"),
        *((pickle.dumps("PySolFC", n) + pickle.dumps(7, n), "PySolFC.*#4242") for n in range(6)),
        (SEED, "Microsoft.*real cards"),
        (f"Seed: {SEED}", "Microsoft.*real cards"),
    ],
)
@pytest.mark.parametrize("read", [Game.from_text, open_game])
def test_another_programs_game_is_refused_by_its_name(data, words, read):
    with pytest.raises(DealError, match=words):
        read(data)


@pytest.mark.parametrize("seed", [SEED, int(SEED)])
def test_microsofts_seed_is_no_deal_number(seed):
    with pytest.raises(DealError, match="Microsoft"):
        Game.deal(seed)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("One pass only", Rules(trips=1)),
        ("Only a single pass!", Rules(trips=1)),
        ("Once through the deck.", Rules(trips=1)),
        ("Three times through the stock", Rules(trips=3)),
        ("Up to 3 passes through the deck", Rules(trips=3)),
        ("No redeals allowed", Rules(trips=1)),
        ("Draw three only, just two passes", Rules(3, 2)),
        ("Take-backs not allowed", Rules()),
    ],
)
def test_a_rule_in_plain_words_counts(line, rules):
    game = Game.from_text(f"{line}\n{PYSOL}")
    assert (game.rules, "sets the rules" in game.reading) == (rules, True)


@pytest.mark.parametrize("note", ["Gran plays it in one pass", "# no redeals", "A 3-card game"])
def test_a_rule_inside_a_note_is_never_passed_over_in_silence(note):
    assert "Line 2 was taken as a note" in Game.from_text(f"Passes: 2\n{note}\n{PYSOL}").reading


def sheet(rows, before="", after="", delimiter=",", padded=True):
    width = max(map(len, rows)) * padded
    filled = (
        [*filter(None, [before.format(n)]), *row, *[""] * (width - len(row)), after.format(n)]
        for n, row in enumerate(rows)
    )
    return "\n".join(map(delimiter.join, filled))


ACROSS = [line.split() for line in PYSOL.splitlines()]
DOWN = [re.split("[, ]", line) for line in layouts.spreadsheet(DEAL_1).splitlines()[1:]]
SHEETS = {
    "across": ACROSS,
    "a cell for each pile": [
        ["Stock", " ".join(PILE)],
        *([f"T{n}", c] for n, c in enumerate(COLUMNS, 1)),
    ],
    "downwards": [[f"Column {n}" for n in range(1, 8)], *DOWN],
}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "extra",
    [
        {"after": "checked"},
        {"after": "ok", "padded": False},
        {"after": '"seen, twice"'},
        {"after": "2024-05-0{}"},
        {"after": "{}"},
        {"before": "{}"},
        {"before": "game one", "after": "note {}"},
    ],
    ids=str,
)
@pytest.mark.parametrize("name", SHEETS)
def test_a_spreadsheets_extra_column_is_passed_over(name, extra, delimiter):
    assert Game.from_text(sheet(SHEETS[name], delimiter=delimiter, **extra)).position == DEAL_1


def test_a_game_under_way_keeps_its_home_piles_and_rules_beside_an_extra_column():
    *_, game = play_out(2001, Rules(draw=3), 150)
    rows = [line.split() for line in [*game.to_text().splitlines(), "Draw 3", "Passes 9"]]
    read = Game.from_text(sheet(rows, after="checked"))
    assert any(game.position.home)
    assert read.position == game.position
    assert f"Line {len(rows)} was taken as a note" in read.reading


def test_an_unknown_label_in_a_spreadsheet_is_not_taken_for_a_note():
    rows = [["Stock", *PILE[3:]], ["Shown", *PILE[:3]], *ACROSS[1:]]
    with pytest.raises(DealError):
        Game.from_text(sheet(rows))


def test_a_note_in_an_extra_column_still_counts():
    assert Game.from_text(sheet(ACROSS, after="draw 3")).rules.draw == 3
    with pytest.raises(DealError, match="order of the cards unclear"):
        Game.from_text(sheet(ACROSS, after="last card drawn first"))
    with pytest.raises(DealError, match='"6X" is not a card'):
        Game.from_text(sheet(ACROSS, after="checked").replace("6H", "6X"))
