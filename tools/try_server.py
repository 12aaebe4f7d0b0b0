"""Start an installed course with the given command, and check what a learner would get.

    python tools/try_server.py klondike-tutor --no-browser --allow-root

Run it from outside the checkout, with HOME set to an empty folder. It needs only the standard
library, so that the installation under test supplies everything else.
"""

import contextlib
import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

LESSONS = sorted(path.name for path in (Path(__file__).parents[1] / "lessons").glob("*.ipynb"))
START_SECONDS = 300


class Server:
    """The address of a Jupyter server on this machine, and its token."""

    def __init__(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.token = f"http://127.0.0.1:{self.port}/", secrets.token_hex()

    def get(self, path: str, token: bool = True) -> str:
        headers = {"Authorization": f"token {self.token}"} if token else {}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self.url + path, None, headers), None, 60) as reply:
            return reply.read().decode()


@contextlib.contextmanager
def running(command: list[str], server: Server | None = None, variables=os.environ, **options):
    """The server that ``command`` starts, and its process, once it answers."""
    server = server or Server()
    environment = {**variables, "JUPYTER_TOKEN": server.token}
    process = subprocess.Popen([*command, f"--port={server.port}"], env=environment, **options)
    try:
        deadline = time.monotonic() + START_SECONDS
        while True:
            with contextlib.suppress(OSError):
                socket.create_connection(("127.0.0.1", server.port)).close()
                break
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The server did not start: {' '.join(command)}")
            time.sleep(0.2)
        yield server, process
    finally:
        process.terminate()
        process.wait()


def needs_token(server: Server) -> bool:
    try:
        server.get("api/contents", token=False)
    except urllib.error.HTTPError as error:
        return error.code == 403
    return False


def main() -> int:
    with running(sys.argv[1:]) as (server, _):
        page = server.get("")
        served = {file["name"] for file in json.loads(server.get("api/contents"))["content"]}
        toolbar = server.get("lab/api/settings/@jupyterlab/notebook-extension:panel")
        checks = {
            "opens on the first lesson": f'"treePath": "{LESSONS[0]}"' in page,
            "serves every lesson": served >= set(LESSONS),
            "has the Start lesson button": "klondike-tutor:start-lesson" in toolbar,
            "tells the page of the course": '"klondikeTutor"' in page,
            "loads the course's code": '"static/lesson.js"' in page
            and "Start lesson" in server.get("lab/extensions/klondike-tutor/static/plugin.js"),
            "asks for the token": needs_token(server),
        }
    for check, passed in checks.items():
        print(f"{'ok' if passed else 'FAILED':7}{check}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
