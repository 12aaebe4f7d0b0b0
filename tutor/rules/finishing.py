"""The plain way to end a game once every card is face up."""

from tutor.rules.moves import DRAW, Move
from tutor.rules.position import Layout


def straight_home(position: Layout) -> tuple[Move, ...] | None:
    """A win made only of draws and moves home, if sending the lowest card each time finds one."""
    line: list[Move] = []
    while not position.won:
        ready = {column.last: 0 for column in position.columns if column.last}
        ready |= position.draws_to_reach()
        next_home = [card for card in ready if position.is_next_home(card)]
        if not next_home:
            return None
        card = min(next_home, key=lambda card: (ready[card], card.rank))
        for move in (*[DRAW] * ready[card], Move(card)):
            line.append(move)
            position = position.after(move)
    return tuple(line)
