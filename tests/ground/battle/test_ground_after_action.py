"""The after-action page of a ground or deck battle tells what became of everybody."""

import pytest

from battles.referee import gm, muster
from tests.support.boarding import board, standoff
from tests.support.cast import post, signed_in, viewer
from tests.support.contracts.ground import group
from tests.support.fights import finish
from tests.support.pages import Page
from tests.support.secrecy.deck import SHIP
from tests.support.secrecy.ground import open_battle

TANKS = group("Tanks", "Battle Tank", 4, at="J10")
MILITIA = group("Militia", "Standard Infantry", 185, at="J11")
BUNKERS = [{"name": "Redoubt", "type": "bunker", "at": "J9"}, {"name": "Old Fort", "type": "bunker", "at": "A1"}]


def landing(cast, earth, klingon, rules="ground", **setup):
    thread = open_battle(cast, rules, setup)
    for user, side, groups in ((cast.ada, "Earth", earth), (cast.kor, "Klingon", klingon)):
        muster.enlist(viewer(user, thread), {"side": side, "group": groups})
    muster.start(viewer(cast.ada, thread))
    return thread


def report(thread):
    """The page's words, and each side's losses as the headline has them."""
    response = signed_in(None).get(f"/threads/{thread.pk}/after-action/")
    losses = {force.side: [f"{unit.name} {unit.fate}" for unit in force.lost] for force in response.context["forces"]}
    return " ".join(Page(response).text.split()), losses


def test_the_dead_and_the_prisoners_are_counted_apart(cast):
    thread = landing(cast, [TANKS], [MILITIA])
    post(cast.ada, thread, "fire Tanks at Militia\ndone")
    post(cast.kor, thread, "fire Militia at Tanks\nsurrender")
    text, _ = report(finish(cast, thread))
    assert "135 of 300 hit points lost 1 Battle Tank destroyed." in text
    assert "100 of 370 hit points lost 50 Standard Infantry killed; 135 Standard Infantry taken prisoner." in text
    assert "185 Standard Infantry Klingon 135 taken prisoner" in text
    assert "Earth takes 135 Standard Infantry prisoner" in text
    assert "Every roll" not in text


def test_beaten_invaders_who_go_home_are_no_loss(cast):
    thread = landing(cast, [TANKS], [MILITIA])
    text, losses = report(finish(cast, thread, "Klingon"))
    assert losses == {"Earth": [], "Klingon": []}
    assert "4 withdrawn" in text


@pytest.mark.parametrize(("winner", "lost"), [("Earth", ["Redoubt taken by Earth"]), ("draw", []), ("Klingon", [])])
def test_a_structure_is_lost_only_if_it_fell_in_this_battle_and_is_not_kept(cast, winner, lost):
    marines = group("Marines", "Standard Infantry", 5, at="J10")
    thread = landing(cast, [marines], [MILITIA], structure=BUNKERS, ruined=["Old Fort"])
    post(cast.ada, thread, "move Marines into Redoubt")
    assert report(thread)[1]["Klingon"] == ["Redoubt taken by Earth"]
    _, losses = report(finish(cast, thread, winner))
    assert [loss for loss in losses["Klingon"] if "Infantry" not in loss] == lost


@pytest.mark.parametrize(
    ("beaten", "winner", "lost"),
    [("Klingon", "Earth", ["12 Fighter taken prisoner"]), ("Earth", "Klingon", [])],
)
def test_the_fighters_of_a_side_that_is_wiped_out_are_taken_only_from_a_defender(cast, beaten, winner, lost):
    doomed = [group("Picket", "Standard Infantry", 1, at="J11"), group("Red", "Fighter", 12, at="A1")]
    forces = {beaten: doomed, winner: [TANKS]}
    thread = landing(cast, forces["Earth"], forces["Klingon"])
    if winner == "Klingon":
        post(cast.ada, thread, "done")
    post(cast.ada if winner == "Earth" else cast.kor, thread, "fire Tanks at Picket")
    text, losses = report(finish(cast, thread))
    assert losses[beaten] == ["1 Standard Infantry killed", *lost]
    assert ("takes 12 Fighter prisoner" in text) == bool(lost)


def test_a_ship_with_no_defenders_is_not_said_to_be_unknown(cast):
    thread = landing(cast, [group("Marines", "Standard Infantry", 5)], [], "deck", **SHIP)
    assert "It had nobody in the fight." in report(thread)[0]


def test_a_void_boarding_has_no_winner(cast):
    space = standoff(cast)
    kept = post(cast.kor, space, "hold")
    deck = board(cast, space)
    gm.rewind(viewer(cast.gwen, space), kept.key, "A slip.")
    assert "Void Boarding action" in report(deck)[0]
