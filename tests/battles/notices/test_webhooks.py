"""Notices by webhook, with a real server that answers as Discord and Slack do."""

import logging
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from battles.models import Thread
from battles.notices.models import Delivery, Destination
from battles.notices.sending import http, routing, sweep
from battles.notices.tasks import prune_notices, send_notices
from tests.support.cast import post, signed_in
from tests.support.concurrency import at_once
from tests.support.notices import PREFERENCES, bell, choose, connect, nudge
from tests.support.pages import read

HOSTILE = "@everyone <!channel> <@1> **b** [x](https://example.org) & =1+1\n# `"


@pytest.fixture
def ada(cast, talk, hooks):
    """Ada has a Discord webhook, and a notice for it."""
    connect(cast.ada, hooks.discord)
    nudge(cast.ada, talk)
    return cast.ada


def sent_after(clock, hooks, **span):
    before = len(hooks.requests)
    clock.wait(tick=False, **span)
    send_notices()
    return len(hooks.requests) - before


def press_test(user):
    signed_in(user).post("/notices/test/", {"channel": "webhook"})


def test_discord_is_sent_text_that_pings_nobody(cast, talk, hooks):
    connect(cast.ada, hooks.discord)
    nudge(cast.ada, talk, HOSTILE)
    send_notices()
    (request,) = hooks.requests
    assert request.path == "/api/v10/webhooks/1/s3cret?wait=true"
    assert request.headers["User-Agent"].startswith("DiscordBot (")
    assert request.payload == {
        "content": "For ada · Mess hall\\: @\u200beveryone \\<!channel\\> \\<@\u200b1\\> \\*\\*b\\*\\* "
        f"\\[x\\](https\\://example.org) & =1+1 \\# \\` <http://127.0.0.1:8000/threads/{talk.pk}/>",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_slack_is_sent_text_that_pings_nobody(cast, talk, hooks):
    connect(cast.ada, hooks.slack)
    nudge(cast.ada, talk, HOSTILE)
    send_notices()
    assert hooks.requests[0].payload["mrkdwn"] is False
    assert hooks.texts == [
        "For ada · Mess hall: @\u200beveryone &lt;!channel&gt; &lt;@\u200b1&gt; **b** [x](https://example.org) &amp; "
        f"=1+1 # ` http://127.0.0.1:8000/threads/{talk.pk}/"
    ]


@pytest.mark.parametrize(("service", "limit"), [("discord", 2000), ("slack", 4000)])
def test_long_notices_are_spread_over_messages_a_second_apart(cast, talk, hooks, clock, service, limit):
    connect(cast.ada, getattr(hooks, service))
    Thread.objects.update(title="&" * 120)
    for number, filler in enumerate("&*🚀@a&"):
        nudge(cast.ada, talk, f"No{number}{filler * 3000}")
    send_notices()
    while Delivery.objects.exists():
        assert [sent_after(clock, hooks, seconds=0.5) for _ in range(2)] == [0, 1]
    assert max(len(text.encode("utf-16-le")) // 2 for text in hooks.texts) <= limit
    assert re.findall(r"No(\d)", "".join(hooks.texts)) == list("012345")


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {"Retry-After": "30"}, "rate_limited"), 30),
        ((429, {}, '{"retry_after": 7.5, "global": false}'), 7.5),
        ((429, {"Retry-After": "Fri, 01 Mar 2030 12:05:00 GMT"}, ""), 300),
        ((429, {"Retry-After": "nan"}, "[" * 5000), 60),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "12.5"}, "{}"), 12.5),
        ((503, {"Retry-After": "600"}, ""), 600),
    ],
)
def test_a_wait_that_the_service_asks_for_is_kept_even_by_a_test(ada, hooks, clock, answer, seconds):
    hooks.answers = [answer]
    send_notices()
    connect(ada, hooks.discord)
    press_test(ada)
    assert [sent_after(clock, hooks, seconds=span) for span in (seconds - 0.1, 0.1)] == [0, 1]
    assert ("your turn" in hooks.texts[1]) == (answer[0] != 200)


@pytest.mark.parametrize(("is_global", "reached"), [("false", ["ada", "kor"]), ("true", ["ada"])])
def test_a_limit_holds_all_who_share_it(ada, cast, talk, hooks, clock, is_global, reached):
    for user, url in ((cast.amy, hooks.discord), (cast.kor, hooks.discord + "2")):
        clock.wait(seconds=1)
        connect(user, url)
        nudge(user, talk)
    hooks.answers = [(429, {}, f'{{"retry_after": 9, "global": {is_global}}}')]
    send_notices()
    assert [text.split()[1] for text in hooks.texts] == reached
    assert bell(ada) == "1 unread"


@pytest.mark.parametrize("status", [307, 401, 403, 404, 410])
def test_a_permanent_error_stops_it_until_its_owner_saves_another(ada, talk, hooks, clock, status):
    hooks.answers = [(status, {"Location": hooks.slack}, "")]
    send_notices()
    nudge(ada, talk)
    press_test(ada)
    assert (sent_after(clock, hooks, days=1), len(hooks.requests), Delivery.objects.count()) == (0, 1, 0)
    assert f"(error {status})" in read(ada, "/notices/").text
    connect(ada, hooks.slack)
    nudge(ada, talk)
    assert (sent_after(clock, hooks, seconds=1), bell(ada)) == (1, "3 unread")


