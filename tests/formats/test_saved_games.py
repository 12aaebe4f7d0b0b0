import copy
import json
import pickle

import pytest

from tests.support import DATA, play_out
from tutor import CLASSIC, DealError, Game, IllegalMoveError, TutorError
from tutor.rules.limits import MAX_MOVES

SAMPLE = DATA / "saved" / "game-v1.json"


def played(number=7, rules=CLASSIC):
    *_, game = play_out(number, rules, 60)
    game.undo()
    game.undo()
    return game


def facts(game):
    return game.number, game.positions, game.history, game.undone, game.score, game.named


@pytest.mark.parametrize("number", [7, 10**20 - 1])
def test_a_saved_game_comes_back_with_rules_history_and_redo(tmp_path, number):
    game = played(number, CLASSIC.replace(draw=3, trips=9))
    game.save(tmp_path / "game")
    assert facts(Game.load(tmp_path / "game")) == facts(game)
    assert [path.name for path in tmp_path.iterdir()] == ["game"]


def test_the_stored_sample_of_version_1_opens():
    game = Game.load(SAMPLE)
    assert (game.rules.draw, game.score) == (3, 15)
    assert str((game.history, game.undone, game.named)) == (
        "([AS>home, draw], [AH>home], [JS, 4H, AC, 4D])"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Klondike Tutor"),
        ({"version": "1"}, '"version" must be a whole number'),
        ({"format": "chess"}, '"format" must be'),
        ({"moves": ["QH>home"]}, "damaged. Move 1 is QH>home"),
        ({"moves": ["QH>9"]}, '"QH>9" is not a move'),
        ({"moves": 3}, '"moves" must be a list'),
        ({"rules": {"draw": 3}}, '"rules" must give'),
        ({"start": []}, "damaged"),
        ({"deal": "seven"}, "deal number"),
    ],
)
def test_a_damaged_or_newer_game_is_refused_with_the_cause(change, cause):
    with pytest.raises(DealError, match=cause):
        Game.from_text(json.dumps({**json.loads(SAMPLE.read_bytes()), **change}))


@pytest.mark.parametrize("spoil", [lambda t: t[:90], lambda t: t.replace('n": 1', 'n": 2')])
def test_a_damaged_or_newer_game_is_never_saved_over(tmp_path, spoil):
    path, text = tmp_path / "game.json", spoil(played().to_json())
    path.write_text(text)
    with pytest.raises(TutorError, match="left as it is"):
        played().save(path)
    assert path.read_text() == text


def test_a_save_that_fails_says_why(tmp_path):
    with pytest.raises(TutorError, match="cannot be written"):
        played().save(tmp_path / "no such folder" / "game.json")


def test_a_watcher_hears_of_each_change_and_of_nothing_else():
    game, heard = Game.deal(1), []
    stop = game.watch(lambda: heard.append(len(game.history)))
    game.undo()
    game.play("draw")
    with pytest.raises(IllegalMoveError):
        game.play("QH>home")
    assert game.refused == "QH>home"
    game.undo()
    game.redo()
    stop()
    game.play("draw")
    assert (heard, game.refused) == ([1, 0, 1], None)


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_independent_and_unwatched(clone):
    game, heard = played(), []
    before = facts(game)
    game.watch(lambda: heard.append(True))
    twin = clone(game)
    assert facts(twin) == before
    twin.redo()
    assert (facts(game), heard) == (before, [])


def test_a_printed_game_shows_only_the_cards_seen():
    game = Game.deal(1, CLASSIC)
    game.play("AS home")
    game.play("draw")
    assert str(game).splitlines()[:6] == [
        "Deal 1; draw 1, unlimited trips, take-back, standard scoring; moves played: 2; score: 15",
        "Home piles:  A♠",
        "Draw pile:   23 cards, trip 1",
        "Turned over: 1 card: 4♥",
        "Column 1:    Q♥",
        "Column 2:    (1 hidden) 10♠",
    ]


def test_a_game_shows_itself_as_a_picture_in_a_notebook():
    assert "<img" in Game.deal(1)._repr_mimebundle_()["text/html"]


def test_the_longest_game_that_saves_loads_and_a_longer_one_does_neither():
    data = json.loads(Game.deal(1).to_json())
    game = Game.from_text(json.dumps({**data, "moves": ["draw"] * MAX_MOVES}))
    assert json.loads(game.to_json())["moves"] == ["draw"] * MAX_MOVES
    game.play("draw")
    with pytest.raises(DealError, match="limit is 20,000"):
        game.to_json()
    with pytest.raises(DealError, match="limit is 20,000"):
        Game.from_text(json.dumps({**data, "undone": ["draw"] * (MAX_MOVES + 1)}))
