"""Reports, hidden posts, locks, pins, mutes, bans, and the log of them."""

import pytest

from battles.engine.errors import Refusal
from battles.forum import editing
from battles.models import Complaint, Seat
from battles.referee import muster
from tests.support.cast import discuss, facts, post, signed_in, viewer
from tests.support.pages import fill, read

RUDE = "Your mother has a smooth forehead."


def discipline(cast, user, measure):
    url = f"/campaigns/{cast.campaign.pk}/members/{user.pk}/discipline/"
    return fill(signed_in(cast.gwen), url, measure=measure, reason="Enough.")


def log(cast):
    return " ".join(read(cast.gwen, f"/campaigns/{cast.campaign.pk}/audit/").text.split())


def test_a_reported_post_keeps_its_words_and_once_hidden_shows_only_its_orders_and_dice(cast):
    thread = cast.duel(accuracy="dice")
    rude = post(cast.kor, thread, "fire photon at Enterprise", f"{RUDE}\n/roll 1d6 {RUDE}", character=RUDE)
    for _ in range(2):
        fill(signed_in(cast.ada), f"/posts/{rude.key}/flag/", reason="Rude.")
    editing.edit(viewer(cast.kor, thread), rude, f"{RUDE} Sorry.")
    assert RUDE in read(cast.gwen, "/gm/").text
    signed_in(cast.gwen).post(f"/campaigns/{cast.campaign.pk}/reports/{Complaint.objects.get().pk}/", {"hide": ""})

    ada = signed_in(cast.ada)
    page = ada.get(thread.get_absolute_url()).text
    assert ("A GM hid these words" in page, "fire photon at Enterprise" in page, RUDE in page) == (True, True, False)
    assert RUDE not in ada.get(f"/posts/{rude.key}/report/").text
    assert {ada.get(f"/posts/{rude.key}/{path}/").status_code for path in ("history", "quote")} == {404}
    assert signed_in(cast.kor).get(f"/posts/{rude.key}/edit/").status_code == 404
    assert RUDE not in read(cast.gwen, "/gm/").text
    assert "gwen hid a post by kor" in log(cast)

    fill(signed_in(cast.gwen), f"/posts/{rude.key}/hide/", reason="In character.", restore="")
    assert RUDE in ada.get(thread.get_absolute_url()).text


def test_a_locked_thread_takes_orders_and_a_gms_words_but_no_others(cast):
    thread = cast.duel()
    mine = post(cast.ada, thread, text="Hello.")
    fill(signed_in(cast.gwen), f"/threads/{thread.pk}/settings/", locked="on")
    with pytest.raises(Refusal, match="You can still post orders"):
        post(cast.ada, thread, "raise shields", "One more thing.")
    with pytest.raises(Refusal, match="closed"):
        editing.edit(viewer(cast.ada, thread), mine, "One more thing.")
    post(cast.ada, thread, "raise shields")
    post(cast.gwen, thread, text="Cool off.")
    assert facts(thread)["Enterprise.raised"] is True
    assert "gwen closed the thread" in log(cast)


def test_a_pinned_thread_stays_on_top(cast, clock):
    rules = discuss(cast.gwen, cast.campaign, "House rules", "Be kind.")
    fill(signed_in(cast.gwen), f"/threads/{rules.pk}/settings/", pinned="on")
    clock.wait(minutes=1)
    cast.discussion()
    page = read(None, rules.board.get_absolute_url()).text
    assert page.index("House rules") < page.index("Mess hall")


def test_a_mute_stops_words_but_not_orders_and_runs_out(cast, clock):
    thread = cast.duel()
    discipline(cast, cast.kor, "1")
    for write in (
        lambda: post(cast.kor, thread, text=RUDE),
        lambda: discuss(cast.kor, cast.campaign, RUDE, RUDE),
    ):
        with pytest.raises(Refusal, match="muted you"):
            write()
    assert post(cast.kor, thread, "raise shields", character=RUDE).character == ""
    clock.wait(days=1)
    post(cast.kor, thread, text="Sorry.")


def test_a_ban_frees_the_seats_and_bars_every_way_back_until_it_is_lifted(cast):
    thread, klingon = cast.duel(), cast.campaign.factions.last()
    plans = discuss(cast.kor, cast.campaign, "Plans", "Attack.", klingon)
    discipline(cast, cast.kor, "ban")
    free = Seat.objects.get(player=None)
    kor = signed_in(cast.kor)
    assert kor.get(plans.get_absolute_url()).status_code == 404
    for way in (f"/campaigns/{cast.campaign.pk}/join/", f"/campaigns/invite/{cast.campaign.invite_code}/"):
        assert "banned you" in kor.post(way, follow=True).text
    for act in (
        lambda: muster.take_seat(viewer(cast.kor, thread), free.key),
        lambda: post(cast.kor, thread, text=RUDE),
        lambda: post(cast.kor, thread, f"ask gm {RUDE}"),
    ):
        with pytest.raises(Refusal, match="banned you"):
            act()
    discipline(cast, cast.kor, "unban")
    muster.take_seat(viewer(cast.kor, thread), free.key)
    assert log(cast).index("gwen lifted the ban on kor") < log(cast).index("gwen banned kor")


def test_someone_who_never_joined_can_be_banned_and_a_gm_cannot(cast):
    thread = cast.discussion()
    discipline(cast, cast.sam, "ban")
    with pytest.raises(Refusal, match="banned you"):
        post(cast.sam, thread, text=RUDE)
    assert "A GM cannot be muted or banned" in discipline(cast, cast.gwen, "ban").text


def test_the_log_hides_a_factions_threads_from_a_gm_of_another(cast):
    earth, klingon = cast.campaign.factions.all()
    plans = discuss(cast.ada, cast.campaign, "Operation Moon", "Hide.", earth)
    fill(signed_in(cast.gwen), f"/threads/{plans.pk}/settings/", pinned="on")
    fill(signed_in(cast.gwen), f"/campaigns/{cast.campaign.pk}/members/{cast.kor.pk}/", is_gm="on", faction=klingon.pk)
    assert "Operation Moon" in log(cast)
    seen = read(cast.kor, f"/campaigns/{cast.campaign.pk}/audit/").text
    assert ("Operation Moon" in seen, "(GM, Klingon) of" in seen) == (False, True)
