"""Notices as a player meets them, by keyboard, on a dark desktop and a light 360 px phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from battles.notices.addresses import unsubscribe_link
from battles.notices.kinds import NoticeKind
from battles.notices.models import Preferences
from battles.notices.sending import sweep
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults
from tests.support.cast import post
from tests.support.listeners import HookServer, MailServer
from tests.support.notices import confirm, nudge


def send():
    """In a thread, since Playwright has this one's event loop."""
    with ThreadPoolExecutor(1) as worker:
        sending = worker.submit(sweep.run)
        worker.submit(lambda: connection.close())
    sending.result()


def press(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name).press("Enter")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_player_is_told_and_chooses_how(cast, visit, settings, monkeypatch, screen):
    monkeypatch.setenv("no_proxy", "*")
    confirm(cast.ada)
    talk = cast.discussion()
    nudge(cast.ada, talk, f"{'W' * 60} has won.", NoticeKind.RESULT)
    hail = post(cast.kor, talk, text="Yield, @ada.")
    with MailServer(settings), HookServer(settings) as hooks:  # the mail server is never started
        send()
        page = visit(cast.ada, "/", **screen)
        press(page, "link", "Notices 2 unread")
        assert faults(page) == []
        press(page, "link", "kor mentions you.")
        expect(page.locator(f"#post-{hail.key}")).to_be_in_viewport()
        press(page, "link", "Notices 1 unread")
        press(page, "button", "Mark all as read")
        expect(page.locator(".bell")).not_to_contain_text("unread")

        press(page, "link", "See your email settings")
        page.get_by_label("Webhook address").fill(hooks.discord)
        press(page, "button", "Save webhook")
        expect(page.get_by_text("Your webhook is saved")).to_be_in_viewport()
        press(page, "button", "Send a test message")
        send()
        press(page, "link", "See if it has")
        expect(page.locator("#webhook")).to_contain_text("Last sent")
        assert "This is a test" in hooks.texts[0]

        turn = page.get_by_role("group", name="It is my turn")
        turn.get_by_label("Email").select_option("Daily digest")
        turn.get_by_label("Webhook").press("Space")
        press(page, "button", "Save choices")
        ways = Preferences.of(cast.ada.pk).ways(NoticeKind.TURN)
        assert ways == {"site": True, "push": True, "email": "digest", "webhook": False}
        assert faults(page) == []

        page = visit(None, unsubscribe_link(cast.ada.pk).removeprefix(settings.SITE_URL), **screen)
        assert faults(page) == []
        press(page, "button", "Unsubscribe")
        expect(page.get_by_role("heading")).to_have_text("You are unsubscribed")
