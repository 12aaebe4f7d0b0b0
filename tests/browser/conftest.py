"""One JupyterLab, one Chromium page and one kernel, shared by the browser tests."""

import os

import pytest

from tests.browser.lab import NoBrowserError, open_browser, open_lab

ADVICE = "No browser: install Chromium, or run `uv run playwright install chromium`."


@pytest.fixture(scope="package")
def browser():
    try:
        with open_browser() as opened:
            yield opened
    except NoBrowserError:
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(ADVICE, pytrace=False)
        pytest.skip(ADVICE)


@pytest.fixture(scope="package")
def shared_lab(browser, tmp_path_factory):
    with open_lab(browser, tmp_path_factory.mktemp("lab")) as opened:
        yield opened


@pytest.fixture
def lab(shared_lab, home):
    """A laptop's window, in the light theme, without motion, on a notebook with no tables."""
    shared_lab.reset(home)
    yield shared_lab
    assert shared_lab.errors == []
