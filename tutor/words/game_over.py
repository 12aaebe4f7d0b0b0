"""Why a table has no next move."""

from tutor.rules import View
from tutor.rules.position import ALL_HOME
from tutor.rules.stuck import way_on


def game_over_reason(view: View) -> str | None:
    """Why there is no hint, if there is none."""
    if view.won:
        return ALL_HOME
    if view.awaits_card:
        return "Name the card that has just been turned before you play on."
    if way_on(view):
        return None
    return "You are stuck: no moves can turn a hidden card or get more cards home."
