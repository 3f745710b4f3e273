"""Notices by email, with a real mail server."""

import re
from datetime import UTC, datetime

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client

from battles.models import Campaign, Membership, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.models import Delivery, Notice, Preferences
from battles.notices.tasks import prune_notices, send_notices
from spacewars.accounts.models import User
from spacewars.accounts.tasks import send_mail
from tests.support.cast import post, signed_in
from tests.support.notices import PREFERENCES, bell, choose, confirm, connect, listed, nudge
from tests.support.pages import read

FAILING = "Some are not reaching you"


@pytest.fixture
def inbox(cast, smtp):
    confirm(cast.ada, cast.kor)
    smtp.start()
    return smtp.inbox


def test_a_notice_is_mailed_once_with_a_link_and_none_of_the_post(cast, talk, inbox, clock):
    whisper = post(cast.ada, talk, text="The secret plan.", to=str(cast.kor.pk))
    assert inbox == []
    for _ in range(2):
        send_notices()
        clock.wait(minutes=10)
    (message,) = inbox
    assert (message["To"], message["Subject"]) == ("kor@example.org", "[Space Wars] Mess hall: ada whispers to you.")
    assert f"http://127.0.0.1:8000/posts/{whisper.key}/" in message.get_content()
    assert "secret" not in str(message)


def test_a_flurry_shares_a_message(cast, talk, inbox, clock):
    for number in range(4):
        nudge(cast.ada, talk, f"Turn {number}.")
        send_notices()
        clock.wait(seconds=20)
    assert [message["Subject"].split(": ")[1] for message in inbox] == ["Turn 0.", "Turn 3. (and 2 more)"]


def test_nothing_goes_to_an_address_until_it_is_confirmed(cast, talk, smtp):
    smtp.start()
    amy = signed_in(cast.amy)
    nudge(cast.amy, talk, "Before.")
    amy.post("/notices/test/", {"channel": "email"})
    send_notices()
    assert smtp.inbox == []

    amy.post("/accounts/email/", {"email": read(cast.amy, PREFERENCES).value("email"), "action_send": ""})
    send_mail()
    amy.post(re.search(r"http\S+/confirm-email/\S+", smtp.inbox.pop().get_content())[0])
    nudge(cast.amy, talk, "After.")
    send_notices()
    assert [message["Subject"] for message in smtp.inbox] == ["[Space Wars] Mess hall: After."]


def test_the_digest_comes_at_the_readers_hour_without_what_they_have_read(cast, talk, inbox, clock):
    User.objects.filter(pk=cast.ada.pk).update(time_zone="Asia/Tokyo")  # where it is 21:00
    choose(cast.ada, turn_email="digest", result_email="digest", gm_email="off")
    for kind, text in (
        (NoticeKind.TURN, "One."),
        (NoticeKind.RESULT, "Two."),
        (NoticeKind.TURN, "Read."),
        (NoticeKind.GM, "Off."),
    ):
        nudge(cast.ada, talk, text, kind)
    send_notices()
    Notice.objects.filter(text="Read.").update(read=True)
    choose(cast.ada, digest_hour="7")
    clock.wait(hours=9, minutes=59)
    send_notices()
    assert inbox == []
    clock.wait(minutes=1)
    send_notices()
    (message,) = inbox
    assert message["Subject"] == "[Space Wars] Your daily digest: 2 notices"
    assert re.findall(r"21:00 JST\s+(\w+)\.", message.get_content()) == ["One", "Two"]


@pytest.mark.parametrize(("hour", "day", "utc_hour"), [(8, 9, 13), (8, 10, 12), (2, 10, 7)])
def test_the_digest_follows_daylight_saving(hour, day, utc_hour):
    with time_machine.travel(datetime(2030, 3, day - 1, 20, tzinfo=UTC)):
        due = Preferences(digest_hour=hour).next_digest("America/New_York")
    assert due == datetime(2030, 3, day, utc_hour, tzinfo=UTC)


