"""Other programs' saved games, which are known by how they begin and are never loaded."""

import re

from tutor.system.errors import DealError
from tutor.system.files import decode

_HEAD = 2000
#: A pickle, in any protocol, whose first value is the program's name.
_PYSOL = re.compile(rb"(?:\x80[\x02-\x05].{1,14}|[XU].\0{0,3}|S'|V(?=PySol\w*\n))PySol", re.DOTALL)
_KPAT = re.compile(r"<(?:!DOCTYPE kpat|kpat-game)\b|<dealer\b[^<>]* number=")
_KPAT_KLONDIKE = re.compile(r"""game-type=["']klondike["']""")
_KPAT_NUMBER = re.compile(r"""deal-number=["']([0-9]{1,10})["']""")


def deal_text(data: str | bytes) -> str:
    """``data`` as text, unless it is another program's saved game."""
    if isinstance(data, bytes) and _PYSOL.match(data):
        raise DealError(
            "This is a saved game of PySolFC, which the tutor cannot open. For its deal, give "
            'the number in the status bar of PySolFC, such as "#4242".'
        )
    text = decode(data)
    if _KPAT.search(head := text[:_HEAD]):
        number = _KPAT_NUMBER.search(head) if _KPAT_KLONDIKE.search(head) else None
        way = f'"kpat {number[1]}"' if number else '"kpat" and its number, if the game is Klondike'
        raise DealError(
            f"This is a saved game of KPatience, which the tutor cannot open. For its deal, "
            f"give {way}."
        )
    return text
