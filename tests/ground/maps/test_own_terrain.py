"""A campaign's own terrain and structures: on its maps, in its battles and its war, and in a pack."""

from io import BytesIO

import pytest
from PIL import Image

from battles.engine.errors import FormatError
from battles.games import GAMES
from battles.models import Campaign
from battles.packs.sections import SECTIONS
from ground.maps import approvals, image
from ground.maps.forms import GroundOptions
from ground.maps.stock import STOCK
from ground.maps.text import read_map, write_map
from ground.models import Garrison, Map
from ground.rules.armoury import read_armoury
from ground.rules.tables import Look
from ground.tables.catalogue import armoury_of, changed_units
from tests.ground.armoury import equip
from tests.ground.battle.test_map_battles import under_way
from tests.ground.maps.test_maps import setup_of
from tests.support.cast import battle, facts, post, signed_in
from tests.support.pages import Page, fill, read
from tests.support.war import War

FORDS = write_map(STOCK["three-fords"].layout)
SNOWY = "\n".join(f"{line[:3]}{'S ' * 20}" if line[:2] in ("19", "20") else line for line in FORDS.splitlines())


def kind_page(cast, table, key=""):
    return f"/campaigns/{cast.campaign.pk}/armoury/ground/edit/?table={table}&key={key}"


@pytest.fixture
def hoth(cast):
    equip(cast.campaign, "terrain", "snow", look="snow", mark="S", infantry=50)
    equip(cast.campaign, "structure", "bunker", name="AA trench", hp=90)
    saved = approvals.draft(
        cast.campaign, cast.ada.pk, "Hoth", "", read_map(SNOWY, "ground", armoury_of(cast.campaign))
    )
    approvals.approve(saved, 1)
    return saved


def test_a_gm_adds_snow_paints_it_and_changes_its_letter(cast):
    gwen, editor = signed_in(cast.gwen), f"/campaigns/{cast.campaign.pk}/maps/new/"
    fill(gwen, kind_page(cast, "terrain"), name="Deep snow", look="snow", mark="s", wheeled="0")
    fill(gwen, kind_page(cast, "movement", "walker"), move="1.5")
    page = Page(gwen.get(editor))
    assert "Deep snow Stops wheeled" in page.text
    survey = signed_in(None).post(page.find("form", id="map-editor")[0]["data-survey"], {"text": SNOWY}).json()
    assert (survey["squares"][-1], "paint-ground-snow" in survey["picture"]) == ("T20: Deep snow. Landing zone.", True)

    url = fill(gwen, editor, name="Hoth", text=SNOWY, finished="").url
    fill(gwen, kind_page(cast, "terrain", "deep snow"), mark="N")
    assert "20 N N N" in read(cast.kor, url).textareas["map-text"]
    fill(gwen, kind_page(cast, "terrain", "deep snow"), delete="")
    assert "still used by the map Hoth" in Page(gwen.get(url)).text
    assert armoury_of(Campaign.objects.get(pk=cast.campaign.pk)).rating("walker") == 1.5


def test_a_battle_keeps_the_kinds_that_it_opened_with(cast, hoth):
    cast.campaign.unit_types.create(name="Militia", attack=1, range=1, hp=3, move=4)
    thread = under_way(cast, "ground", map=hoth.key)
    cast.campaign.armoury_entries.all().delete()
    post(cast.kor, thread, "deploy Klingon in West AA Trench\ndone")
    post(cast.ada, thread, "deploy Earth at A20\ndone")
    post(cast.ada, thread, "move Earth along B20 C20 D20 E20")
    assert (facts(thread)["Earth.at"], facts(thread)["West AA Trench.hp"]) == ("C20", 90)
    page = read(cast.kor, thread.get_absolute_url())
    assert ("AA trench · 90 of 90 HP" in page.text, "move 4" in page.text) == (True, True)
    assert page.find("g", **{"class": "paint-ground-snow"})


