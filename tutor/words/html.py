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
