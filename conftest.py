"""Set-up for everything that pytest runs: the tests, the lessons and the README's examples."""

import os
import tempfile

import pytest


def pytest_configure(config):
    # Lesson kernels and shared servers start outside any test's fixtures, and must not reach the
    # real user's folder either.
    folder = tempfile.TemporaryDirectory(prefix="klondike-tutor-", ignore_cleanup_errors=True)
    os.environ["KLONDIKE_TUTOR_HOME"] = folder.name
    config.add_cleanup(folder.cleanup)


@pytest.fixture(autouse=True)
def _examples_write_elsewhere(request):
    """A file that an example in the manual saves does not land in the checkout."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
