"""Setting up a position and making a puzzle of it, as a person does."""

from playwright.sync_api import expect

from tests.browser.panels import download, from_menu
from tutor.rules.setup import COLUMN_PILES, PILES, Setup


def sheet(table, title):
    return table.root.get_by_role("dialog", name=title)


def open_editor(table):
    from_menu(table, "Set up a position…")
    dialog = sheet(table, "Set up a position")
    expect(dialog).to_be_visible()
    return dialog


def enter_position(table, view):
    """Tap what ``view`` shows into the open editor, from a cleared table. Gives the taps made."""
    taps = 0
    for target in _to_tap(table, Setup.of(view)):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        table.tap((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        taps += 1
    table.settle()
    return taps


def _to_tap(table, wanted):
    dialog = sheet(table, "Set up a position")
    for pile in (pile for pile in PILES if wanted.piles[pile] or pile in COLUMN_PILES[1:]):
        spot = dialog.locator(f'[data-spot="{pile}"]')
        if spot.get_attribute("aria-pressed") != "true":
            yield spot
            expect(spot).to_have_attribute("aria-pressed", "true")
        if pile in COLUMN_PILES[1:]:
            yield from _choice(dialog, "Hidden", str(wanted.unknown_in(pile)))
        for card in wanted.cards_in(pile) if pile in COLUMN_PILES else wanted.piles[pile]:
            if card is None:
                yield table.button("Add an unknown card")
            else:
                yield (key := dialog.locator(f'[data-pick="{card}"]'))
                expect(key).to_have_attribute("data-placed", "here")
    yield from _choice(dialog, "Draw", "1 card" if wanted.rules.draw == 1 else "3 cards")


def _choice(dialog, label, option):
    radio = dialog.get_by_role("radiogroup", name=label).get_by_label(option, exact=True)
    if not radio.is_checked():
        yield radio
        expect(radio).to_be_checked()


def open_maker(table):
    """Press Make a puzzle in the open editor, and wait for the tutor's proposal."""
    table.press("Make a puzzle")
    dialog = sheet(table, "Make a puzzle")
    expect(dialog.get_by_label("Title")).to_be_visible()
    return dialog


def download_puzzle(table, **words):
    """Reword the open proposal, as in ``Title="Twins"``, and give the file's name and text."""
    for label, text in words.items():
        sheet(table, "Make a puzzle").get_by_role("textbox", name=label, exact=True).fill(text)
    return download(table, table.button("Download").click)
