"""What a player does on a page."""

import re

from playwright.sync_api import expect

from tests.support.cast import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def point(page, control, becomes):
    """Click an order control, and wait for the referee's reading of the line that it wrote."""
    page.locator(".offer button", has_text=control).click()
    expect(page.locator(".forecast code").last).to_have_text(becomes)


def send(page):
    press(page, "Post")
    expect(page.locator("#text")).to_have_value("")
    expect(page.locator(".forecast li")).to_have_count(0)
    if page.locator("#orders").count():
        expect(page.locator("#orders")).to_have_value("")


def tile(page, ship, title):
    return page.locator("#board .figure", has_text=ship).locator(".cell", has_text=re.compile(rf"^\s*{title}"))


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
