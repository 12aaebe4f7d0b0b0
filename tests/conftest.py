"""No test reads or writes the real user's saved games, settings or progress."""

import logging
import tempfile
import threading
from pathlib import Path

import pytest

from tests.support import forget
from tutor.engine import plans
from tutor.engine.odds import estimates
from tutor.practice.learner import record


@pytest.fixture(scope="session", autouse=True)
def _compiled_planner():
    """The planner gives the same results uncompiled, as a test shows, but takes much longer."""
    plans.warm()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for what the tutor stores, new for each test."""
    # mktemp would list every earlier folder, to find the next number.
    folder = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(folder))
    # A command that is given --course leaves it in the environment.
    monkeypatch.setenv("KLONDIKE_TUTOR_COURSE", "")
    # The tables that earlier tests left open belong to other learners.
    monkeypatch.setattr(record, "_watchers", set())
    return folder


class _Raising(logging.Handler):
    """A worker's error is raised when the test ends, since a dead worker would hang it."""

    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if threading.current_thread() is threading.main_thread():
            raise record.exc_info[1]
        self.errors.append(record.exc_info[1])


@pytest.fixture(autouse=True)
def _errors_in_tables_raise(request):
    if "errors_become_messages" in request.fixturenames:
        yield
        return
    log, handler = logging.getLogger("tutor.table.session"), _Raising()
    log.setLevel(logging.DEBUG)
    log.addHandler(handler)
    yield
    log.removeHandler(handler)
    if handler.errors:
        raise handler.errors[0]


@pytest.fixture
def errors_become_messages():
    """As for a learner. In every other test an error inside a table raises."""


@pytest.fixture
def hasty(monkeypatch):
    """A few samples a plan: quick, and the choice is far more fickle than it ever is in use."""
    monkeypatch.setattr(estimates, "ROUNDS", [(2, 4)] * 4)
    forget()
    yield
    forget()
