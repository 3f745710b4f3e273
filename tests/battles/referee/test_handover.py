"""Stand-ins and hand-overs (C14)."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Seat
from battles.notices.kinds import NoticeKind
from battles.referee import gm, handover, muster, sweep
from tests.support.cast import RAPTOR, VIGIL, post, signed_in, told, viewer
from tests.support.pages import fill, read


def holder(side="Earth"):
    return {seat.player.username for seat in Seat.objects.filter(side=side)}


def lend(cast, thread, days=7):
    assert fill(signed_in(cast.ada), f"/threads/{thread.pk}/hand-over/", player_id=cast.amy.pk, days=days).url


def test_a_stand_in_holds_the_seat_for_the_days_given_even_in_a_pause(cast, clock):
    thread = cast.duel()
    lend(cast, thread)
    assert told(cast.amy, NoticeKind.GM) == ["You now hold the seat of Enterprise."]
    post(cast.amy, thread, "raise shields")
    with pytest.raises(Refusal, match="do not hold"):
        post(cast.ada, thread, "hold")
    gm.pause(viewer(cast.gwen, thread), "Holiday.")
    clock.wait(days=7, seconds=-1)
    assert holder() == {"amy"}
    clock.wait(seconds=1)
    assert (holder(), Seat.objects.exclude(owner=None).count()) == ({"ada"}, 0)


def test_the_owner_can_come_back_early_and_cannot_change_sides_meanwhile(cast):
    thread = cast.duel()
    lend(cast, thread)
    gm.reinforce(viewer(cast.gwen, thread), RAPTOR | {"name": "Talon"}, "Decloaking.")
    with pytest.raises(Refusal, match="already fight for Earth"):
        muster.take_seat(viewer(cast.ada, thread), Seat.objects.get(player=None).key)
    assert "amy is standing in for you" in read(cast.ada, thread.get_absolute_url()).text
    assert "Battle of Altair" in read(cast.ada, "/").text
    signed_in(cast.ada).post(f"/threads/{thread.pk}/muster/", {"take_back": ""})
    assert holder() == {"ada"}


def test_a_seat_comes_back_when_the_battle_ends(cast):
    thread = cast.duel()
    lend(cast, thread)
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    sweep.run()
    assert holder() == {"ada"}


def test_a_seat_goes_to_no_enemy_or_outsider_and_a_stand_in_cannot_pass_it_on(cast):
    thread = cast.duel()
    unit = Seat.objects.get(player=cast.ada).key.partition("/")[0].partition("#")[0]
    for user, why in ((cast.kor, "another side"), (cast.sam, "only to a member"), (cast.ada, "already has")):
        with pytest.raises(Refusal, match=why):
            handover.hand_over(viewer(cast.ada, thread), unit, user.pk)
    lend(cast, thread)
    with pytest.raises(Refusal, match="only the GM can pass it on"):
        handover.hand_over(viewer(cast.amy, thread), unit, cast.gwen.pk)


def test_a_replacement_sees_and_can_replace_the_sealed_orders_and_the_old_player_cannot(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Hulk", "side": "Klingon"})
    muster.start(viewer(cast.ada, thread))
    post(cast.ada, thread, "fire C1 at Hulk lane D")
    unit = Seat.objects.filter(side="Earth").first().key.partition("/")[0]
    gm.replace_player(viewer(cast.gwen, thread), unit, cast.amy.pk, "Ada has left.")

    assert holder() == {"amy"}
    assert "fire C1 at Hulk lane D" in read(cast.amy, thread.get_absolute_url()).text
    post(cast.amy, thread, "fire C1 at Hulk lane B")
    assert "lane B" not in read(cast.ada, thread.get_absolute_url()).text
    with pytest.raises(Refusal, match="do not hold"):
        post(cast.ada, thread, "hold")
