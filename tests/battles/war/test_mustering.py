"""W3: who can bring what to a battle at a place."""

import pytest
from django.db import IntegrityError, transaction

from battles.engine.errors import Refusal
from battles.referee import gm, muster
from battles.war import mustering
from battles.war.models import Engagement, Posting
from tests.support.cast import RAPTOR, battle, facts, post, viewer
from tests.support.pages import all_rows
from tests.support.war import fresh


def test_a_unit_is_in_one_battle_at_a_time_until_it_is_withdrawn_or_the_muster_is_archived(war):
    ship = war.ship("Enterprise", war.earth)
    marines = war.troops("Marines", war.earth, 10, aboard=ship)
    first, second = war.engage(), war.engage()
    war.send(first, ship)
    with pytest.raises(Refusal, match="Enterprise is in a battle"):
        war.send(second, ship)
    with pytest.raises(Refusal, match="Marines is in a battle"):
        war.order(marines, "transfer", to="ashore", heads=10)
    with pytest.raises(IntegrityError), transaction.atomic():
        Posting.objects.create(engagement_id=second.pk, unit=ship, side="Earth")

    muster.withdraw(viewer(war.cast.ada, first), battle(first).setup["ship"][0]["id"])
    war.send(second, ship)
    gm.archive(war.gm(second), "Nobody came.")
    assert fresh(ship).is_free
    assert fresh(marines).is_free
    assert not Engagement.objects.get(pk=second.pk).needs_review


def test_only_a_factions_own_free_units_at_the_place_can_muster(war):
    ship, far, enemy = (
        war.ship("Enterprise", war.earth),
        war.ship("Far", war.earth, war.sol),
        war.ship("Raptor", war.klingon),
    )
    thread = war.engage()
    ada = viewer(war.cast.ada, thread)
    for side, units, says in [
        ("Earth", [ship, far], "Far cannot fight this battle at Altair"),
        ("Earth", [enemy], "Only Earth’s own forces"),
        ("Klingon", [enemy], "Only a member of Klingon"),
        ("Earth", [], "Choose at least one"),
    ]:
        with pytest.raises(Refusal, match=says):
            mustering.send(ada, side, units)
    assert not Posting.objects.exists()
    with pytest.raises(Refusal, match="Earth has nothing at Kronos"):
        war.engage(place=war.kronos)


def test_players_cannot_invent_a_ship_or_act_for_another_faction(war):
    war.ship("Enterprise", war.earth)
    thread = war.engage()
    war.send(thread, war.ship("Bortas", war.klingon))
    ada, kor = (viewer(user, thread) for user in (war.cast.ada, war.cast.kor))
    piece = battle(thread).setup["ship"][0]["id"]
    muster.leave_seat(kor, f"{piece}/1")
    with pytest.raises(Refusal, match="only a GM can bring anything else"):
        muster.enlist(kor, RAPTOR)
    for deed in (
        lambda: muster.take_seat(ada, piece),
        lambda: muster.withdraw(ada, piece),
        lambda: muster.seat_computer(ada),
    ):
        with pytest.raises(Refusal, match="only members of Klingon"):
            deed()
    muster.enlist(war.gm(thread), RAPTOR)
    assert len(battle(thread).setup["ship"]) == 2


def test_a_friendly_battle_touches_no_roster_even_with_the_same_names(war):
    war.ship("Enterprise", war.earth)
    war.ship("Raptor", war.klingon)
    rosters = lambda: {table: all_rows()[table] for table in ("Unit", "Entry", "Place")}  # noqa: E731
    before, thread = rosters(), war.cast.duel(raptor={"hull": 1})
    post(war.cast.ada, thread, "fire beam 4 at Raptor")
    war.close(thread)
    assert facts(thread)["Raptor.status"] == "destroyed"
    assert rosters() == before


def test_a_renamed_faction_still_gets_its_result(war):
    ours, theirs = war.ship("Enterprise", war.earth), war.ship("Raptor", war.klingon)
    thread = war.fight("power", [ours], [theirs])
    war.earth.name = "Federation"
    war.earth.save()
    war.close(thread, "Earth")
    assert (fresh(ours).faction, fresh(war.altair).holder) == (war.earth, war.earth)
