"""Remake the README's screenshot, from real JupyterLab, and the printable sheet.

uv run python -m tools.make_pictures
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, expect

from tests.browser.lab import open_browser, open_lab
from tests.browser.panels import rows

DOCS = Path(__file__).parent.parent / "docs"
CELL = 'Table(AnnotatedDeal.load("patient-win").game(steps=10), explainer=True)'


def screenshot(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, open_lab(browser, Path(folder)) as lab:
        lab.reset(Path(folder) / "home")
        lab.page.set_viewport_size({"width": 1280, "height": 820})
        table = lab.run(CELL)
        expect(rows(table).nth(3)).to_contain_text("lost")
        rows(table).first.hover()
        lab.page.wait_for_timeout(500)
        table.root.screenshot(path=DOCS / "images" / "table.png")


def sheet(browser: Browser) -> None:
    page = browser.new_page()
    page.set_content((DOCS / "sheet.html").read_text(encoding="utf-8"))
    page.pdf(path=DOCS / "sheet.pdf", format="A4", print_background=True)


if __name__ == "__main__":
    with open_browser() as opened:
        sheet(opened)
        screenshot(opened)
