"""A position as a still picture. It is drawn from a View, so it holds no unseen card."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Sequence
from html import escape

from tutor.picture import art
from tutor.rules import Card, Layout, Move, Position
from tutor.rules.cards import SUIT_LETTERS, SUITS

Point = tuple[int, int]

_MARGIN, _PITCH, _COLUMNS_TOP = 26, 118, 190
_HIDDEN_STEP, _FACE_STEP, _FAN_STEP = 13, 34, 36
_SMALL_FACE_STEP, _SMALL_FAN_STEP, _NUMBERS_HEIGHT = 44, 48, 16
_WIDTH = 2 * _MARGIN + 6 * _PITCH + art.WIDTH
_SHOWN_WIDTH = 560
_MARK = "#ffd84d"

_FELT = (
    '<radialGradient id="felt" cy=".3" r=".9"><stop stop-color="#24805a"/>'
    '<stop offset="1" stop-color="#11503a"/></radialGradient>'
    '<rect width="100%" height="100%" rx="16" fill="url(#felt)"/>'
)
_TIP_AND_COLOURS = (
    '<marker id="tip" viewBox="0 0 4 4" refX="2" refY="2" orient="auto">'
    f'<path d="M0 0 4 2 0 4Z" fill="{_MARK}"/></marker>'
    f"<style>.r{{color:{art.RED}}}.b{{color:{art.BLACK}}}.r,.b{{fill:currentColor}}</style>"
)


def svg(layout: Layout, *, arrows: Iterable[Move] = (), highlights: Iterable[Card] = ()) -> str:
    """The table as an SVG document."""
    drawing = _Drawing(layout, arrows, highlights, small=False)
    return drawing.document(drawing.height, _FELT)


def small_svgs(
    tables: Iterable[tuple[Layout, Iterable[Move]]], highlights: Sequence[Card]
) -> list[str]:
    """Tables with their arrows, all of one size, with large ranks and no felt of their own."""
    drawings = [_Drawing(layout, arrows, highlights, small=True) for layout, arrows in tables]
    height = max(drawing.height for drawing in drawings)
    return [drawing.document(height, felt="") for drawing in drawings]


def data_uri(picture: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"


def html(
    layout: Layout,
    *,
    task: str = "",
    caption: str = "",
    arrows: Iterable[Move] = (),
    highlights: Iterable[Card] = (),
) -> str:
    """The table as an image, the one form that JupyterLab shows even in an untrusted notebook."""
    source = data_uri(svg(layout, arrows=arrows, highlights=highlights))
    asked = "".join(f"<p><b>{_text(part)}</b></p>" for part in task.split("\n\n") if part.strip())
    image = (
        f'<img src="{source}" width="{_SHOWN_WIDTH}" '
        f'style="max-width:100%" alt="{escape(in_words(layout))}">'
    )
    below = f"<p><i>{_text(caption)}</i></p>" if caption else ""
    # The two classes keep MathJax from reading the dollar signs of a task as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{asked}{image}{below}</div>'


def bundle(layout: Layout, *, task: str = "", caption: str = "") -> dict[str, str]:
    """The picture, for a ``_repr_mimebundle_``."""
    return {"text/html": html(layout, task=task, caption=caption)}


def in_words(layout: Layout) -> str:
    """What the picture shows, for someone who cannot see it."""
    view = _seen(layout)
    home = " ".join(Card(rank, suit).name for suit, rank in enumerate(view.home) if rank)
    parts = [
        f"A solitaire table. Draw pile: {len(view.draw_pile)}",
        f"Turned over: {view.top.name if view.top else 'none'}",
        f"Home: {home or 'none'}",
    ]
    for column in view.columns:
        hidden = [f"{len(column.face_down)} hidden"] if column.face_down else []
        cards = ", ".join(hidden + [card.name for card in column.face_up])
        parts.append(f"Column {column.number}: {cards or 'empty'}")
    return ". ".join(parts) + "."


def _seen(layout: Layout) -> Layout:
    return layout.view if isinstance(layout, Position) else layout


def _text(words: str) -> str:
    return escape(words.strip())


def _left(place: int) -> int:
    return _MARGIN + place * _PITCH


class _Drawing:
    """The parts of a picture, in the order painted, and where the cards ended up."""

    def __init__(
        self, layout: Layout, arrows: Iterable[Move], highlights: Iterable[Card], small: bool
    ) -> None:
        self.small = small
        self.face_step = _SMALL_FACE_STEP if small else _FACE_STEP
        self.fan_step = _SMALL_FAN_STEP if small else _FAN_STEP
        self.parts: list[str] = []
        self.spots: dict[Card, Point] = {}
        self.ends: dict[int, Point] = {}
        self.bottom = 0
        view = _seen(layout)
        self.piles(view)
        self.columns(view)
        for card in highlights:
            self.highlight(self.spots.get(card))
        for move in arrows:
            self.arrow(move)
        self.height = max(self.bottom + _MARGIN, 440)

    def document(self, height: int, felt: str) -> str:
        cards = "".join(self.parts)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
            f"{art.STROKES}>{felt}{_TIP_AND_COLOURS}{art.definitions(used_in=cards)}{cards}</svg>"
        )

    def piles(self, view: Layout) -> None:
        self._outline((_left(0), _MARGIN))
        self._outline((_left(1), _MARGIN))
        for layer in range(min(3, len(view.draw_pile))):
            self._card(None, (_left(0) - 2 * layer, _MARGIN - 2 * layer))
        for place, card in enumerate(view.turned[-view.rules.draw :]):
            spot = (_left(1) + place * self.fan_step, _MARGIN)
            self._card(card, spot, None if card == view.top else art.edge())
        for suit in SUITS:
            spot = (_left(3 + suit), _MARGIN)
            if view.home[suit]:
                self._card(Card(view.home[suit], suit), spot)
            else:
                self._outline(spot, art.pip(50, 70, 2).replace(art.SUIT, SUIT_LETTERS[suit]))

    def columns(self, view: Layout) -> None:
        for column in view.columns:
            x, y = _left(column.number - 1), _COLUMNS_TOP
            if self.small:
                y += _NUMBERS_HEIGHT
                self.parts.append(
                    f'<text x="{x + 50}" y="{y - 9}" text-anchor="middle" fill="#e3f3ea" '
                    f'font-family="sans-serif" font-size="24">{column.number}</text>'
                )
            self.ends[column.number] = (x, y)
            if column.empty:
                self._outline((x, y))
            for card in (*column.face_down, *column.face_up):
                self._card(card, (x, y), None if card == column.last else "")
                self.ends[column.number] = (x, y)
                y += self.face_step if card else _HIDDEN_STEP

    def highlight(self, spot: Point | None) -> None:
        if spot is None:
            return
        x, y = spot
        covered = (x, y + self.face_step) in self.spots.values()
        height = self.face_step if covered else art.HEIGHT
        self.parts.append(
            f'<rect x="{x}" y="{y}" width="100" height="{height}" '
            f'rx="8" fill="none" stroke="{_MARK}" stroke-width="6"/>'
        )

    def arrow(self, move: Move) -> None:
        if move.card is None:
            self.highlight((_left(0), _MARGIN))
        elif move.card in self.spots:
            x, y = self.spots[move.card]
            home = (_left(3 + move.card.suit), _MARGIN)
            to_x, to_y = self.ends.get(move.column or 0, home)
            path = f'<path d="M{x + 55} {y + 22} {to_x + 50} {to_y + 80}"'
            if self.small and min(y, to_y) > _COLUMNS_TOP:  # It sags, to pass under the ranks.
                bend = f"Q{(x + to_x) // 2 + 50} {max(y, to_y) + 170} {to_x + 50} {to_y + 85}"
                path = f'<path fill="none" d="M{x + 50} {y + 38}{bend}"'
            self.parts.append(
                f'{path} stroke="#0007" stroke-width="13"/>'
                f'{path} stroke="{_MARK}" stroke-width="10" marker-end="url(#tip)"/>'
            )

    def _outline(self, spot: Point, sign: str = "") -> None:
        self.parts.append(
            f'<g transform="translate({spot[0]} {spot[1]})" fill="#fff4"><rect width="100" '
            f'height="140" rx="8" fill="#0002" stroke="#fff4" stroke-width="2"/>{sign}</g>'
        )

    def _card(self, card: Card | None, spot: Point, peeping: str | None = None) -> None:
        """Paint a card. Of a covered one, only its head and ``peeping`` are worth the bytes."""
        x, y = spot
        self.bottom = max(self.bottom, y + art.HEIGHT)
        if card is None:
            self.parts.append(art.use("back", f'x="{x}" y="{y}"'))
            return
        self.spots[card] = spot
        head, body = (art.small_head, art.small_body) if self.small else (art.head, art.body)
        face = head(card.rank) + (body(card.rank) if peeping is None else peeping)
        self.parts.append(
            f'<g class="{"r" if card.red else "b"}" transform="translate({x} {y})">'
            f"{face.replace(art.SUIT, SUIT_LETTERS[card.suit])}</g>"
        )
