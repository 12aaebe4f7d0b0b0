"""The aids and preferences that can be turned on and off, and which of them are remembered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tutor.rules import TutorError
from tutor.storage import Store

AIDS = (
    "xray",
    "memory",
    "safe",
    "zones",
    "explainer",
    "light",
    "winning_line",
    "timeline",
    "coach",
)
#: These follow the learner to every table. The rest would spoil a lesson, so only a table that
#: resumes brings them back.
PREFERENCES = ("solver", "one_tap", "four_colour", "large_print", "left_handed")
SWITCHES = (*AIDS, "auto", *PREFERENCES, "my_games")


def settings_store() -> Store:
    return Store("settings", version=1, check=_check)


def _check(settings: dict[str, Any]) -> None:
    if not all(isinstance(settings.get(part, {}), dict) for part in ("switches", "tables")):
        raise TypeError("The settings are not in the shape that they are saved in.")


class Switches(Mapping[str, bool]):
    """What is on at one table: a loan wins over a keyword, and that over a remembered choice."""

    def __init__(self, chosen: Mapping[str, object], *, resumes: bool = False) -> None:
        self._store = settings_store()
        # X-ray left on would give the next deal away before its first move.
        self._remembered = set(SWITCHES) - {"xray", "my_games"} if resumes else set(PREFERENCES)
        self._lent: set[str] = set()
        #: Whether the learner may choose their aids. If not, only those that are lent are on.
        self.aids_allowed = True
        saved = self._store.read().get("switches", {})
        self._on = {name: name == "solver" for name in SWITCHES}
        self._on |= {name: saved[name] is True for name in self._remembered & saved.keys()}
        for name, on in chosen.items():
            self.set(name, on, remember=False)

    @property
    def problem(self) -> str | None:
        """What went wrong with the file of settings, if anything."""
        return self._store.problem

    def set(self, name: str, on: object, *, remember: bool) -> None:
        if name not in SWITCHES:
            raise TutorError(f"A table has no option {name!r:.40}. Try {', '.join(SWITCHES)}.")
        if not isinstance(on, bool):
            raise TutorError(f"{name} must be True or False, not {on!r:.40}.")
        self._on[name] = on
        if self.aids_allowed:
            self._lent.discard(name)
        if remember and name in self._remembered:
            self._store.update(lambda saved: saved.setdefault("switches", {}).update({name: on}))

    def lend(self, names: Iterable[str]) -> bool:
        """Have these aids on until the next loan. Says whether that changed anything."""
        before = dict(self)
        self._lent = {name.replace("-", "") for name in names}
        return dict(self) != before

    def __getitem__(self, name: str) -> bool:
        allowed = self.aids_allowed or name not in AIDS
        return (allowed and self._on[name]) or name in self._lent

    def __iter__(self) -> Iterator[str]:
        return iter(self._on)

    def __len__(self) -> int:
        return len(self._on)
