"""Taking seats and starting."""

import pytest

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.models import Battle, Phase, Seat
from battles.referee import muster
from tests.support.cast import ENTERPRISE, RAPTOR, battle, facts, post, viewer


@pytest.fixture
def thread(cast):
    thread = cast.muster()
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE, "Capt. Reyes")
    return thread


def test_a_battle_starts_only_with_two_sides_and_every_seat_held(cast, thread):
    with pytest.raises(Refusal, match="at least two sides"):
        muster.start(viewer(cast.ada, thread))
    muster.enlist(viewer(cast.kor, thread), RAPTOR)
    key = Seat.objects.get(player=cast.kor).key
    muster.leave_seat(viewer(cast.kor, thread), key)
    with pytest.raises(Refusal, match="Every seat needs a player"):
        muster.start(viewer(cast.ada, thread))
    muster.take_seat(viewer(cast.sam, thread), key)
    with pytest.raises(Refusal, match="Only the GM"):
        muster.start(viewer(cast.sam, thread))
    muster.start(viewer(cast.gwen, thread))
    assert battle(thread).phase == Phase.RUNNING


def test_the_muster_takes_talk_but_no_orders(cast, thread):
    assert post(cast.ada, thread, text="Who dares?").action.seat_name == "Enterprise"
    with pytest.raises(Refusal, match="has not begun"):
        post(cast.ada, thread, "raise shields")


def test_time_in_the_muster_does_not_count(cast, thread, clock):
    muster.enlist(viewer(cast.kor, thread), RAPTOR | {"enter_raised": True})
    clock.wait(days=2)
    muster.start(viewer(cast.ada, thread))
    clock.wait(minutes=14)
    post(cast.ada, thread, text="Well?")
    assert facts(thread)["Raptor.power"] == 49


def test_only_a_gm_plays_both_sides(cast, thread):
    with pytest.raises(Refusal, match="already fight for Earth"):
        muster.enlist(viewer(cast.ada, thread), RAPTOR)
    muster.enlist(viewer(cast.gwen, thread), RAPTOR)
    muster.enlist(viewer(cast.gwen, thread), ENTERPRISE | {"name": "Columbia"})
    assert viewer(cast.gwen, thread).knowledge.sides == {"Earth", "Klingon"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "ENTERPRISE"}, "Two ships are called"),
        ({"side": "Romulan"}, "no side called"),
        ({"hull": 1_000_001}, "at most 1000000"),
    ],
)
def test_a_bad_ship_is_refused_and_leaves_no_seat(cast, thread, change, words):
    with pytest.raises(Refusal, match=words):
        muster.enlist(viewer(cast.kor, thread), RAPTOR | change)
    assert Seat.objects.count() == len(battle(thread).setup["ship"]) == 1


def test_the_201st_ship_is_refused(cast, thread):
    fleet = [muster.identified(ENTERPRISE | {"name": f"Ship {number}"}) for number in range(limits.UNITS)]
    Battle.objects.update(setup={"ship": fleet})
    with pytest.raises(Refusal, match="can have 200 ships"):
        muster.enlist(viewer(cast.kor, thread), RAPTOR)


def test_a_held_seat_cannot_be_taken_nor_its_ship_withdrawn_by_another_player(cast, thread):
    key, unit = Seat.objects.get().key, battle(thread).setup["ship"][0]["id"]
    with pytest.raises(Refusal, match="not free"):
        muster.take_seat(viewer(cast.kor, thread), key)
    with pytest.raises(Refusal, match="Only its holder"):
        muster.withdraw(viewer(cast.kor, thread), unit)
    muster.withdraw(viewer(cast.gwen, thread), unit)
    assert not Seat.objects.exists()
