"""Limits that several formats share. Each lies far above what people really bring."""

#: In one saved game, with the undone ones. A long game has 300.
MAX_MOVES = 20_000