def test_one_click_unsubscribes_signed_out_and_a_look_does_not(cast, talk, inbox, smtp, clock, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-site-of-war-games.example.org"
    choose(cast.ada, result_email="digest")
    nudge(cast.ada, talk)
    nudge(cast.ada, talk, "Earth won.", NoticeKind.RESULT)
    send_notices()
    link = re.search(r"\nList-Unsubscribe:\s+<(https://\S+)>\r\n", smtp.raw[0].decode())[1]
    assert inbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in inbox[0].get_content()

    mailbox, path = Client(enforce_csrf_checks=True), link.removeprefix(settings.SITE_URL)
    assert mailbox.get(path).status_code == 200
    assert mailbox.post(path.replace(f"/{cast.ada.pk}.", f"/{cast.kor.pk}.")).status_code == 404
    assert Preferences.of(cast.ada.pk).ways(NoticeKind.TURN)["email"] == "at_once"
    assert [mailbox.post(path, {"List-Unsubscribe": "One-Click"}).status_code for _ in range(2)] == [200, 200]
    nudge(cast.ada, talk, "Still on the site.")
    nudge(cast.kor, talk)
    clock.wait(days=1)
    send_notices()
    assert [message["To"] for message in inbox[1:]] == ["kor@example.org"]
    assert "Still on the site." in listed(cast.ada)


@pytest.mark.parametrize(
    "name", ["<script>&", "=1+1 @everyone", "a\r\nBcc: x@example.org", "=?utf-8?q?=0A?=", "Ω" * 90]
)
def test_a_name_stays_text(cast, talk, inbox, name):
    Thread.objects.update(title=name)
    nudge(cast.ada, talk, f"{name} is hit.")
    send_notices()
    (message,), line = inbox, " ".join(name.split())
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")
    assert message["Subject"].strip().startswith(f"[Space Wars] {line.replace('=?', '= ?')}: ")
    assert f"{line} is hit." in message.get_content().splitlines()


def test_a_dead_server_loses_nothing_and_is_shown_to_those_it_fails(cast, talk, smtp, clock):
    confirm(cast.kor)
    post(cast.ada, talk, text="@kor")
    send_notices()
    assert FAILING in bell(cast.kor)
    assert all("not taking mail" in read(cast.kor, page).text for page in ("/notices/", PREFERENCES))
    smtp.start()
    send_notices()
    assert smtp.inbox == []
    clock.wait(minutes=1)
    send_notices()
    assert (len(smtp.inbox), bell(cast.kor)) == (1, "1 unread")


def test_a_silent_server_is_waited_for_once_and_holds_up_no_webhook(cast, talk, smtp, hooks, settings, caplog):
    settings.EMAIL_TIMEOUT = 0.05
    smtp.hang()
    confirm(cast.ada, cast.amy, cast.kor)
    connect(cast.kor, hooks.slack)
    for user in (cast.ada, cast.amy, cast.kor):
        nudge(user, talk)
    send_notices()
    assert (caplog.text.count("The mail server failed"), len(hooks.requests)) == (1, 1)
    assert FAILING in bell(cast.amy)
    assert Delivery.objects.count() == 3


@pytest.mark.parametrize(
    ("refusal", "tried_again"),
    [("550 No such user", False), ("550 5.1.1 Unknown in relay recipient table", False), ("451 Later", True)],
)
def test_a_refused_address_fails_alone(cast, talk, inbox, smtp, clock, refusal, tried_again):
    smtp.refusals["ada@example.org"] = refusal
    nudge(cast.ada, talk)
    nudge(cast.kor, talk)
    send_notices()
    assert f"refused your address (error {refusal[:3]})" in read(cast.ada, PREFERENCES).text
    assert (len(inbox), bell(cast.kor)) == (1, "1 unread")
    smtp.refusals.clear()
    clock.wait(minutes=1)
    send_notices()
    assert len(inbox) == 1 + tried_again


@pytest.mark.parametrize(
    "refusal",
    ["530 Authentication required", "554 Relay access denied", "550 relay not permitted", "553 5.7.1 Not yours"],
)
def test_mail_that_the_host_is_at_fault_for_is_kept(cast, talk, inbox, smtp, clock, caplog, refusal):
    smtp.refusals["ada@example.org"] = refusal
    nudge(cast.ada, talk)
    send_notices()
    assert ("mail server is not taking mail" in read(cast.ada, PREFERENCES).text, refusal in caplog.text) == (
        True,
        True,
    )
    smtp.refusals.clear()
    clock.wait(minutes=1)
    send_notices()
    assert len(inbox) == 1


def test_a_waiting_digest_follows_its_reader_to_another_zone(cast, talk, inbox):
    choose(cast.kor, turn_email="digest")
    nudge(cast.kor, talk)
    send_notices()
    signed_in(cast.kor).post("/accounts/profile/", {"time_zone": "Asia/Tokyo"})
    assert Delivery.objects.get().due_at.isoformat() == "2030-03-01T23:00:00+00:00"


def test_the_trouble_of_a_removed_address_is_forgotten(cast, talk, smtp):
    confirm(cast.ada, cast.kor)
    nudge(cast.ada, talk)
    nudge(cast.kor, talk)
    send_notices()
    EmailAddress.objects.filter(user=cast.ada).delete()
    prune_notices()
    assert [FAILING in bell(user) for user in (cast.ada, cast.kor)] == [False, True]


@pytest.mark.parametrize("change", ["removed", "closed", "unconfirmed", "off"])
def test_what_waits_is_checked_again_as_it_is_sent(cast, talk, inbox, clock, change):
    Campaign.objects.update(private=True)
    choose(cast.kor, turn_email="digest")
    nudge(cast.kor, talk)
    send_notices()
    assert Delivery.objects.count() == 1
    {
        "removed": lambda: Membership.objects.filter(user=cast.kor).update(active=False),
        "closed": lambda: User.objects.filter(pk=cast.kor.pk).update(is_active=False),
        "unconfirmed": lambda: EmailAddress.objects.update(verified=False),
        "off": lambda: choose(cast.kor, turn_email="off"),
    }[change]()
    clock.wait(days=1)
    send_notices()
    assert (inbox, Delivery.objects.count()) == ([], 0)


def test_the_test_button(cast, inbox):
    for _ in range(2):
        signed_in(cast.ada).post("/notices/test/", {"channel": "email"})
    send_notices()
    assert [message["Subject"] for message in inbox] == ["[Space Wars] A test"]


def test_a_site_with_no_mail_works_and_says_what_is_off(cast, talk):
    confirm(cast.ada)
    choose(cast.ada, result_site=None)
    nudge(cast.ada, talk)
    send_notices()
    assert (bell(cast.ada), Delivery.objects.count()) == ("1 unread", 0)
    assert all("sends no mail" in read(cast.ada, page).text for page in (PREFERENCES, "/accounts/email/"))
    assert Preferences.of(cast.ada.pk).ways(NoticeKind.TURN)["email"] == "at_once"
