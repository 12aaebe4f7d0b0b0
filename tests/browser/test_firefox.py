import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.course import CourseServer
from tests.browser.lab import PATIENCE_MS

SCRIPT = Path(__file__).with_name("firefox.mjs")
ADVICE = "This needs Firefox and Node on the PATH, and `npm ci`."


def test_in_firefox_a_dragged_ace_is_still_home_after_the_next_lesson_and_back(tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = SCRIPT.parents[2] / "node_modules" / "puppeteer-core"
    if not (firefox and shutil.which("node") and driver.is_dir()):
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(ADVICE)
    with CourseServer("lab", tmp_path) as server:
        command = ["node", SCRIPT, firefox, server.url(), str(PATIENCE_MS)]
        played = subprocess.run(command, capture_output=True, text=True)
    assert (played.returncode, played.stdout) == (0, "C"), played.stderr
