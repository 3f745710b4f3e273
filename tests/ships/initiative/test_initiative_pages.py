"""Initiative combat's classes, forms and board."""

import pytest

from battles.armoury import editing
from battles.games import GAMES
from battles.models import Thread
from battles.referee import muster
from ships.initiative.classes.catalogue import CLASSES
from ships.initiative.classes.forms import InitiativeClassForm
from ships.initiative.classes.models import InitiativeClass
from tests.support.cast import battle, post, signed_in, viewer
from tests.support.routes.initiative import CLASS
from tests.support.secrecy.initiative import HARRIER, TINKER, fix_dice

OPTIONS = {"missile_speed": 2, "surprise": "mixed", "ships_a_side": 1, "stalemate_rounds": 20}


def edit_url(cast, query=""):
    return f"{cast.campaign.get_absolute_url()}initiative-classes/edit/{query}"


def test_a_gms_class_stands_in_for_the_stock_one_and_a_battle_keeps_its_copy(cast):
    gwen, ada = signed_in(cast.gwen), signed_in(cast.ada)
    assert 'value="Corvette, Frigate"' in gwen.get(edit_url(cast, "?name=Frigate")).text
    gwen.post(edit_url(cast, "?name=Frigate"), CLASS | {"name": "Frigate", "hull": 99, "rail": "on"})
    assert [ship_class.name for ship_class in CLASSES.of(cast.campaign)] == [
        "Frigate",
        "Corvette",
        "Cruiser",
        "Stealth Ship",
    ]

    opening = {"title": "Ceres", "sides": "Mars\nBelt", **OPTIONS}
    ada.post(f"{cast.campaign.get_absolute_url()}battles/new/?rules=initiative", opening)
    thread = Thread.objects.get()
    enlist = f"{thread.get_absolute_url()}enlist/"
    signed_in(cast.kor).post(enlist, {"name": "Tinker", "ship_class": "Corvette", "side": "Belt"})
    ada.post(enlist, {"name": "Harrier", "ship_class": "Frigate", "side": "Mars"})
    assert "Mars is full" in ada.post(enlist, {"name": "Kestrel", "ship_class": "Frigate", "side": "Mars"}).text
    gwen.post(edit_url(cast, "?name=Frigate"), {"delete": ""})
    muster.start(viewer(cast.ada, thread))

    state = battle(thread).load_state()
    tinker, harrier = state.ships.values()
    assert not InitiativeClass.objects.exists()
    assert (harrier.hull, harrier.figures.rail, harrier.figures.pdc, harrier.outline) == (99, True, False, "freighter")
    assert harrier.at.column < 10 < tinker.at.column
    assert state.options.missile_speed == 2


def test_a_copy_leaves_its_original_and_cannot_take_a_name_in_use(cast):
    gwen = signed_in(cast.gwen)
    gwen.post(edit_url(cast), CLASS)
    assert "already has a class" in gwen.post(edit_url(cast, "?copy=Ice+Hauler"), CLASS | {"name": "ICE hauler"}).text
    gwen.post(edit_url(cast, "?copy=Ice+Hauler"), CLASS | {"name": "Ore Hauler"})
    assert InitiativeClass.objects.count() == 2
    assert gwen.get(edit_url(cast, "?name=Sloop")).status_code == 404


@pytest.mark.parametrize("typed", ["Frigate, Ice Hauler", " Frigate;Ice  Hauler;\r\n", "Frigate\nIce Hauler,,Frigate"])
def test_a_registry_is_read_however_it_is_parted(cast, typed):
    form = InitiativeClassForm(CLASS | {"registry": typed}, InitiativeClass(campaign=cast.campaign, figures={}))
    assert form.is_valid()
    assert form.save().built.registry == ("Frigate", "Ice Hauler")


@pytest.mark.parametrize("change", [{"hull": 0}, {"gunners": 101}, {"stealth": -1}, {"registry": "x" * 61}])
def test_a_bad_figure_is_refused_on_its_field(cast, change):
    form = InitiativeClassForm(CLASS | change, InitiativeClass(campaign=cast.campaign, figures={}))
    assert form.errors.keys() == change.keys()


def test_the_board_says_in_words_what_it_draws_and_names_stay_text(cast, monkeypatch):
    thread = cast.muster("initiative")
    fix_dice(monkeypatch)
    muster.enlist(viewer(cast.ada, thread), HARRIER | {"gunnery": 100, "outline": '"><b>'})
    muster.enlist(viewer(cast.kor, thread), TINKER | {"name": "<script>"})
    muster.start(viewer(cast.ada, thread))
    post(cast.ada, thread, "fire missile at <script>\nhail <script>: <b>Yield</b>")
    post(cast.kor, thread, "hold")
    page = signed_in(cast.kor).get(thread.get_absolute_url()).text
    for words in ("Harrier’s, at &lt;script&gt;", "H10 · 5 to go · fuel 10", "Frigate at M10", "1 missile inbound"):
        assert words in " ".join(page.split())
    assert "<script>" not in page
    assert "<b>Yield" not in page
    assert 'initiative.svg#frigate"' in page


def test_a_stock_scenario_is_fought_with_the_campaigns_classes_and_weapons_as_they_were(cast, monkeypatch):
    game, gwen = GAMES["initiative"], signed_in(cast.gwen)
    editing.save(cast.campaign.pk, game, game.armoury[0], "rail", {"name": "turbolaser"})
    assert "Turbolaser" in gwen.get(edit_url(cast, "?name=Frigate")).text
    gwen.post(
        edit_url(cast, "?name=Frigate"), CLASS | {"name": "Frigate", "hull": 99, "rail": "on", "outline": "wedge"}
    )
    assert "turbolaser" in gwen.get(f"{cast.campaign.get_absolute_url()}initiative-classes/").text

    opening = {"title": "Ceres", "refit": "on", **OPTIONS}
    gwen.post(f"{cast.campaign.get_absolute_url()}battles/new/?rules=initiative&scenario=knife-fight", opening)
    thread = Thread.objects.get()
    editing.delete(cast.campaign.pk, game, game.armoury[0], "rail")
    fix_dice(monkeypatch)
    muster.take_seat(viewer(cast.ada, thread), "side/Mars")
    muster.take_seat(viewer(cast.kor, thread), "side/Belt")
    muster.start(viewer(cast.gwen, thread))
    page = signed_in(cast.ada).get(thread.get_absolute_url()).text
    for words in ("hull 99 of 99", "initiative.svg#wedge", "Turbolaser range", "<span>Turbolaser</span>"):
        assert words in page
