import base64
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import matplotlib.image
import pytest

from tutor import TutorError
from tutor.picture import charts

DRAW_ONE = """
import sys
from tutor.picture import charts
line = charts.Series([0, 1, 2], [0.2, 0.9, 0.4], label="one")
chart = charts.Chart("A line", charts.Plot("Title", "x", "y", [line], 2))
print(chart.html(), "matplotlib" in sys.modules)
"""
MINE = r'"><b>$\nonsense$ &'
PLOT = charts.Plot(
    MINE,
    "Moves",
    "Chance",
    [
        charts.Series([0, 10, 20], [0, 1, 0.5], band=([0, 0.9, 0.4], [0.1, 1, 0.6])),
        charts.Series([10], [1], charts.RED, "mistake", "triangles"),
    ],
    x_max=20,
    percent=True,
    notes=[charts.Note(10, 1, "11")],
    shade=charts.Shade(11, "lost"),
)
BARS = charts.Bars(
    "Who wins", "Deals won", [charts.Row(MINE, 0.6, 0.5, 0.7), charts.Row("b", 0.3, 0.2, 0.4)]
)


@pytest.fixture
def in_browser(monkeypatch):
    monkeypatch.setattr(charts, "IN_BROWSER", True)


def shapes(content, tag):
    source = charts.Chart("", content).data_uri().partition(",")[2]
    return ElementTree.fromstring(base64.b64decode(source)).findall(f"{{*}}{tag}")


def test_a_chart_is_the_same_in_every_process_and_needs_no_matplotlib(capsys):
    exec(DRAW_ONE)
    here = capsys.readouterr().out.rsplit(maxsplit=1)[0]
    there = subprocess.run([sys.executable, "-c", DRAW_ONE], capture_output=True, text=True)
    assert there.stdout == f"{here} False\n"


def test_saving_neither_uses_nor_changes_the_users_matplotlib_settings(tmp_path):
    with matplotlib.rc_context({"savefig.facecolor": "black"}):
        charts.Chart("A line", PLOT).save(tmp_path / "line.png")
        assert matplotlib.rcParams["savefig.facecolor"] == "black"
    corner = matplotlib.image.imread(tmp_path / "line.png")[0, 0]
    assert matplotlib.colors.to_hex(corner) == charts.PAPER


def test_a_users_text_stays_text():
    chart = charts.Chart('"><b>mine', PLOT)
    assert 'alt="&quot;&gt;&lt;b&gt;mine"' in chart._repr_html_()


def test_a_chart_is_saved_in_the_format_that_its_name_asks_for(tmp_path):
    chart = charts.Chart("A line", PLOT)
    chart.save(tmp_path / "line.png")
    chart.save(tmp_path / "line.svg")
    chart.save(tmp_path / "line.pdf")
    assert (tmp_path / "line.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")
    assert "100%" in (tmp_path / "line.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "cause"), [("no/chart.png", "cannot be written"), ("chart.doc", "Use .png")]
)
def test_a_chart_that_cannot_be_saved_says_why(tmp_path, name, cause):
    chart = charts.Chart("Bars", BARS)
    with pytest.raises(TutorError, match=cause):
        chart.save(tmp_path / name)
    assert not (tmp_path / name).exists()


def test_a_plot_has_every_word_and_its_points_in_place():
    texts = {text.text: text for text in shapes(PLOT, "text")}
    assert {MINE, "Moves", "Chance", "mistake", "lost", "11", "100%", "20"} <= set(texts)
    line = next(line for line in shapes(PLOT, "polyline") if line.get("stroke") == charts.BLUE)
    x, y = map(float, line.get("points").split()[-1].split(","))
    assert x == pytest.approx(float(texts["20"].get("x")), abs=0.1)
    assert y == pytest.approx(float(texts["50%"].get("y")), abs=5)


def test_bars_are_as_long_as_their_shares():
    assert {MINE, "60.0%", "30.0%"} <= {text.text for text in shapes(BARS, "text")}
    lengths = {charts.FAINT: [], charts.BLUE: []}
    for box in shapes(BARS, "polyline"):
        xs = [float(point.split(",")[0]) for point in box.get("points").split()]
        lengths.get(box.get("fill"), []).append(max(xs) - min(xs))
    whole = lengths[charts.FAINT][0]
    assert lengths[charts.BLUE] == pytest.approx([0.6 * whole, 0.3 * whole], abs=0.1)


def test_long_words_are_wrapped_and_not_shrunk():
    title = "Turning hidden cards first wins far more deals than sending every card home"
    texts = shapes(BARS._replace(title=title), "text")
    assert " ".join(text.text for text in texts[:2]) == title
    assert min(int(text.get("font-size")) for text in texts) >= 12


def test_in_the_browser_only_svg_is_saved(in_browser, tmp_path):
    with pytest.raises(TutorError, match=r"only as \.svg"):
        charts.Chart("Bars", BARS).save(tmp_path / "bars.png")
