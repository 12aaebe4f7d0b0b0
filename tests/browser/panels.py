"""The tutor's panels of a TablePage, used as a person uses them."""

from playwright.sync_api import expect


def box(table, name):
    """A box in the side panel: "hint", "puzzle", "annotated", "coach", "retry", "real"…"""
    return table.root.locator(f".kt-box.kt-{name}")


def rows(table):
    """The explainer's ranked moves."""
    return table.root.locator(".kt-ranked")


def compare_plans(table, words):
    """Ask Why? of the row with these words, and give the dialog of its two plans."""
    table.press(f"Why? {words}")
    table.press("Compare plans")
    dialog = table.root.get_by_role("dialog", name="Two plans side by side")
    expect(dialog.locator(".kt-plan")).to_have_count(2)
    expect(dialog).not_to_contain_text("warming up")
    return dialog


def open_tab(table, name):
    if table.button("Explain").get_attribute("aria-expanded") != "true":
        table.press("Explain")
    table.root.get_by_role("tab", name=name).click()


def ask(table, question):
    """Type a question, and give the answer."""
    open_tab(table, "Ask")
    field = table.root.get_by_label("Your question")
    field.fill(question)
    field.press("Enter")
    table.settle()
    answer = table.root.locator(".kt-latest .kt-answer")
    expect(answer).to_be_visible()
    return answer


def from_menu(table, item):
    table.press("Options")
    table.press(item)


def upload(table, button, name, content):
    with table.page.expect_file_chooser() as chooser:
        table.button(button).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def download(table, press):
    """The name and text of the file that calling ``press`` downloads."""
    with table.page.expect_download() as arrival:
        press()
    return arrival.value.suggested_filename, arrival.value.path().read_text(encoding="utf-8")


def solve_puzzle(table, puzzle, by="click"):
    """Play the puzzle's answer on the cards, and wait to be told that it is solved."""
    expect(box(table, "puzzle")).to_be_visible()
    for move in puzzle.answer:
        table.play(move, by=by)
    expect(box(table, "puzzle").locator("[data-status]")).to_contain_text("Solved")


def listed_games(table):
    """The name and the result of each game in the open list, in alphabetical order."""
    expect(box(table, "games")).to_be_visible()
    games = table.root.locator(".kt-game").all()
    return sorted(tuple(game.locator("strong, .kt-result").all_inner_texts()) for game in games)


def choose_game(table, title, action):
    box(table, "games").get_by_text(title, exact=True).first.click()
    box(table, "games").get_by_role("button", name=action, exact=True).click()
    table.settle()
