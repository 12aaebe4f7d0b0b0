"""Progress as HTML. The styles are inline, since a notebook drops ``<style>`` until trusted."""

from __future__ import annotations

from datetime import date
from html import escape
from typing import NamedTuple

DONE = "✓ Done"

_LINE = "1px solid rgba(128,128,128,.35)"
_ROW = f"display:flex;justify-content:space-between;gap:1em;padding:.3em 0;border-top:{_LINE}"


class Sheet(NamedTuple):
    """What the page shows. All is plain text but for ``chart``, which is HTML."""

    figures: list[tuple[str, str]]
    lessons: list[tuple[int, str, str]]
    finding: str
    mistakes: dict[str, int]
    chart: str
    notice: str | None


def body(sheet: Sheet) -> str:
    lessons = [(f"{number}. {title}", state) for number, title, state in sheet.lessons]
    half = (len(lessons) + 1) // 2
    mistakes = [(habit, str(count)) for habit, count in sheet.mistakes.items()]
    parts = [
        f'<p role="alert">{escape(sheet.notice)}</p>' if sheet.notice else "",
        _side_by_side(*(_figure(label, figure) for label, figure in sheet.figures), gap=".6em"),
        _heading("Lessons"),
        _side_by_side(_rows(lessons[:half]), _rows(lessons[half:]), gap="0 2em"),
        _heading("Mistakes by habit"),
        sheet.chart or f'<p style="margin:.3em 0">{escape(sheet.finding)}</p>',
        _rows(mistakes) if sheet.chart else "",
    ]
    return f'<div style="max-width:48em;line-height:1.4">{"".join(parts)}</div>'


def report(sheet: Sheet, name: str) -> str:
    today = date.today()
    who = escape(name.strip()) or "Name: " + "_" * 30
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        "<title>Klondike Tutor: progress report</title></head>"
        '<body style="font:15px system-ui,sans-serif;color:#22272b;max-width:48em;'
        'margin:2em auto;padding:0 1em"><main>'
        '<h1 style="font-size:1.5em;margin:0">Klondike Tutor: progress report</h1>'
        f"<p>{who} · {today.day} {today:%B %Y}</p>{body(sheet)}</main></body></html>\n"
    )


def _side_by_side(*parts: str, gap: str) -> str:
    return f'<div style="display:flex;flex-wrap:wrap;gap:{gap}">{"".join(parts)}</div>'


def _figure(label: str, figure: str) -> str:
    return (
        f'<div style="flex:1 1 7em;padding:.6em .9em;border:{_LINE};border-radius:8px">'
        f'<div style="font-size:1.6em;font-weight:600">{escape(figure)}</div>{escape(label)}</div>'
    )


def _heading(text: str) -> str:
    return (
        '<div role="heading" aria-level="2" '
        f'style="font-size:1.1em;font-weight:600;margin:1.1em 0 .4em">{escape(text)}</div>'
    )


def _rows(rows: list[tuple[str, str]]) -> str:
    lines = "".join(
        f'<div role="listitem" style="{_ROW}"><span>{escape(left)}</span> '
        f'<span style="text-align:right;{"font-weight:600" if right == DONE else "opacity:.8"}">'
        f"{escape(right)}</span></div>"
        for left, right in rows
    )
    return f'<div role="list" style="flex:1 1 19em">{lines}</div>'
