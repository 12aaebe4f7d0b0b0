"""``Table``: the widget that joins a session to its views in the browser."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

import anywidget
import traitlets

from tutor import picture
from tutor.rules import Card, Game, Move, TutorError
from tutor.rules.cards import read_card
from tutor.rules.notation import legal_move
from tutor.table import assets
from tutor.table.assembly import new_session
from tutor.table.cell import place_in_notebook
from tutor.table.panels import panels_for

_DRAWING_SECONDS = 0.1
_CAPTION = "This is a picture. Run the notebook to play."
_SAMPLE = "This is a picture of a sample deal, not your game. Run the notebook to play."


class Table(anywidget.AnyWidget):
    """A live card table.

    ``subject`` is a Game, a Puzzle, an AnnotatedDeal or ``progress()``. With none, the table deals
    an easy game. ``task`` is written above the cards, and ``habits`` rank the moves. With
    ``resume="a name"`` the game and the options are kept from one visit to the next. So is any
    other game in a notebook, until a program moves it. ``arrows`` (moves) and ``highlights``
    (cards) mark the first position. ``autoplay`` has an annotated deal play itself.

    Every other keyword is True or False. The aids: ``explainer``, ``coach``, ``light``,
    ``winning_line``, ``timeline``, ``xray``, ``memory``, ``safe`` and ``zones``. The preferences:
    ``solver``, ``auto``, ``one_tap``, ``four_colour``, ``large_print`` and ``left_handed``.
    ``my_games`` opens the list of games.
    """

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)
    _board = traitlets.Dict().tag(sync=True)
    _panels = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        subject: object = None,
        *,
        task: str = "",
        habits: Sequence[Any] | None = None,
        resume: str | None = None,
        arrows: Iterable[Move | str] = (),
        highlights: Iterable[Card | str] = (),
        autoplay: bool = False,
        **switches: bool,
    ) -> None:
        _check(subject, task, habits, resume)
        game = subject if isinstance(subject, Game) else None
        plays_a_deal = subject is None or game is not None
        place = place_in_notebook() if plays_a_deal and resume is None else None
        session = new_session(
            game, task=task, habits=habits, resume=resume, place=place, switches=switches
        )
        try:
            panels = panels_for(session, subject, autoplay=autoplay, resumes=resume is not None)
            moves = [legal_move(session.game.view, move) for move in _several(arrows)]
            cards = [_card(card) for card in _several(highlights)]
        except Exception:
            session.close()
            raise
        session.open(panels)
        if moves or cards:
            session.point(moves, cards)
        self._session = session
        self._deals_itself = subject is None
        shown = session.snapshot()
        name = uuid.uuid4().hex
        super().__init__(
            model_id=name,
            _id=name,
            _esm=assets.script(),
            _css=assets.styles(),
            _board=shown["board"],
            _panels=shown["panels"],
        )
        session.on_sync = self._sync
        session.set_paint_delay(_DRAWING_SECONDS)
        self.on_msg(lambda _widget, message, _buffers: session.receive(message))
        # A worker may have finished since the snapshot.
        with session.acting():
            pass

    @property
    def game(self) -> Game:
        """The game on the table. It is live: what you play on it shows at once."""
        return self._session.game

    def close(self) -> None:
        """Take the table away, and stop its thinking."""
        if hasattr(self, "_session"):
            self._session.close()
        super().close()

    def _sync(self) -> None:
        shown = self._session.snapshot()
        with self.hold_sync():
            self._board, self._panels = shown["board"] or self._board, shown["panels"]

    def _picture(self) -> str:
        session = self._session
        for panel in session.panels:
            if (page := panel.picture()) is not None:
                return page
        # A deal chosen by chance would make the notebook differ after every run.
        game = Game.deal(1) if self._deals_itself else session.shown
        return picture.html(
            game.view,
            task=session.task,
            caption=_SAMPLE if self._deals_itself else _CAPTION,
            arrows=session.arrows,
            highlights=session.highlights,
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._picture()}, metadata

    def __repr__(self) -> str:
        if self._deals_itself:
            return "<Table: free play>"
        number = self.game.number
        return f"<Table: {self._session.title or (f'deal {number}' if number else 'own deal')}>"


def _check(subject: object, task: object, habits: object, resume: object) -> None:
    if not isinstance(task, str):
        raise TutorError(f"task must be text, not {task!r:.40}.")
    if habits is not None and not (isinstance(habits, Sequence) and all(map(callable, habits))):
        raise TutorError("habits must be a list of functions, such as [*HABITS, my_habit].")
    if resume is not None and not isinstance(resume, str):
        raise TutorError(f'resume must be a name, such as "free-play", not {resume!r:.40}.')
    if resume is not None and subject is not None:
        raise TutorError("A table that resumes brings its own game. Leave out one of the two.")


def _several(marks: Any) -> Iterable[Any]:
    """A lone move or card may stand for a list of one."""
    return [marks] if isinstance(marks, str | Card) or not isinstance(marks, Iterable) else marks


def _card(card: object) -> Card:
    found = read_card(str(card))
    if found is None:
        raise TutorError(f'{card!r:.40} is not a card. Write one like "7H" or "10♦".')
    return found
