"""The course as a learner gets it: the launcher's server, and a browser tab on its lessons."""

import contextlib
import re
import subprocess
import sys
from http import HTTPStatus

import psutil
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS, environment
from tests.browser.table_page import TablePage
from tests.course.lessons import tables
from tools.try_server import Server, running

HOSTS = {"lab": ["--LabApp.expose_app_in_browser=True"], "app": []}


class CourseServer:
    """``klondike-tutor`` or its app, with all that it keeps in ``folder``."""

    def __init__(self, host, folder, **variables):
        self.host, self.lessons, self.home = host, folder / "lessons", folder / "home"
        self.address = Server()
        self._folder, self._variables = folder, variables
        self._running = contextlib.ExitStack()

    def __enter__(self):
        command = [sys.executable, "-m", "tutor", *["app"] * (self.host == "app")]
        command += ["--dir", str(self.lessons), "--no-browser", "--allow-root", *HOSTS[self.host]]
        log = self._running.enter_context((self._folder / "server.log").open("a"))
        variables = environment(self._folder) | self._variables
        _, process = self._running.enter_context(
            running(command, self.address, variables, stdout=log, stderr=subprocess.STDOUT)
        )
        self.process = psutil.Process(process.pid)
        return self

    def __exit__(self, *_):
        self._running.close()

    stop, start = __exit__, __enter__

    def url(self, file=None):
        """The address that the launcher opens, or a notebook's."""
        under = {"lab": "doc/tree/", "app": "voila/render/"}[self.host]
        return f"{self.address.url}{under + file if file else ''}?token={self.address.token}"

    def kernels(self):
        children = self.process.children()
        return [child for child in children if "ipykernel_launcher" in child.cmdline()]


@contextlib.contextmanager
def open_tab(browser, server, viewport, **options):
    options = {"viewport": viewport, "reduced_motion": "reduce"} | options
    with contextlib.closing(browser.new_context(**options)) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield Tab(context.new_page(), server)


class Tab:
    """``errors`` collects what the course's scripts throw, a page's questions and server errors."""

    def __init__(self, page, server):
        self.page, self.server, self.errors = page, server, []
        page.on("pageerror", self._note_error)
        page.on("dialog", self._note_dialog)
        page.on("response", self._note_response)
        # pytest shows these beside a failure.
        page.on("console", lambda said: said.type == "error" and print(said.text, file=sys.stderr))

    @property
    def lesson(self):
        in_front = '.jp-NotebookPanel:not([style*="content-visibility: hidden"])'
        return self.page.locator(f"#rendered_cells, {in_front}")

    @property
    def notice(self):
        return self.page.locator(".kt-lesson-notice:visible")

    def button(self, name):
        return self.page.get_by_role("button", name=name).locator("visible=true").last

    def open(self, file=None):
        self.page.goto(self.server.url(file))

    def wait_for(self, file):
        """Wait until this lesson shows, with all its tables live."""
        self.wait_for_first_table(file)
        expect(self.lesson.locator(".kt-table")).to_have_count(len(tables(file)))
        if self.server.host == "lab":
            expect(self.lesson).to_have_attribute("data-kt-ready", "")

    def wait_for_first_table(self, file, at=None):
        expect(self.page).to_have_url(re.compile(re.escape(at or file)))
        lesson = self.page.locator(f'#rendered_cells, [data-kt-course="{file}"]')
        expect(lesson.locator(".kt-table .kt-card").first).to_be_attached()
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def table(self, index):
        """A table of the lesson, scrolled to as a reader would."""
        table = TablePage(self.lesson.locator(".kt-table").nth(index))
        table.wait_until_drawn()
        table.scroll_to()
        return table

    def follow_next(self):
        self.lesson.locator("p", has_text="Next:").get_by_role("link").first.click()

    def open_map(self):
        self.button("Lessons").click()
        course_map = self.page.get_by_role("dialog", name="Map of the course")
        expect(course_map.get_by_role("button", name="Continue")).to_be_visible()
        return course_map

    def choose(self, file):
        self.open_map().locator(f'[data-file="{file}"]').click()

    def _note_error(self, error):
        if re.search("blob:|extensions/klondike-tutor/", error.stack or ""):
            self.errors.append(error.stack)

    def _note_response(self, response):
        if response.status == HTTPStatus.INTERNAL_SERVER_ERROR:
            self.errors.append(f"The server failed at {response.url}")

    def _note_dialog(self, dialog):
        self.errors.append(f"The page asked: {dialog.type} {dialog.message}")
        dialog.accept()
