"""The app's server, short of a browser."""

import os
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from tools.try_server import running

#: The command, on a computer whose registry calls scripts plain text.
LAUNCHER = "import mimetypes, tutor.cli; mimetypes.add_type('text/plain', '.js'); tutor.cli.main()"


def started(folder, server=None):
    (folder / "marks.png").write_text("a picture")
    command = [sys.executable, "-c", LAUNCHER, "app", "--dir", str(folder), "--no-browser"]
    variables = {**os.environ, "KLONDIKE_TUTOR_WARM": "0"}
    return running(command, server, variables, stderr=subprocess.DEVNULL)


def test_nothing_in_the_lessons_folder_is_served_without_the_token(tmp_path):
    with started(tmp_path) as (server, _):
        for address in ("voila/files/marks.png", "voila/render/marks.png"):
            assert server.get(address) == "a picture"
            assert "password" in server.get(address, token=False).lower()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            server.get("voila/api/contents", token=False)


def test_a_page_left_open_gets_its_scripts_and_is_let_in_after_a_restart(tmp_path):
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with started(tmp_path) as (server, _):
        browser.open(f"{server.url}voila/api/standing?token={server.token}").close()
        with browser.open(f"{server.url}voila/static/voila.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
    server.token = "another"
    with started(tmp_path, server), browser.open(f"{server.url}voila/files/marks.png") as reply:
        assert reply.read() == b"a picture"
