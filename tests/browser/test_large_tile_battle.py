"""Choosing which ships of a large battle are drawn."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    drafted,
    press,
    show,
    tile,
)
from tests.support.cast import VIGIL, post
from tests.support.tile_fleets import fleets


def choose(page, name):
    show(page, "sheets")
    page.get_by_role("navigation", name="Ships").get_by_role("link", name=f"{name} ·").click()


def expect_drawn(page, *names):
    for name in names:
        expect(page.locator("#board .caption", has_text=name)).to_have_count(1)
    expect(page.locator("#board .caption")).to_have_count(len(names))


def test_a_gunner_chooses_another_target_and_points_at_its_tile(cast, visit):
    thread = fleets(cast, 6, design=VIGIL["design"])
    page = visit(cast.ada, thread)
    expect_drawn(page, "Ship 1", "Ship 0")
    choose(page, "Ship 5")
    expect_drawn(page, "Ship 5", "Ship 0")
    expect(page.locator(".chip[aria-pressed=true]")).to_have_text("Ship 5")

    post(cast.kor, thread, text="We are many.")
    expect(page.locator("#posts")).to_contain_text("We are many.")
    expect_drawn(page, "Ship 5", "Ship 0")
    tile(page, "Ship 0", "C1 laser").click()
    expect(page.locator(".lane.aimable").first).to_be_visible()
    tile(page, "Ship 5", "B2").click()
    drafted(page, 'fire C1 at "Ship 5" lane B')

    press(page, "Ship 3")
    expect_drawn(page, "Ship 3", "Ship 0")
    choose(page, "Ship 4")
    expect_drawn(page, "Ship 1", "Ship 4", "Ship 0")
    expect(page.locator("#orders")).to_have_value('fire C1 at "Ship 5" lane B')
    assert faults(page) == []


def test_a_spectator_opens_any_ship_and_needs_no_script(cast, visit):
    thread = fleets(cast, 6, design=VIGIL["design"])
    plain = visit(None, thread, java_script_enabled=False, **PHONE)
    choose(plain, "Ship 4")
    expect_drawn(plain, "Ship 1", "Ship 4")
    assert faults(visit(cast.sam, plain.url, **PHONE)) == []
