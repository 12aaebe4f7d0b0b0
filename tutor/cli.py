"""The ``klondike-tutor`` command."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from tutor.commands import PROGRAM, refuse
from tutor.rules import TutorError

#: Each is a module of ``tutor.commands``. With none of them named, ``lab`` runs.
COMMANDS = {
    "app": "serve the course with no code in sight",
    "explain": "rank the moves of a deal, with the reasons",
    "solve": "say whether a deal can be won, and how",
    "review": "grade the moves of saved games",
    "new": "write a small course of your own to start from",
    "add": "put puzzles or annotated deals in a lesson of your course",
    "check": "check a course, puzzle files or annotated deals",
    "progress": "show, report or reset a learner's progress",
    "site": "build the course as a static site, which needs no server",
    "class": "turn a folder of learners' reports into one page and a spreadsheet",
    "host": "start a JupyterHub or Binder server with the course in it",
}
#: These hand the flags that they do not know to the server that they start.
_SERVERS = ("lab", "app")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 2 when the input was refused."""
    _survive_any_terminal()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except TutorError as error:
        return refuse(error)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _run(words: list[str]) -> int:
    name = "lab"
    if words and not words[0].startswith("-"):
        name = words.pop(0)
        if name not in COMMANDS:
            raise TutorError(
                f"There is no command {name!r:.60}. The commands are {', '.join(COMMANDS)}. "
                "With none, the course opens in JupyterLab."
            )
    command = import_module(f"tutor.commands.{name}")
    parser = _parser(name, command.__doc__)
    command.add_arguments(parser)
    if name in _SERVERS:
        args, flags = parser.parse_known_args(words)
        args.flags = flags
    else:
        args = parser.parse_args(words)
    if getattr(args, "course", None) is not None:
        from tutor.practice.course import use_course

        use_course(args.course)
    return int(command.run(args))


def _parser(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM if name == "lab" else f"{PROGRAM} {name}",
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name == "lab":
        listed = (f"  {command:10}{summary}" for command, summary in COMMANDS.items())
        parser.epilog = "\n".join(["commands (each has its own --help):", *listed])
        parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    return parser


def _survive_any_terminal() -> None:
    """Write UTF-8 where the default, as for a redirected file on Windows, has no suit symbols."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            try:
                "♣♦♥♠".encode(stream.encoding)
                stream.reconfigure(errors="backslashreplace")
            except UnicodeEncodeError:
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
