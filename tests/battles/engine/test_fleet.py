"""One post for several units (C17)."""

from unittest.mock import patch

import pytest

from battles.engine import fleet, limits
from battles.engine.errors import Refusal
from battles.engine.protocol import Forecast, Preview
from tests.support.scenes import Scene

BOLTS = {"emitters": 1, "emitter_damage": 2, "emitter_type": "bolt", "power": 50_000}


def squadron(pacing="rounds", **change):
    """Enterprise is unit 1, and Columbia unit 3."""
    return Scene("power_common", add=["Columbia", "Ravager"], options={"pacing": pacing}, change=change)


def read(scene, text):
    return fleet.FleetOrders(text, scene.seats, scene.seats[0].side, scene.seats[0].unit)


def send(scene, text, **script):
    orders = read(scene, text)
    seats = fleet.speaking(orders, scene.seats)
    return scene.keep(fleet.play(scene.rules.rules, scene.state, orders, seats, scene.dice(**script), 0))


def test_a_heading_names_a_unit_of_the_side_and_is_cut_short_only_on_a_line_of_its_own():
    orders = read(squadron(), "hold\nCol:\nretreat\n- Enterprise:warp\nCol: hold\nRaptor: hold")
    assert [(line.unit, line.order) for line in orders.lines] == [
        ("1", "hold"),
        ("3", ""),
        ("3", "retreat"),
        ("1", "warp"),
        ("1", "Col: hold"),
        ("1", "Raptor: hold"),
    ]
    assert orders.has_headings
    assert [orders.first_line(unit) for unit in orders.units] == [1, 3]


@pytest.mark.parametrize(("add", "text"), [([], "Enterprise: hold"), (["Columbia"], "hold")])
def test_a_lone_ship_or_a_post_with_no_colon_has_no_headings(add, text):
    assert not read(Scene("power_common", add=add), text).has_headings


def test_lines_that_are_taken_out_leave_the_rest_under_their_headings():
    orders = read(squadron(), "hold\nraise shields\n\nColumbia:\nretreat\nwarp")
    assert orders.without({1, 6}) == ["Enterprise:", "raise shields", "Columbia:", "retreat"]


def test_each_unit_carries_out_its_own_lines():
    scene = send(squadron(), "raise shields\nColumbia: retreat")
    assert scene.facts("Enterprise", "raised", "status") == (True, "engaged")
    assert scene.facts("Columbia", "raised", "status") == (False, "retreating")
    assert not scene.step.sealed
    assert send(squadron("sealed"), "raise shields\nColumbia: retreat").step.sealed


def test_a_post_for_a_hidden_ship_is_sealed_whatever_it_does():
    scene = Scene("initiative", add=["Kestrel"], change={"Kestrel": {"stealth": 50}})
    assert send(scene, "hold\nKestrel: hold").step.sealed


def test_a_refusal_names_its_own_line_or_else_its_units_first():
    with pytest.raises(Refusal, match="Line 4: Columbia has no shields"):
        send(squadron(), "hold\nColumbia:\nretreat\nraise shields")
    with pytest.raises(Refusal, match="Line 3: The battle is over"):
        send(squadron().end(), "\nColumbia:\nhold")


def test_a_line_that_an_earlier_unit_made_impossible_is_skipped_alone():
    text = "fire photon at Ravager\nColumbia:\nfire bolt 1 at Ravager\nfire bolt 1 at Raptor"
    scene = send(squadron(Columbia=BOLTS), text)
    assert scene.line("Columbia’s “fire bolt 1 at Ravager” is skipped at no cost").audience == ("Earth",)
    assert scene["Raptor.hull"] == 98


def test_a_unit_is_skipped_whole_once_the_battle_has_ended():
    scene = Scene("power_common", add=["Columbia"], change={"Raptor": {"hull": 1}})
    send(scene, "fire photon at Raptor\nColumbia:\nhold\nhold")
    assert scene.told[-1] == "Columbia’s orders are skipped. The battle is over"
    assert not scene.step.sealed


def test_a_post_for_several_units_may_roll_up_to_the_limit():
    volley = "Columbia: fire bolt 1 at Raptor x{}"
    scene = squadron(Columbia=BOLTS, Raptor={"enter_raised": True})
    with patch.object(limits, "FLEET_ROLLS", 5):
        with pytest.raises(Refusal, match="can roll 5 dice"):
            send(scene, volley.format(6))
        assert send(scene, volley.format(5))["Raptor.shields"] == 30


def test_a_whole_preview_has_every_units_lines_in_order_and_the_first_refusal():
    orders = read(squadron(), "hold\nColumbia:\nretreat\nwarp\nEnterprise: warp")
    own = Preview(lines=[Forecast(1, "hold")], refusal=Refusal("P16", "Late", 5), unused="One.")
    other = Preview(lines=[Forecast(3, "retreat")], refusal=Refusal("P16", "Early", 4), unused="Two.")
    whole = fleet.whole_preview(own, {"3": other}, orders, [])
    assert ([line.line for line in whole.lines], whole.refusal.line, whole.unused) == ([1, 3], 4, "One. Two.")
    idle = Preview(refusal=Refusal("C2", "Gone"), unused="Two.")
    whole = fleet.whole_preview(own, {"3": idle}, orders, [])
    assert (whole.refusal.line, whole.unused) == (3, "One.")
    whole = fleet.whole_preview(own, {}, orders, [Forecast(2, "ask gm")])
    assert ([line.line for line in whole.lines], whole.refusal.line) == ([1, 2], 5)
