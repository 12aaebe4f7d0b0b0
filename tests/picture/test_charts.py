import subprocess
import sys

import matplotlib
import pytest

from tutor import TutorError
from tutor.picture import charts

DRAW_ONE = """
import sys
from tutor.picture import charts
with charts.drawing("A line") as chart:
    chart.axes.plot([0, 1, 2], [0.2, 0.9, 0.4], label="one")
    chart.axes.legend()
print(chart.html(), "matplotlib.pyplot" in sys.modules)
"""


def test_a_chart_is_the_same_in_every_process_and_needs_no_pyplot(capsys):
    exec(DRAW_ONE)
    here = capsys.readouterr().out.rsplit(maxsplit=1)[0]
    there = subprocess.run([sys.executable, "-c", DRAW_ONE], capture_output=True, text=True)
    assert there.stdout == f"{here} False\n"


def test_a_chart_leaves_the_users_matplotlib_settings_alone():
    with matplotlib.rc_context({"axes.facecolor": "black"}):
        with charts.drawing("A line") as chart:
            chart.axes.plot([0, 1])
        chart.html()
        assert matplotlib.rcParams["axes.facecolor"] == "black"
    assert matplotlib.colors.to_hex(chart.axes.get_facecolor()) == charts.PAPER


def test_a_users_text_stays_text():
    with charts.drawing('"><b>mine') as chart:
        chart.axes.set_title(r"$\nonsense$")
    assert 'alt="&quot;&gt;&lt;b&gt;mine"' in chart._repr_html_()


def test_a_chart_is_saved_in_the_format_that_its_name_asks_for(tmp_path):
    with charts.drawing("A line") as chart:
        charts.percent(chart.axes.yaxis)
    chart.save(tmp_path / "line.png")
    chart.save(tmp_path / "line.svg")
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")
    assert "100%" in (tmp_path / "line.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "cause"), [("no/chart.png", "cannot be written"), ("chart.doc", "Use .png")]
)
def test_a_chart_that_cannot_be_saved_says_why(tmp_path, name, cause):
    with charts.drawing("Nothing") as chart:
        pass
    with pytest.raises(TutorError, match=cause):
        chart.save(tmp_path / name)
    assert not (tmp_path / name).exists()
