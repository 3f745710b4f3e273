"""From sign-up to a first resolved turn in each game, against the computer, by pointing alone."""

from playwright.sync_api import expect

from battles.engine.dice import Dice
from battles.referee import locked_battle
from tests.support.browser.ground import board_press, post_orders, tap
from tests.support.browser.steps import point, press, send, sign_up


def practise(page, game):
    page.goto("/")
    page.get_by_role("button", name=game).click()
    expect(page.locator("#hint")).to_contain_text("Hint.")
    page.wait_for_load_state()


def expect_round(page, number):
    expect(page.locator("#banner")).to_contain_text(f"round {number}")
    expect(page.locator("#banner")).to_contain_text("Your move")


def test_a_newcomer_plays_a_turn_of_every_game(cast, visit, monkeypatch):
    monkeypatch.setattr(locked_battle, "Dice", lambda secret, number: Dice(b"practice", number, {"perception": [100]}))
    page = visit(None, "/")
    page.get_by_role("link", name="Power combat").click()
    sign_up(page, "newcomer")

    practise(page, "Power combat")
    page.locator(".offer button", has_text="Fire beam").click()
    expect(page.locator(".forecast code")).to_have_count(1)
    press(page, "Suggest orders")
    expect(page.locator(".forecast code")).to_have_count(1)  # the player's own are kept until they agree
    press(page, "Use them")
    expect(page.locator(".forecast code").nth(1)).to_be_visible()
    send(page)
    expect_round(page, 2)
    expect(page.locator("#hint")).to_contain_text("Unfold the report")

    practise(page, "Tile combat")
    page.locator("#board .cell.ready", has_text="laser").first.click()
    page.locator("#board .lane.aimable").nth(2).click()
    expect(page.locator(".forecast code")).to_contain_text("fire")
    send(page)
    expect_round(page, 2)

    practise(page, "Initiative combat")
    point(page, "Guard", "guard")
    send(page)
    expect_round(page, 2)
    press(page, "Try it in a sandbox")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Sandbox")
    press(page, "Suggest orders")
    expect(page.locator(".forecast code").first).to_be_visible()

    practise(page, "Ground assault")
    for landed, square in enumerate(("B8", "B9", "B10", "B11"), 1):
        tap(page, square)
        expect(page.locator(".forecast code")).to_have_count(landed)
    board_press(page, "Done")
    post_orders(page)
    expect_round(page, 1)
    tap(page, "D8")
    board_press(page, "Done")
    post_orders(page)
    expect_round(page, 2)

    practise(page, "Boarding action")
    for step in ("Launch", "Cut"):
        board_press(page, step)
        post_orders(page)
    tap(page, "P8")
    board_press(page, "Done")
    post_orders(page)
    expect_round(page, 2)
