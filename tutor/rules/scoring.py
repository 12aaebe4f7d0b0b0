"""Standard and Vegas scoring."""

from tutor.rules.cards import DECK
from tutor.rules.moves import Move
from tutor.rules.position import Layout


def opening_score(layout: Layout) -> int:
    """The score of a game that starts from ``layout``."""
    return 5 * sum(layout.home) - len(DECK) if layout.rules.scoring == "vegas" else 0


def score_after(score: int, before: Layout, move: Move) -> int:
    """The score once ``move`` has been played from ``before``."""
    scoring = before.rules.scoring
    if scoring == "none":
        return score
    if move.card is None:
        turns_back = not before.draw_pile and before.rules.draw == 3
        return max(0, score - 20) if turns_back and scoring == "standard" else score
    home_gain = 1 if move.is_home else -1 if before.is_home(move.card) else 0
    if scoring == "vegas":
        return score + 5 * home_gain
    score += 10 * home_gain
    if move.is_home and move.card == before.top:
        score += 5
    if (column := before.column_uncovered_by(move)) and column.hidden:
        score += 5
    return max(0, score)
