"""A table with no browser: intentions go in, and what the browser would be told comes out."""

from tests.support import sketch
from tutor.table.assembly import new_session


def opened(game=None, *panels, resume=None, **switches):
    table = new_session(game, resume=resume, switches=switches)
    table.open(panel(table) for panel in panels)
    return table


def board(table):
    return table.snapshot()["board"]


def send(table, action, to="board", **data):
    table.receive({"to": to, "do": action, **data})
    return board(table)


def put(table, move):
    """Make a move as the felt sends it."""
    if move == "draw":
        return send(table, "draw")
    card, pile = move.split(">")
    return send(table, "put", card=card, pile=pile)


def said(table):
    message = board(table)["message"]
    return message and message["text"]


def played(table):
    return " ".join(map(str, table.game.history))


def nearly_won(**rules):
    """Two kings and a queen are left, all face up."""
    return sketch("KS QH", "KH", home=(13, 13, 11, 12), **rules)
