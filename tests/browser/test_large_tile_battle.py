"""Choosing which ships of a large battle are drawn."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import tile
from tests.support.cast import VIGIL, post
from tests.support.tile_fleets import fleets


def choose(page, name):
    page.get_by_role("navigation", name="Ships").get_by_role("link", name=f"{name} ·").click()


def expect_drawn(page, *names):
    expect(page.locator("#board .caption")).to_have_text([f"{name} bow" for name in names])


def test_a_gunner_chooses_another_target_and_points_at_its_tile(cast, visit):
    thread = fleets(cast, 6, design=VIGIL["design"])
    page = visit(cast.ada, thread)
    expect_drawn(page, "Ship 1", "Ship 0")
    choose(page, "Ship 5")
    expect_drawn(page, "Ship 5", "Ship 0")
    expect(page.locator(".offer", has_text="Ram Ship 5")).to_be_visible()

    post(cast.kor, thread, text="We are many.")
    expect(page.locator("#posts")).to_contain_text("We are many.")
    expect_drawn(page, "Ship 5", "Ship 0")
    tile(page, "Ship 0", "C1 laser").click()
    expect(page.locator(".lane.aimable").first).to_be_visible()
    tile(page, "Ship 5", "B2").click()
    expect(page.locator(".forecast code")).to_have_text("fire C1 at Ship 5 lane B")

    page.get_by_role("radio", name="Ship 3").check()
    expect_drawn(page, "Ship 3", "Ship 0")
    choose(page, "Ship 4")
    expect_drawn(page, "Ship 3", "Ship 4", "Ship 0")
    expect(page.locator("#orders")).to_have_value('fire C1 at "Ship 5" lane B')
    assert faults(page) == []


def test_a_spectator_keeps_their_ship_as_posts_arrive_and_needs_no_script(cast, visit):
    thread = fleets(cast, 6, design=VIGIL["design"])
    page = visit(None, thread)
    choose(page, "Ship 4")
    page.get_by_role("region", name="Ship 4").get_by_text("Tiles, in words").click()
    post(cast.kor, thread, text="We are many.")
    expect(page.locator("#posts")).to_contain_text("We are many.")
    expect(page.get_by_role("region", name="Ship 4").get_by_text("Outermost")).to_be_visible()

    plain = visit(None, thread, java_script_enabled=False, **PHONE)
    plain.get_by_role("radio", name="Board").check()
    choose(plain, "Ship 4")
    expect_drawn(plain, "Ship 1", "Ship 4")
    assert faults(visit(cast.sam, plain.url, **PHONE)) == []
