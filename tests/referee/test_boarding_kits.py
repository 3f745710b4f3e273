"""A space battle boards with the deck and the figures that it opened with."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from battles.referee import muster
from ground.maps import approvals
from ground.maps.stock import STOCK
from ground.models import BoardingKit, Map, MovementRow, UnitType
from ground.rules.tables import Kind
from tests.boarding import SPACE_GAMES, board, ships_of, standoff
from tests.cast import battle, facts, viewer

RING = STOCK["ring-station"].layout


@pytest.fixture
def house_rules(cast):
    approvals.approve(approvals.draft(cast.campaign, cast.ada.pk, "The Wheel", "", RING), 1)
    cast.campaign.unit_types.create(name="Sith Warrior", attack=7, range=0, hp=9)
    cast.campaign.unit_types.create(name="Standard Infantry", attack=3, range=1, hp=2)
    row = dict.fromkeys(["clear", "light_forest", "heavy_forest", "hills", "water"], 100)
    cast.campaign.movement_rows.create(kind="infantry", move=5, **row)


def delete_house_rules():
    for model in (Map, UnitType, MovementRow):
        model.objects.all().delete()


def assert_house_rules(deck):
    state = battle(deck).load_state()
    assert (state.title, state.deck, state.movement[Kind.INFANTRY].move) == ("The Wheel", RING.plan, 5)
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


def test_a_battle_from_before_kits_is_given_one_by_the_migration(cast, house_rules):
    space = standoff(cast, boarding_deck="The Wheel")
    BoardingKit.objects.all().delete()
    old_models = MigrationLoader(connection).project_state(("ground", "0002_boarding_kits")).apps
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
