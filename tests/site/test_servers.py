"""The site on the servers that schools run, and what it says when it cannot load."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.panels import solve_puzzle
from tests.course.lessons import COURSE
from tests.site.serving import SUB_PATH, Files, SiteServer, visit
from tutor import Puzzle

pytestmark = pytest.mark.browser

STOCK_NGINX = Path("/etc/nginx/nginx.conf")
BLOCK_STORAGE = """for (const store of ["localStorage", "sessionStorage", "indexedDB"]) {
  const get = () => { throw new DOMException("Denied", "SecurityError"); };
  Object.defineProperty(self, store, { get });
}"""


@pytest.fixture
def browser(one_learner):
    return one_learner.page.context.browser


class Nginx(SiteServer):
    """Debian's own configuration, with a port and folders that need no root."""

    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        own = self.folder.parent
        temporary = (
            f"{k}_temp_path {own};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        site = f'location "{SUB_PATH.replace("%20", " ")}" {{ alias {self.folder}/; }}'
        config = STOCK_NGINX.read_text().replace(
            "include /etc/nginx/sites-enabled/*;",
            f"{' '.join(temporary)} server {{ listen 127.0.0.1:{self._port}; {site} }}",
        )
        for folder in ("/run", "/var/log/nginx"):
            config = config.replace(f" {folder}/", f" {own}/")
        (own / "nginx.conf").write_text(config)
        alone = "daemon off; master_process off;"
        self._process = subprocess.Popen(["nginx", "-c", own / "nginx.conf", "-g", alone])
        while self._process.poll() is None and not (own / "nginx.pid").exists():
            time.sleep(0.05)
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()


def refusing(*endings):
    class Picky(Files):
        """Like an old IIS: it refuses some files, and has no type for WebAssembly."""

        def send_head(self):
            return self.send_error(404) if self.path.endswith(endings) else super().send_head()

        def guess_type(self, path):
            return (
                "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)
            )

    return Picky


@pytest.mark.skipif(not (shutil.which("nginx") and STOCK_NGINX.exists()), reason="No nginx.")
def test_a_lesson_is_played_from_stock_nginx_and_the_map_leads_to_the_licences(browser, server):
    with Nginx(server.folder) as nginx, visit(browser, nginx) as tab:
        tab.open(COURSE[1])
        tab.wait_for(COURSE[1])
        solve_puzzle(tab.table(0), Puzzle.load("table-worked"))
        with tab.page.context.expect_page() as opened:
            tab.open_map().get_by_role("link", name="Licences").click()
        for words in ("MIT License", "Apache License", "Pyodide", "CPython", "numpy"):
            expect(opened.value.locator("body")).to_contain_text(words)
        assert tab.errors == []


def test_a_server_that_knows_few_types_serves_the_course_and_it_is_kept(browser, server):
    picky = refusing(".ipynb", ".mjs", ".whl", ".orig", ".webmanifest")
    with SiteServer(server.folder, picky) as own, visit(browser, own) as tab:
        tab.open()
        tab.wait_for(COURSE[0])
        tab.wait_until_kept()


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "tutor.zip", f"{COURSE[0]}.json"])
def test_a_file_that_the_server_refuses_is_named(browser, server, file):
    with SiteServer(server.folder, refusing(file)) as own, visit(browser, own) as tab:
        tab.open()
        status = tab.page.locator("#kt-arrival").get_by_role("status")
        expect(status).to_contain_text(f"The server refuses {file} (error 404)")


def test_in_a_frame_with_no_storage_the_cards_come_and_a_later_cut_is_named(browser, server):
    with SiteServer(server.folder, refusing("later.zip")) as own, visit(browser, own) as tab:
        tab.page.context.add_init_script(BLOCK_STORAGE)
        tab.page.goto(f"{own.url()}licences.html")
        tab.page.set_content(f'<input autofocus><iframe src="{own.url()}" width=1200 height=600>')
        frame = tab.page.frame_locator("iframe")
        expect(frame.locator(".kt-table .kt-card").first).to_be_attached()
        expect(frame.locator("#kt-arrival")).to_have_count(0)
        said = tab.python("try: import numpy\nexcept Exception as error: said = str(error)\nsaid")
        assert "Part of the tutor has not arrived" in said
