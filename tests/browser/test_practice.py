"""From sign-up to a first resolved turn in each game, against the computer, by doing what the hints say."""

from playwright.sync_api import expect

from battles.engine.dice import Dice
from battles.referee import locked_battle
from tests.browser.conftest import PHONE
from tests.support.browser.steps import (
    button,
    drafted,
    press,
    send,
    settled,
    show,
    sign_up,
    tap,
)


def practise(page, game):
    page.goto("/")
    page.get_by_role("button", name=game).click()
    page.wait_for_load_state()


def follow_hint(page):
    """Tap where the hint's tip points, and return what it said."""
    settled(page)
    hint = page.locator(".hint.placed")
    words, box = hint.text_content(), hint.bounding_box()
    tip = hint.evaluate("(hint) => parseFloat(hint.style.getPropertyValue('--tip'))")
    is_below = "below" in hint.get_attribute("class")
    page.touchscreen.tap(box["x"] + tip, box["y"] - 22 if is_below else box["y"] + box["height"] + 22)
    return words


def follow_hints_to_post(page, banner):
    for _ in range(8):
        if "Now post" in follow_hint(page):
            break
    drafted(page)
    expect(page.locator("#banner")).to_contain_text(banner)


def test_a_newcomer_plays_a_turn_of_every_game(cast, visit, monkeypatch):
    monkeypatch.setattr(locked_battle, "Dice", lambda secret, number: Dice(b"practice", number, {"perception": [100]}))
    page = visit(None, "/", **PHONE)
    page.get_by_role("link", name="Power combat").click()
    sign_up(page, "newcomer")

    practise(page, "Power combat")
    follow_hints_to_post(page, "Round 2")
    expect(page.locator(".hint")).to_contain_text("a report unfolds")

    practise(page, "Tile combat")
    assert "tap a lane" in follow_hint(page)
    page.locator("#plot .lane.aimable").nth(2).tap()
    follow_hints_to_post(page, "Round 2")

    practise(page, "Initiative combat")
    follow_hint(page)
    send(page)
    expect(page.locator("#banner")).to_contain_text("Round 2")
    show(page, "sheets")
    press(page, "Try it in a sandbox")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Sandbox")
    button(page, "More").tap()
    page.get_by_role("button", name="Suggest orders").tap()
    expect(page.locator(".order").first).to_be_visible()

    practise(page, "Ground assault")
    assert "lit square" in page.locator(".hint.placed").text_content()
    for square in ("B8", "B9", "B10", "B11"):
        tap(page, square)
    follow_hints_to_post(page, "Round 1")

    practise(page, "Boarding action")
    for next_step in ("Cut", "Breach"):
        follow_hints_to_post(page, "Your move")
        expect(button(page, next_step)).to_be_enabled()
    follow_hint(page)
    expect(page.locator(".order")).to_contain_text("Breach")
