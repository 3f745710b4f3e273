"""W4: a place changes hands only when what guards it is beaten or gone."""

import pytest

from battles.engine.errors import Refusal
from battles.war import commands
from battles.war.models import Entry
from battles.war.orders.claims import Claim
from tests.support.war import fresh


@pytest.fixture
def romulus(war):
    return war.place("Romulus", 6, 6, war.third_faction())


def earth_wins(war, place, *klingons):
    klingons = klingons or [war.ship("Raptor", war.klingon, place)]
    war.close(war.fight("power", [war.ship("Enterprise", war.earth, place)], klingons, place), "Earth")


@pytest.mark.parametrize("game", ["power", "tiles", "initiative"])
def test_a_third_factions_unfought_ship_keeps_its_place(war, romulus, game):
    war.commission(game, "Warbird", romulus.holder, romulus)
    earth_wins(war, romulus)
    assert fresh(romulus).holder.name == "Romulan"
    assert Entry.objects.filter(text="Romulan keeps Romulus, where it has a ship that was not fought").exists()


def test_troops_hulks_hidden_ships_and_ships_elsewhere_keep_nothing(war, romulus):
    war.troops("Legion", romulus.holder, 50, place=romulus)
    war.amend(war.ship("Hulk", romulus.holder, romulus), heads=0)
    war.commission("initiative", "Shadow", romulus.holder, romulus, ship_class="Stealth Ship")
    war.ship("Warbird", romulus.holder, war.altair)
    earth_wins(war, romulus)
    assert fresh(romulus).holder == war.earth


@pytest.mark.parametrize(("mustered", "holder"), [(2, "Earth"), (1, "Klingon")])
def test_a_holder_that_is_beaten_keeps_its_place_only_with_a_ship_that_stayed_out(war, mustered, holder):
    ships = [war.ship(name, war.klingon, war.kronos) for name in ("Bortas", "Somraw")]
    earth_wins(war, war.kronos, *ships[:mustered])
    assert fresh(war.kronos).holder.name == holder


def test_a_garrison_alone_guards_its_place(war):
    war.garrison(war.klingon, war.kronos)
    bortas = war.ship("Bortas", war.klingon, war.kronos)
    earth_wins(war, war.kronos, bortas)
    assert fresh(war.kronos).holder == war.klingon
    marines = war.troops("Marines", war.earth, 50, place=war.kronos)
    war.close(war.fight("ground", [marines], [], war.kronos), "Earth")
    assert (fresh(war.kronos).holder, fresh(bortas).faction) == (war.earth, war.klingon)


def test_a_guarded_place_cannot_be_claimed_and_a_hulk_claims_nothing(war):
    ship = war.ship("Enterprise", war.earth, war.kronos)
    war.ship("Bortas", war.klingon, war.kronos)
    with pytest.raises(Refusal, match="Klingon has a ship at Kronos, which must be fought first"):
        war.order(ship, "claim")
    assert Claim not in commands.deeds_for(war.amend(war.ship("Hulk", war.earth), heads=0))


def test_a_claim_lapses_if_the_holders_ship_comes_in_time(war):
    ship = war.ship("Enterprise", war.earth, war.kronos)
    war.order(ship, "claim")
    war.approve(ship, minutes=24 * 60)
    war.sail(war.kronos, war.ship("Bortas", war.klingon))
    war.wait(days=2)
    assert fresh(war.kronos).holder == war.klingon
    assert ship.record.filter(text__startswith="The claim lapsed: Klingon has a ship at Kronos").exists()
