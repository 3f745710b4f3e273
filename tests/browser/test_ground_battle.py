"""Take a garrison and board a ship by pointing alone: no order is typed."""

from playwright.sync_api import expect

from battles.referee import muster
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.ground import board_press, drafted, post_orders, tap
from tests.support.browser.steps import press
from tests.support.cast import facts, post, viewer
from tests.support.contracts.ground import group
from tests.support.secrecy.ground import open_battle

GARRISON = {
    "terrain": {"K18": "heavy-forest"},
    "structure": [
        {"name": "Command", "type": "command-center", "at": "J17"},
        {"name": "Generator", "type": "power-generator", "at": "L17"},
        {"name": "Dome", "type": "shield-generator", "at": "K15"},
        {"name": "Redoubt", "type": "bunker", "at": "C10"},
    ],
}
SHIP = {"systems": 20, "rooms": {"Hold": "H8:J10", "Bridge": "K8:M10"}, "doors": ["J9-K9"]}


def test_a_commander_musters_lands_and_takes_a_garrison(cast, visit):
    thread = open_battle(cast, "ground", GARRISON)
    guards = [group("Guards", "Standard Infantry", 20, inside="Redoubt"), group("Picket", "AT-PT", 3, at="G17")]
    muster.enlist(viewer(cast.kor, thread), {"side": "Klingon", "group": guards})
    ada = visit(cast.ada, thread)
    expect(ada.locator("#board")).to_contain_text("Earth attacks, and Klingon defends")
    ada.get_by_label("Droid Infantry").fill("100")
    ada.get_by_label("Ship in orbit").fill("Avenger")
    ada.get_by_label("Turbolasers").fill("5")
    press(ada, "Join the battle")
    expect(ada.locator("#board")).to_contain_text("100 Droid Infantry · turbolasers of 5 in orbit")
    press(ada, "Start the battle")

    ada.get_by_label("How many to split off", exact=True).fill("40")
    board_press(ada, "Split off")
    expect(ada.locator(".front-actors [aria-pressed=true]")).to_have_text("Droid Infantry 2")
    tap(ada, "L19")
    tap(ada, "A20")
    landing = ["split Droid Infantry 40 as Droid Infantry 2", "deploy Droid Infantry 2 at L19"]
    drafted(ada, *landing, "deploy Droid Infantry at A20")
    expect(ada.locator("#board .front-counter")).to_have_count(3)
    board_press(ada, "Undo")
    expect(ada.locator("#board .front-counter")).to_have_count(2)
    tap(ada, "I19")
    board_press(ada, "Done")
    drafted(ada, *landing, "deploy Droid Infantry at I19", "done")
    post_orders(ada)
    expect(ada.locator("#banner")).to_contain_text("round 1")

    board_press(ada, "Avenger")
    tap(ada, "G18")
    expect(ada.locator("#front-menu")).to_contain_text(
        "kills 2 of the enemy; friendly fire hits Droid Infantry, killing 25"
    )
    expect(ada.locator("#board .front-area")).to_have_attribute("width", "200")
    assert faults(ada) == []
    tap(ada, "G15", "Bombard G15")
    expect(ada.locator("#board .front-strike")).to_have_count(1)
    tap(ada, "J17", "Move into Command")
    tap(ada, "J17", "kills 25 of 25")
    expect(ada.locator("#front-score")).to_contain_text("Klingon holds 1 of 2 objectives")
    board_press(ada, "Done")
    expect(ada.locator("#front-orders")).to_contain_text("Before you end your turn: Droid Infantry 2 has not acted")
    board_press(ada, "Undo")
    tap(ada, "L17", "Move into Generator")
    tap(ada, "L17", "Fire at Generator crew")
    board_press(ada, "Done")
    assert facts(thread)["Command.holder"] == "Klingon"
    post_orders(ada)
    expect(ada.locator("#banner")).to_contain_text("Klingon has 4 turns left")
    expect(ada.locator(".front-count .left")).to_have_count(4)

    for user in [cast.kor, cast.ada] * 3 + [cast.kor]:
        post(user, thread, "done")
    expect(ada.locator("#banner")).to_contain_text("Earth wins")
    assert facts(thread)["Picket.count"] == 1


def test_boarders_on_a_phone_take_a_ship_whose_defender_uses_the_keyboard(cast, visit):
    thread = open_battle(cast, "deck", SHIP)
    muster.enlist(viewer(cast.ada, thread), {"side": "Earth", "group": [group("Marines", "Droid Infantry", 12)]})
    muster.enlist(viewer(cast.kor, thread), {"side": "Klingon", "group": [group("Guards", "Standard Infantry", 12)]})
    muster.start(viewer(cast.ada, thread))

    kor = visit(cast.kor, thread)
    kor.locator("#front-map").focus()
    for key in ("ArrowUp", "ArrowRight"):
        kor.keyboard.press(key)
    expect(kor.locator("#front-readout")).to_have_text("K9, Bridge · Deploy at K9")
    kor.keyboard.press("Enter")
    board_press(kor, "Done")
    post_orders(kor)
    kor.close()

    ada = visit(cast.ada, thread, **PHONE)
    ada.locator("#tab-board").tap()
    for step in ("Launch", "Cut"):
        board_press(ada, step)
        post_orders(ada)
    ada.get_by_label("Zoom").check()
    tap(ada, "J8")
    tap(ada, "J9")
    tap(ada, "K9", "kills 9 of 12")
    drafted(ada, "breach J8", "move Marines to J9", "fire Marines at Guards")
    assert faults(ada) == []
    board_press(ada, "Done")
    post_orders(ada)

    post(cast.kor, thread, "move Guards to M10\ndone")
    expect(ada.locator("#front-orders")).to_contain_text("Point at a lit square to move")
    assert ada.locator("#front-map").evaluate("(map) => map.scrollLeft") > 0
    tap(ada, "K9")
    post_orders(ada)
    expect(ada.locator("#banner")).to_contain_text("Earth wins")
