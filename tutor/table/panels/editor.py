"""Setting up a position, card by card, while the learner's game waits."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from tutor.rules import DECK, Card, Game, TutorError
from tutor.rules.real_cards import with_dealt
from tutor.rules.setup import COLUMN_PILES, HOME, PILES, Setup, pile_name
from tutor.storage import Store
from tutor.table.panels.maker import Maker, picture_of
from tutor.table.panels.share import Share
from tutor.table.panels.visit import Visit
from tutor.table.plugin import NOT_UNDERSTOOD, Message, Panel, card_in, field
from tutor.words.grammar import count

_UNDO_STEPS = 200


def setup_store() -> Store:
    return Store("setup", check=lambda data: data and Setup.from_data(data))


class Editor(Panel):
    """There is one setup for each learner. It is stored after every change."""

    name = "editor"

    def __init__(self, visit: Visit, share: Share, maker: Maker, *, prominent: bool) -> None:
        super().__init__(visit.table)
        self._visit, self._share, self._maker = visit, share, maker
        self._store = setup_store()
        self._stored: dict[str, Any] = {}
        self._setup, self._pile = Setup(), PILES[0]
        self._earlier: list[tuple[Setup, str]] = []
        self._said, self._refused = "", False
        #: Whether a setup was begun and not yet put away.
        self._open = self._used = False
        if prominent:
            self._load()

    def state(self) -> object:
        if not self._open or self.table.fixed:
            return None
        setup = self._setup
        return picture_of(setup) | {
            "pile": self._pile,
            "placed": {str(card): pile for card in DECK if (pile := setup.pile_of(card))},
            "trip": setup.trip,
            "rules": asdict(setup.rules),
            "problems": [problem._asdict() for problem in setup.problems()],
            "said": self._said,
            "refused": self._refused,
            "canUndo": bool(self._earlier),
        }

    def after_sync(self) -> bool:
        if not self._used or (data := self._data()) == self._stored:
            return False
        self._stored = data
        self._store.update(lambda saved: saved.update(data))
        return self.table.warn(self._store.problem)

    def on_open(self, message: Message) -> None:
        if self.table.fixed:
            raise TutorError("This table keeps to its own cards.")
        self._load()
        self._open = self._used = True
        begun = self._setup.piles != Setup().piles
        self._say("This is the position as you left it." if begun else "")
        if not begun:
            self._setup = Setup(rules=self.table.game.rules)

    def on_close(self, message: Message) -> None:
        self._load()  # Another tab may have gone further.
        self._open, self._used = False, True

    def on_clear(self, message: Message) -> None:
        self._change(Setup(rules=self._setup.rules), "The table is cleared.", PILES[0])

    def on_copy(self, message: Message) -> None:
        self._change(Setup.of(self.table.shown.view), "These are the cards of your game.")

    def on_undo(self, message: Message) -> None:
        if self._earlier:
            self._setup, self._pile = self._earlier.pop()
            self._say("Undone.")

    def on_choose(self, message: Message) -> None:
        self._pile = _pile(message)
        self._say("")

    def on_pick(self, message: Message) -> None:
        """A card of the deck goes to the chosen pile, or leaves it if it is there."""
        setup, pile, card = self._setup, self._pile, card_in(message)
        if card in setup.piles[pile]:
            self._change(setup.without(card), f"The {card.name} is taken off.")
        elif following := self._column_begun_by(card):
            self._put(following, card, f"The {card.name} starts column {following}.")
        else:
            self._put(pile, card)

    def on_drop(self, message: Message) -> None:
        """A card was dragged to a pile, or off the table."""
        card = card_in(message)
        if message.get("pile") is None:
            self._change(self._setup.without(card), f"The {card.name} is taken off.")
        else:
            self._put(_pile(message), card)

    def on_gap(self, message: Message) -> None:
        self._edit(lambda setup: setup.with_card(self._pile, None), "An unknown card is added.")

    def on_unknown(self, message: Message) -> None:
        pile, number = _pile(message), field(message, "cards", int)
        kind = "hidden card" if pile in COLUMN_PILES else "unknown card"
        said = f"{pile_name(pile).capitalize()} has {count(number, kind)}."
        self._edit(lambda setup: setup.with_unknown(pile, number), said)

    def on_type(self, message: Message) -> None:
        """A typed line is the chosen pile, and the next is chosen.

        A column keeps its hidden cards, unless the line has ``?`` or starts with ``-``.
        """
        pile, text = self._pile, field(message, "text", str)
        following = PILES[(PILES.index(pile) + 1) % len(PILES)]
        if pile in COLUMN_PILES and text.strip() and not re.search(r"\?|^ *-", text):
            text = "?? " * self._setup.unknown_in(pile) + text
        self._edit(
            lambda setup: setup.with_typed(pile, text) if text.strip() else setup,
            f"Now {pile_name(following)}.",
            following,
        )

    def on_trip(self, message: Message) -> None:
        trip = field(message, "trip", int)
        self._edit(lambda setup: setup.with_trip(trip), f"This is trip {trip}.")

    def on_rules(self, message: Message) -> None:
        rules = self._setup.rules.replace(**field(message, "rules", dict))
        self._change(replace(self._setup, rules=rules), f"The rules: {rules}.")

    def on_play(self, message: Message) -> None:
        game = self._game(message)
        self._open = False
        self._visit.bring(game, "setup")

    def on_link(self, message: Message) -> None:
        self._share.offer(self._game(message))
        self._open = False

    def on_puzzle(self, message: Message) -> None:
        self._maker.begin(self._setup.position())
        self._open = False

    def _game(self, message: Message) -> Game:
        position = self._setup.position()
        unknown = position.unknown_cards() if message.get("shuffle") else []
        return Game(with_dealt(position, random.sample(unknown, len(unknown))))

    def _column_begun_by(self, card: Card) -> str | None:
        """The next column, if it waits for its first card and this one cannot take ``card``."""
        setup, pile = self._setup, self._pile
        if pile not in COLUMN_PILES[:-1] or not (run := setup.cards_in(pile)):
            return None
        following = PILES[PILES.index(pile) + 1]
        return None if card.fits_on(run[-1]) or setup.cards_in(following) else following

    def _put(self, pile: str, card: Card, said: str = "") -> None:
        said = said or f"The {card.name} is {'home' if pile == HOME else f'in {pile_name(pile)}'}."
        self._edit(lambda setup: setup.with_card(pile, card), said, pile)

    def _edit(self, edit: Callable[[Setup], Setup], said: str, pile: str | None = None) -> None:
        """Make a change, and name whatever else it does. One that is refused says why."""
        try:
            setup = edit(self._setup)
        except TutorError as error:
            self._say(str(error), refused=True)
        else:
            self._change(setup, " ".join([said, *_side_effects(self._setup, setup)]), pile)

    def _change(self, setup: Setup, said: str, pile: str | None = None) -> None:
        if setup != self._setup:
            self._earlier = [*self._earlier[-_UNDO_STEPS:], (self._setup, self._pile)]
        self._setup, self._pile, self._used = setup, pile or self._pile, True
        self._say(said)

    def _say(self, text: str, *, refused: bool = False) -> None:
        self._said, self._refused = text, refused

    def _data(self) -> dict[str, Any]:
        return self._setup.to_data() | {"pile": self._pile, "open": self._open}

    def _load(self) -> None:
        self._stored = data = self._store.read()
        self.table.warn(self._store.problem)
        if data:
            self._setup, self._open = Setup.from_data(data), data.get("open") is True
            self._pile = data["pile"] if data.get("pile") in PILES else PILES[0]


def _side_effects(before: Setup, after: Setup) -> Iterator[str]:
    """What an edit has done to other piles than the one that it was aimed at."""
    for card in DECK:
        was, now = before.pile_of(card), after.pile_of(card)
        if was and now and was != now:
            yield f"The {card.name} has left {pile_name(was)}."
    if after.trip != before.trip and after.piles != before.piles:
        yield f"You have seen the pile, so this is trip {after.trip}."


def _pile(message: Message) -> str:
    pile = field(message, "pile", str)
    if pile not in PILES:
        raise TutorError(NOT_UNDERSTOOD)
    return pile
