"""A GM's changes to the unit and movement tables."""

import pytest

from ground.models import MovementRow, UnitType
from ground.rules.tables import MOVEMENT, UNITS
from ground.tables.catalogue import movement_of, tables_of, unit_types_of
from tests.support.cast import signed_in
from tests.support.pages import Page, fill, read

MILITIA = {"name": "Militia", "kind": "infantry", "attack": "0.75", "range": "1", "hp": "1"}


def tables(cast):
    return f"/campaigns/{cast.campaign.pk}/ground-units/"


def change(cast, where, **changes):
    return fill(signed_in(cast.gwen), tables(cast) + where, **changes)


def test_a_campaign_starts_with_the_stock_tables(cast):
    assert [unit.built for unit in unit_types_of(cast.campaign)] == list(UNITS.values())
    assert (movement_of(cast.campaign), tables_of(cast.campaign)) == (MOVEMENT, {"unit": [], "movement": {}})


def test_a_gm_adds_a_unit_changes_a_stock_one_and_restores_it(cast):
    change(cast, "edit/", **MILITIA)
    change(cast, "edit/?name=AT-PT", name="at-pt", hp="1200")
    assert tables_of(cast.campaign)["unit"] == [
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


def test_a_gm_changes_the_movement_table_and_restores_it(cast):
    assert change(cast, "movement/", **{"walker-hills": "-5"}).status_code == 200
    change(cast, "movement/", **{"walker-move": "3.5", "walker-water": "25"})
    assert tables_of(cast.campaign)["movement"] == {
        "walker": {"move": 3.5, "clear": 100, "light-forest": 75, "heavy-forest": 50, "hills": 75, "water": 25}
    }
    assert "25% was 0%" in read(cast.kor, tables(cast)).text
    assert (
        "Stops infantry and wheeled; slows walker"
        in read(None, f"/campaigns/{cast.campaign.pk}/maps/three-fords/").text
    )
    change(cast, "movement/", reset="")
    assert not MovementRow.objects.exists()
