"""A built site behind a plain file server, and a browser that can reach nothing else."""

import contextlib
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.course import Tab
from tests.browser.lab import LAPTOP, PATIENCE_MS

SUB_PATH = "/a%20school/klondike/"
_RUN = """async (code) => {
  const { loadPyodide } = await import(new URL("python.js", location.href).href);
  return (await loadPyodide()).runPythonAsync(code);
}"""


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/no/such/file")

    def log_message(self, *_):
        pass


class SiteServer:
    host = "lab"

    def __init__(self, folder, handler=Files):
        self.folder, self._handler, self._port = Path(folder), handler, 0

    def __enter__(self):
        def handle(*request):
            with contextlib.suppress(ConnectionError):
                self._handler(*request, directory=self.folder)

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), handle)
        self._server.socket.listen(256)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    stop, start = __exit__, __enter__

    def url(self, file=None):
        return f"http://127.0.0.1:{self._port}{SUB_PATH}{f'?path={file}' if file else ''}"


@contextlib.contextmanager
def open_browser():
    """No name resolves, so a request to any other host fails."""
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE_MS)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def visit(browser, server, viewport=LAPTOP):
    """A tab in a browser that has never been to the site."""
    with contextlib.closing(browser.new_context(viewport=viewport, reduced_motion="reduce")) as new:
        new.set_default_timeout(PATIENCE_MS)
        tab = SiteTab(new.new_page(), server)
        new.on("request", tab.note_request)
        yield tab


class SiteTab(Tab):
    """``errors`` also collects every request to anywhere but the site."""

    def wait_for_first_table(self, file):
        super().wait_for_first_table(file)
        expect(self.page.locator("#kt-arrival")).to_have_count(0)

    def python(self, code):
        """The value of the last line of ``code``, run by the page's own Python."""
        return self.page.workers[0].evaluate(_RUN, code)

    def wait_until_kept(self):
        """Wait until the site is kept for use offline."""
        self.page.wait_for_function("navigator.serviceWorker.controller")

    def note_request(self, request):
        if not request.url.startswith((self.server.url(), "blob:", "data:")):
            self.errors.append(f"The page asked for {request.url}")

    def _note_error(self, error):
        self.errors.append(error.stack or error.message)
