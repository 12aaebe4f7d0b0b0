"""Puzzles, annotated deals, real cards, files and progress, in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.panels import box, download, from_menu, rows, solve_puzzle, upload
from tests.support import DATA
from tests.table.panels.games import TWO_ACES
from tutor import Game, Puzzle

DEALS = DATA / "deals"


def test_a_puzzle_is_missed_tried_again_solved_and_only_then_ranked(lab):
    puzzle = Puzzle.load("columns-2")
    (wrong_line, reason), *_ = puzzle.wrong
    table = lab.run('Table(Puzzle.load("columns-2"), explainer=True)')
    expect(table.root.locator(".kt-task")).to_have_text(puzzle.task)
    for move in wrong_line:
        table.play(move)
    expect(box(table, "puzzle")).to_contain_text(reason)
    table.press("Try again")
    assert rows(table).count() == 0
    solve_puzzle(table, puzzle)
    expect(rows(table).first).to_be_visible()


def test_an_annotated_deal_is_stepped_through_answered_left_and_come_back_to(lab):
    text = TWO_ACES.replace("Look for the aces.", "Look for the <i>aces</i>.")
    table = lab.run(f"Table(AnnotatedDeal.from_text({text!r}))")
    note = box(table, "annotated")
    expect(note).to_contain_text("Look for the <i>aces</i>.")
    table.press("Next")
    table.play("draw")
    table.press("Back to the lesson")
    table.press("Next")
    expect(note).to_contain_text("Your move?")
    table.play("AH>home")
    expect(note).to_contain_text("Yes, that is the move.")
    table.press("Next")
    expect(note).to_contain_text("A third ace was in the pile.")
    assert table.cards_in("C") == ["AC"]
    table.press("Back")
    assert table.cards_in("C") == []


def test_a_deal_plays_itself_up_to_its_first_pause(lab):
    table = lab.run(f"Table(AnnotatedDeal.from_text({TWO_ACES!r}), autoplay=True)")
    expect(box(table, "annotated")).to_contain_text("Your move?")
    assert table.cards_in("S") == ["AS"]


def test_real_cards_are_named_as_they_turn_and_a_slip_is_corrected(lab):
    table = lab.run("Table(Game.deal(7))")
    from_menu(table, "Play with real cards")
    expect(table.root.get_by_label("The card", exact=True)).to_be_focused()
    lab.page.keyboard.type("qh\n10s\n5c\n4c\n3c\nah\nas\n")
    expect(table.card("AS")).to_be_visible()
    table.play("AS>home")
    expect(box(table, "real")).to_contain_text("column 7")
    for name in ("king", "king of spades"):
        table.press(name)
    lab.page.keyboard.type("c\nkc\n")
    expect(box(table, "real")).to_contain_text("The K♠ is now the K♣.")
    assert table.cards_in("7") == ["KC"]
    for card in ("7h", "3d"):
        table.play("draw")
        lab.page.keyboard.type(f"{card}\n")
    assert (table.cards_in("turned"), table.moves) == (["3D"], 3)
    table.press("Explain")
    expect(rows(table).filter(has_text="Move the Q♥ onto the K♣")).to_have_count(1)


def test_a_deal_is_pasted_or_uploaded_and_the_game_downloaded(lab):
    table = lab.run("Table(Game.deal(7))")
    from_menu(table, "Open a deal…")
    text = table.root.get_by_label("The deal", exact=True)
    doubled = (DEALS / "bad-duplicate.pysol.txt").read_text(encoding="utf-8")
    text.fill(doubled)
    text.press("Enter")
    table.press("Open")
    expect(box(table, "open-deal")).to_contain_text("Q♥ appears twice")
    expect(text).to_have_value(f"{doubled}\n")
    upload(table, "Choose a file…", "deal.txt", (DEALS / "deal-1.typed.txt").read_bytes())
    expect(box(table, "open-deal")).to_have_count(0)
    table.play("AS>home")
    _, saved = download(table, lambda: from_menu(table, "Download this game"))
    assert list(map(str, Game.from_text(saved).history)) == ["AS>home"]


def test_a_solved_puzzle_shows_in_progress_which_is_kept_cleared_and_brought_back(lab):
    solve_puzzle(lab.run('Table(Puzzle.load("columns-1"))'), Puzzle.load("columns-1"))
    table = lab.run("Table(progress())")
    expect(table.root).to_contain_text("1 of 3 puzzles")
    _, kept = download(table, table.button("Download progress").click)
    table.press("Start afresh")
    table.press("Clear it")
    expect(table.root).not_to_contain_text("1 of 3 puzzles")
    upload(table, "Bring progress back", "progress.json", kept.encode())
    expect(table.root).to_contain_text("1 of 3 puzzles")
    table.root.get_by_label("Your name").fill("A learner")
    name, report = download(table, table.button("Download report").click)
    assert name == "klondike-report-a-learner.html"
    assert "A learner" in report