def test_a_message_that_is_refused_is_dropped_and_the_next_goes(ada, talk, hooks, clock):
    hooks.answers = [(400, {}, '{"code": 50035}')]
    send_notices()
    assert "refused a message (error 400)" in read(ada, PREFERENCES).text
    nudge(ada, talk)
    assert (sent_after(clock, hooks, minutes=1), len(hooks.texts[1].splitlines())) == (1, 1)


def test_discords_limit_holds_for_every_thread_of_a_webhook(cast, talk, hooks, clock):
    for number, user in enumerate((cast.ada, cast.kor)):
        connect(user, f"{hooks.discord}?thread_id={number}")
        nudge(user, talk)
    hooks.answers = [(429, {"Retry-After": "30"}, "")]
    send_notices()
    connect(cast.amy, hooks.discord)
    nudge(cast.amy, talk)
    assert (len(hooks.requests), sent_after(clock, hooks, seconds=29), sent_after(clock, hooks, seconds=1)) == (1, 0, 1)


def test_a_failing_server_is_tried_less_and_less_and_at_last_given_up(ada, hooks, clock):
    hooks.answers = [(500, {}, "")] * 20
    send_notices()
    for minutes in (1, 2, 4, 8, 16, 32, 60, 60):
        assert [sent_after(clock, hooks, seconds=span) for span in (minutes * 60 - 1, 1)] == [0, 1]
    clock.wait(days=2)
    prune_notices()
    assert sent_after(clock, hooks, seconds=1) == 0
    assert "is having trouble (error 500)" in read(ada, PREFERENCES).text


def test_a_test_cuts_the_back_off_short_and_clears_the_trouble(ada, hooks, clock):
    hooks.answers = [lambda request: None]  # it hangs up
    send_notices()
    assert "could not be reached" in read(ada, PREFERENCES).text
    press_test(ada)
    press_test(ada)
    assert sent_after(clock, hooks, seconds=1) == 1
    assert (hooks.texts[1].count("This is a test"), hooks.texts[1].count("your turn")) == (1, 1)
    assert "Last sent" in read(ada, PREFERENCES).text


def test_a_server_that_never_finishes_its_answer_is_left_and_others_go_first(
    ada, cast, talk, hooks, clock, monkeypatch
):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not hooks.closing.wait(0.02):
            request.wfile.write(b"x")

    hooks.answers = [drip]
    with monkeypatch.context() as patch:
        patch.setattr(http, "TIMEOUT", 0.5)
        send_notices()
    assert "did not answer in time" in read(ada, "/notices/").text
    clock.wait(minutes=1)
    connect(cast.kor, hooks.slack)
    nudge(cast.kor, talk)
    send_notices()
    assert [text.split()[1] for text in hooks.texts[-2:]] == ["kor", "ada"]


def test_a_host_that_is_no_longer_allowed_is_not_called(ada, hooks, settings):
    settings.WEBHOOK_HOSTS = []
    send_notices()
    assert hooks.requests == []
    assert "no longer allows" in read(ada, PREFERENCES).text


def test_the_address_reaches_no_page_and_no_log(ada, hooks, caplog):
    caplog.set_level(logging.DEBUG)
    hooks.answers = [(404, {}, hooks.discord)]
    send_notices()
    refused = signed_in(ada).post(PREFERENCES, {"do": "connect", "url": f"{hooks.discord} and more"})
    assert "not a webhook’s address" in refused.text
    assert "error 404" in caplog.text
    assert "s3cret" not in caplog.text + refused.text + read(ada, "/notices/").html


def test_mentions_go_there_only_when_asked_for_and_nothing_once_it_is_removed(cast, talk, hooks, clock):
    connect(cast.kor, hooks.slack)
    post(cast.ada, talk, text="@kor")
    assert sent_after(clock, hooks, seconds=1) == 0
    choose(cast.kor, mention_webhook="on")
    post(cast.ada, talk, text="@kor")
    assert sent_after(clock, hooks, seconds=1) == 1
    post(cast.ada, talk, text="@kor")
    signed_in(cast.kor).post(PREFERENCES, {"do": "disconnect"})
    assert (sent_after(clock, hooks, seconds=1), Destination.objects.count()) == (0, 0)


def test_what_a_dead_worker_had_claimed_is_sent_by_another(ada, hooks, clock):
    routing.route()
    assert sweep._claim("webhook", Destination.objects.get().pk)
    assert [sent_after(clock, hooks, minutes=span) for span in (4, 1)] == [0, 1]


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_notice_once(ada, cast, talk, hooks):
    for user in (cast.amy, cast.kor):
        connect(user, hooks.slack + user.username)
        nudge(user, talk)
    at_once(*[sweep.run] * 4)
    assert sorted(re.findall(r"For (\w+)", "".join(hooks.texts))) == ["ada", "amy", "kor"]


@pytest.mark.django_db(transaction=True)
def test_posts_and_the_clock_carry_on_while_a_webhook_hangs(ada, cast, talk, hooks, clock):
    hanging, released = Event(), Event()

    def hang(request):
        hanging.set()
        released.wait(30)
        request.answer(200, {}, "")

    hooks.answers = [hang]
    with ThreadPoolExecutor(1) as worker:
        sending = worker.submit(sweep.run)
        worker.submit(lambda: connection.close())
        assert hanging.wait(30)
        post(cast.kor, talk, text="@ada, are you there?")
        clock.wait(seconds=5)
        assert not sending.done()
        released.set()
    assert (talk.posts.count(), Destination.objects.get().failures) == (2, 0)
