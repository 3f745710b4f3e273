import os

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect, sync_playwright

from tests.support import services
from tests.support.cast import Cast, signed_in
from tests.support.stack import with_room

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "light", "has_touch": True}
expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def _the_site_serves_its_own_files(monkeypatch):
    """The live server's handler would have a browser ask for each again on every page."""
    monkeypatch.setattr(StaticFilesHandler, "_should_handle", lambda self, path: False)


@pytest.fixture(autouse=True)
def _each_thread_has_room(monkeypatch):
    handle = WSGIRequestHandler.handle
    monkeypatch.setattr(WSGIRequestHandler, "handle", lambda self: with_room(handle, self))


@pytest.fixture(scope="package")
def browser():
    chromium = services.needed(services.find_chromium(), "Chromium")
    # Playwright keeps an event loop running, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Pages in which a script error or a breach of the content security policy fails the test."""
    contexts, faults = [], []

    def make(**options):
        contexts.append(browser.new_context(**DESKTOP | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def cast(live_server, transactional_db):
    """On the real clock."""
    return Cast.make()


@pytest.fixture
def visit(live_server, new_page):
    def open_as(user, where, **options):
        page = new_page(base_url=live_server.url, **options)
        if user:
            session = signed_in(user).cookies["sessionid"].value
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page.goto(where if isinstance(where, str) else where.get_absolute_url())
        return page

    return open_as
