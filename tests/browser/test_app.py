"""The course in Voila."""

import contextlib
import os
import re
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PATIENCE_MS
from tests.browser.table_page import TablePage


@pytest.fixture
def address(tmp_path):
    """Where ``klondike-tutor app`` says that it runs."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "tutor", "app", "--dir", tmp_path / "lessons"]
    environment = {
        **os.environ,
        **{f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA")},
        "KLONDIKE_TUTOR_WARM": "0",
    }
    log = tmp_path / "server.log"
    with log.open("w") as output:
        flags = ["--no-browser", f"--port={port}"]
        server = subprocess.Popen([*command, *flags], env=environment, stderr=output)
    try:
        for _ in range(PATIENCE_MS // 100):
            if found := re.search(r"http://localhost\S+token=\w+(?=\s)", log.read_text("utf-8")):
                break
            with contextlib.suppress(subprocess.TimeoutExpired):
                pytest.fail(f"Voila ended with status {server.wait(0.1)}. See {log}.")
        yield found[0]
    finally:
        server.terminate()
        server.wait()


def test_the_app_plays_a_lesson_without_code_and_links_to_the_next(browser, address):
    origin, asked = address.partition("?")[0], []
    with contextlib.closing(browser.new_context(viewport=LAPTOP)) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        assert "/login" in page.request.get(origin).url

        page.goto(address)
        table = TablePage(page.locator(".kt-table").first)
        table.wait_until_drawn()
        table.play("draw")
        assert table.moves == 1
        assert not re.search("from tutor import|Start lesson", page.inner_text("body"))

        page.locator('#rendered_cells a[href^="02-"]').first.click()
        expect(page).to_have_url(re.compile("/02-the-table.ipynb"))
        TablePage(page.locator(".kt-table").first).wait_until_drawn()
        page.get_by_text("Lessons", exact=True).click()
        expect(page.locator("nav [aria-current]")).to_have_text(page.title())
    assert [url for url in asked if url.startswith("http") and not url.startswith(origin)] == []
