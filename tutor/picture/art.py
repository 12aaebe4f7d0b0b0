"""The card art, as SVG fragments that Python's pictures and the browser's table both use.

A card is 100 by 140. Ranks are drawn as strokes, so they need no font and look the same
everywhere. A fragment takes its suit's colour from ``currentColor``.
"""

from tutor.picture.courts import COURTS, GOLD
from tutor.rules.cards import ACE

WIDTH, HEIGHT = 100, 140
PAPER, RED, BLACK, BACK = "#fffefa", "#c8202f", "#1a2233", "#23477f"

#: Stands in a fragment for the letter of the card's suit.
SUIT = "@"

_PIPS = {
    "C": "M-2.4-1.6A4.8 4.8 0 1 1 2.4-1.6 4.8 4.8 0 1 1 1 4Q1.2 8 3.8 10.5H-3.8Q-1.2 8-1 4"
    "A4.8 4.8 0 1 1-2.4-1.6Z",
    "D": "M0-11Q3.7-5 8.7 0 3.7 5 0 11-3.7 5-8.7 0-3.7-5 0-11Z",
    "H": "M0 10.5C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.9 5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 10.5Z",
    "S": "M0-11C3-6 9.5-2.5 9.5 2.5A4.4 4.4 0 0 1 1 4.2Q1.2 8 3.8 10.5H-3.8Q-1.2 8-1 4.2"
    "A4.4 4.4 0 0 1-9.5 2.5C-9.5-2.5-3-6 0-11Z",
}

_RANK_STROKES = (
    "M0 20 7.5 0 15 20M2.6 14h9.8",
    "M1 5C1-1.5 13.5-2 13.5 5.5 13.5 11 3 13 1 20H14",
    "M1.5 0H13L6.5 8C16 7.5 16 20 7 20Q2.5 20 .8 16.8",
    "M11 20V0L0 14.5H15",
    "M13 0H3L2 9C7 5.5 14 8 14 13.5 14 21 3.5 22 1 17",
    "M11 0C4 1 1 7 1 13.7a6.5 6.3 0 1 0 13 0 6.5 6.3 0 1 0-13 0",
    "M1 0H14Q7 9 5.5 20",
    "M7.5 9a5.4 4.5 0 1 1 .1 0 6.5 5.5 0 1 1-.2 0",
    "M4 20C11 19 14 13 14 6.3a6.5 6.3 0 1 0-13 0 6.5 6.3 0 1 0 13 0",
    "M0 3 3.5 0V20M11 7a6 7 0 0 1 12 0v6a6 7 0 0 1-12 0Z",
    "M6 0h6V14C12 22 1 22 1 15",
    "M0 8a8 8 0 0 1 16 0v4a8 8 0 0 1-16 0ZM9 14l8 7",
    "M1.5 0V20M13.5 0 1.5 13M6 8.5 14.5 20",
)

# Where the pips lie on a real card: the rows, from -1 to 1, of the side columns and of the middle.
_THIRD = 1 / 3
_PIP_ROWS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (-0.8, 0.8)),
    3: ((), (-1, 0, 1)),
    4: ((-0.8, 0.8), ()),
    5: ((-0.9, 0.9), (0,)),
    6: ((-1, 0, 1), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: ((-1, -_THIRD, _THIRD, 1), (0,)),
    10: ((-1, -_THIRD, _THIRD, 1), (-2 * _THIRD, 2 * _THIRD)),
}
_MIDDLE = 85


def _lattice() -> str:
    """Diagonal lines both ways across the back's panel, each cut off at its edges."""
    width, height, lines = 80, 120, []
    for reach in range(10, width + height, 10):
        x, y = min(reach, width), max(0, reach - width)
        run = min(x, height - y)
        lines.append(f"M{10 + x} {10 + y}l-{run} {run}M{90 - x} {10 + y}l{run} {run}")
    return "".join(lines)


