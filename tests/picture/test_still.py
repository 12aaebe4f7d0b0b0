import base64
import re
from xml.etree import ElementTree

import pytest

from tests.support import play_out, sketch, with_unseen_shuffled
from tutor import Game, Rules, picture
from tutor.picture import art
from tutor.rules import DECK


@pytest.mark.parametrize("rank", range(1, 11))
def test_a_number_card_has_as_many_pips_as_its_rank(rank):
    assert art.body(rank).count(art.SUIT) == rank


@pytest.mark.parametrize("draw", [1, 3])
def test_a_picture_does_not_depend_on_the_unseen_cards(draw):
    for game in play_out(3, Rules(draw=draw), 40):
        other = with_unseen_shuffled(game, 1)
        assert picture.html(game.position) == picture.html(other.position)


def test_every_shape_that_a_picture_uses_is_defined_in_it():
    for game in play_out(5, Rules(draw=3), 60):
        text = picture.svg(game.view, arrows=game.legal_moves(), highlights=DECK)
        defined = {node.get("id") for node in ElementTree.fromstring(text).iter()}
        assert set(re.findall(r'href="#(\w+)"', text)) <= defined


def test_pictures_of_real_games_stay_under_25_kilobytes():
    games = (game for number in range(1, 13) for game in play_out(number, Rules(draw=3), 150))
    assert max(len(picture.html(game.view, task="Win it. " * 30)) for game in games) < 25_000


def test_a_picture_with_every_card_face_up_stays_under_25_kilobytes():
    runs = [
        " ".join(rank + suits[n % 2] for n, rank in enumerate("KQJT98765432A"))
        for suits in ("SH", "HS", "CD", "DC")
    ]
    assert len(picture.html(sketch(*runs).view)) < 25_000


def test_a_task_stays_text():
    page = picture.html(Game.deal(1).view, task="<script>x</script> & co", caption="<b>")
    assert "&lt;script&gt;x&lt;/script&gt; &amp; co" in page
    assert "<i>&lt;b&gt;</i>" in page


def test_the_html_holds_the_picture_as_an_image_described_in_words():
    view = sketch("2C 3C | 8S 7H", turned="AD", home=(1, 0, 0, 0)).view
    data, alt = re.search(r'base64,([^"]+)".* alt="([^"]+)"', picture.html(view)).groups()
    assert base64.b64decode(data).decode() == picture.svg(view)
    assert "Turned over: A♦. Home: A♣. Column 1: 2 hidden, 8♠, 7♥. Column 2: empty." in alt
