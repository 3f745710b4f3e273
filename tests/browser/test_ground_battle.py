"""Take a garrison and board a ship by pointing alone: no order is typed."""

from playwright.sync_api import expect

from battles.referee import muster
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    END_TURN,
    button,
    drafted,
    press,
    send,
    tap,
)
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

    button(ada, "Split").click()
    ada.get_by_label("How much").fill("40")
    press(ada, "Add")
    expect(ada.locator(".chip[aria-pressed=true]")).to_have_text("Droid Infantry 2")
    tap(ada, "L19")
    tap(ada, "A20")
    landing = ["split Droid Infantry 40 as Droid Infantry 2", "deploy Droid Infantry 2 at L19"]
    drafted(ada, *landing, "deploy Droid Infantry at A20")
    expect(ada.locator("#plot .front-counter")).to_have_count(3)
    press(ada, "Undo")
    expect(ada.locator("#plot .front-counter")).to_have_count(2)
    tap(ada, "I19")
    button(ada, "Done").click()
    drafted(ada, *landing, "deploy Droid Infantry at I19", "done")
    send(ada)
    expect(ada.locator("#banner")).to_contain_text("Round 1")

    press(ada, "Avenger")
    tap(ada, "G18")
    expect(ada.locator(".order.grave")).to_contain_text("friendly fire hits Droid Infantry, killing 25")
    assert faults(ada) == []
    press(ada, "Undo")
    tap(ada, "G15")
    expect(ada.locator("#plot .front-strike")).to_have_count(1)
    tap(ada, "J17", "Move into Command")
    tap(ada, "J17")
    expect(ada.locator(".order").last).to_contain_text("kills 25 of 25")
    expect(ada.locator("#plot .front-score")).to_contain_text("Klingon holds 1 of 2 objectives")
    button(ada, "Done").click()
    expect(ada.locator(".order").last).to_contain_text("Droid Infantry 2 has not acted")
    press(ada, "Undo")
    tap(ada, "L17", "Move into Generator")
    tap(ada, "L17")
    assert facts(thread)["Command.holder"] == "Klingon"
    send(ada, END_TURN)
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
    kor.locator("#plot").focus()
    for key in ("ArrowUp", "ArrowRight"):
        kor.keyboard.press(key)
    expect(kor.locator("#readout")).to_have_text("K9, Bridge")
    kor.keyboard.press("Enter")
    drafted(kor, "deploy Guards at K9")
    send(kor, END_TURN)
    kor.close()

    ada = visit(cast.ada, thread, **PHONE)
    for step in ("Launch", "Cut"):
        button(ada, step).tap()
        drafted(ada, step.lower())
        send(ada)
    tap(ada, "J8")
    tap(ada, "J9")
    tap(ada, "K9")
    drafted(ada, "breach J8", "move Marines to J9", "fire Marines at Guards")
    expect(ada.locator(".order").last).to_contain_text("kills 9 of 12")
    send(ada, END_TURN)

    post(cast.kor, thread, "move Guards to M10\ndone")
    expect(button(ada, "Advance")).to_be_enabled()
    tap(ada, "K9")
    send(ada)
    expect(ada.locator("#banner")).to_contain_text("Earth wins")


def test_undo_takes_back_a_whole_gesture_and_its_menu(cast, visit):
    thread = open_battle(cast, "ground", GARRISON)
    muster.enlist(viewer(cast.kor, thread), {"side": "Klingon", "group": [group("Guards", "Standard Infantry", 60)]})
    muster.enlist(viewer(cast.ada, thread), {"side": "Earth", "group": [group("Marines", "Droid Infantry", 12)]})
    muster.start(viewer(cast.ada, thread))
    kor = visit(cast.kor, thread)
    tap(kor, "C10", "Deploy 20 in Redoubt")
    drafted(kor, "split Guards 20 as Guards 2", "deploy Guards 2 in Redoubt")
    tap(kor, "J17")
    expect(kor.locator("#menu .popup")).to_be_visible()
    press(kor, "Undo")
    drafted(kor)
    expect(kor.locator("#menu .popup")).to_have_count(0)
