"""Set-up for everything that pytest runs: the tests, the lessons and the README's examples."""

import os
import tempfile


def pytest_configure(config):
    # Lesson kernels and shared servers start outside any test's fixtures, and must not reach the
    # real user's folder either.
    folder = tempfile.TemporaryDirectory(prefix="klondike-tutor-", ignore_cleanup_errors=True)
    os.environ["KLONDIKE_TUTOR_HOME"] = folder.name
    config.add_cleanup(folder.cleanup)
