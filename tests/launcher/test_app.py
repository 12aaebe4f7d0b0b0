"""The app's server, short of a browser."""

import os
import subprocess
import sys
import urllib.error

import pytest

from tools.try_server import running


def test_nothing_in_the_lessons_folder_is_served_without_the_token(tmp_path):
    (tmp_path / "marks.png").write_text("a picture")
    command = [sys.executable, "-m", "tutor", "app", "--dir", str(tmp_path), "--no-browser"]
    variables = {**os.environ, "KLONDIKE_TUTOR_WARM": "0"}
    with running(command, variables=variables, stderr=subprocess.DEVNULL) as (server, _):
        for address in ("voila/files/marks.png", "voila/render/marks.png"):
            assert server.get(address) == "a picture"
            assert "password" in server.get(address, token=False).lower()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            server.get("voila/api/contents", token=False)
