"""What a player does on a page."""

import re

from playwright.sync_api import expect

from tests.support.cast import PASSWORD

SPOT = """async (place) => {
  const address = document.querySelector("script[src$='/site.js']").src.replace("site.js", "places.js");
  const { centreOf, toScreen } = await import(address);
  const { x, y } = toScreen(centreOf(place));
  return { x, y, isClear: Boolean(document.elementFromPoint(x, y)?.closest("#plot")) };
}"""
ANYWAY, END_TURN = "Post it anyway", "End the turn, and post"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def settled(page):
    """Every gesture has been answered, and the board shows the draft."""
    expect(page.locator("#battle:is([aria-busy=true], .unchecked)")).to_have_count(0)


def show(page, tab):
    """A wide screen has no tab for the board, which it always shows."""
    if page.locator(f"#tab-{tab}").is_visible():
        page.locator(f"#tab-{tab}").check()


def from_menu(page, name):
    page.get_by_label("Menu").click()
    page.get_by_role("navigation", name="This battle").get_by_role("link", name=name, exact=True).click()


def drafted(page, *orders):
    expect(page.locator("#orders")).to_have_value("\n".join(orders))
    expect(page.locator("#card-list .order")).to_have_count(len(orders))
    settled(page)


def button(page, name):
    """Of those under the board."""
    return page.locator("#buttons").get_by_role("button", name=name, exact=True)


def point(page, control, becomes):
    """Give an order from More, as suggested, and wait for the line that it wrote."""
    show(page, "board")
    button(page, "More").click()
    item = page.locator("#menu .item", has_text=control).first
    asks_how_much = "…" in item.locator("b").text_content()
    item.click()
    if asks_how_much:
        press(page, "Add")
    expect(page.locator("#orders")).to_have_value(re.compile(rf"(^|\n){re.escape(becomes)}$"))
    settled(page)


def type_orders(page, orders):
    page.locator("#show-orders").check()
    page.locator("[name=orders]").fill(orders)


def spot(page, place):
    """Where a square, or anything else that the board names, is on the screen."""
    return page.evaluate(SPOT, place)


def tap(page, place, choice=None):
    """Point at a place on the board, zooming out if it is out of sight; and then at a line of its menu."""
    settled(page)
    if not spot(page, place)["isClear"]:
        page.locator("#zoom-toggle").click()
    at = spot(page, place)
    page.mouse.click(at["x"], at["y"])
    if choice:
        page.locator("#menu .item", has_text=choice).click()
    settled(page)


def send(page, answer=None):
    press(page, "Post")
    if answer:
        press(page, answer)
    expect(page.locator("#text")).to_have_value("")
    if page.locator("#orders").count():
        drafted(page)


def tile(page, ship, title):
    return page.locator("#board .figure", has_text=ship).locator(".cell", has_text=re.compile(rf"^\s*{title}"))


def story_box(page):
    return page.get_by_role("textbox", name="Story", exact=True)


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
