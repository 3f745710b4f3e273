"""A catalogue's import and export pages."""

import pytest
from msgspec.structs import replace

from battles.forum import members
from battles.models import Campaign
from battles.spreadsheets import csv_files, xlsx_files
from battles.spreadsheets.reading import read
from battles.spreadsheets.sheet import MOST_ENTRIES
from ground.models import UnitType
from ships.initiative.classes.models import InitiativeClass
from ships.power.classes.fields import LAYOUT
from ships.power.classes.forms import ShipClassForm
from ships.power.classes.models import ShipClass
from tests.support.cast import PASSWORD
from tests.support.pages import Page, fill
from tests.support.spreadsheets import SAMPLE, Importer

HEADER = "Class,Hull,Power,Crew\n"


@pytest.fixture
def gwen(cast):
    return Importer(cast.gwen, cast.campaign)


def hulls():
    return {item.name: item.built.hull for item in ShipClass.objects.all()}


def test_nothing_is_saved_until_the_preview_is_confirmed_and_then_only_once(gwen):
    preview = gwen.preview(SAMPLE.read_bytes())
    assert "3 new, 0 changed" in preview.text
    assert hulls() == {}
    assert "imported: 3 new, 0 changed" in gwen.confirm(preview).text
    assert "imported: 3 new, 0 changed" in gwen.confirm(preview).text
    assert hulls() == {"Kestrel": 45, "Meridian": 120, "Talon": 55}
    assert ShipClass.objects.get(name="Meridian").built.torpedoes == ("spatial", "photonic")


def test_a_known_name_is_changed_only_in_the_files_columns(gwen):
    preview = gwen.preview(HEADER + "nx,125,36,85\nRaptor,40,30,40")
    assert "NX Changed Hull 120 →becomes 125 The same as now: Raptor." in " ".join(preview.text.split())
    gwen.confirm(preview)
    own = ShipClass.objects.get()
    assert (own.name, own.built.hull, own.built.shields, own.about[:8]) == ("NX", 125, 60, "An early")


def test_the_preview_names_the_character_set_and_can_read_the_file_in_another(gwen):
    preview = gwen.preview((HEADER + "Аврора,5,5,5").encode("cp1251"))
    assert (preview.form()["encoding"], "was read as Windows Western" in preview.text) == ("cp1252", True)
    again = Page(gwen.client.post(f"{gwen.list}import/", {"source": preview.value("source"), "encoding": "cp1251"}))
    assert (again.form()["encoding"], "not Unicode" in again.text, hulls()) == ("cp1251", False, {})
    gwen.confirm(again)
    assert hulls() == {"Аврора": 5}


def test_one_bad_row_stops_them_all(gwen):
    page = gwen.preview(HEADER + "Tug,5,5,5\n<script>,5,<b>,5")
    assert "Row 3, Power: “<b>” is not a number" in page.text
    assert not page.find("input", name="rows")


def test_a_failure_while_saving_leaves_nothing(gwen, monkeypatch):
    preview, save = gwen.preview(SAMPLE.read_bytes()), ShipClassForm.save
    monkeypatch.setattr(ShipClassForm, "save", lambda form: 1 / 0 if form.instance.name == "Talon" else save(form))
    with pytest.raises(ZeroDivisionError):
        gwen.confirm(preview)
    assert hulls() == {}


def test_an_edit_made_since_the_preview_is_not_overwritten_unseen(gwen):
    preview = gwen.preview(HEADER + "NX,125,36,85")
    fill(gwen.client, f"{gwen.list}edit/?name=NX", hull=999)
    again = gwen.confirm(preview)
    assert "edited after your preview" in again.text
    assert hulls() == {"NX": 999}
    gwen.confirm(again)
    assert hulls() == {"NX": 125}


def test_a_preview_outlasts_the_login(gwen):
    preview = gwen.preview(HEADER + "Tug,5,5,5")
    gwen.client.logout()
    gwen.client.post(f"{gwen.list}import/", gwen.confirm(preview).form() | {"owner_password": PASSWORD})
    assert hulls() == {"Tug": 5}


