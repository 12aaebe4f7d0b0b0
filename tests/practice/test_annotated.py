from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import ALL_RULES, DATA, cards, play_out
from tutor import AnnotatedDeal, DealError, Game, TutorError, review
from tutor.practice.annotated import Step
from tutor.practice.annotated.answers import reply_to
from tutor.practice.annotated.notes import why_not
from tutor.rules import DRAW, PRACTICE
from tutor.rules.deals import deal_in_file
from tutor.rules.limits import MAX_MOVES
from tutor.rules.move_lists import read_moves

SAMPLE = (DATA / "annotated-deal-1.txt").read_text(encoding="utf-8")
NEWEST = (DATA / "annotated-deal-3.txt").read_text(encoding="utf-8")


def test_a_stored_file_of_format_1_opens_whole():
    deal = AnnotatedDeal.load(DATA / "annotated-deal-1.txt")
    assert (deal.title, deal.number) == ("The first moves of deal 7", 7)
    assert deal.intro == "Two kings are showing, but no column is empty for them."
    assert deal.steps[0].question == "One move turns a hidden card. Which?"
    assert deal.steps[0].note == "The Q♦ goes on the black king, and the Q♥ turns up."
    assert deal.steps[0].cards == cards("QD QH")
    assert " ".join(map(str, deal.game(2).history)) == "QD>7 draw draw AD>home"


def test_a_stored_file_of_format_2_reads_the_same():
    assert AnnotatedDeal.load(DATA / "annotated-deal-2.txt") == AnnotatedDeal.from_text(SAMPLE)


def test_the_manual_shows_the_newest_format_and_it_is_written_as_it_is_read():
    assert NEWEST in (Path(__file__).parents[2] / "docs/authoring.md").read_text("utf-8")
    deal = AnnotatedDeal.from_text(NEWEST)
    (wrong,) = deal.steps[0].wrong
    assert deal.steps[0].question == "One move turns a hidden card. Which?"
    assert " ".join(map(str, wrong.moves + wrong.sequel)) == "draw draw AD>home"
    assert AnnotatedDeal.from_text(deal.to_text()) == deal


