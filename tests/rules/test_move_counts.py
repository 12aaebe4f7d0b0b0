import pytest

from tests.support import reference
from tutor import Game, Rules


def sequences(position, depth):
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(sequences(position.after(move), depth - 1) for move in moves)


@pytest.mark.parametrize("row", reference("move-counts.csv"), ids=lambda row: row["deal"])
def test_moves_match_an_independent_engine(row):
    rules = Rules(
        draw=int(row["draw"]),
        trips=int(row["trips"]) if row["trips"] else None,
        take_back=row["take_back"] == "1",
        split_runs=row["split_runs"] == "1",
    )
    game = Game.deal(int(row["deal"]), rules)
    for move in row["moves_played"].split():
        game.play(move)
    assert sorted(map(str, game.legal_moves())) == sorted(row["legal_moves"].split())
    assert sequences(game.position, int(row["depth"])) == int(row["sequences"])