def test_a_preview_that_has_been_tampered_with_is_refused(gwen):
    assert "Choose the file again" in Page(gwen.client.post(f"{gwen.list}import/", {"rows": "x", "seen": ""})).text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_into_another_campaign_as_it_was(cast, gwen, kind):
    fill(gwen.client, f"{gwen.list}edit/?copy=Borg Sphere", name="=1+1", about='@all; "it’s" -1, é', small_craft="on")
    exported = gwen.export(kind)
    assert "Nothing would change" in gwen.preview(exported).text
    other = Importer(cast.gwen, members.found(Campaign(name="Second War"), cast.gwen.pk))
    other.confirm(other.preview(exported))
    first, second = ShipClass.objects.order_by("pk").values("name", "about", "outline", "figures")
    assert first == second
    assert second["name"] == "=1+1"


def test_a_list_cannot_be_made_too_long_to_import(gwen):
    too_many = HEADER + "".join(f"S{number},5,5,5\n" for number in range(MOST_ENTRIES))
    assert "can have 500 entries, and this file would make it 512" in gwen.preview(too_many).text
    assert "this file has 1,001 rows" in gwen.preview(HEADER + "S,5,5,5\n" * 1001).text
    header, row = [[column.heading for column in LAYOUT.columns]], [10**6, 10**6, "deflector", *[10**6] * 4, "beam"]
    row += [10**6, 10**6, "spatial, photonic, photon", *[10**6] * 3, "assimilated", "yes", "diamond", "&" * 200]
    row += [10**6, 10**6, "bolt"] * 2
    largest = header + [[f"{number:&>60}", *row] for number in range(MOST_ENTRIES)]
    for data in (csv_files.write(largest), xlsx_files.write("Largest", largest)):
        assert len(read(data, LAYOUT).rows) == MOST_ENTRIES


@pytest.fixture
def units(cast):
    return Importer(cast.gwen, cast.campaign, "ground-units")


def test_unit_types_are_imported_and_exported(units):
    text = "Einheiten\nUNIT;Kind;HP;Attack;Range\nPanzerläufer;Walker;1.200;12,25;3\nat-pt;walker;30;5;2\n"
    assert "1 new, 1 changed" in units.confirm(units.preview(text.encode("cp1252"))).text
    assert set(UnitType.objects.values_list("name", "kind", "attack", "range", "hp")) == {
        ("Panzerläufer", "walker", 12.25, 3, 1200),
        ("AT-PT", "walker", 5, 2, 30),
    }
    assert '"Droid Infantry",1.5,1,2,"infantry"' in units.export("csv").decode()
    for kind in ("csv", "xlsx"):
        assert "Nothing would change" in units.preview(units.export(kind)).text


UNIT_FAULTS = {
    "Row 3: Standard Infantry crews every structure": "Standard Infantry,1,1,2,air",
    "Row 3: “'Mud Crab'” is too like another name. Row 2 has it": "'Mud Crab',1,1,1,air",
    "Row 3, Attack: “1.234” will not do": "Gnat,1.234,1,1,air",
    "entries, and this file would make it": "\n".join(f"Gnat {number},1,1,1,air" for number in range(200)),
}


@pytest.mark.parametrize("cause", UNIT_FAULTS)
def test_the_unit_forms_own_rules_hold_for_a_file(units, cause):
    assert cause in units.preview(f"Unit,Attack,Range,HP,Kind\nMud Crab,1,1,1,walker\n{UNIT_FAULTS[cause]}").text
    assert not UnitType.objects.exists()


def test_initiative_classes_are_imported_and_exported(cast):
    gwen = Importer(cast.gwen, cast.campaign, "initiative-classes")
    gwen.confirm(gwen.preview('Class,Hull,PDC,Rail,Defense,Registry\nDart,40,,x,65%,"Old Hulk\nTug; =1+1"'))
    dart = InitiativeClass.objects.get().built
    assert (dart.hull, dart.pdc, dart.rail, dart.defence) == (40, False, True, 65)
    assert list(dart.registry) == ["Old Hulk", "Tug", "=1+1"]
    for kind in ("csv", "xlsx"):
        assert "Nothing would change" in gwen.preview(gwen.export(kind)).text
    gwen.confirm(gwen.preview("Class,Hull\nDart,41"))
    assert InitiativeClass.objects.get().built == replace(dart, hull=41)
