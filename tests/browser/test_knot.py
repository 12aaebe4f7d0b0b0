"""The cause of a loss, in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.panels import box
from tests.browser.test_access import serious_violations
from tutor.engine import solver


def test_the_knot_lights_up_when_asked_and_an_obstacle_lights_its_own_cards(lab):
    solver.warm()
    table = lab.run("Table(Game.deal(58, Rules(3)), light=True)")
    table.press("Why not?")
    expect(box(table, "knot")).to_contain_text("can never move")
    lit = table.root.locator(".kt-card.kt-lit")
    expect(lit.and_(table.card("5D"))).to_be_visible()
    assert serious_violations(table.page) == []
    box(table, "knot").get_by_text("needs a black 6").hover()
    expect(lit.and_(table.card("6C"))).to_be_visible()
    table.press("Hide the cause")
    expect(table.card("5D")).to_have_count(0)
    expect(lit).to_have_count(0)
