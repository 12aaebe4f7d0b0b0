"""No test reads or writes the real user's saved games, settings or progress."""

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty folder for what the tutor stores, new for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(folder))
    return folder