def _shapes() -> dict[str, str]:
    shapes = {letter: f'<path d="{path}"/>' for letter, path in _PIPS.items()}
    for rank, path in enumerate(_RANK_STROKES, ACE):
        shapes[f"r{rank}"] = (
            f'<path d="{path}" transform="translate(9 7)" fill="none" stroke="currentColor" '
            'stroke-width="3.7"/>'
        )
    shapes |= {f"c{rank}": court for rank, court in COURTS.items()}
    shapes["blank"] = (
        f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{PAPER}" stroke="#aaa99f"/>'
    )
    shapes["back"] = (
        f'{use("blank")}<rect x="5" y="5" width="90" height="130" rx="4.5" fill="{BACK}"/>'
        f'<path d="{_lattice()}" stroke="#6f93cb" stroke-width=".8"/>'
        f'<g stroke="{GOLD}" stroke-width="1.2" fill="{BACK}">'
        '<path d="M10 10h80v120H10Z" fill="none"/><path d="M50 40 80 70 50 100 20 70Z"/>'
        '<circle cx="50" cy="70" r="13"/></g>'
        f'<path d="M50 49l4 17 17 4-17 4-4 17-4-17-17-4 17-4Z" fill="{GOLD}"/>'
        f'<circle cx="50" cy="70" r="2.5" fill="{BACK}"/>'
    )
    return shapes


def use(shape: str, attributes: str = "") -> str:
    """A reference to one of ``SHAPES``."""
    return f'<use href="#k{shape}"{" " if attributes else ""}{attributes}/>'


#: The drawings that fragments refer to, by name.
SHAPES = _shapes()

#: What the element around any fragment has to set.
STROKES = 'stroke-linecap="round" stroke-linejoin="round"'


def definitions(used_in: str | None = None) -> str:
    """The shapes as ``<defs>``: all of them, or those that the markup ``used_in`` needs."""
    needed = [
        name for name in SHAPES if used_in is None or name == "blank" or f'"#k{name}"' in used_in
    ]
    return "<defs>" + "".join(f'<g id="k{name}">{SHAPES[name]}</g>' for name in needed) + "</defs>"


def back_alone() -> str:
    """The back of a card, as a whole SVG document."""
    back = use("back")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {STROKES}>'
        f"{definitions(used_in=back)}{back}</svg>"
    )


def pip(x: float, y: float, size: float = 1, *, upside_down: bool = False) -> str:
    """The suit's sign, centred on a point. At size 1 it is 20 wide."""
    down = -size if upside_down else size
    return use(SUIT, f'transform="matrix({size:g} 0 0 {down:g} {x:g} {round(y)})"')


def head(rank: int) -> str:
    """The paper, with the rank and suit along the top, where they show in a column."""
    return use("blank") + use(f"r{rank}") + pip(81, 17, 1.1)


def body(rank: int) -> str:
    """The pips or the court figure."""
    if rank in COURTS:
        return use(f"c{rank}") + pip(18, 47, 0.6)
    if rank == ACE:
        ring = f'<circle cx="50" cy="82" r="36" fill="none" stroke="{GOLD}" stroke-width="1.2"/>'
        return ring + pip(50, 82, 2.3)
    sides, middle = _PIP_ROWS[rank]
    spots = [(x, row) for row in sides for x in (26, 74)] + [(50, row) for row in middle]
    size = 1.2 if rank <= 6 else 1.05 if rank <= 8 else 0.92
    return "".join(pip(x, _MIDDLE + 35 * row, size, upside_down=row > 0) for x, row in spots)


def small_head(rank: int) -> str:
    """The head of a card as small as a phone's, with its rank and suit large enough to read."""
    return (
        use("blank") + use(f"r{rank}", 'transform="matrix(1.5 0 0 1.5 -4 -3)"') + pip(77, 22, 1.6)
    )


def small_body(rank: int) -> str:
    """The body of a card too small for its pips to be counted."""
    if rank in COURTS:
        return use(f"c{rank}", 'transform="matrix(.88 0 0 .88 6 17)"')
    return pip(50, 92, 3.1)


def edge() -> str:
    """The suit under the rank, for a card of which a fan shows only the left edge."""
    return pip(19, 58, 1.25)
