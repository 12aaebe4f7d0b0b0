"""A learner's seat at a table, with messages in place of a browser."""

import json
import re

from tutor import Table


class Seat:
    def __init__(self, subject, **keywords):
        self.table = Table(subject, **keywords)._session
        self.table.settle()

    @property
    def game(self):
        return self.table.game

    @property
    def board(self):
        return self.table.snapshot()["board"]

    @property
    def message(self):
        return (self.board["message"] or {}).get("text", "")

    def __getitem__(self, panel):
        return self.table.snapshot()["panels"][panel]

    def send(self, panel, action, **data):
        """Send an intention, and do not wait for the thinking that it starts."""
        self.table.receive({"to": panel, "do": action, **data})

    def do(self, panel, action, **data):
        self.send(panel, action, **data)
        self.table.settle()
        assert "went wrong" not in self.message
        return self.board if panel == "board" else self[panel]

    def play(self, *moves):
        for move in moves:
            self.do("board", "play", move=str(move))

    def switch(self, name, on):
        self.do("board", "switch", name=name, on=on)

    def cards_sent(self):
        """Every card and moving card that the browser is given in notation."""
        return set(re.findall(r'"([2-9TJQKA][CDHS])[">]', json.dumps(self.table.snapshot())))
