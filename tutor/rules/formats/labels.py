"""The names of the piles, in the plain vocabulary and in the card players'."""

import re

DRAW_PILE, TURNED, HOME, COLUMN, TRIP = "draw pile", "turned-over pile", "home", "column", "trip"
#: The label for each way of drawing, for a message.
LABELS = '"Stock (first card drawn first):" or "Stock (last card drawn first):"'

_NAMES = {
    DRAW_PILE: r"talon|stock|draw(?=[ _-]?pile)|draw(?!\W*[13]\b)|deck",
    TURNED: r"waste|turned(?:[ _-]?over)?|discards?",
    HOME: r"foundations?|founds|homes?|f(?=[1-4] ?[:=])",
    COLUMN: r"tableaux?(?:[ _-]?columns?)?|columns?|col|piles?",
    TRIP: r"trip|pass",
}
_KINDS = list(_NAMES)
_LABEL = re.compile(
    rf"(?:the )?(?:{'|'.join(f'({names})' for names in _NAMES.values())})"
    r"(?:[ _-]?(?:piles?|cards))?(?![a-z])",
    re.IGNORECASE,
)


def split_label(text: str) -> tuple[str | None, str]:
    """The pile whose name ``text`` begins with, if any, and the rest of the text."""
    label = _LABEL.match(text)
    if label is None or label.lastindex is None:
        return None, text
    return _KINDS[label.lastindex - 1], text[label.end() :]
