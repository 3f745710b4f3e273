"""One turn of each game from the home page, with no pointer: Tab, the arrows, Enter and letters."""

import re

from playwright.sync_api import expect

from battles.engine.dice import Dice
from battles.referee import locked_battle
from tests.support.browser.steps import (
    ANYWAY,
    END_TURN,
    button,
    drafted,
    settled,
)

TABS = 150


def reach(page, target, key="Tab"):
    """Press Tab until the focus is on it, as it must be possible to."""
    settled(page)
    expect(target).to_be_visible()
    for _ in range(TABS):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{TABS} presses of {key} never reach {target}")


def enter(page, target, key="Tab"):
    reach(page, target, key)
    page.keyboard.press("Enter")


def practise(page, game):
    page.goto("/")
    enter(page, page.get_by_role("button", name=game))
    expect(page.locator("#hint")).to_contain_text(".")
    page.wait_for_load_state()


def ordered(page, order):
    expect(page.locator("#orders")).to_have_value(re.compile(f"{order}$"))
    settled(page)
    assert page.evaluate("document.activeElement !== document.body"), f"the focus was lost after {order}"


def post(page, banner, answer=None):
    enter(page, page.get_by_role("button", name="Post", exact=True))
    if answer:
        enter(page, page.get_by_role("button", name=answer), "Shift+Tab")
    drafted(page)
    expect(page.locator("#banner")).to_contain_text(banner)


def walk_to(page, square):
    """With the map in focus. From the top left corner, so that it does not matter where the cursor starts."""
    column, row = ord(square[0]) - ord("A"), int(square[1:]) - 1
    for key in ["ArrowLeft", "ArrowUp"] * 19 + ["ArrowRight"] * column + ["ArrowDown"] * row:
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_contain_text(square)


def test_the_ship_games(cast, visit, monkeypatch):
    monkeypatch.setattr(locked_battle, "Dice", lambda secret, number: Dice(b"keys", number, {"perception": [100]}))
    page = visit(cast.sam, "/")
    practise(page, "Power combat")
    enter(page, button(page, "More"))
    enter(page, page.locator(".item", has_text="Fire beam"))
    reach(page, page.get_by_label("How much"), "Shift+Tab")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    ordered(page, "fire beam 3 at .*")
    post(page, "Round 2", ANYWAY)

    practise(page, "Tile combat")
    enter(page, button(page, "Fire all"))
    enter(page, page.locator(".aim").nth(2))
    ordered(page, "fire .* lane C")
    post(page, "Round 2")

    practise(page, "Initiative combat")
    enter(page, button(page, "Fire all"))
    ordered(page, "fire .*")
    post(page, "Round 2")


def test_the_ground_games(cast, visit):
    page = visit(cast.sam, "/")
    practise(page, "Ground assault")
    reach(page, page.locator("#plot"))
    walk_to(page, "B8")
    for row in range(8, 12):
        page.keyboard.press("Enter")
        ordered(page, f"deploy .* at B{row}")
        page.keyboard.press("ArrowDown")
    post(page, "Round 1", END_TURN)
    enter(page, button(page, "Advance"), "Shift+Tab")
    expect(page.locator("#plot")).to_be_focused()
    walk_to(page, "O8")
    page.keyboard.press("Enter")
    ordered(page, "move .* toward O8")
    post(page, "Round 2", END_TURN)

    practise(page, "Boarding action")
    for step in ("Launch", "Cut"):
        enter(page, button(page, step), "Shift+Tab" if step == "Cut" else "Tab")
        ordered(page, step.lower())
        post(page, "Your move")
    reach(page, page.locator("#plot"), "Shift+Tab")
    walk_to(page, "P8")
    page.keyboard.press("Enter")
    ordered(page, "breach P8")
    post(page, "Round 2", END_TURN)
