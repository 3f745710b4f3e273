"""A boarding, from the control that sends it to the prize that comes back."""

from playwright.sync_api import expect

from battles.links.models import Link
from battles.referee import sweep
from tests.browser.conftest import PHONE
from tests.support.boarding import standoff, storm
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    point,
    send,
    show,
)


def test_a_captain_sends_boarders_and_follows_them_on_deck(cast, visit):
    space = standoff(cast)
    ada = visit(cast.ada, space)
    point(ada, "Send boarders to Raptor", "send 40 boarders to Raptor")
    expect(ada.locator(".order")).to_contain_text("a deck battle against 6 infantry and 10 armed crew")
    send(ada)
    expect(ada.locator("#banner")).to_contain_text("The fight stands still")
    assert faults(visit(cast.kor, space, **PHONE)) == []

    ada.get_by_role("link", name="The deck battle for Raptor").click()
    expect(ada.get_by_role("heading", name="The boarding of Raptor")).to_be_visible()
    storm(cast, Link.objects.get().child.thread)
    ada.locator("#banner").get_by_role("link", name="Battle of Altair").click()
    sweep.run()
    expect(ada.locator(".story")).to_contain_text("Earth’s boarders take Raptor")
    show(ada, "sheets")
    expect(ada.get_by_role("region", name="Raptor")).to_contain_text("Infantry: 10 Sith Warrior, 30 Standard Infantry")
