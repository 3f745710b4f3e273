"""The replay as a reader drives it, and axe on the pages for looking back."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support import fights
from tests.support.browser.access import faults
from tests.support.browser.steps import from_menu, press
from tests.support.cast import post


@pytest.fixture
def duel(cast):
    """Posts 5, 6 and 7 each take 8 from the Raptor's hull."""
    thread = cast.duel()
    for story in ("One.", "Two.", "Three."):
        post(cast.ada, thread, "fire beam 4 at Raptor", story)
    return thread


def expect_moment(page, number, hull):
    expect(page.locator("#position b")).to_have_text(str(number))
    expect(page.locator("#board .sheet", has_text="Raptor").locator(".gauges b").first).to_have_text(str(hull))


def test_keys_the_slider_and_play_move_the_board_and_the_story_together(duel, visit):
    page = visit(None, duel)
    from_menu(page, "Replay")
    expect_moment(page, 4, 100)
    page.evaluate("window.neverReloaded = true")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_moment(page, 6, 84)
    expect(page.locator("#telling .prose")).to_have_text("Two.")
    link = page.url

    page.keyboard.press("Home")
    expect(page.locator("#board")).to_contain_text("mustering")
    page.get_by_label("Post number").fill("5")
    expect_moment(page, 5, 92)

    page.context.set_offline(True)
    page.get_by_label("Next post").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    page.context.set_offline(False)

    page.evaluate("document.querySelector('.replay').dataset.seconds = 0")
    page.keyboard.press("Space")
    expect_moment(page, 7, 76)
    expect(page.get_by_role("link", name="Play", exact=True)).to_be_visible()
    expect(page.get_by_label("Next post")).to_have_attribute("aria-disabled", "true")
    assert page.evaluate("window.neverReloaded")
    page.goto(link)
    expect_moment(page, 6, 84)


def test_it_steps_and_scrubs_on_a_phone_without_javascript(duel, visit):
    page = visit(None, f"/threads/{duel.pk}/replay/", **PHONE, java_script_enabled=False)
    page.get_by_label("Next post").tap()
    expect_moment(page, 5, 92)
    page.get_by_label("Post number").press("End")
    press(page, "Go")
    expect_moment(page, 7, 76)


def test_a_map_keeps_its_zoom_from_step_to_step(cast, visit):
    thread = fights.fight(fights.begin(cast, "ground"), 1)
    page = visit(None, f"/threads/{thread.pk}/replay/?n=3")
    page.keyboard.press("ArrowRight")
    page.get_by_label("Zoom").check()
    page.get_by_label("Next post").click()
    expect(page.locator("#position b")).to_have_text("5")
    expect(page.get_by_label("Zoom")).to_be_checked()


def test_the_pages_for_looking_back_are_accessible_and_fit(cast, visit):
    thread = fights.archive(cast, fights.fight(fights.begin(cast, "tiles"), 2, ["Torpedoes away."]))
    base = thread.get_absolute_url()
    page = visit(cast.gwen, "/accounts/tokens/", **PHONE)
    page.get_by_label("What is it for?").fill("Night watch")
    press(page, "Make the token")
    expect(page.get_by_label("Your new token")).to_be_visible()
    found = {"tokens": faults(page)}
    for path in ("/archive/", "/search/?q=torpedo", f"{base}replay/?n=6", f"{base}after-action/", "/api/v1/"):
        page.goto(path)
        found[path] = faults(page)
    found["a stranger’s, in the dark"] = faults(visit(None, f"{base}after-action/", **PHONE | {"color_scheme": "dark"}))
    assert {path: wrong for path, wrong in found.items() if wrong} == {}
