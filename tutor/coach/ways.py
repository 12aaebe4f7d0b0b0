"""Lines of moves that lead somewhere, each with the grade that the analysis gives it."""

from __future__ import annotations

from dataclasses import dataclass

from tutor.coach.analysis import Analysis, Candidate, analyse
from tutor.coach.habits.plan import Plan
from tutor.engine.cardsets import BIT
from tutor.engine.plans.encoding import FOCUSED, REACH_BACK, TOP_ONLY, pack
from tutor.engine.plans.lines import moves_of
from tutor.engine.plans.listing import shortest_way
from tutor.rules import DRAW, Card, View
from tutor.rules.cards import ACE
from tutor.rules.reach import Line
from tutor.words.lines import legs, played
from tutor.words.needs import line_of, replayed


@dataclass(frozen=True)
class Way:
    """A legal line from ``view``, and what the tutor makes of it."""

    view: View
    line: Line
    #: Whether the tutor's own plan begins with these moves.
    planned: bool = False
    #: The first of its moves that is not sound, on the table where it would be played.
    fault: Candidate | None = None

    @property
    def effort(self) -> tuple[bool, bool, int, int]:
        """Sorts the tutor's own way first, then the sound ones, the shortest first."""
        card_moves = sum(not move.is_draw for move in self.line)
        return not self.planned, self.fault is not None, card_moves, len(self.line)


def graded(analysis: Analysis, line: Line) -> Way:
    """``line``, with its first move and each card move graded, as far as the first unseen card."""
    view = analysis.view
    if analysis.choice and analysis.choice.line[: len(line)] == line:
        return Way(view, line, planned=True)
    for index, move in enumerate(line):
        if index and move.is_draw:
            continue
        there = analyse(played(view, line[:index]), analysis.habits)
        if there.move is None:
            break
        if not (candidate := there.as_played(move)).grade.sound:
            return Way(view, line, fault=candidate)
    return Way(view, line)


def way_to_move(analysis: Analysis, card: Card, *, home: bool = False) -> Way | None:
    """A line that ends by moving ``card``, anywhere or ``home``: the tutor's own, if that does."""
    if analysis.choice is None:
        return None
    view, own = analysis.view, analysis.choice.line
    home = home or card.rank == ACE
    for length, move in enumerate(own, 1):
        if move.card == card and (move.is_home or not home):
            return graded(analysis, own[:length])
    line = _direct_line(view, card, home=home) or _shortest_line(view, card, home=home)
    # The search stops where a hidden card turns, and these two may go past that.
    line = line or _suit_home(view, card)
    if not line and (rest := _direct_line(played(view, own), card, home=home)):
        line = own + rest
    return graded(analysis, line) if line else None


def _direct_line(view: View, card: Card, *, home: bool) -> Line:
    """A move of ``card``, after any draws that bring it to the top. Empty if it has none."""
    draws = (DRAW,) * view.draws_to_reach().get(card, 0)
    drawn = [move for move in played(view, draws).legal_moves() if move.card == card]
    return next(((*draws, move) for move in drawn if move.is_home or not home), ())


def _suit_home(view: View, card: Card) -> Line:
    """The cards of a suit going home one after another, up to ``card``. Empty if one cannot."""
    line: Line = ()
    for rank in range(view.home[card.suit] + 1, card.rank + 1):
        if not (more := _direct_line(played(view, line), Card(rank, card.suit), home=True)):
            return ()
        line += more
    return line


def _shortest_line(view: View, card: Card, *, home: bool = False) -> Line:
    """The fewest card moves that free a seen card and move it. Empty if none is found."""
    scene, bit = pack(view), 1 << BIT[card]
    if not bit & (scene.state.up | scene.state.pile):
        return ()
    to_leave = 0 if home else bit & (scene.state.bases | scene.state.pile)
    pile = TOP_ONLY if scene.looking and not view.rules.open_pile else 0
    for manner in (FOCUSED, REACH_BACK if view.rules.take_back else 0):
        if found := shortest_way(scene, manner | pile, bit, to_leave):
            plan = Plan(view, tuple(moves_of(view, found.moves, tidy=False)))
            return line_of(replayed(view, plan.needed) or plan.legs)
    return ()


def tutors_line(analysis: Analysis, card_moves: int) -> Line:
    """The tutor's plans end to end, until they have ``card_moves`` or meet an unseen card."""
    view = analysis.view
    line: Line = ()
    for _ in range(card_moves):
        if analysis.choice is None or len(list(legs(view, line))) >= card_moves:
            break
        line += analysis.choice.line
        analysis = analyse(played(view, line), analysis.habits)
    return line
