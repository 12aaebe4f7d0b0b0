"""The jack, queen and king. Each is drawn about x = 0, in a frame 84 wide and 97 high."""

from tutor.rules.cards import JACK, KING, QUEEN

GOLD = "#e2b04a"
_SKIN, _LINE, _WHITE, _TEAL, _STEEL = "#fbdfc0", "#3a2c2a", "#fff", "#2f7f93", "#d5dde6"
_ROBE, _GREY, _AUBURN, _FAIR = "currentColor", "#e9e6e0", "#9c4f24", "#c98a36"


def _shape(fill: str, path: str) -> str:
    return f'<path fill="{fill}" d="{path}"/>'


def _line(path: str, colour: str = _LINE, width: float = 0.9) -> str:
    return f'<path stroke="{colour}" stroke-width="{width:g}" d="{path}"/>'


def _dots(colour: str, size: float, *points: str) -> str:
    return _line("".join(f"M{point}h0" for point in points), colour, size)


def _both_sides(*parts: str) -> str:
    half = "".join(parts)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def _framed(*parts: str) -> str:
    return (
        f'<g transform="translate(50 36)" fill="none" stroke="{_LINE}" stroke-width=".7">'
        f'<rect x="-42" width="84" height="97" rx="4" fill="#f9f0d9" stroke="{GOLD}"/>'
        f"{''.join(parts)}</g>"
    )


_FACE = _shape(_SKIN, "M-11 27h22V42C11 51 5 56 0 56S-11 51-11 42Z")
_NECK = _shape(_SKIN, "M-5 52V61L-14 65 0 79 14 65 5 61V52Z")
_EYES = _line("M-8 35q3-2 5.5 0M8 35q-3-2-5.5 0M.5 39l1.3 6H-.8") + _dots(
    _LINE, 2.4, "-5 38.5", "5 38.5"
)

_KING = _framed(
    _shape(_ROBE, "M-37 97V84C-37 68-22 62-11 59H11C22 62 37 68 37 84V97Z"),
    _shape(_TEAL, "M-11 62h22V97H-11Z"),
    _shape(GOLD, "M0 75l5 6-5 6 4 5-4 5-4-5 4-5-5-6Z"),
    _both_sides(
        _shape(_WHITE, "M10 58Q23 61 30 68 18 80 17 97H7Q6 74 10 58Z"),
        _shape(_GREY, "M12 27C20 34 15 44 20 51 21 58 12 60 8 55Z"),
    ),
    _line("M15 65v2M21 69v2M13 76v2M12 88v2M-15 65v2M-21 69v2M-13 76v2M-12 88v2", width=1.6),
    _FACE,
    _shape(_GREY, "M-11 42C-14 58-6 66 0 72 6 66 14 58 11 42 9 51 4 47 0 47S-9 51-11 42Z"),
    _line("M0 48Q-3 54-9 52M0 48Q3 54 9 52M-2 55h4M0 60v6M-5 58l2 5M5 58l-2 5", width=0.7),
    _EYES,
    _shape(GOLD, "M-13 25-18 10-8 17 0 6 8 17 18 10 13 25v5H-13Zh26"),
    _dots(_ROBE, 4, "-18 9", "0 5.5", "18 9", "0 20"),
    _shape(_STEEL, "M28.5 72V20L32 12l3.5 8V72ZM32 22V72"),
    _shape(GOLD, "M24 71H40v4H34V92H30V75H24Z"),
    _shape(_SKIN, "M28 79h7q4 4 0 9H28q-3-4 0-9Z"),
)

_QUEEN = _framed(
    _shape(_AUBURN, "M0 20C-22 20-15 42-21 52-26 64-16 70 0 68 16 70 26 64 21 52 15 42 22 20 0 20"),
    _shape(_ROBE, "M-35 97C-37 74-27 66-14 64H14C27 66 37 74 35 97Z"),
    _shape(_TEAL, "M-12 74H12L6 97H-6Z"),
    _line("M-7 83 5 90-4 96M7 83-5 90 4 96M-22 80l2 16M22 80l-2 16", GOLD, 1.1),
    _NECK,
    _shape(GOLD, "M-14 63Q-10 75 0 76 10 75 14 63L21 65Q15 81 0 82-15 81-21 65Z"),
    _dots(_WHITE, 2.8, "-6 63", "-3.5 66", "6 63", "3.5 66"),
    _dots(_ROBE, 3.6, "0 68"),
    _FACE,
    _shape(_AUBURN, "M0 27Q-4 33-12 36V25H12V36Q4 33 0 27Z"),
    _EYES,
    _dots("#f5b9a5", 4, "-7 45", "7 45"),
    _shape("#c8202f", "M-3 49.5q3-1.5 6 0-3 3.5-6 0"),
    _shape(GOLD, "M-12 27-16 14Q-10 21-7 12-3 19 0 8 3 19 7 12 10 21 16 14L12 27Q0 23-12 27Z"),
    _dots(_ROBE, 3.2, "-16 13", "-7 11", "0 7", "7 11", "16 13"),
    _line("M29 88Q33 68 31 52M32 68q5-2 6-8", "#3f7d4b", 1.8),
    _shape(_ROBE, "M31 55Q22 53 24 41l4 4 3-7 3 7 4-4Q40 53 31 55Z"),
    _shape(_SKIN, "M26 80h7q3 4-1 8H26q-3-4 0-8Z"),
)

_JACK = _framed(
    _shape(_FAIR, "M-12 26C-18 36-14 44-18 50-18 57-9 57 0 54 9 57 18 57 18 50 14 44 18 36 12 26Z"),
    _shape(_TEAL, "M-36 97V84C-36 70-24 65-12 62H12C24 65 36 70 36 84V97Z"),
    _line("M-30 75V96M-24 70V96M30 75V96M24 70V96", GOLD, 1.6),
    _shape(_ROBE, "M-19 64-16 97H16L19 64 0 60Z"),
    _dots(GOLD, 3.4, "0 77", "0 84", "0 91"),
    _shape(_SKIN, "M-5 52V61L0 68 5 61V52Z"),
    _both_sides(_shape(_WHITE, "M0 68 6 57 15 63 9 74Z")),
    _FACE,
    _EYES,
    _line("M-3 49.5q3 2 6 0"),
    _shape(_WHITE, "M4 22C3 8 14 3 27 5 22 8 24 14 4 22ZQ10 10 21 7"),
    _shape(_ROBE, "M-13 28C-27 20-14 11 0 14 12 15 22 21 13 28Z"),
    _shape(GOLD, "M-13 26Q0 23 13 26v5Q0 28-13 31Z"),
    _line("M32 34V96", _AUBURN, 2.6),
    _shape(_STEEL, "M32 15q8 13 0 22-8-9 0-22v22"),
    _shape(GOLD, "M28 37h8v3H28Z"),
    _shape(_SKIN, "M28 79h7q4 4 0 9H28q-3-4 0-9Z"),
)

COURTS = {JACK: _JACK, QUEEN: _QUEEN, KING: _KING}