def test_a_scenarios_terrain_may_share_a_letter_with_the_campaigns(cast, hoth):
    scenario = {"armoury": {"terrain": {"sand": {"mark": "S"}}}, "terrain": {"A1": "sand"}}
    setup = setup_of(GroundOptions(cast.campaign, scenario=scenario))
    assert set(read_armoury(GAMES["ground"].equipped(setup, cast.campaign)["armoury"]).terrain) == {"sand", "snow"}


def test_a_garrison_keeps_its_terrain_in_use_and_is_assaulted_with_todays_kinds(cast, hoth):
    war = War(cast)
    garrison = war.commission("garrison", "Echo Base", war.klingon, war.altair, map=hoth.key)
    hoth.delete()
    gwen = signed_in(cast.gwen)
    fill(gwen, kind_page(cast, "terrain", "snow"), delete="")
    page = Page(gwen.get(garrison.get_absolute_url()))
    assert "still used by the garrison Echo Base" in page.text
    equip(cast.campaign, "terrain", "ash", look="lava")
    war.troops("Marines", war.earth, 10, aboard=war.ship("Enterprise", war.earth, war.altair))
    thread = war.engage("ground")
    assert set(battle(thread).setup["armoury"]["terrain"]) == {"ash", "snow"}
    assert read(cast.ada, thread.get_absolute_url()).find("g", **{"class": "paint-ground-snow"})


def test_text_and_images_have_every_look_and_any_name():
    names = {"bunker": {"name": "Gun"}, "gun-control": {"name": "Gun 2 (King’s)"}}
    armoury = read_armoury({"terrain": {f"{look} too": {"look": look} for look in Look}, "structure": names})
    layout = read_map(SNOWY, "ground", armoury)
    text = write_map(layout, armoury)
    assert ("Gun: " in text, read_map(text, "ground", armoury)) == (True, layout)
    drawn = Image.open(BytesIO(image.png("All", layout, armoury)))
    assert drawn.height > drawn.width


def test_a_pack_carries_units_and_maps_to_another_campaign(cast, hoth):
    cast.campaign.unit_types.create(name="AT-AT", attack=60, range=4, hp=400, kind="walker", move=1.5)
    other = Campaign.objects.create(name="Elsewhere")
    other.armoury = cast.campaign.armoury
    for section in (SECTIONS["ground_unit"], SECTIONS["map"]):
        entries = [{key: value for key, value in one.items() if value} for one in section.entries(cast.campaign)]
        (change,) = section.judge(other, cast.gwen.pk, entries)
        assert (change.is_new, section.entries(other)) == (True, [])
        change.save()
        assert section.entries(other) == section.entries(cast.campaign)
        assert section.judge(other, cast.gwen.pk, entries)[0].save is None
    assert changed_units(other) == changed_units(cast.campaign)


def test_a_packs_map_replaces_the_approved_one_of_its_name(cast, hoth):
    SECTIONS["map"].judge(cast.campaign, cast.gwen.pk, [{"name": "HOTH", "text": FORDS}])[0].save()
    assert (Garrison.objects.get().key, Garrison.objects.get().layout) == (hoth.key, STOCK["three-fords"].layout)
    deck = {"name": "Hoth", "kind": "deck", "text": write_map(STOCK["ring-station"].layout)}
    SECTIONS["map"].judge(cast.campaign, cast.gwen.pk, [deck])[0].save()
    assert (Map.objects.get().drawing.layout.kind, Map.objects.get().status) == ("deck", "approved")


def test_a_packs_bad_map_is_refused_by_its_number(cast):
    good = {"name": "Weirs", "text": FORDS}
    for bad, words in (
        (good, "another map is called"),
        ({"name": "Three Fords", "text": FORDS}, "A stock or generic map"),
        ({"name": "Hoth", "text": SNOWY}, "A19 holds “S”"),
        ({"name": "Bog", "text": FORDS.replace("D9", "A10")}, "stands in water"),
        ({"name": "Bare"}, "missing field `text`"),
    ):
        with pytest.raises(FormatError, match=f"map 2.*{words}"):
            SECTIONS["map"].judge(cast.campaign, cast.gwen.pk, [good, bad])
