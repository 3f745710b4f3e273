"""One turn of each game from the home page, with no pointer: Tab, the arrows, Enter and letters."""

import re

from playwright.sync_api import expect

from battles.engine.dice import Dice
from battles.referee import locked_battle
from tests.support.browser.ground import settled

TABS = 150


def reach(page, target, key="Tab"):
    """Press Tab until the focus is on it, as it must be possible to."""
    settled(page)
    expect(target).to_be_visible()
    element = target.element_handle()
    for _ in range(TABS):
        if element.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{TABS} presses of {key} never reach {target}")


def enter(page, target, key="Tab"):
    reach(page, target, key)
    page.keyboard.press("Enter")


def practise(page, game):
    page.goto("/")
    enter(page, page.get_by_role("button", name=game))
    expect(page.locator("#hint")).to_contain_text("Hint.")
    page.wait_for_load_state()


def drafted(page, order):
    expect(page.locator(".forecast code").last).to_have_text(re.compile(order))
    settled(page)
    assert page.evaluate("document.activeElement !== document.body"), f"the focus was lost after {order}"


def offer(page, name):
    return page.locator(".offer > :is(button, summary)", has_text=name).first


def post(page, banner):
    enter(page, page.get_by_role("button", name="Post", exact=True))
    expect(page.locator("#banner")).to_contain_text(banner)


def end_turn(page, button, banner):
    enter(page, page.locator("#front-orders").get_by_role("button", name=button))
    drafted(page, button.lower())
    enter(page, page.locator("#front-orders").get_by_role("button", name="Post orders"))
    expect(page.locator("#orders")).to_have_value("")
    expect(page.locator(".forecast code")).to_have_count(0)
    expect(page.locator("#banner")).to_contain_text(banner)


def walk_to(page, square):
    """With the map in focus. From the top left corner, so that it does not matter where the cursor starts."""
    column, row = ord(square[0]) - ord("A"), int(square[1:]) - 1
    for key in ["ArrowLeft", "ArrowUp"] * 19 + ["ArrowRight"] * column + ["ArrowDown"] * row:
        page.keyboard.press(key)
    expect(page.locator("#front-readout")).to_contain_text(square)


def test_the_ship_games(cast, visit, monkeypatch):
    monkeypatch.setattr(locked_battle, "Dice", lambda secret, number: Dice(b"keys", number, {"perception": [100]}))
    page = visit(cast.sam, "/")
    practise(page, "Power combat")
    enter(page, offer(page, "Fire beam"))
    drafted(page, "fire beam")
    post(page, "round 2")

    practise(page, "Tile combat")
    enter(page, offer(page, "Laser"))
    enter(page, page.locator(".aimed[open] button").nth(2))
    drafted(page, "fire .* lane C")
    post(page, "round 2")

    practise(page, "Initiative combat")
    enter(page, offer(page, "Fire missile"))
    enter(page, page.locator(".aimed[open] button").first)
    drafted(page, "fire missile at")
    post(page, "round 2")


def test_the_ground_games(cast, visit):
    page = visit(cast.sam, "/")
    practise(page, "Ground assault")
    reach(page, page.locator("#front-map"))
    walk_to(page, "B8")
    for row in range(8, 12):
        page.keyboard.press("Enter")
        drafted(page, f"deploy .* at B{row}")
        page.keyboard.press("ArrowDown")
    end_turn(page, "Done", "round 1")
    reach(page, page.locator("#front-map"), "Shift+Tab")
    walk_to(page, "D8")
    page.keyboard.press("Enter")
    drafted(page, "move .* to D8")
    end_turn(page, "Done", "round 2")

    practise(page, "Boarding action")
    for step in ("Launch", "Cut"):
        end_turn(page, step, "Your move")
    reach(page, page.locator("#front-map"), "Shift+Tab")
    walk_to(page, "P8")
    page.keyboard.press("Enter")
    drafted(page, "breach P8")
    end_turn(page, "Done", "round 2")
