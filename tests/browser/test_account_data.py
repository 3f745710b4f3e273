"""Leaving the site, and the site failing, as a player sees them."""

import errno
import zipfile

import pytest
from playwright.sync_api import expect

from battles.forum import thread_log
from battles.models import Post
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    story_box,
    type_orders,
)
from tests.support.cast import PASSWORD


def no_room(*_, **__):
    """tests/faults has the disk really refuse. Here the server shares the test's process, and would share its limit."""
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_gm_takes_their_data_names_an_heir_and_leaves_by_keyboard(cast, visit):
    page = visit(cast.gwen, "/accounts/data/", **PHONE)
    assert faults(page) == []
    page.get_by_label("Your password").fill(PASSWORD)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert "profile.json" in zipfile.ZipFile(download.value.path()).namelist()

    page.get_by_role("link", name="Delete my account").press("Enter")
    page.get_by_label("Erase them").press("Space")
    assert faults(page) == []
    page.get_by_label("The new GM of Altair War").press_sequentially("amy")
    page.get_by_label("Your password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Your account is deleted")
    assert cast.campaign.memberships.get(is_gm=True).user == cast.amy


@pytest.mark.parametrize("script", [True, False], ids=["with script", "without"])
def test_a_full_disk_is_named_and_the_draft_is_posted_afterwards(cast, visit, monkeypatch, script):
    page = visit(cast.ada, cast.duel(), java_script_enabled=script)
    story_box(page).fill("Hold the line.")
    type_orders(page, "raise shields")
    with monkeypatch.context() as disk:
        disk.setattr(thread_log, "append_post", no_room)
        page.get_by_role("button", name="Post", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text("cannot write to its disk")
    page.get_by_role("button", name="Post" if script else "Send it again", exact=True).click()
    expect(page.locator("#posts")).to_contain_text("Hold the line.")
    assert Post.objects.get(text="Hold the line.").action.orders == "raise shields"


def test_the_page_for_an_outage_is_accessible(cast, visit, monkeypatch):
    page = visit(cast.ada, cast.discussion(), **PHONE)
    page.get_by_label("Reply").fill("Hold the line.")
    monkeypatch.setattr(thread_log, "append_post", no_room)
    page.evaluate("document.getElementById('composer').submit()")
    expect(page.get_by_label("What you wrote")).to_have_value("Hold the line.")
    assert faults(page) == []
