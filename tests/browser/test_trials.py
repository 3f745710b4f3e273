"""A GM and a designer try the odds, by pointing alone."""

import pytest
from playwright.sync_api import expect

from battles.trials import asking, sweep
from battles.trials.models import Trial
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr(asking, "BATTLES", 20)


def test_a_scenarios_odds_open_beside_the_form_and_fill_in_by_themselves(cast, visit):
    form = visit(cast.gwen, f"/campaigns/{cast.campaign.pk}/battles/new/?rules=power&scenario=border-duel", **DESKTOP)
    with form.expect_popup() as opened:
        form.get_by_role("button", name="Try the odds").click()
    page = opened.value
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    while Trial.objects.get().is_running:
        sweep.run()
    expect(page.get_by_role("button", name="Stop here")).to_be_hidden()
    expect(page.get_by_role("img", name="Battles by their length")).to_be_visible()
    assert not faults(page)
    expect(form.get_by_role("button", name="Open the muster")).to_be_visible()


def test_a_design_is_tried_on_a_phone_and_stopped_partway(cast, visit):
    page = visit(cast.ada, "/shipyard/stock-picket/", **PHONE)
    page.get_by_label("Against").select_option("stock-vigil")
    page.get_by_role("button", name="Try the odds").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    Trial.objects.update(seconds=1, results={"wins": {"This design": 1, "Stock Vigil": 4}, "rounds": {"4": 2, "6": 3}})
    expect(page.get_by_text("5 of 20 battles fought")).to_be_visible()
    assert not faults(page)
    page.get_by_role("button", name="Stop here").click()
    expect(page.get_by_text("You stopped this trial after 5 of 20 battles")).to_be_visible()
