"""Turns taken by pointing, in every game. A gesture only ever writes lines that would be accepted."""

from random import Random

import pytest

from battles.referee import gm, muster
from tests.support import fights
from tests.support.cast import ENTERPRISE, RAPTOR, VIGIL, battle, facts, post, viewer
from tests.support.contracts.ground import group
from tests.support.secrecy.ground import open_battle
from tests.support.secrecy.initiative import HARRIER, TINKER
from tests.support.turns import Hand

pytestmark = pytest.mark.django_db


def started(cast, rules, ours, theirs, **options):
    thread = cast.muster(rules, **options)
    for user, units in ((cast.ada, ours), (cast.kor, theirs)):
        for unit in units:
            muster.enlist(viewer(user, thread), unit)
    muster.start(viewer(cast.ada, thread))
    return thread


def id_of(thread, name):
    return next(seat.unit for seat in battle(thread).rules.seats(battle(thread).load_state()) if seat.unit_name == name)


def field(cast, ours, theirs):
    thread = open_battle(cast, "ground", {"structure": [{"name": "Redoubt", "type": "bunker", "at": "T1"}]})
    muster.enlist(viewer(cast.ada, thread), {"side": "Earth", "group": ours})
    muster.enlist(viewer(cast.kor, thread), {"side": "Klingon", "group": theirs})
    muster.start(viewer(cast.ada, thread))
    return thread


def test_a_second_press_adds_a_shot_and_one_too_many_is_refused(cast):
    hand = Hand(cast.ada, cast.duel())
    row = [button.label for button in hand.turn.buttons]
    for _ in range(7):
        hand.press("emitters")
    assert hand.lines == ["fire beam 4 at Raptor x3"]
    assert "used up" in hand.refusal.reason
    assert [button.label for button in hand.turn.buttons] == row


@pytest.mark.parametrize(
    ("ship", "lines"),
    [
        ({}, ["fire photon at Raptor x2", "fire beam 4 at Raptor x3"]),
        ({"power": 14}, ["fire photon at Raptor x2", "fire beam 4 at Raptor"]),
        ({"torpedoes": ["spatial", "photon"], "power": 5}, ["fire photon at Raptor"]),
        ({"emitter_type": "bolt"}, ["fire photon at Raptor x2", "fire bolt 4 at Raptor x10"]),
    ],
)
def test_fire_all_spends_power_where_it_does_most(cast, ship, lines):
    assert Hand(cast.ada, cast.duel(ship)).press("all").lines == lines


def test_a_tap_on_a_ship_makes_it_the_target_and_lists_what_can_be_done_to_it(cast):
    ours, theirs = [ENTERPRISE, ENTERPRISE | {"name": "Columbia"}], [RAPTOR, RAPTOR | {"name": "Talon"}]
    thread = started(cast, "power", ours, theirs, pacing="rounds")
    hand = Hand(cast.ada, thread).tap(id_of(thread, "Talon"))
    assert hand.choose("Fire photon").lines == ["fire photon at Talon"]
    assert [(chip.name, chip.is_ally) for chip in hand.turn.chips] == [
        ("Raptor", False),
        ("Talon", False),
        ("Columbia", True),
    ]
    assert "Raise shields" in hand.tap(id_of(thread, "Enterprise")).menu

    hand.send("unit", id_of(thread, "Columbia"))
    assert hand.lines == ["Enterprise:", "fire photon at Talon"]
    assert [card.actor for card in hand.turn.cards] == ["Enterprise"]


def test_what_is_spent_keeps_its_place_under_more(cast):
    hand = Hand(cast.ada, cast.duel())
    before = [item.label for item in hand.send("more").turn.menu.items]
    after = hand.press("all").send("more").turn.menu.items
    assert [item.label for item in after] == before
    assert [item.label for item in after if item.is_spent][:3] == ["Fire everything", "Fire beam…", "Fire photon"]


def test_a_card_is_removed_alone_and_only_once(cast):
    hand = Hand(cast.ada, cast.duel(), orders="raise shields\nfire photon at Raptor")
    for _ in range(2):
        assert hand.send("remove", "1", "raise shields").lines == ["fire photon at Raptor"]


def test_every_line_has_a_card_and_nothing_is_added_after_a_refused_one(cast):
    hand = Hand(cast.ada, cast.duel(), orders="raise shields\n\nfire at will\nsurrender")
    assert [(card.line, card.look) for card in hand.turn.cards] == [(1, ""), (3, "refused"), (4, "unread")]
    assert hand.press("tubes").lines == ["raise shields", "", "fire at will", "surrender"]
    assert "is refused" in hand.refusal.reason


