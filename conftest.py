"""Set-up for everything that pytest runs: the tests, the lessons and the README's examples."""

import gc
import os
import tempfile
from pathlib import Path

import pytest

# As in the course's kernel: the matrices are small, and more threads only fight the searches.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

HOMES = pytest.StashKey[Path]()


def pytest_configure(config):
    # Lesson kernels and shared servers start outside any test's fixtures, and must not reach the
    # real user's folder either.
    folder = tempfile.TemporaryDirectory(prefix="klondike-tutor-", ignore_cleanup_errors=True)
    config.stash[HOMES] = Path(folder.name)
    os.environ["KLONDIKE_TUTOR_HOME"] = folder.name
    config.add_cleanup(folder.cleanup)


def pytest_collection_finish():
    # The searches make many small tuples, and each collection would look through every test again.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        in_folder = item.path.is_relative_to(config.rootpath / "tests" / "browser")
        if in_folder or "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Each file meets a new learner: a lesson's stored output shows no progress."""
    home = item.config.stash[HOMES] / item.path.relative_to(item.config.rootpath)
    home.mkdir(parents=True, exist_ok=True)
    os.environ["KLONDIKE_TUTOR_HOME"] = str(home)


@pytest.fixture(autouse=True)
def _examples_write_elsewhere(request):
    """A file that an example in the manual saves does not land in the checkout."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
