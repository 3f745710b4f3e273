"""A space battle boards with the deck and the figures that it opened with."""

from importlib import import_module

import pytest

from battles.models import ArmouryEntry
from battles.practice import practice_battles
from battles.referee import gm, muster
from ground.boarding import kits
from ground.maps import approvals
from ground.maps.stock import STOCK
from ground.models import BoardingKit, Map, UnitType
from ground.rules.tables import Kind
from tests.ground.armoury import equip, models_with_movement_rows
from tests.support.boarding import SPACE_GAMES, board, ships_of, standoff
from tests.support.cast import battle, facts, viewer
from tests.support.war import War

RING = STOCK["ring-station"].layout


@pytest.fixture
def house_rules(cast):
    approvals.approve(approvals.draft(cast.campaign, cast.ada.pk, "The Wheel", "", RING), 1)
    cast.campaign.unit_types.create(name="Sith Warrior", attack=7, range=0, hp=9)
    cast.campaign.unit_types.create(name="Standard Infantry", attack=3, range=1, hp=2)
    equip(cast.campaign, "movement", "infantry", move=5)


def delete_house_rules():
    for model in (Map, UnitType, ArmouryEntry):
        model.objects.all().delete()


def assert_house_rules(deck):
    state = battle(deck).load_state()
    assert (state.title, state.deck, state.armoury.rating(Kind.INFANTRY)) == ("The Wheel", RING.plan, 5)
    assert (facts(deck)["Boarders 1.attack"], facts(deck)["Boarders 1.hp"]) == (70, 90)
    assert state.groups["Crew"].unit.attack == 3


@pytest.mark.parametrize("rules", SPACE_GAMES)
def test_deleting_the_deck_and_the_tables_does_not_reach_a_boarding(cast, house_rules, rules):
    space = standoff(cast, rules, boarding_deck="The Wheel")
    delete_house_rules()
    assert_house_rules(board(cast, space))


def test_nor_does_a_change_to_what_was_stock(cast):
    space = standoff(cast)
    cast.campaign.unit_types.create(name="Sith Warrior", attack=7, range=0, hp=9)
    assert facts(board(cast, space))["Boarders 1.attack"] == 20


def test_a_units_own_move_goes_aboard_with_it(cast):
    cast.campaign.unit_types.create(name="Sith Warrior", attack=2, range=0, hp=5, move=6)
    space = standoff(cast)
    delete_house_rules()
    assert battle(board(cast, space)).load_state().groups["Boarders 1"].unit.move == 6


def test_a_battle_from_before_kits_is_given_one_by_the_migration(cast, house_rules):
    space = standoff(cast, boarding_deck="The Wheel")
    BoardingKit.objects.all().delete()
    old_models = models_with_movement_rows(("ground", "0002_boarding_kits"))
    row = dict.fromkeys(["clear", "light_forest", "heavy_forest", "hills", "water"], 100)
    old_models.get_model("ground", "MovementRow").objects.create(
        campaign_id=cast.campaign.pk, kind="infantry", move=5, **row
    )
    import_module("ground.migrations.0003_pack_boarding_kits").pack(old_models, None)
    delete_house_rules()
    assert_house_rules(board(cast, space))


def test_a_type_that_is_added_during_the_muster_keeps_the_figures_that_it_mustered_with(cast):
    options, ships = ships_of("power")
    space = cast.muster(**options)
    cast.campaign.unit_types.create(name="Marine", attack=4, range=1, hp=3)
    muster.enlist(viewer(cast.ada, space), ships["Hunter"] | {"troops": {"Marine": 10}})
    cast.campaign.unit_types.update(attack=40)
    form = battle(space).game.unit_form.for_battle(battle(space), cast.kor.pk)
    assert form["troops-marine"].help_text.startswith("attack 4 ")
    muster.enlist(viewer(cast.kor, space), ships["Raptor"])
    muster.start(viewer(cast.ada, space))
    delete_house_rules()
    assert facts(board(cast, space))["Boarders.attack"] == 40


def carried_attack(thread, unit):
    return kits.units_in(kits.kit_of(battle(thread)))[unit].attack


def test_a_sandbox_has_its_originals_kit(cast, house_rules):
    space = standoff(cast, boarding_deck="The Wheel", boarding_systems=100)
    sandbox = practice_battles.fork(viewer(cast.ada, space), battle(space))
    assert_house_rules(board(cast, sandbox))


def test_a_type_that_is_added_for_reinforcements_is_carried(cast):
    space = standoff(cast)
    cast.campaign.unit_types.create(name="Marine", attack=4, range=1, hp=3)
    ship = ships_of("power")[1]["Hunter"] | {"name": "Relief", "troops": {"Marine": 10}}
    gm.reinforce(viewer(cast.gwen, space), ship, "Help arrives.")
    delete_house_rules()
    assert carried_attack(space, "marine") == 4


def test_a_rosters_troops_keep_the_figures_of_a_deleted_type(cast):
    cast.campaign.unit_types.create(name="Marine", attack=4, range=1, hp=3)
    war = War(cast)
    ship = war.ship("Enterprise", war.earth)
    war.troops("Marines", war.earth, 10, aboard=ship, type_name="Marine")
    delete_house_rules()
    space = war.engage()
    war.send(space, ship)
    assert carried_attack(space, "marine") == 4
