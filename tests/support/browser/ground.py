"""What a commander does on the map."""

from playwright.sync_api import expect

from ground.rules.grid import POSITIONS


def settled(page):
    expect(page.locator("#check.htmx-request")).to_have_count(0)


def tap(page, square, choice=None):
    """Point at a square, and then at a line of its menu."""
    settled(page)
    plot, (x, y) = page.locator("#front-map > svg"), POSITIONS[square]
    scale = plot.bounding_box()["width"] / 840
    plot.click(position={"x": (50 + 40 * x) * scale, "y": (50 + 40 * y) * scale})
    if choice:
        page.locator("#front-menu button", has_text=choice).click()


def board_press(page, name):
    settled(page)
    page.locator("#front-orders").get_by_role("button", name=name).click()


def drafted(page, *orders):
    expect(page.locator(".forecast code")).to_have_text(list(orders))


def post_orders(page):
    board_press(page, "Post orders")
    expect(page.locator("#orders")).to_have_value("")
    drafted(page)