def test_repeat_keeps_what_is_still_legal_and_never_a_draw_offer(cast):
    thread = cast.duel(pacing="rounds")
    assert "no earlier turn" in Hand(cast.ada, thread).press("repeat").refusal.reason
    post(cast.ada, thread, "raise shields\nfire photon at Raptor\noffer draw")
    post(cast.kor, thread, "fire beam 1 at Enterprise")
    hand = Hand(cast.ada, thread).press("repeat")
    assert hand.lines == ["fire photon at Raptor"]
    assert hand.turn.message == "1 order is no longer legal, and left out."


def test_standing_orders_are_drafted_on_a_fresh_turn(cast):
    thread = cast.duel(pacing="rounds")
    post(cast.ada, thread, "fire photon at Raptor x2")
    assert "Fire all" not in Hand(cast.ada, thread).offered
    assert Hand(cast.ada, thread, standing=True).press("tubes").lines == ["fire photon at Raptor"]
    assert facts(thread)["Enterprise.power"] == 42


@pytest.mark.parametrize("taps_the_pod_again", [False, True])
def test_a_missile_pod_fires_twice_whichever_way_it_is_pointed(cast, taps_the_pod_again):
    thread = started(cast, "tiles", [VIGIL], [VIGIL | {"name": "Hulk", "side": "Klingon"}])
    pod, hulk = f"{id_of(thread, 'Vigil')}:D1", id_of(thread, "Hulk")
    hand = Hand(cast.ada, thread).tap(pod).tap(f"{hulk}:bow:1", hulk)
    if taps_the_pod_again:
        hand.tap(pod)
    assert hand.tap(f"{hulk}:C2", f"{hulk}:bow:2", hulk).lines == ["fire D1 at Hulk lane B", "fire D1 at Hulk lane C"]
    assert hand.turn.armed is None
    assert hand.turn.cards[0].words == "Missile pod D1 at Hulk, lane B"


def test_a_second_square_takes_the_place_of_an_initiative_move(cast):
    thread = started(cast, "initiative", [HARRIER], [TINKER])
    gm.correct(viewer(cast.gwen, thread), {"Harrier.at": "J10", "Tinker.at": "N10"}, "To close quarters.")
    hand = Hand(cast.ada, thread).tap("K10").press("guard")
    assert hand.tap("I9").lines == ["move to I9", "guard"]
    assert hand.tap("M10").lines == ["move to I9", "guard"], "a long burn allows no guard"


def test_groups_advance_together_but_for_those_left_out_or_already_there(cast):
    ours = [group(name, "Droid Infantry", 5, at=at) for name, at in (("A", "J10"), ("B", "J11"), ("C", "M10"))]
    hand = Hand(cast.ada, field(cast, [*ours, group("D", "AT-PT", 1, at="J12")], [group("Z", "AT-PT", 1, at="S2")]))
    hand.press("advance")
    hand.send("toggle", hand.turn.chips[1].key)
    assert hand.tap("M10").lines == ["move A toward M10", "move D toward M10"]
    assert [chip.name for chip in hand.turn.chips if not chip.is_finished] == ["B", "C"]


def test_a_second_tap_on_done_does_not_end_the_first_turn_with_the_deployment(cast):
    hand = Hand(cast.ada, fights.fight(fights.begin(cast, "ground"), 1)).send("suggest")
    assert hand.press("done").lines.count("done") == 1


def test_everything_fires_at_a_target_until_it_is_gone(cast):
    ours = [group(name, "Droid Infantry", 50, at="J10") for name in "ABC"]
    theirs = [group("Y", "Standard Infantry", 60, at="K10"), group("Z", "AT-PT", 1, at="S2")]
    assert Hand(cast.ada, field(cast, ours, theirs)).press("all").lines == ["fire A at Y", "fire B at Y"]


@pytest.mark.parametrize("rules", fights.SCENARIOS)
def test_whatever_is_pointed_at_the_draft_is_accepted(cast, rules):
    thread, chance = fights.fight(fights.begin(cast, rules), 5), Random(rules)
    user = next(user for user in (cast.ada, cast.kor) if any(row.awaited for row in viewer(user, thread).seats))
    hand = Hand(user, thread)
    for _ in range(25):
        places = [[place] for offer in hand.turn.controls.offers for place in offer.places]
        places += [[aim.place] for offer in hand.turn.controls.offers for aim in offer.aims[:9] if aim.place]
        if hand.menu:
            hand.choose(chance.choice([label for label in hand.menu if label != "Surrender"] or hand.menu))
        elif places and chance.random() < 0.7:
            hand.tap(*chance.choice(places))
        else:
            hand.press(chance.choice(hand.turn.buttons[:4]).key)
        assert hand.turn.preview.refusal is None
        assert len(hand.turn.cards) == len(hand.lines)
    assert hand.lines
    assert post(user, thread, hand.selection["orders"], unit=hand.selection["unit"]).action.orders
