"""The one phrase for a difference in the chance of winning."""

from tutor.words.grammar import count


def in_games(share: float) -> str:
    """``about 7 games in 100``, for a ``share`` of 0.07."""
    return f"about {count(max(1, round(100 * share)), 'game')} in 100"
