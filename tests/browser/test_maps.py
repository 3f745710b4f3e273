"""Drawing a garrison and a deck by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from ground.maps import approvals
from ground.maps.stock import STOCK
from ground.maps.text import write_map
from ground.models import Deck, Garrison
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import press


def editor(cast, visit, user, query="", **screen):
    page = visit(user, f"/campaigns/{cast.campaign.pk}/maps/new/{query}", **screen)
    expect(page.locator("#squares")).to_have_attribute("aria-readonly", "false")
    return page


def square(page, name):
    return page.locator(f"[data-square={name}]")


def spot(page, name, across=0.5, down=0.5):
    box = square(page, name).bounding_box()
    return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}


def choose(page, brush):
    page.locator(".palette label", has=page.get_by_text(brush, exact=True)).locator("input").check()


def drag(page, start, *rest):
    page.mouse.move(**spot(page, start))
    page.mouse.down()
    for name in rest:
        page.mouse.move(**spot(page, name))
    page.mouse.up()


def says(page, name, words):
    expect(square(page, name)).to_have_attribute("aria-label", f"{name}: {words}")


def test_a_garrison_is_drawn_by_mouse_and_checked_as_it_grows(cast, visit):
    page = editor(cast, visit, cast.gwen)
    expect(page.locator("#vitals")).to_contain_text("3 faults")
    choose(page, "Water")
    drag(page, "A10", "T10")
    choose(page, "Hills")
    press(page, "Boxes")
    drag(page, "B2", "E5", "C3")
    choose(page, "Landing zone")
    drag(page, "E18", "P20")
    sites = {"Command center": "J3", "Power generator": "L3", "Bunker": "F8 J8 N8", "Anti-air gun": "K5"}
    for brush, names in sites.items():
        choose(page, brush)
        for name in names.split():
            drag(page, name)
    says(page, "K5", "Clear. Anti-Air Gun. Infantry cannot walk from the landing zone to Anti-Air Gun at K5 (G7).")
    expect(page.locator(".map-fault")).to_have_text(["G7"] * 6)
    expect(page.locator("#callout")).to_contain_text("(G7).")

    square(page, "J10").click(button="right")
    page.get_by_label("SDF", exact=True).select_option("3")
    expect(page.locator("#survey .faults .rule")).to_have_text(["G13", "G11"])
    press(page, "Undo")
    choose(page, "Gun control")
    drag(page, "A1", "K2")
    expect(page.locator("#vitals")).to_contain_text("Legal")
    page.get_by_label("Name", exact=True).fill("One Ford")
    press(page, "Save and approve")
    expect(page.get_by_text("One Ford is saved, and is approved")).to_be_visible()
    setup = Garrison.objects.get().layout.setup()
    assert setup["terrain"] == {"B2:C3": "hills", "A10:I10": "water", "K10:T10": "water"}
    assert (setup["landing"], setup["sdf"]) == ("E18:P20", 1)
    assert [site["at"] for site in setup["structure"]] == ["J3", "L3", "K2", "F8", "J8", "N8", "K5"]


def test_a_deck_is_drawn_by_touch(cast, visit):
    page = editor(cast, visit, cast.ada, "?kind=deck", **PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe(start, end):
        square(page, end).scroll_into_view_if_needed()
        for kind, names in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot(page, at) for at in names]})

    swipe("H2", "K4")
    choose(page, "Corridor")
    swipe("I5", "J8")
    press(page, "New room")
    swipe("E6", "H8")
    expect(page.locator("#survey")).to_contain_text("Room C is cut off from the bridge at E6")
    choose(page, "Door")
    for where in (("I4", 0.5, 0.9), ("I7", 0.1, 0.5), ("J5", 0.5, 0.1), ("J4", 0.5, 0.9)):
        page.touchscreen.tap(**spot(page, *where))
    expect(page.locator("#vitals")).to_contain_text("Legal")
    assert faults(page) == []
    page.get_by_label("Name", exact=True).fill("Cutter")
    press(page, "Save and send to the GM")
    expect(page.get_by_text("Cutter is saved, and is waiting for a GM")).to_be_visible()
    assert Deck.objects.get().layout.setup() == {
        "rooms": {"Bridge": ["H2:K4"], "Corridor": ["I5:J8"], "Room C": ["E6:H8"]},
        "doors": ["I4-I5", "H7-I7"],
    }


def test_a_deck_is_typed_kept_across_a_reload_and_pasted_over(cast, visit):
    page = editor(cast, visit, cast.ada, "?kind=deck")
    page.locator("#room-name").focus()
    for key in ["Enter", "a", "ArrowRight", "b", "ArrowDown", "Space", "ArrowUp", "Shift+ArrowLeft", "Delete"]:
        page.keyboard.press(key)
    page.keyboard.press("Control+z")
    page.locator("#room-name").fill("Airlock")
    page.reload()
    says(page, "B1", "Airlock. Can be breached. Door to Bridge at A1.")

    pasted = write_map(STOCK["ring-station"].layout)
    page.get_by_label("As text").fill(pasted.replace(" 1 .", " 1 ?"))
    expect(page.locator("#trouble")).to_contain_text("A1 holds “?”")
    square(page, "C3").click()
    expect(page.get_by_label("As text")).to_have_value(pasted.replace(" 1 .", " 1 ?"))
    page.get_by_label("As text").fill(pasted)
    says(page, "J10", "Bridge.")
    expect(page.get_by_role("radio", name="North Dock")).to_be_visible()


@pytest.mark.parametrize(
    ("screen", "pages"),
    [
        (DESKTOP, ["maps/new/?copy=three-fords", "maps/{key}/", "armoury/ground/"]),
        (PHONE, ["maps/", "maps/{key}/", "ground-units/", "ground-units/edit/?name=AT-PT"]),
    ],
    ids=["desktop", "phone"],
)
def test_the_map_and_table_pages_are_accessible_and_fit(cast, visit, screen, pages):
    saved = approvals.draft(cast.campaign, cast.ada.pk, "W" * 60, "w" * 200, STOCK["three-fords"].layout)
    approvals.submit(saved)
    page = visit(cast.gwen, cast.campaign, **screen)
    for where in pages:
        page.goto(f"{cast.campaign.get_absolute_url()}{where.format(key=saved.key)}")
        assert faults(page) == [], where
