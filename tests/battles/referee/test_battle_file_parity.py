"""Whatever happens on the site fits in a battle file, which the referee plays to the same facts."""

import json

from battles.engine.battle_file import read_battle_file
from battles.engine.playback import play_file
from battles.exports.verifying import verify
from battles.models import Action, Seat
from battles.referee import gm, muster, posting
from battles.referee.pace import Pace
from spacewars.commands.referee import RULE_SETS
from tests.support.cast import RAPTOR, VIGIL, battle, facts, post, viewer
from tests.support.played import archive, exported


def assert_plays_the_same(data, thread):
    file = read_battle_file(data, RULE_SETS)
    played = list(play_file(file))
    assert [item.refusal for item in played if item.refusal] == []
    assert played[-1].facts == facts(thread)
    if file.archive:
        assert verify(file).tampered is None


def test_a_battle_with_rulings_and_a_missed_deadline_replays_from_its_export(cast, clock):
    thread = cast.duel(accuracy="dice", pacing="rounds", deadline_hours=1)
    gwen = viewer(cast.gwen, thread)
    post(cast.kor, thread, text="A word in your ear.", to="gm")
    kept = post(cast.ada, thread, "fire beam 4 at Raptor x3")
    clock.wait(minutes=7)
    post(cast.kor, thread, "surrender")
    gm.rewind(gwen, kept.key, "A slip of the thumb.")
    gm.correct(gwen, {"Enterprise.hull": 90, "Enterprise.system.engines": 0}, "Old damage.")
    gm.pause(gwen, "Dinner.")
    gm.resume(gwen, "Back.")
    gm.extend(gwen, battle(thread).turn, 1, "A holiday.")
    gm.set_pace(gwen, Pace(deadline_hours=1, grace_minutes=5), "Kinder.")
    gm.open_gm_view(gwen, "A dispute.")
    clock.wait(hours=3)
    gm.reinforce(gwen, RAPTOR | {"name": "Talon"}, "Decloaking.")
    muster.take_seat(viewer(cast.sam, thread), Seat.objects.get(player=None).key)
    post(cast.sam, thread, "fire photon at Enterprise x2")
    post(cast.ada, thread, "fire photon at Talon\noffer draw")
    post(cast.kor, thread, "offer draw")
    clock.wait(seconds=5)
    assert (facts(thread)["winner"], Action.objects.order_by("number").last().kind) == ("draw", "aftermath")

    # A spectator's file leaves the whisper out, and its rewind still finds its post.
    assert_plays_the_same(exported(None, thread), thread)
    table = json.loads(exported(None, archive(cast, thread)))
    assert_plays_the_same(json.dumps(table).encode(), thread)

    del table["archive"]
    table["post"] = [
        {name: value for name, value in item.items() if name not in ("log", "told")} for item in table["post"]
    ]
    assert_plays_the_same(json.dumps(table).encode(), thread)


def test_what_the_clock_does_replays_from_the_export(cast, clock):
    thread = cast.duel(accuracy="dice")
    post(cast.ada, thread, "fire beam 4 at Raptor x3")
    key = Seat.objects.get(player=cast.ada).key
    posting.set_standing_orders(viewer(cast.ada, thread), key, "fire beam 4 at Raptor", orders_at_power=52)
    post(cast.kor, thread, "retreat")
    clock.wait(minutes=15, seconds=1)
    post(cast.kor, thread, "warp")
    clock.wait(hours=5)
    assert {"time", "standing"} <= set(Action.objects.values_list("kind", flat=True))
    assert_plays_the_same(exported(None, archive(cast, thread)), thread)


def test_a_player_with_some_of_a_ships_seats_posts_for_those_alone(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Ghost", "side": "Klingon"}, first_seat_only=True)
    muster.take_seat(viewer(cast.sam, thread), battle(thread).setup["ship"][1]["id"])
    muster.start(viewer(cast.ada, thread))
    post(cast.kor, thread, "lock on")
    post(cast.sam, thread, "fire C1 at Vigil lane A")
    post(cast.ada, thread, "hold")
    assert facts(thread)["round"] == 2
    assert_plays_the_same(exported(None, archive(cast, thread)), thread)
