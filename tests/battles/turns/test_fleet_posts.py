"""One post for a whole fleet (C17): by gestures, typed, through the API, and in an export."""

import pytest

from battles.engine.battle_file import read_battle_file
from battles.engine.errors import Refusal
from battles.engine.playback import play_file
from battles.exports.verifying import verify
from battles.models import Action, Battle, Post
from battles.practice import practice_battles
from battles.referee import muster
from spacewars.commands.referee import RULE_SETS
from tests.support import api, fights
from tests.support.cast import ENTERPRISE, RAPTOR, VIGIL, battle, facts, post, signed_in, viewer
from tests.support.pages import read
from tests.support.played import exported
from tests.support.turns import Hand

FRIGATE = {"class": "Frigate", "stealth": 0}
SHIPS = {"power": ENTERPRISE | {"hull": 400}, "tiles": VIGIL, "initiative": FRIGATE}
NAMES = ("Enterprise", "Columbia", "Atlantis", "Raptor")


def fleet(cast, rules="power", **options):
    """Ada has two ships, and Amy a third, against Kor's Raptor."""
    thread = cast.muster(rules, **({"pacing": "sealed", "accuracy": "always"} if rules == "power" else {}) | options)
    for row, (user, name) in enumerate(zip((cast.ada, cast.ada, cast.amy, cast.kor), NAMES, strict=True), 8):
        where = {"at": f"J{row}"} if rules == "initiative" else {}
        side = RAPTOR["side"] if user == cast.kor else "Earth"
        muster.enlist(viewer(user, thread), SHIPS[rules] | where | {"name": name, "side": side})
    muster.start(viewer(cast.ada, thread))
    return thread


def unit(thread, name):
    return next(ship["id"] for ship in battle(thread).setup["ship"] if ship["name"] == name)


def awaited(thread):
    stored = battle(thread)
    return {seat.unit_name for seat in stored.rules.seats(stored.load_state()) if seat.awaited}


@pytest.mark.parametrize("rules", SHIPS)
def test_a_fleet_is_ordered_in_one_post_that_allies_see_and_that_verifies(cast, rules):
    thread = fleet(cast, rules)
    hand, before = Hand(cast.ada, thread).send("fleet", "suggest"), Post.objects.count()
    assert {card.actor for card in hand.turn.cards} == {"Enterprise", "Columbia"}
    assert hand.post(text="All ships, engage.").status_code == 204
    assert (Post.objects.count(), awaited(thread)) == (before + 1, {"Atlantis", "Raptor"})

    assert len({source for source, _ in Hand(cast.amy, thread).state["sealed"]}) == 2
    assert Hand(cast.kor, thread).state["sealed"] == []
    assert "Columbia:" in read(cast.amy, thread.get_absolute_url()).text
    assert "Columbia:" not in read(cast.kor, thread.get_absolute_url()).text

    post(cast.amy, thread, "hold")
    post(cast.kor, thread, "hold")
    file = read_battle_file(exported(None, fights.archive(cast, thread)), RULE_SETS)
    assert verify(file).tampered is None
    assert list(play_file(file))[-1].facts == facts(thread)


def test_each_ship_keeps_its_own_cards_as_the_player_goes_between_them(cast):
    thread = fleet(cast)
    hand = Hand(cast.ada, thread).press("tubes").send("next-unit").press("tubes").press("tubes")
    assert hand.lines == ["Enterprise:", "fire photon at Raptor", "Columbia:", "fire photon at Raptor x2"]
    assert ("Torpedo" in hand.offered, hand.turn.preview.spent) == (False, 10)

    hand.tap(unit(thread, "Enterprise")).press("tubes")
    assert [card.actor for card in hand.turn.cards] == ["Enterprise", "Columbia", "Enterprise"]
    assert hand.send("suggest").lines[:3] == ["Columbia:", "fire photon at Raptor x2", "Enterprise:"]
    assert "Columbia:" not in hand.send("remove", "2", "fire photon at Raptor x2").lines


def test_each_ship_repeats_its_own_part_of_the_last_post(cast):
    thread, orders = fleet(cast), ["Enterprise:", "fire beam 2 at Raptor", "Columbia:", "fire photon at Raptor"]
    post(cast.ada, thread, "\n".join(orders[1:]), unit=unit(thread, "Enterprise"))
    post(cast.amy, thread, "hold")
    post(cast.kor, thread, "hold")
    assert Hand(cast.ada, thread).send("fleet", "repeat").lines == orders


def test_a_question_about_any_ship_is_asked(cast):
    thread = fleet(cast)
    hand = Hand(cast.ada, thread, orders="Columbia: surrender\nEnterprise: hold", unit=unit(thread, "Enterprise"))
    assert "You are surrendering" in hand.post().text
    assert facts(thread)["Columbia.status"] == "engaged"


def test_nobody_orders_an_allys_ship_or_two_sides_at_once(cast):
    thread = fleet(cast)
    text = "Enterprise: hold\nAtlantis:\nhold"
    with pytest.raises(Refusal, match="Line 3: You hold no seat of Atlantis"):
        post(cast.ada, thread, text)
    assert [card.look for card in Hand(cast.ada, thread, orders=text).turn.cards] == ["", "refused"]

    battle(thread).seats.filter(side="Klingon").update(player=cast.ada)
    hand = Hand(cast.ada, thread, unit=unit(thread, "Enterprise")).press("all").send("unit", unit(thread, "Raptor"))
    assert hand.refusal.rule == "C17"


def test_the_api_previews_and_posts_for_a_fleet_with_no_unit_named(cast):
    thread, client = fleet(cast, pacing="rounds"), api.bot(cast.ada)
    orders = "Enterprise:\nfire photon at Raptor\nColumbia:\nfire beam 1 at Raptor"
    assert [line["line"] for line in api.preview(client, thread, orders=orders).json()["lines"]] == [2, 4]
    assert api.failure(api.send(client, thread, orders=f"hold\n{orders}"))[:3] == (422, "refused", "C2")
    assert api.send(client, thread, orders=orders).status_code == 201
    assert (facts(thread)["Raptor.hull"], len(Action.objects.latest("number").seats)) == (373, 2)


def test_a_sandbox_has_no_enemys_sealed_orders(cast):
    thread = fleet(cast)
    post(cast.kor, thread, "lower shields\nretreat")
    sandbox = practice_battles.fork(viewer(cast.ada, thread), battle(thread))
    assert "retreat" not in str(Action.objects.filter(battle=sandbox.pk).values_list("detail", "orders")[:])
    assert battle(sandbox).keeps_secrets


def test_the_computers_level_is_chosen_for_a_practice_battle(cast):
    client = signed_in(cast.ada)
    client.post("/practice/power/")
    client.post("/practice/power/", {"level": "veteran"})
    assert list(Battle.objects.order_by("pk").values_list("computer_level", flat=True)) == ["cadet", "veteran"]
    replies = Action.objects.filter(kind="orders").order_by("battle").values_list("orders", flat=True)
    assert [("use batteries" in orders) for orders in replies] == [False, True]
