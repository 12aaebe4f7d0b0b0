"""Long work shows its progress where someone is waiting for it, and leaves no trace."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tutor import HABITS, Game, TutorError, ask, compare, review
from tutor.system import meter


@pytest.fixture
def cell(monkeypatch):
    """Each text that a notebook's cell would show, in turn."""
    shown = []

    def display(bundle, **_):
        shown.append(bundle["text/plain"])
        return SimpleNamespace(update=display)

    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr("IPython.display.display", display)
    monkeypatch.setattr(meter, "_SECONDS_BETWEEN_UPDATES", -1)
    return shown


def one_move():
    game = Game.deal(7)
    game.play("draw")
    return game


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda: review(one_move()), "1 of 3 steps"),
        (lambda: ask(one_move(), "where did I go wrong?"), "1 of 3 steps"),
        (lambda: compare({"habits": HABITS}, 1), "1 of 1 deals"),
    ],
)
def test_a_cell_shows_progress_and_then_clears_it(cell, work, words):
    work()
    assert cell[1].startswith(words)
    assert cell[-1] == ""


@pytest.mark.parametrize("progress", [False, lambda done, total: None])
def test_progress_can_be_hidden_or_taken_over(cell, progress):
    review(one_move(), progress=progress)
    assert cell == []


def test_another_thread_shows_nothing(cell):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(review, one_move()).result()
    assert cell == []


@pytest.mark.parametrize("keyword", ["progress", "cancel"])
def test_a_control_of_the_wrong_type_is_refused_by_name(keyword):
    with pytest.raises(TutorError, match=f"{keyword} must be"):
        review(one_move(), **{keyword: "yes"})
    with pytest.raises(TutorError, match=f"{keyword} must be"):
        ask(one_move(), "what now?", **{keyword: "yes"})
