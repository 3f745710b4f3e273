"""What a class or a design may be saved as, and that no change to one reaches a battle."""

import pytest

from battles.referee import muster
from ships.initiative.classes.models import InitiativeClass
from ships.power.classes.models import ShipClass
from ships.shipyard.catalogue import designs_for
from ships.shipyard.models import ShipDesign, Submission
from tests.support.cast import VIGIL, battle, facts, signed_in, viewer
from tests.support.pages import Page, fill, read
from tests.support.spreadsheets import Importer

LISTS = {"power": "ship-classes", "initiative": "initiative-classes"}


def edit(cast, game, query, **fields):
    response = fill(signed_in(cast.gwen), f"/campaigns/{cast.campaign.pk}/{LISTS[game]}/edit/{query}", **fields)
    return Page(response).text


def saved():
    return [row.name for model in (ShipClass, InitiativeClass) for row in model.objects.all()]


@pytest.mark.parametrize(
    ("game", "stock", "change", "fault"),
    [
        ("power", "NX", {"min_crew": 86}, "minimum crew of 86 is more than the crew of 85"),
        ("power", "NX", {"crew": 0}, "minimum crew of 20 is more than the crew of 0"),
        ("power", "NX", {"emitter_damage": 0}, "Emitters that do no damage"),
        ("power", "NX", {"shields": 940}, "costs 47 power, and main power and batteries come to 46"),
        ("initiative", "Frigate", {"gunners": 0}, "Weapons with no gunner"),
        ("initiative", "Frigate", {"gunnery": 101}, "less than or equal to 100"),
    ],
)
def test_impossible_figures_are_refused_by_the_form_and_by_an_import(cast, game, stock, change, fault):
    assert fault in edit(cast, game, f"?name={stock}", **change)
    importer = Importer(cast.gwen, cast.campaign, LISTS[game])
    cells = {"name": stock, "hull": 50, "power": 36, "crew": 85} | change
    assert fault in importer.preview(f"{','.join(cells)}\n{','.join(map(str, cells.values()))}").text
    assert saved() == []


@pytest.mark.parametrize("change", [{"min_crew": 85}, {"crew": 0, "min_crew": 1}, {"shields": 939}, {"emitters": 0}])
def test_figures_at_the_edge_of_the_possible_are_saved(cast, change):
    edit(cast, "power", "?name=NX", **change)
    assert saved() == ["NX"]


@pytest.mark.parametrize(("game", "one", "other"), [("power", "NX", "Raptor"), ("initiative", "Frigate", "Cruiser")])
def test_only_an_edit_of_a_stock_class_takes_its_name(cast, game, one, other):
    edit(cast, game, f"?copy={one}", name="Tug")
    for query in ("?name=Tug", f"?name={one}", f"?copy={one}", f"?copy={other}"):
        assert "A stock class has that name" in edit(cast, game, query, name=other.lower())
    edit(cast, game, f"?name={other}", name=other.upper())
    assert saved() == ["Tug", other.upper()]


def test_a_design_with_a_stock_name_is_listed_beside_the_stock_one(cast):
    ShipDesign.objects.create(owner=cast.ada, name="Sovereign", text=VIGIL["design"])
    assert [listed.is_stock for listed in designs_for(cast.ada.pk) if listed.name == "Sovereign"] == [False, True]


def test_a_design_sent_to_the_gm_replaces_its_own_older_copy_and_never_a_namesake(cast):
    cast.campaign.vets_designs = True
    cast.campaign.save()
    url, ada = f"/campaigns/{cast.campaign.pk}/designs/", signed_in(cast.ada)
    first = ShipDesign.objects.create(owner=cast.ada, name="Dart", text=".L.\nBRE")
    second = ShipDesign.objects.create(owner=cast.ada, name="Dart", text=".S.\nBRE")
    ada.post(url, {"design": first.key})
    assert "another design called Dart" in ada.post(url, {"design": second.key}).text
    assert Submission.objects.get().text == first.text
    ShipDesign.objects.filter(pk=first.pk).update(text=".T.\nBRE")
    ada.post(url, {"design": first.key})
    assert Submission.objects.get().text == ".T.\nBRE"


@pytest.mark.parametrize("deleted", [False, True], ids=["edited", "deleted"])
@pytest.mark.parametrize("running", [False, True], ids=["in the muster", "under way"])
@pytest.mark.parametrize("game", ["power", "initiative", "tiles"])
def test_a_ship_fights_with_the_figures_that_its_form_showed_whatever_becomes_of_its_class(
    cast, game, running, deleted
):
    if game == "tiles":
        design = ShipDesign.objects.create(owner=cast.gwen, name="Titan", text=VIGIL["design"], shared=True)
        chosen, editor = {"design": design.key}, f"/shipyard/{design.key}/edit/"
        change, fact, figure, words = {"text": ".L.\nBRE"}, "tiles", 17, "17 tiles"
    else:
        edit(cast, game, "?copy=NX" if game == "power" else "?copy=Frigate", name="Titan", hull=777)
        chosen, editor = {"ship_class": "Titan"}, f"/campaigns/{cast.campaign.pk}/{LISTS[game]}/edit/?name=Titan"
        change, fact, figure, words = {"hull": 5}, "hull", 777, "hull 777"
    thread = cast.muster(game)
    enlist = f"{thread.get_absolute_url()}enlist/"
    assert words in read(cast.ada, enlist).text
    for user, side in ((cast.ada, "Earth"), (cast.kor, "Klingon")):
        fill(signed_in(user), enlist, name=side, side=side, **chosen)
    if running:
        muster.start(viewer(cast.ada, thread))
    setup = battle(thread).setup

    assert fill(signed_in(cast.gwen), editor, **({"delete": ""} if deleted else change)).status_code == 302
    assert battle(thread).setup == setup
    assert words not in read(cast.ada, enlist).text
    if not running:
        assert words in read(cast.ada, thread.get_absolute_url()).text
        muster.start(viewer(cast.ada, thread))
    assert (facts(thread)[f"Earth.{fact}"], facts(thread)[f"Klingon.{fact}"]) == (figure, figure)
