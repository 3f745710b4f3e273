"""A GM's changes to the unit and movement tables."""

from importlib import import_module

import pytest

from battles.models import Campaign
from ground.models import UnitType
from ground.rules.armoury import Armoury
from ground.rules.tables import UNITS
from ground.tables.catalogue import armoury_of, changed_units, unit_types_of
from ground.tables.spreadsheet import UNIT_TYPES
from tests.ground.armoury import models_with_movement_rows
from tests.support.cast import signed_in
from tests.support.pages import Page, fill, read

MILITIA = {"name": "Militia", "kind": "infantry", "attack": "0.75", "range": "1", "hp": "1"}


def tables(cast):
    return f"/campaigns/{cast.campaign.pk}/ground-units/"


def change(cast, where, **changes):
    return fill(signed_in(cast.gwen), tables(cast) + where, **changes)


def test_a_campaign_starts_with_the_stock_tables(cast):
    assert [unit.built for unit in unit_types_of(cast.campaign)] == list(UNITS.values())
    assert (armoury_of(cast.campaign), changed_units(cast.campaign)) == (Armoury(), [])


def test_a_gm_adds_a_unit_changes_a_stock_one_and_restores_it(cast):
    change(cast, "edit/", **MILITIA)
    change(cast, "edit/?name=AT-PT", name="at-pt", hp="1200")
    assert changed_units(cast.campaign) == [
        {"name": "AT-PT", "attack": 5, "range": 2, "hp": 1200, "kind": "walker"},
        {"name": "Militia", "attack": 0.75, "range": 1, "hp": 1, "kind": "infantry"},
    ]
    assert [unit.name for unit in unit_types_of(cast.campaign)] == [*UNITS, "Militia"]
    text = read(cast.kor, tables(cast)).text
    assert ("1,200 was 25" in text, "0.75" in text, text.count("was ")) == (True, True, 1)
    change(cast, "edit/?name=AT-PT", delete="")
    assert unit_types_of(cast.campaign)[2].built == UNITS["AT-PT"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": "“MILITIA”"}, "already has a unit of that name"),
        ({"name": "..."}, "needs a name"),
        ({"attack": "nan"}, "Enter a number"),
        ({"attack": "0.125"}, "2 decimal places"),
        ({"hp": "0"}, "greater than or equal to 1"),
        ({"range": "1000001"}, "less than or equal to 1000000"),
        ({"name": "at-pt"}, "AT-PT is a stock unit"),
        ({"name": "armed crew"}, "a ship’s own crew"),
    ],
)
def test_a_bad_unit_is_refused_and_its_form_kept(cast, changes, words):
    change(cast, "edit/", **MILITIA)
    sent = MILITIA | {"name": "Levy"} | changes
    page = Page(change(cast, "edit/", **sent))
    assert (words in page.text, UnitType.objects.count()) == (True, 1)
    assert page.form().items() >= sent.items()


@pytest.mark.parametrize("where", ["edit/?name=Militia", "edit/?name=Fighter", "edit/?copy=AT-PT"])
def test_a_unit_is_not_renamed_or_copied_over_a_stock_one(cast, where):
    change(cast, "edit/", **MILITIA)
    assert "AT-PT is a stock unit" in change(cast, where, name="AT-PT").text
    assert UnitType.objects.get().name == "Militia"


def test_the_crews_type_stays_infantry(cast):
    assert "only infantry can be inside" in change(cast, "edit/?name=Standard Infantry", kind="air").text


def test_a_unit_takes_a_move_of_its_own_and_gives_it_up(cast):
    change(cast, "edit/?name=AT-PT", move="1.5")
    assert "Walker · move 1.5" in read(cast.kor, tables(cast)).text
    assert [row[-1] for row in UNIT_TYPES.table(cast.campaign)[:4]] == ["Move", "", "", 1.5]
    change(cast, "edit/?name=AT-PT", move="")
    assert UnitType.objects.get().built == UNITS["AT-PT"]


def test_an_old_movement_table_becomes_entries_in_the_armoury(cast):
    old_models = models_with_movement_rows(("ground", "0004_armoury"))
    rows = old_models.get_model("ground", "MovementRow").objects
    row = {"campaign_id": cast.campaign.pk, "clear": 100, "heavy_forest": 50}
    rows.create(kind="walker", move=3.5, light_forest=75, hills=75, water=25, **row)
    rows.create(kind="infantry", move=2, light_forest=100, hills=50, water=10, **row)
    import_module("ground.migrations.0004_armoury").fold_movement(old_models, None)
    assert Campaign.objects.get(pk=cast.campaign.pk).armoury["ground"] == {
        "movement": {"walker": {"move": 3.5}},
        "terrain": {"water": {"walker": 25, "infantry": 10}},
    }
    text = read(cast.kor, tables(cast)).text
    assert ("25% was 0%" in text, "3.5 was 3" in text) == (True, True)
