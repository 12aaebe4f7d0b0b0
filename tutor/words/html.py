"""The one kit for showing results as HTML. Every piece of text is escaped here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Protocol

from tutor.words.verdicts import VERDICT_MARKS, VERDICT_WORDS

_RED_CARD = re.compile(r"(?:10|[2-9AJQK])[♥♦]")
_RED = "var(--jp-error-color1,#c62828)"
_FAINT = "color:var(--jp-content-font-color2,#68717a)"
_CELL = "text-align:left;vertical-align:top;padding:.45em .8em"
_RULE = "1px solid rgba(128,128,128,.35)"


class Weighty(Protocol):
    """Words that speak for a move, against it or neither."""

    @property
    def text(self) -> str: ...

    @property
    def weight(self) -> float: ...


def sign(reason: Weighty) -> str:
    return "+" if reason.weight > 0 else "−" if reason.weight < 0 else "·"


def reason_list(reasons: Iterable[Weighty]) -> str:
    return "".join(
        f'<div style="padding-left:1.1em;text-indent:-1.1em">'
        f'<b style="display:inline-block;width:1.1em;text-indent:0">{sign(reason)}</b>'
        f"{text(reason.text)}</div>"
        for reason in reasons
    )


def verdict(status: str) -> str:
    said = f"{VERDICT_MARKS[status]} {VERDICT_WORDS[status]}"
    return f'<span style="white-space:nowrap">{text(said)}</span>'


def text(plain: str) -> str:
    """``plain`` with its red cards in red. A dollar sign would start a formula in Jupyter."""
    safe = escape(plain).replace("$", "<span>$</span>")
    return _RED_CARD.sub(rf'<span style="color:{_RED}">\g<0></span>', safe)


def words(plain: str, tag: str = "") -> str:
    note = f' <i style="{_FAINT}">{text(tag)}</i>' if tag else ""
    return f'<b style="white-space:nowrap">{text(plain)}</b>{note}'


def lines(paragraphs: Iterable[str]) -> str:
    return "".join(f'<p style="margin:.4em 0;max-width:46em">{text(p)}</p>' for p in paragraphs)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of plain headings over cells that are HTML already."""
    head = "".join(f'<th style="{_CELL}">{text(heading)}</th>' for heading in headings)
    cells = ("".join(f'<td style="{_CELL}">{cell}</td>' for cell in row) for row in rows)
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return (
        '<table style="margin-left:0;font-size:inherit;table-layout:auto;max-width:66em">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def card(title: str, *parts: str) -> str:
    """A plain title over parts that are HTML already."""
    return (
        '<div style="border-left:4px solid #009e73;padding:.3em .9em;max-width:46em">'
        f'<div style="margin-bottom:.3em">{words(title)}</div>{"".join(parts)}</div>'
    )


def unbroken(plain: str) -> str:
    return f'<span style="white-space:nowrap">{text(plain)}</span>'


def heading(plain: str) -> str:
    """A heading that a notebook's table of contents leaves out."""
    style = "font-size:1.1em;font-weight:600;margin:1.1em 0 .4em"
    return f'<div role="heading" aria-level="2" style="{style}">{text(plain)}</div>'


def side_by_side(*parts: str, least: int = 19) -> str:
    """Parts that are HTML already, in as many columns of ``least`` em as there is room for."""
    columns = "".join(f'<div style="flex:1 1 {least}em;min-width:0">{p}</div>' for p in parts)
    return f'<div style="display:flex;flex-wrap:wrap;gap:.5em {least / 10}em">{columns}</div>'


def figure(label: str, value: str) -> str:
    """A large figure in a box, over its label."""
    return (
        f'<div style="padding:.6em .9em;border:{_RULE};border-radius:8px">'
        f'<div style="font-size:1.5em;font-weight:600">{text(value)}</div>{text(label)}</div>'
    )


def pairs(rows: Iterable[tuple[str, str]]) -> str:
    """A list of plain names, each with a plain value at the right edge."""
    style = f"display:flex;justify-content:space-between;gap:1em;padding:.3em 0;border-top:{_RULE}"
    items = "".join(
        f'<div role="listitem" style="{style}"><span>{text(name)}</span> '
        f'<span style="text-align:right">{text(value)}</span></div>'
        for name, value in rows
    )
    return f'<div role="list">{items}</div>'


def document(title: str, *parts: str, width: int = 48) -> str:
    """A whole page that needs no other file, to print or to hand in."""
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        '<link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>html{{color-scheme:light}}"
        f"table{{border-collapse:collapse;min-width:100%}}"
        f"td{{border-top:{_RULE}}}</style></head>"
        f'<body style="font:15px/1.4 system-ui,sans-serif;color:#22272b;max-width:{width}em;'
        'margin:2em auto;padding:0 1em"><main>'
        f'<h1 style="font-size:1.5em;margin:0">{text(title)}</h1>{"".join(parts)}'
        "</main></body></html>\n"
    )
