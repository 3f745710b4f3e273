"""A GM's own kinds: their pages, and what takes them up."""

import json

import pytest
from django.urls import reverse

from battles.engine.storage import dump_state, load_state
from battles.games import GAMES
from battles.models import Campaign
from battles.referee import muster
from tests.support.cast import ENTERPRISE, RAPTOR, battle, facts, post, signed_in, viewer
from tests.support.packs import bring_in
from tests.support.pages import Page, fill, read
from tests.support.spreadsheets import Importer

QUANTUM = {"name": "Quantum", "damage": 40, "power": 7}
SHEET = "Class,Hull,Power,Crew,Emitters,Emitter damage,Emitter type,Forward tubes,Torpedoes\n"
SHEET += 'Destroyer,200,60,900,4,12,Turbolaser,2,"quantum, photon"'


@pytest.fixture
def edit(cast):
    gwen = signed_in(cast.gwen)

    def send(table, key="", rules="power", **fields):
        response = fill(gwen, f"/campaigns/{cast.campaign.pk}/armoury/{rules}/edit/?table={table}&key={key}", **fields)
        return Page(gwen.get(response.url) if response.status_code == 302 else response)

    return send


def armoury(cast):
    return Campaign.objects.get(pk=cast.campaign.pk).armoury


def test_a_kind_is_added_renamed_under_the_same_key_and_deleted(cast, edit):
    edit("torpedo", **QUANTUM)
    assert "“quantum” is the name of another kind" in edit("torpedo", **QUANTUM | {"name": "quantum"}).text
    assert "orders already use “photon”" in edit("torpedo", "quantum", name="Photon").text
    edit("torpedo", "quantum", name="Nova", damage=45)
    nova = {"name": "Nova", "noun": "torpedo", "damage": 45, "power": 7, "hits_on": 14}
    assert armoury(cast) == {"power": {"torpedo": {"quantum": nova}}}
    for page in (f"/campaigns/{cast.campaign.pk}/armoury/power/", f"/rules/power/?campaign={cast.campaign.pk}"):
        assert "Nova" in read(cast.ada, page).text
    edit("torpedo", "quantum", delete="")
    assert armoury(cast) == {}


def test_a_stock_kind_is_edited_and_goes_back_to_stock(cast, edit):
    edit("torpedo", "photon", damage=30)
    assert armoury(cast)["power"]["torpedo"]["photon"]["damage"] == 30
    edit("torpedo", "photon", delete="")
    assert armoury(cast) == {}


def test_each_tables_form_saves_a_stock_kind_as_it_was(cast, edit):
    for rules, game in GAMES.items():
        for table in game.armoury:
            assert "is saved" in edit(table.key, next(iter(table.kinds.stock)), rules).text, table.title
    assert armoury(cast) == {}


def test_a_spreadsheet_names_the_campaigns_own_kinds_which_then_cannot_be_deleted(cast, edit):
    gwen = Importer(cast.gwen, cast.campaign)
    assert "Add it to the campaign’s armoury first" in gwen.preview(SHEET).text
    edit("torpedo", **QUANTUM)
    edit("emitter", name="turbolaser")
    gwen.confirm(gwen.preview(SHEET))
    built = cast.campaign.ship_classes.get().built
    assert (built.emitter_type, set(built.torpedoes)) == ("turbolaser", {"quantum", "photon"})

    assert "still used by Destroyer" in edit("torpedo", "quantum", delete="").text
    edit("torpedo", "quantum", name="Nova")
    assert "The same as now: Destroyer;" in gwen.preview(gwen.export("csv")).text


def test_a_kind_that_a_packs_scenario_needs_stays_and_a_name_that_it_has_lost_is_said(cast, edit):
    edit("torpedo", **QUANTUM)
    edit("torpedo", "quantum", name="Nova")
    edit("torpedo", **QUANTUM | {"name": "spare"})
    scenario = {"title": "Raid", "rules": "power", "setup": {"ship": [ENTERPRISE | {"torpedoes": ["Nova"]}, RAPTOR]}}
    bring_in(cast.gwen, cast.campaign, json.dumps({"pack": 1, "scenario": [scenario]}))
    assert "still used by the scenario Raid" in edit("torpedo", "quantum", delete="").text
    assert "That is done" in edit("torpedo", "spare", delete="").text

    edit("torpedo", "quantum", name="Comet")
    query = f"?rules=power&scenario=saved-{cast.campaign.scenarios.get().pk}"
    refused = fill(signed_in(cast.gwen), f"/campaigns/{cast.campaign.pk}/battles/new/{query}")
    assert "unknown value 'nova'" in Page(refused).text


def test_a_later_edit_reaches_no_open_battle(cast, edit):
    edit("torpedo", **QUANTUM)
    thread = cast.muster(accuracy="always")
    edit("torpedo", "quantum", damage=1)
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE | {"torpedoes": ["quantum"]})
    muster.enlist(viewer(cast.kor, thread), RAPTOR)
    muster.start(viewer(cast.ada, thread))
    edit("torpedo", "quantum", delete="")
    post(cast.ada, thread, "fire quantum at Raptor")
    assert facts(thread)["Raptor.hull"] == 60


def test_an_initiative_muster_uses_the_names_that_its_battle_opened_with(cast, edit):
    edit("weapons", "rail", "initiative", name="turbolaser")
    thread = cast.muster("initiative")
    edit("weapons", "rail", "initiative", name="coilgun")
    muster.enlist(viewer(cast.ada, thread), {"name": "Harrier", "side": "Earth", "hull": 61, "rail": True})
    assert "hull 61 · PDC, turbolaser" in read(cast.ada, thread.get_absolute_url()).text


def test_a_power_state_of_format_1_upgrades_to_the_stock_armoury(cast):
    rules, state = GAMES["power"].rules, battle(cast.duel()).load_state()
    old = json.loads(dump_state(rules, state))["state"]
    del old["armoury"], old["sealed"]
    for ship in old["ships"].values():
        del ship["figures"]["more_emitters"]
    assert load_state(rules, json.dumps({"format": 1, "state": old}).encode()) == state


def test_a_kind_that_another_tab_has_deleted_is_added_again_by_saving_it(cast, edit):
    edit("torpedo", **QUANTUM)
    gwen, url = (
        signed_in(cast.gwen),
        reverse("kind-edit", args=[cast.campaign.pk, "power"]) + "?table=torpedo&key=quantum",
    )
    opened = Page(gwen.get(url)).form()
    gwen.post(url, {"delete": ""})
    assert "“Quantum” is saved" in gwen.post(url, opened | {"damage": 41}, follow=True).text
