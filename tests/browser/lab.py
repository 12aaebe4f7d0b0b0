"""A real JupyterLab in Chromium, for the browser tests and the table's benchmark."""

import ast
import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.table_page import TablePage

LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 360, "height": 740}
# Long, because it is only ever waited out by a failure.
PATIENCE_MS = 180_000
NOTEBOOK = "scratch.ipynb"

_SETTINGS = {
    "docmanager-extension/plugin": {"autosave": False},
    "apputils-extension/notification": {"fetchNews": "false"},
}
_RESET = """
import os, sys, ipywidgets
if {project!r} not in sys.path:
    sys.path.append({project!r})
from tests.support import sketch
from tutor import *
ipywidgets.Widget.close_all()
os.environ["KLONDIKE_TUTOR_HOME"] = {home!r}
"""
# What is printed comes back in the reply: a stream can be taken for a table's, and go astray.
_CAPTURED = """
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as _printed:
    exec({code!r})
"""
_EXECUTE = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const user_expressions = { printed: "_printed.getvalue()" };
  const request = { code, user_expressions, store_history: false, stop_on_error: false };
  return (await kernel.requestExecute(request).done).content;
}"""
_RUN_CELLS = """async (sources) => {
  const { content } = jupyterapp.shell.currentWidget;
  const cells = content.model.sharedModel;
  const old = cells.cells.length;
  const metadata = { trusted: true, jupyter: { source_hidden: true } };
  cells.insertCells(old, sources.map((source) => ({ cell_type: "code", source, metadata })));
  cells.deleteCellRange(0, old);
  await jupyterapp.commands.execute("notebook:run-all-cells");
  return cells.cells.flatMap((cell) => cell.outputs).filter((output) => output.ename);
}"""
_READY = """() => !document.querySelector("#jupyterlab-splash") &&
  window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle" """


class NoBrowserError(Exception):
    pass


@contextlib.contextmanager
def open_browser():
    """The Chromium on the PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            browser = playwright.chromium.launch(executable_path=path)
        except Error as error:
            raise NoBrowserError from error
        expect.set_options(timeout=PATIENCE_MS)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def open_lab(browser, folder):
    """The launcher's server, with all it keeps in ``folder``, and a page on an empty notebook."""
    notebooks = folder / "notebooks"
    notebooks.mkdir()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(metadata=kernel), notebooks / NOTEBOOK)
    for name, settings in _SETTINGS.items():
        path = folder / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings), encoding="utf-8")
    token = secrets.token_hex()
    with (folder / "server.log").open("w") as log:
        server = subprocess.Popen(
            _command(notebooks, token), env=environment(folder), stdout=log, stderr=log
        )
    try:
        url = _wait_for_address(server, folder)
        with contextlib.closing(browser.new_context(viewport=LAPTOP)) as context:
            context.set_default_timeout(PATIENCE_MS)
            yield Lab(context.new_page(), url, token, notebooks)
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _command(notebooks, token):
    return [
        *(sys.executable, "-m", "tutor", "--dir", notebooks),
        *("--no-browser", "--allow-root", "--port=0"),
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]


def environment(folder):
    places = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
        "KLONDIKE_TUTOR_HOME": "home",
    }
    folders = {name: str(folder / place) for name, place in places.items()}
    return os.environ | folders | {"KLONDIKE_TUTOR_WARM": "0"}


def _wait_for_address(server, folder):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        log = (folder / "server.log").read_text(encoding="utf-8", errors="replace")
        if "is running at" in log:
            (about,) = (folder / "runtime").glob("jpserver-*.json")
            return json.loads(about.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start. See {folder / 'server.log'}.")


class Lab:
    """A page of JupyterLab. ``errors`` collects what the tables' scripts throw."""

    def __init__(self, page, url, token, folder):
        self.page, self.url, self.token, self.folder = page, url, token, folder
        self.errors = []
        self.home = None
        page.on("pageerror", self._note_error)
        page.on("dialog", lambda dialog: dialog.accept())
        self.open()

    def open(self, name=NOTEBOOK):
        """Load the page afresh, with a notebook of ``folder`` as its only document."""
        self.page.goto(f"{self.url}doc/tree/{name}?reset&token={self.token}")
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_function(_READY)

    def reset(self, home):
        """Back to the scratch notebook, with no tables and ``home`` as the learner's folder."""
        if self.page.evaluate("jupyterapp.shell.currentWidget?.context?.path") != NOTEBOOK:
            self.open()
        self.page.set_viewport_size(LAPTOP)
        self.motion(False)
        self.theme("light")
        self.home = home
        self.prepare_kernel()
        self.errors.clear()

    def prepare_kernel(self):
        """Close all tables, and import the public names and ``sketch``."""
        self.python(_RESET.format(home=str(self.home), project=str(Path(__file__).parents[2])))

    def run(self, *cells):
        """Run these as the notebook's only cells, and give the first table that they show."""
        errors = self.page.evaluate(_RUN_CELLS, cells)
        assert not errors, [(error["ename"], error["evalue"]) for error in errors]
        return self.table(0)

    def table(self, index):
        table = TablePage(self.page.locator(".kt-table").nth(index))
        table.wait_until_drawn()
        return table

    def python(self, code):
        """Run code in the notebook's kernel, outside any cell, and give what it prints."""
        reply = self.page.evaluate(_EXECUTE, _CAPTURED.format(code=code))
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return ast.literal_eval(reply["user_expressions"]["printed"]["data"]["text/plain"]).strip()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def theme(self, name):
        """The launcher's JupyterLab follows the device."""
        self.page.emulate_media(color_scheme=name)
        theme = f"JupyterLab {name.title()}"
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def motion(self, on):
        self.page.emulate_media(reduced_motion="no-preference" if on else "reduce")

    def _note_error(self, error):
        # A widget's module is loaded from a blob. JupyterLab's own errors are not ours.
        if "blob:" in (error.stack or ""):
            self.errors.append(error.stack)
