"""Painting a ship by mouse, keyboard and touch."""

import pytest
from playwright.sync_api import expect

from ships.shipyard.models import ShipDesign
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults
from tests.support.cast import PASSWORD

NEW = "/shipyard/new/"


def cell(page, row, column):
    return page.locator(f'[data-at="{row},{column}"]')


def middle(page, row, column):
    box = cell(page, row, column).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def reads(page, text):
    expect(page.get_by_label("As text")).to_have_value(text)


def test_a_drag_is_mirrored_and_undone_as_one(cast, visit):
    page = visit(cast.ada, NEW)
    page.get_by_role("button", name="Mirror").click()
    page.get_by_role("radio", name="Armor Takes").check()
    page.mouse.move(**middle(page, 2, 4))
    page.mouse.down()
    page.mouse.move(**middle(page, 4, 4))
    page.mouse.up()
    reads(page, "A.A\nA.A\nA.A")
    cell(page, 4, 6).click(button="right")
    reads(page, "A.A\nA.A")
    for button, text in (("Undo", "A.A\nA.A\nA.A"), ("Undo", ""), ("Redo", "A.A\nA.A\nA.A")):
        page.get_by_role("button", name=button).click()
        reads(page, text)
    page.set_viewport_size(PHONE["viewport"])
    page.get_by_label("Columns").fill("40")
    page.get_by_label("Rows").fill("40")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.get_by_role("gridcell")).to_have_count(1600)
    page.get_by_label("Columns").fill("1")
    expect(page.get_by_role("gridcell")).to_have_count(120)
    reads(page, "A.A\nA.A\nA.A")


def test_a_ship_is_typed_surveyed_and_saved_across_a_reload_and_a_lost_login(cast, visit):
    page = visit(cast.ada, NEW)
    page.get_by_label("Rows").focus()
    press(page, "Tab r ArrowLeft b ArrowRight ArrowUp l ArrowDown ArrowRight e ArrowRight l")
    expect(page.locator(".faulty")).to_have_accessible_name(
        "D2: Laser. Needs power, and touches no reactor or power cell (T3). Faces bow, starboard and stern."
    )
    expect(page.locator("#survey").get_by_role("link", name="Rule T3")).to_be_visible()
    press(page, "Delete ArrowLeft ArrowLeft")
    expect(page.locator("#vitals")).to_contain_text("Legal")
    expect(page.locator(".doomed")).to_have_count(4)
    expect(page.locator("#inspector")).to_contain_text("takes 3 more tiles")
    expect(page.locator("#canvas .arrow:visible")).to_have_count(3)
    press(page, "h Control+z")
    page.get_by_label("Name").fill("Gnat")
    page.reload()
    expect(page.get_by_role("gridcell", name="B2: Reactor")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Password for ada").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Gnat is saved.")).to_be_visible()
    assert ShipDesign.objects.get().text == ".L.\nBRE"


def test_pasted_text_is_painted_and_unreadable_text_is_never_lost(cast, visit):
    page = visit(cast.ada, NEW)
    page.get_by_label("As text").fill("\tl\nb\tr\te")
    expect(page.get_by_role("gridcell", name="B1: Laser")).to_be_visible()
    page.get_by_label("As text").fill("\tl\nb\tr\tx")
    expect(page.locator("#trouble")).to_contain_text("C2 holds “x”")
    page.get_by_role("gridcell", name="B1: Laser").click()
    reads(page, ".H.\nBRE")
    page.get_by_role("button", name="Undo").click()
    reads(page, "\tl\nb\tr\tx")


def test_a_finger_paints_by_tap_and_by_drag(cast, visit):
    page = visit(cast.ada, NEW, **PHONE)
    page.get_by_role("radio", name="Rail").tap()
    cell(page, 3, 4).tap()
    touch = page.context.new_cdp_session(page)
    for kind, places in (("touchStart", [(1, 5)]), ("touchMove", [(2, 5)]), ("touchMove", [(3, 5)]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [middle(page, *at) for at in places]})
    reads(page, ".I\n.I\nII")
    page.get_by_role("radio", name="Look").tap()
    cell(page, 3, 4).tap()
    expect(page.locator("#inspector")).to_contain_text("one straight line")
    reads(page, ".I\n.I\nII")


def test_the_text_box_works_without_scripts(cast, visit):
    page = visit(cast.ada, NEW, java_script_enabled=False)
    page.get_by_label("Name").fill("Gnat")
    page.get_by_label("As text").fill(".l.\nbre")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("ready to muster")).to_be_visible()


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_shipyard_is_accessible_and_fits(cast, visit, screen):
    saved = ShipDesign.objects.create(owner=cast.ada, name="W" * 60, text=f"BRE{'H' * 12}L", shared=True)
    page = visit(None, "/shipyard/", **screen)
    # The thumbnails' hundreds of icons are hidden from readers, and axe is slow to walk them.
    page.evaluate("document.querySelectorAll('.berth use').forEach((icon) => icon.remove())")
    assert faults(page) == []
    page = visit(cast.ada, saved, **screen)
    assert faults(page) == []
    page.get_by_role("link", name="Edit").click()
    expect(page.locator(".faulty")).to_have_count(1)
    if screen is PHONE:
        tile, reason = page.locator(".faulty"), page.locator("#callout")
        assert reason.text_content() in tile.get_attribute("aria-label")
        assert 0 < reason.bounding_box()["y"] - tile.bounding_box()["y"] < 60
    assert faults(page) == []
