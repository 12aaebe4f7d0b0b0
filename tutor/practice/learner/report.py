"""The report that a learner hands in: a page to read, which also carries their whole record."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from datetime import date, datetime
from html import unescape
from typing import NamedTuple

from tutor.practice.course import course
from tutor.practice.learner.facts import Facts
from tutor.practice.learner.first_tries import MOST_DEALS, FirstTry
from tutor.practice.learner.record import MAX_PROGRESS_BYTES, Record, store
from tutor.rules import TutorError
from tutor.system.files import decode
from tutor.system.versions import checked_version
from tutor.words import html
from tutor.words.grammar import day

VERSION = 2
#: Room for the page itself, beside the largest record.
MAX_REPORT_BYTES = MAX_PROGRESS_BYTES + 2_000_000

_TITLE = "Klondike Tutor: progress report"
_DATA = re.compile(r' id="klondike-(report|progress)"[^<>]{0,99}>([^<]*+)</script>')
_NO_NAME = "Name: " + "_" * 30
# What release 0.1 wrote, which carried no data.
_OLD_BYLINE = re.compile(r"</h1>\s*<p>([^<]{0,2000}) · ([0-9]{1,2} \w{3,9} [0-9]{4})</p>")
_OLD_FIGURE = re.compile(r'font-weight:600">([0-9]{1,9})(?: of ([0-9]{1,9}))?</div>')


class Counts(NamedTuple):
    lessons: int
    puzzles: int
    drills: int
    won: int
    played: int

    @classmethod
    def of(cls, facts: Facts) -> Counts:
        return cls(len(facts.lessons), facts.solved, facts.drills, facts.won, facts.played)


class Report(NamedTuple):
    """What a file says of a learner. One from release 0.1 has ``counts`` and no ``record``."""

    name: str
    written: date | None
    record: Record | None
    counts: Counts | None = None
    #: The id and the title of its course. A download, or a report of version 1, does not say.
    course: tuple[str, str] | None = None
    tries: tuple[FirstTry, ...] = ()


def write_report(name: str, page: str, progress_text: str, tries: Iterable[FirstTry] = ()) -> str:
    name, today = name.strip(), date.today()
    about = {
        "version": VERSION,
        "name": name,
        "date": today.isoformat(),
        "course": {"id": course().id, "title": course().title},
        "games": [tried._asdict() for tried in tries],
    }
    data = (
        # In JSON a "<" stands only inside a string, where it may be escaped.
        f'<script type="application/json" id="klondike-{kind}">{_inert(text)}</script>'
        for kind, text in (("report", json.dumps(about)), ("progress", progress_text))
    )
    byline = [name or _NO_NAME, course().id and course().title, day(today)]
    return html.document(_TITLE, html.lines([" · ".join(filter(None, byline))]), page, *data)


def _inert(json_text: str) -> str:
    return json_text.replace("<", "\\u003c")


def read_report(content: str | bytes) -> Report:
    """A report, or a download of progress, which has no name or date."""
    text = decode(content, MAX_REPORT_BYTES)
    if text.lstrip().startswith("{"):
        return Report("", None, store().parse(text))
    if f"<title>{_TITLE}</title>" not in text:
        raise TutorError("This is neither a report nor a progress file of Klondike Tutor.")
    data = dict(_DATA.findall(text))
    try:
        if 'id="klondike-report"' not in text:
            return _old_report(text)
        about = json.loads(data["report"])
        checked_version(about.get("version"), VERSION, "report")
        name, written = about["name"].strip(), date.fromisoformat(about["date"])
        of = (
            (str(about["course"]["id"]), str(about["course"]["title"]))
            if "course" in about
            else None
        )
        tries = tuple(map(FirstTry.from_data, about.get("games", [])[:MOST_DEALS]))
        return Report(name, written, store().parse(data["progress"]), course=of, tries=tries)
    except TutorError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise TutorError("This report is cut short or damaged.") from None


def _old_report(text: str) -> Report:
    ((name, written),) = _OLD_BYLINE.findall(text)
    (lessons, _), (puzzles, _), (drills, _), (won, played) = _OLD_FIGURE.findall(text)
    return Report(
        "" if name == _NO_NAME else unescape(name),
        datetime.strptime(written, "%d %B %Y").date(),
        None,
        Counts(*(int(figure or 0) for figure in (lessons, puzzles, drills, won, played))),
    )
