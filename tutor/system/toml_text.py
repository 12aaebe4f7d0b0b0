"""TOML as people type it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from tutor.system.errors import TutorError

_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')


def read_toml(text: str) -> dict[str, Any]:
    """The fields in ``text``, whose quotes a word processor may have curled."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text.translate(_STRAIGHT_QUOTES))
    line = re.search(r"at line ([0-9]+)", cause)
    if line and re.search("[“”„‘’]", text.split("\n")[int(line[1]) - 1]):
        raise TutorError(
            f'Line {line[1]} has curly quotes. Put straight ones (") around each value, in an '
            "editor for plain text."
        )
    raise TutorError(f"It is not written in TOML: {cause}.")
