"""Pinned, and the same for a long battle as for a short one. Each signed-in request starts with 2: session and user."""

import pytest

from battles.models import ReadMark
from battles.referee import sweep
from battles.threads import fragments
from battles.turns.questions import seal
from tests.support.cast import post, signed_in


@pytest.fixture(params=[2, 60], ids=["short", "long"])
def thread(request, cast, clock):
    thread = cast.duel(pacing="rounds", stalemate_rounds=0)
    for number in range(request.param):
        post((cast.ada, cast.kor)[number % 2], thread, "hold", f"Post {number}")
        clock.wait(seconds=5)
    return thread


@pytest.fixture
def ada(cast, thread):
    client = signed_in(cast.ada)
    client.cursor = client.get(thread.get_absolute_url()).context["cursor"]
    return client


def test_the_battle_page(ada, thread, django_assert_num_queries):
    with django_assert_num_queries(10):
        ada.get(thread.get_absolute_url())
    fragments.kept.clear()
    ReadMark.objects.update(place=thread.posts.count() - 1)
    with django_assert_num_queries(12):
        ada.get(thread.get_absolute_url())


def test_a_poll_with_nothing_new(ada, thread, django_assert_num_queries):
    with django_assert_num_queries(4):
        assert ada.get(f"/threads/{thread.pk}/poll/?cursor={ada.cursor}").status_code == 204


def test_checking_orders(ada, thread, django_assert_num_queries):
    with django_assert_num_queries(6):
        ada.post(f"/threads/{thread.pk}/check/", {"orders": "raise shields"})


def test_a_post_with_orders(ada, thread, django_assert_num_queries):
    form = {"orders": "raise shields", "answered": seal("raise shields"), "token": "t"}
    with django_assert_num_queries(19):
        assert ada.post(f"/threads/{thread.pk}/post/", form).status_code == 302


def test_a_tick_with_nothing_due(thread, django_assert_num_queries):
    with django_assert_num_queries(3):
        sweep.run()


@pytest.mark.parametrize("threads", [1, 6])
def test_the_home_and_campaign_pages(cast, threads, django_assert_num_queries):
    for _ in range(threads):
        cast.duel()
        cast.discussion()
    ada = signed_in(cast.ada)
    with django_assert_num_queries(9):
        ada.get("/")
    with django_assert_num_queries(10):
        ada.get(cast.campaign.get_absolute_url())