def test_in_an_older_format_a_line_that_begins_with_wrong_is_prose():
    deal = AnnotatedDeal.from_text(SAMPLE.replace("An ace", "Wrong: an ace"))
    assert deal.steps[1].note.startswith("Wrong: an ace")
    assert AnnotatedDeal.from_text(deal.to_text()) == deal


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("draw, AD home", "QD>7", "Line 8: QD>7 is given as wrong, and as right"),
        ("draw, AD home", "draw, KS home", "Line 8: 'KS home' cannot be played"),
        ("draw, AD home", "draw*2", "Line 8: .* starts with one move"),
        ("draw, AD home", "draw\nWrong: AD home", "Line 8: .* has a note below"),
        ("Play: QD", "Wrong: draw\nNo.\nPlay: QD", "Line 10: draw is given as wrong twice"),
        ("An ace", "Wrong: draw\nAn ace", "Line 14: .* belongs between"),
    ],
)
def test_a_faulty_wrong_answer_is_refused_with_its_line(old, new, message):
    with pytest.raises(DealError, match=message):
        AnnotatedDeal.from_text(NEWEST.replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    saved = SAMPLE.replace("\n", " \r\n").replace("Play:", "PLAY :").encode(encoding)
    assert AnnotatedDeal.from_text(saved) == AnnotatedDeal.from_text(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("QD on KS", "QD on KD", "Line 8: .* Wrong colour"),
        ("QD on KS", "queen", "Line 8: 'queen' is not a move"),
        ("Play: QD on KS", "Note:", 'Line 7: "Your move:" needs a "Play:"'),
        ("draw to AD", "draw to 5C", "Line 11: .* Drawing does not bring the 5♣"),
        ("draw to AD", "draw x999999", "Line 11: .* limit is 20,000 moves"),
        ("Deal: 7", "Deal: seven", "Line 3: .* whole number"),
        ("Deal: 7", "Deal: 7\nDeal: 8", "Line 4: .* twice"),
        ("Deal: 7", "", "needs either"),
        ("Deal: 7", "Deal: 7\nRules: draw 2", "Line 4: There is no rule .draw 2."),
        ("Deal: 7", "Deal: 7\nShow: magic", "Line 4: .* no aid 'magic'"),
        ("An ace", "Also: draw\nAn ace", "Line 12: .* belongs between"),
        ("An ace", "Rules: draw 3\nAn ace", "Line 12: .* before the first step"),
        ("annotated deal 1", "annotated deal 4", "format version 4.* Upgrade"),
        ("Klondike Tutor", "My", "starts with the line"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(old, new, message):
    with pytest.raises(DealError, match=message):
        AnnotatedDeal.from_text(SAMPLE.replace(old, new))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(DealError, match=r"The course has: .*tour"):
        AnnotatedDeal.load("no-such-deal")


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_a_deal_of_ones_own_is_written_and_read_back_unchanged(rules, tmp_path):
    *_, game = play_out(3, rules.replace(scoring="vegas"), 30)
    awkward = "Play: it safe.\n\nPlay QD on KS\n\n# 1 rule\n\n\\ and <b>more</b>"
    steps = (Step(tuple(game.history[5:]), awkward, "Also: why?"), Step(note="The end."))
    deal = AnnotatedDeal("Mine", game.positions[5], None, awkward, frozenset({"safe"}), steps)
    deal.save(tmp_path / "mine.txt")
    assert AnnotatedDeal.load(str(tmp_path / "mine.txt")) == deal


def test_a_title_and_notes_stay_text_when_shown():
    deal = replace(AnnotatedDeal.from_text(SAMPLE), title="<script>", intro="<img onerror=x>")
    assert "<script>" not in deal._repr_html_()
    assert "&lt;img onerror=x&gt;" in deal._repr_html_()


def test_a_dollar_sign_starts_no_formula():
    deal = replace(AnnotatedDeal.from_text(SAMPLE), title="$5 a card", intro="From $52 to $260")
    assert deal._repr_html_().count("<span>$</span>") == deal._repr_html_().count("$") == 3


@pytest.mark.parametrize(
    ("name", "number", "moves", "reply"),
    [
        ("the-fork", 3, "draw", None),
        ("the-fork", 3, "8C>4", "same"),
        ("the-fork", 3, "8C>6", "also"),
        ("the-fork", 3, "QH>5", "other"),
        ("clean-win", 3, "3C>3", "also"),
        ("patient-win", 1, "JD>1", "early"),
        ("patient-win", 3, "draw", "also"),
        ("patient-win", 8, "draw", "other"),
    ],
)
def test_a_reply_waits_through_draws_and_accepts_the_alternatives(name, number, moves, reply):
    deal = AnnotatedDeal.load(name)
    start = deal.game(number - 1).position
    *draws, move = read_moves(start, moves)
    assert reply_to(deal.steps[number - 1], start, len(draws), move) == reply


@pytest.mark.parametrize(
    ("name", "number", "moves", "words"),
    [
        ("clean-win", 5, "JD>4", "column 7 hides more and its J♥ wants the same place"),
        ("clean-win", 8, "9S>6", "from one red 10 to the other"),
        ("clean-win", 3, "AS>home", "not what the question asks for. Look in the draw pile."),
        ("counting-threes", 3, "QC>1", "Look at the turned-over pile."),
        ("patient-win", 8, "draw", "The answer needs no draw. Look in the columns."),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong_and_where_to_look(name, number, moves, words):
    deal = AnnotatedDeal.load(name)
    game = deal.game(number - 1)
    *draws, move = read_moves(game.position, moves)
    for draw in draws:
        game.play(draw)
    assert words in why_not(deal.steps[number - 1], game.view, move)


def test_the_notes_on_a_game_give_the_tutors_reasons():
    game = AnnotatedDeal.load("the-fork").game(5)
    deal = AnnotatedDeal.from_text(AnnotatedDeal.from_game(game).to_text())
    assert deal.game(len(deal.steps)).history == game.history
    notes = {str(step.answer): step.note for step in deal.steps}
    assert "no card can lie on an ace" in notes["AD>home"]
    assert "the 6♣ needs the 7♦" in notes["7D>4"]
    assert "a mistake. The K♥ takes the last empty column from column 5's K♣" in notes["KH>2"]
    assert "That is sound" not in str(deal)


def test_the_lists_of_puzzles_and_of_version_1_are_both_read():
    for old, new in [("draw to AD, AD home", "draw*2 AD>home"), ("QD on KS", "QD KS")]:
        assert AnnotatedDeal.from_text(SAMPLE.replace(old, new)) == AnnotatedDeal.from_text(SAMPLE)


def test_deal_32000_keeps_its_old_cards_in_version_1_and_is_written_by_its_layout():
    old, new = (
        AnnotatedDeal.from_text(f"Klondike Tutor annotated deal {version}\nDeal: 32000")
        for version in (1, 2)
    )
    assert (new.start, new.number) == (Game.deal(32000).position, 32000)
    assert (old.start, old.number) == (deal_in_file(32000, PRACTICE, 1).start, None)
    assert old.start != new.start
    assert AnnotatedDeal.from_text(old.to_text()) == old
    assert AnnotatedDeal.from_text(replace(old, number=32000).to_text()) == old


def test_whatever_is_saved_can_be_loaded(tmp_path):
    path, deal = tmp_path / "long.txt", AnnotatedDeal.from_text(SAMPLE)
    longest = replace(deal, steps=(Step((DRAW,) * MAX_MOVES, "Round and round."),))
    longest.save(path)
    for steps in [(*longest.steps, Step((DRAW,), "One more.")), (Step(note="♥ " * 260_000),)]:
        with pytest.raises(TutorError, match=r"holds 20,000|limit is 1,000,000 bytes"):
            replace(deal, steps=steps).save(path)
    assert AnnotatedDeal.load(path) == longest


def test_a_file_past_the_limit_is_refused_before_any_move_is_played():
    with pytest.raises(DealError, match="limit is 20,000 moves"):
        AnnotatedDeal.from_text(SAMPLE + "Play: KH>home\n" + "Play: draw*99\n" * 300)
    with pytest.raises(DealError, match="limit is 100,000 lines"):
        AnnotatedDeal.from_text(SAMPLE + "Play: KH>home\n" + "Note:\n" * 100_000)


def test_each_game_is_a_fresh_one():
    deal = AnnotatedDeal.from_text(SAMPLE)
    deal.game().play("draw")
    assert deal.game().position == Game.deal(7).position


@pytest.mark.parametrize("steps", [-1, 17, "3"])
def test_a_step_that_the_deal_does_not_have_is_refused(steps):
    with pytest.raises(TutorError, match="steps must be from 0 to 16"):
        AnnotatedDeal.load("tour").game(steps=steps)


def test_notes_come_only_from_the_review_of_the_same_game():
    game = Game.deal(7)
    stale = review(game)
    game.play("draw")
    for wrong in (stale, "notes"):
        with pytest.raises(TutorError, match="not a review of this game"):
            AnnotatedDeal.from_game(game, wrong)
    with pytest.raises(TutorError, match="needs a game"):
        AnnotatedDeal.from_game(7, stale)
    with pytest.raises(TutorError, match="file name"):
        AnnotatedDeal.from_game(game).save(None)
