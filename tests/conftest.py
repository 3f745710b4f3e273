import gc
from datetime import UTC, datetime

import pytest
import time_machine
from _pytest import runner
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered

from battles.threads import fragments
from spacewars.hosting import outages
from tests.support.cast import Cast, SiteClock, seed_dice
from tests.support.stack import with_room

# A test's cases mostly ask the same queries. In these they hold values that the databases could treat differently.
EVERY_CASE = (
    "exports/test_fixtures.py",
    "exports/test_round_trip.py",  # PostgreSQL reorders JSON
    "packs/test_packs.py",
    "imports/test_posts.py",
    "search/",
    "test_languages.py",
    "test_figures_at_the_edge",
    "api/",
    "test_a_broken_cursor",
    r"\x00",
    "test_routes.py",  # of whose walks tests/run.py chooses one
)


@pytest.fixture
def clock():
    """The wall clock stands still but for this."""
    with time_machine.travel(datetime(2030, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield SiteClock(traveller)


@pytest.fixture(autouse=True)
def _nothing_in_memory():
    fragments.kept.clear()
    outages._met_at.clear()


@pytest.fixture(autouse=True)
def _responses_have_their_context(monkeypatch):
    """Django's test client learns of a context by a signal that only its own engine sends."""
    render = Template.render

    def announce_and_render(template, context=None, request=None):
        if request is not None:
            template_rendered.send(template, template=template, context={"user": request.user, **(context or {})})
        return render(template, context, request)

    monkeypatch.setattr(Template, "render", announce_and_render)


@pytest.fixture(autouse=True)
def _same_dice_each_run(monkeypatch):
    seed_dice(monkeypatch, 0)


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """Or what had been done would depend on the machine."""
    monkeypatch.setattr("battles.referee.computer.SECONDS_A_VISIT", 600)
    monkeypatch.setattr("battles.referee.sweep.COMPUTER_SECONDS", 600)
    monkeypatch.setattr("battles.archive.views.FILING_SECONDS", 600)


@pytest.fixture
def cast(db, clock):
    return Cast.make()


@pytest.fixture(params=["discussion", "duel"])
def thread(request, cast):
    """What holds for posts holds in both kinds of thread."""
    return getattr(cast, request.param)()


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays


def pytest_runtest_protocol(item, nextitem):
    return with_room(runner.pytest_runtest_protocol, item, nextitem)


def pytest_collection_modifyitems(items):
    """`make test` runs these again on PostgreSQL, but for the repeats: each case of a test before its last."""
    seen = set()
    for item in reversed(items):
        test = item.nodeid.partition("[")[0]
        if test in seen and not _needs_every_case(item):
            item.add_marker("repeat")
        seen.add(test)
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def _needs_every_case(item):
    marker = item.get_closest_marker("django_db")
    takes_locks = marker and marker.kwargs.get("transaction")
    return takes_locks or any(words in item.nodeid for words in EVERY_CASE)
