"""Routine polls, as the server takes them."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event, Semaphore

import pytest
from django.test import RequestFactory
from django.test.client import ClientHandler

from battles.models import Campaign, Membership
from battles.threads import idle_polls, poll_queue
from tests.support.cast import post, signed_in

PUT_OFF = "put off"


@pytest.fixture(autouse=True)
def _no_tabs():
    idle_polls.tabs.clear()
    idle_polls.last_changes.cache_clear()


def status_of(application, path, **meta):
    answers = []
    application(RequestFactory().get(path, **meta).environ, lambda *answer: answers.append(answer))
    status, headers = answers[0]
    return PUT_OFF if status.startswith("204") and "Retry-After" in dict(headers) else int(status[:3])


def django_site(environ, start_response):
    response = ClientHandler()(environ)
    start_response(str(response.status_code), [])
    return response


def poll(client, path):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    return status_of(poll_queue.with_poll_queue(django_site), path, HTTP_COOKIE=cookies)


def settled_tab(client, thread):
    url = thread.get_absolute_url()
    path = f"{url}poll/?routine=1&cursor={client.get(url).context['cursor']}"
    assert [poll(client, path) for _ in range(2)] == [204, 204]
    idle_polls.last_changes.cache_clear()  # as a moment passes
    return path


def test_one_query_answers_for_every_tab_that_is_up_to_date(cast, django_assert_num_queries):
    clients, threads = [signed_in(user) for user in (cast.ada, cast.kor, None)], [cast.duel(), cast.discussion()]
    tabs = [(client, settled_tab(client, thread)) for client in clients for thread in threads]
    with django_assert_num_queries(1):
        assert [poll(*tab) for tab in tabs] == [204] * 6


def test_a_tab_that_was_up_to_date_still_hears_of_posts_power_and_losing_its_welcome(cast, clock):
    thread, ada = cast.duel(), signed_in(cast.ada)

    path = settled_tab(ada, thread)
    post(cast.ada, thread, "fire beam 4 at Raptor")
    assert poll(ada, path) == 200

    path = settled_tab(ada, thread)
    clock.wait(minutes=15, tick=False)
    assert poll(ada, path) == 200

    path = settled_tab(ada, thread)
    Campaign.objects.update(private=True)
    assert poll(signed_in(cast.sam), path) == poll(signed_in(None), path) == 404
    Membership.objects.filter(user=cast.ada).update(active=False)
    post(cast.kor, thread, text="She has gone.")
    assert poll(ada, path) == 404


def test_a_writer_sees_their_post_at_once_and_a_routine_poll_that_was_put_off_loses_nothing(cast, settings):
    thread, ada = cast.discussion(), signed_in(cast.ada)
    path = settled_tab(ada, thread)
    post(cast.ada, thread, text="News")
    settings.POLLS_AT_ONCE = 0
    assert (poll(ada, path), poll(ada, path.replace("routine=1&", ""))) == (PUT_OFF, 200)
    settings.POLLS_AT_ONCE = 1
    assert poll(ada, path) == 200


@pytest.mark.parametrize(("patience", "served"), [(60, 4), (0, 2)])
def test_a_crowd_of_polls_leaves_room_for_all_else(settings, monkeypatch, patience, served):
    settings.POLLS_AT_ONCE = 4
    monkeypatch.setattr(poll_queue, "PATIENCE", patience)
    may_end, began = Event(), Semaphore(0)

    def slow_site(environ, start_response):
        if "routine" in environ["QUERY_STRING"]:
            began.release()
            assert may_end.wait(60)
        start_response("200 OK", [])

    site = poll_queue.with_poll_queue(slow_site)
    with ThreadPoolExecutor(10) as pool:
        answers = as_completed([pool.submit(status_of, site, "/threads/1/poll/?routine=1") for _ in range(10)])
        put_off = [next(answers).result() for _ in range(10 - served)]
        at_work = [began.acquire(timeout=seconds) for seconds in (60, 60, 0.05)]
        others = [status_of(site, path) for path in ("/threads/1/", "/threads/1/poll/")]
        may_end.set()
        assert [answer.result() for answer in answers] == [200] * served
    assert (put_off, at_work, others) == ([PUT_OFF] * (10 - served), [True, True, False], [200, 200])
    assert status_of(site, "/threads/1/poll/?routine=1") == 200
