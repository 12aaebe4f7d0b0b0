"""Who won which deals, and what can honestly be said about it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import cloudpickle

from tutor.experiments.comparison.endings import Endings
from tutor.experiments.comparison.estimates import Difference, Rate, difference, rate
from tutor.experiments.comparison.playing import Player, play_deal
from tutor.rules import Game, Rules, TutorError
from tutor.words import html
from tutor.words.grammar import printable

if TYPE_CHECKING:
    from tutor.picture.charts import Chart


@dataclass(frozen=True, repr=False)
class Tally:
    """For each name, a 1 or a 0 for each of ``deals``: won or not."""

    # Not ``bytes``, which pandas would take for one value and put whole into every row.
    results: Mapping[str, bytearray]
    deals: Sequence[int]

    @property
    def wins(self) -> dict[str, int]:
        """How many deals each player won."""
        return {name: sum(won) for name, won in self.results.items()}

    @property
    def rates(self) -> dict[str, Rate]:
        """The share of deals that each player won, with a 95% interval."""
        return {name: rate(won) for name, won in self.results.items()}

    def difference(self, first: str, second: str) -> Difference:
        """How much more often ``first`` won than ``second``, deal for deal."""
        self._check_names(first, second)
        both = min(len(self.results[first]), len(self.results[second]))
        return difference(self.results[first][:both], self.results[second][:both])

    def _check_names(self, *names: str) -> None:
        for name in names:
            if name not in list(self.results):
                known = ", ".join(f'"{known}"' for known in self.results)
                raise TutorError(f"There is no player {name!r:.40} here. The players are {known}.")


@dataclass(frozen=True, repr=False)
class Comparison(Tally):
    """What ``compare`` found."""

    rules: Rules
    _endings: Endings
    #: Pickled where they can be, so that the result can be too.
    _players: bytes | Mapping[str, Player]
    interrupted: bool = False
    #: How many deals were asked for, if the time that a browser allows ran out first.
    _asked: int | None = None

    def rows(self) -> list[dict[str, str | int | bool]]:
        """A row for each player and deal, ready for ``pandas.DataFrame`` or ``csv.DictWriter``."""
        return [
            {"player": name, "deal": deal, "won": ending.won, **ending._asdict()}
            for name in self.results
            for deal, ending in zip(self.deals, self._endings.of(name), strict=True)
        ]

    def game(self, player: str, deal: int) -> Game:
        """The game of one player in one deal, to show on a table or review. It is played again."""
        self._check_names(player)
        if deal not in self.deals:
            raise TutorError(f"Deal {deal!r:.40} is not one of the deals that were played.")
        packed = self._players
        players = cloudpickle.loads(packed) if isinstance(packed, bytes) else packed
        play = play_deal(player, players[player], int(deal), self.rules)
        if play.ending != list(self._endings.of(player))[self.deals.index(deal)]:
            raise TutorError(
                f'"{player}" does not play deal {deal} the same way twice, so its game cannot be '
                "given back. A player that tosses coins can seed them from what it sees."
            )
        game = Game.deal(int(deal), self.rules)
        for move in play.moves:
            game.play(move)
        return game

    @property
    def finding(self) -> str:
        """The result in a few words."""
        if not self.deals:
            return "No deal was played to its end"
        best, *others = self._best_first
        if not others:
            return f'"{best}" wins {self.rates[best].value:.0%} of deals'
        lead = self.difference(best, others[0])
        if lead.clear:
            return f'"{best}" wins {100 * lead.value:.1f} points more than "{others[0]}"'
        if not lead.gained:
            return f'"{best}" and "{others[0]}" win the very same deals'
        return f'These deals cannot tell "{best}" from "{others[0]}"'

    def chart(self) -> Chart:
        from tutor.experiments.comparison.bars import Bar, bar_chart

        bars = [Bar(name, share) for name, share in self.rates.items()]
        return bar_chart(self.finding, bars, self._setting)

    @property
    def _best_first(self) -> list[str]:
        return sorted(self.results, key=self.wins.__getitem__, reverse=True)

    @property
    def _setting(self) -> str:
        deals = f"{len(self.deals):,} {'deal' if len(self.deals) == 1 else 'deals'}; {self.rules}"
        if self._asked:
            return f"{deals}; the browser had no time for all {self._asked:,}"
        return f"interrupted after {deals}" if self.interrupted else deals

    @property
    def _table(self) -> list[tuple[str, ...]]:
        """Headings, then a row for each player."""
        best = self._best_first[0]
        rows = [("Player", "Wins", "Win rate", f'Against "{best}", deal for deal')]
        for name, share in self.rates.items():
            gap = "" if name == best else str(self.difference(name, best))
            rows.append((name, f"{self.wins[name]:,}", str(share), gap))
        return [row[: 3 if len(self.results) == 1 else 4] for row in rows]

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self._table, strict=True)]
        rows = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in self._table)
        text = [f"{self.finding} ({self._setting}).", *rows, "Brackets hold 95% intervals."]
        return "\n".join(map(printable, text))

    def __repr__(self) -> str:
        return f"<Comparison: {self.wins}; {self._setting}>"

    def _repr_html_(self) -> str:
        headings, *rows = self._table
        cells = ([html.text(cell) for cell in row] for row in rows)
        page = self.chart().html() + html.table(headings, cells)
        if self._asked:
            played = f"{len(self.deals):,} of the {self._asked:,} deals"
            cut = f"The browser had time for {played}. An installed copy plays them all."
            return html.lines([cut]) + page
        return page
