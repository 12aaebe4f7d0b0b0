import re
from pathlib import Path

import pytest

from tutor import Game, Table, TutorError, progress
from tutor.table import assets, panels


def picture_of(table):
    data, _ = table._repr_mimebundle_()
    return data["text/html"]


def test_a_table_saves_a_picture_with_its_task_beside_the_widget():
    table = Table(Game.deal(7), task="Find <b>a</b> move.")
    data, _ = table._repr_mimebundle_()
    assert data["text/plain"] == "<Table: deal 7>"
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "Find &lt;b&gt;a&lt;/b&gt; move." in data["text/html"]
    assert len(data["text/html"]) < 25_000


def test_a_table_that_deals_by_chance_saves_the_same_output_every_time():
    outputs = {(repr(table), picture_of(table)) for table in (Table(), Table(), Table(resume="a"))}
    assert len(outputs) == 1


def test_the_progress_table_names_no_deal():
    assert repr(Table(progress())) == "<Table: Your progress>"


def test_x_ray_never_reaches_the_saved_picture():
    assert picture_of(Table(Game.deal(7), xray=True)) == picture_of(Table(Game.deal(7)))


def test_the_tables_game_is_live():
    table = Table(Game.deal(7))
    table.game.play("draw")
    assert table.get_state()["_board"]["moves"] == 1


def test_arrows_and_highlights_mark_the_first_position_only():
    table = Table(Game.deal(7), arrows="Q♦ on K♠", highlights=["5c", "9♣"])
    assert table.get_state()["_board"]["marks"] == {"moves": ["QD>7"], "cards": ["5C", "9C"]}
    table.game.play("draw")
    assert table.get_state()["_board"]["marks"] == {"moves": [], "cards": []}


def test_every_aid_is_off_until_asked_for():
    switches = Table(Game.deal(7)).get_state()["_board"]["switches"]
    assert [name for name, on in switches.items() if on] == ["solver"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x_ray": True}, "no option 'x_ray'"),
        ({"xray": "yes"}, "xray must be True or False"),
        ({"task": 3}, "task must be text"),
        ({"habits": [3]}, "list of functions"),
        ({"resume": "free-play"}, "brings its own game"),
        ({"arrows": ["5C>2"]}, "Wrong rank"),
        ({"highlights": ["ZZ"]}, "not a card"),
    ],
)
def test_a_bad_keyword_is_refused_by_name(options, cause):
    with pytest.raises(TutorError, match=cause):
        Table(Game.deal(7), **options)


def test_the_front_end_imports_nothing_and_fetches_nothing():
    front_end = assets.script() + assets.styles()
    assert not re.search(r"^\s*import\b|@import|url\((?![\"']?(#|data:))", front_end, re.MULTILINE)
    assert set(re.findall(r"https?://[\w.]+", front_end)) == {"http://www.w3.org"}


def test_each_panel_has_its_front_end_under_the_same_name():
    folder = Path(panels.__file__).parent
    python = {path.stem for path in folder.glob("*.py")} - {"__init__", "stage"}
    assert python <= {path.stem for path in (folder / "front").glob("*.js")}
