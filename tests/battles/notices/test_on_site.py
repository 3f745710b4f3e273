"""The notices page and the bell."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.module_loading import import_string

from battles.models import Campaign, Membership, Post, Seat
from battles.models.threads import SIDE_MARK
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.notices.notifying import notify
from battles.notices.tasks import prune_notices, send_notices
from battles.referee import gm
from spacewars.accounts.tasks import prune_sessions
from tests.support.cast import post, signed_in, viewer
from tests.support.notices import bell, choose, listed, nudge
from tests.support.pages import read
from tests.support.queries import sql_run


def test_telling_is_one_query_and_goes_back_with_its_transaction(cast, talk, django_assert_num_queries):
    with transaction.atomic():
        with django_assert_num_queries(1):
            notify([cast.ada.pk, cast.kor.pk, cast.ada.pk], NoticeKind.RESULT, talk, "Earth won.")
            notify([], NoticeKind.RESULT, talk, "Earth won.")
        assert Notice.objects.count() == 2
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_an_idle_sweep_writes_nothing(talk, django_assert_num_queries):
    send_notices()
    with django_assert_num_queries(6), sql_run() as asked:
        send_notices()
    assert {sql.split()[0] for sql in asked} == {"SELECT"}


def test_opening_a_notice_reads_it_and_leads_to_its_post(cast, talk):
    answer = post(cast.gwen, talk, text="Yes.")
    nudge(cast.ada, talk, "Earth won.", NoticeKind.RESULT)
    nudge(cast.ada, talk, "<script>\nanswers.", NoticeKind.GM, answer)
    assert (bell(cast.ada), bell(cast.kor)) == ("2 unread", "")
    page = read(cast.ada, "/notices/")
    assert "<script> answers." in page.text
    newest = page.find("a", **{"class": "row-title"})[0]["href"]
    assert signed_in(cast.ada).get(newest).url == answer.get_absolute_url()
    assert (bell(cast.ada), len(listed(cast.ada))) == ("1 unread", 2)


def test_marking_all_as_read_spares_what_came_since_the_page_was_drawn(cast, talk, clock):
    nudge(cast.ada, talk)
    nudge(cast.kor, talk)
    (button,) = read(cast.ada, "/notices/").find("button", name="drawn_at")
    clock.wait(seconds=1)
    nudge(cast.ada, talk, "Later.")
    signed_in(cast.ada).post("/notices/read/", {"drawn_at": button["value"]})
    assert sorted(Notice.objects.filter(read=False).values_list("text", flat=True)) == ["It is your turn.", "Later."]
    assert (bell(cast.ada), bell(cast.kor)) == ("1 unread", "1 unread")


def test_reading_the_thread_reads_the_notice_of_a_turn(cast):
    duel = cast.duel()
    read(cast.ada, duel.get_absolute_url())
    move = post(cast.kor, duel, "raise shields")
    Notice.objects.all().delete()
    nudge(cast.ada, duel, post=move)
    assert bell(cast.ada) == "1 unread"
    read(cast.ada, duel.get_absolute_url())
    assert bell(cast.ada) == ""


def test_a_kind_can_be_kept_off_the_site(cast, talk):
    choose(cast.ada, turn_site=None)
    notify([cast.ada.pk, cast.kor.pk], NoticeKind.TURN, talk, "Your turn.")
    nudge(cast.ada, talk, "Earth won.", NoticeKind.RESULT)
    assert (bell(cast.ada), listed(cast.ada), listed(cast.kor)) == ("1 unread", ["Earth won."], ["Your turn."])


def test_a_notice_goes_with_the_right_to_its_thread(cast, talk):
    nudge(cast.kor, talk)
    Campaign.objects.update(private=True)
    assert listed(cast.kor) == ["It is your turn."]
    Membership.objects.filter(user=cast.kor).update(active=False)
    assert (listed(cast.kor), bell(cast.kor)) == ([], "")
    assert signed_in(cast.kor).get(f"/notices/{Notice.objects.get().key}/").status_code == 404


def test_a_notice_goes_with_the_right_to_its_post(cast):
    duel = cast.duel()
    sealed = post(cast.gwen, duel, text="For Earth’s eyes.")
    Post.objects.filter(pk=sealed.pk).update(listed=False, witnesses=f"{SIDE_MARK}Earth{SIDE_MARK}")
    nudge(cast.ada, duel, "Sealed orders stopped.", NoticeKind.ORDERS, sealed)
    assert "Sealed orders stopped." in listed(cast.ada)
    gm.replace_player(viewer(cast.gwen, duel), Seat.objects.get(player=cast.ada).key, cast.amy.pk, "Away.")
    assert "Sealed orders stopped." not in listed(cast.ada)


@pytest.mark.parametrize("count", [1, 120])
def test_the_page_costs_the_same_however_many_there_are(cast, talk, count, django_assert_num_queries):
    first = talk.posts.get()
    Notice.objects.bulk_create(Notice(user=cast.kor, kind=NoticeKind.GM, thread=talk, post=first) for _ in range(count))
    kor = signed_in(cast.kor)
    with django_assert_num_queries(8):
        assert len(kor.get("/notices/").context["notices"]) == min(count, 30)
    assert bell(cast.kor) == ("1 unread" if count == 1 else "99+ unread")


def test_old_notices_and_expired_sessions_are_pruned(cast, talk, clock):
    nudge(cast.ada, talk, "Old.")
    signed_in(cast.ada)
    clock.traveller.shift(timedelta(days=2))
    nudge(cast.ada, talk, "Newer.")
    signed_in(cast.kor)
    clock.traveller.shift(timedelta(days=89))
    prune_notices()
    prune_sessions()
    assert (Notice.objects.get().text, Session.objects.count()) == ("Newer.", 1)


def test_beat_runs_all_of_it_on_the_slow_queue():
    jobs = settings.CELERY_BEAT_SCHEDULE.values()
    slow = {import_string(job["task"]).name for job in jobs if job["options"].get("queue") == "slow"}
    assert slow >= {send_notices.name, prune_notices.name, prune_sessions.name}


def test_an_open_pages_bell_drops_what_its_reader_can_no_longer_open(cast, talk):
    nudge(cast.sam, talk)
    sam = signed_in(cast.sam)
    assert sam.get("/notices/bell/").json()["unread"] == 1
    Campaign.objects.update(private=True)
    assert (sam.get("/notices/bell/").json()["unread"], bell(cast.sam)) == (0, "")
