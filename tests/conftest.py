"""No test reads or writes the real user's saved games, settings or progress."""

import tempfile
from pathlib import Path

import pytest

from tests.support import forget
from tutor.engine.odds import race


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for what the tutor stores, new for each test."""
    # mktemp would list every earlier folder, to find the next number.
    folder = Path(tempfile.mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(folder))
    return folder


@pytest.fixture
def hasty(monkeypatch):
    """Two samples a plan: quick, and the choice is far more fickle than it ever is in use."""
    monkeypatch.setattr(race, "ROUNDS", [[(2, 1)]] * 4)
    forget()
    yield
    forget()
