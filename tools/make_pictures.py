"""Remake the README's screenshot, from real JupyterLab, and the printable sheet.

uv run python -m tools.make_pictures
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, expect

from tests.browser.lab import open_browser, open_lab
from tests.browser.panels import compare_plans
from tests.table.panels.games import two_queens

DOCS = Path(__file__).parent.parent / "docs"
CELL = f"Table(Game.from_text({two_queens().to_json()!r}), explainer=True)"


def screenshot(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, open_lab(browser, Path(folder)) as lab:
        lab.reset(Path(folder) / "home")
        lab.page.set_viewport_size({"width": 1280, "height": 600})
        table = lab.run(CELL)
        plans = compare_plans(table, "Move the Q♦ onto the K♠")
        expect(plans).to_contain_text("Better")
        square = ".kt-compare { border-radius: 0 !important }"  # or the page shows at the corners
        plans.screenshot(path=DOCS / "images" / "table.png", style=square)


def sheet(browser: Browser) -> None:
    page = browser.new_page()
    page.set_content((DOCS / "sheet.html").read_text(encoding="utf-8"))
    page.pdf(path=DOCS / "sheet.pdf", format="A4", print_background=True)


if __name__ == "__main__":
    with open_browser() as opened:
        sheet(opened)
        screenshot(opened)
