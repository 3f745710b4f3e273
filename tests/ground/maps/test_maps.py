"""Drawing a map, having it approved, and fighting over it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Campaign
from ground.maps import approvals
from ground.maps.forms import DeckOptions, GroundOptions
from ground.maps.generic import generic_deck, generic_ground
from ground.maps.stock import STOCK
from ground.maps.text import read_map, write_map
from ground.models import Deck, Garrison, Map
from tests.ground.armoury import equip
from tests.support.cast import PASSWORD, signed_in, told
from tests.support.pages import Page, fill, read

FORDS, CRUISER = STOCK["three-fords"].layout, STOCK["heavy-cruiser"].layout
TEXT = write_map(FORDS)
UNFINISHED = TEXT.replace("D9", "A10")


def maps(cast):
    return f"/campaigns/{cast.campaign.pk}/maps/"


def drawn(cast, layout=FORDS, name="Red Ford", approved=False):
    saved = approvals.draft(cast.campaign, cast.ada.pk, name, "", layout)
    if approved:
        approvals.approve(saved, saved.revision)
    return saved


def edit(user, saved, **changes):
    return fill(signed_in(user), f"{saved.get_absolute_url()}edit/", **changes)


def review(user, saved, **changes):
    return fill(signed_in(user), f"{saved.get_absolute_url()}review/", **changes)


def status():
    return Map.objects.get().status


def test_a_map_is_drafted_sent_back_mended_and_approved(cast):
    url = fill(signed_in(cast.ada), f"{maps(cast)}new/", name="Red Ford", text=TEXT).url
    saved = Garrison.objects.get()
    assert (saved.layout, saved.sdf, status(), approvals.awaiting(Campaign.objects.all())) == (FORDS, 2, "draft", [])

    review(cast.ada, saved)
    awaiting = approvals.awaiting(Campaign.objects.all())
    assert [(item.name, item.author, item.url) for item in awaiting] == [("Red Ford", "ada", url)]
    assert "Map by ada, to approve" in read(cast.gwen, "/gm/").text
    assert "Red Ford" not in read(cast.kor, maps(cast)).text
    assert "Say what should change" in Page(review(cast.gwen, saved, verdict="return")).text
    review(cast.gwen, saved, verdict="return", reason="The west ford is too easy.")
    assert "The west ford is too easy." in read(cast.ada, url).text
    assert approvals.awaiting(Campaign.objects.all()) == []

    edit(cast.ada, saved, text=TEXT.replace("D9", "D10"), finished="")
    assert review(cast.ada, saved, verdict="approve").status_code == 404
    assert signed_in(cast.kor).get(url).status_code == 404
    review(cast.gwen, saved, verdict="approve")
    assert "West Bunker at D10" in read(cast.kor, url).text
    assert "Red Ford" in read(None, maps(cast)).text
    assert told(cast.ada, "approval") == ["Your map “Red Ford” is sent back.", "Your map “Red Ford” is approved."]
    assert told(cast.gwen, "approval") == ["The map “Red Ford” is sent in, to be approved."]


@pytest.mark.parametrize(
    ("changes", "becomes"),
    [
        ({}, "approved"),
        ({"text": TEXT.lower()}, "approved"),
        ({"text": TEXT.replace("D9", "D10")}, "submitted"),
        ({"name": "Blue Ford"}, "submitted"),
        ({"text": UNFINISHED}, "draft"),
    ],
    ids=["nothing", "spelling", "a bunker", "the name", "a fault"],
)
def test_a_change_to_an_approved_map_needs_approving_again(cast, changes, becomes):
    assert edit(cast.ada, drawn(cast, approved=True), **changes).status_code == 302
    assert status() == becomes


def test_an_unfinished_map_is_kept_but_not_approved(cast):
    client = signed_in(cast.gwen)
    page = Page(client.get(fill(client, f"{maps(cast)}new/", name="Bog", text=UNFINISHED, finished="").url))
    assert "West Bunker at A10 stands in water, where infantry cannot go. (G7)" in page.text
    assert page.find("g", **{"class": "map-fault", "transform": "translate(0 360)"})
    assert "(G7)" in Page(review(cast.gwen, Map.objects.get(), verdict="approve")).text
    assert status() == "draft"


def test_a_map_is_checked_by_its_campaigns_terrain(cast):
    equip(cast.campaign, "terrain", "water", infantry=50)
    client = signed_in(cast.gwen)
    survey = Page(client.get(f"{maps(cast)}new/")).find("form", id="map-editor")[0]["data-survey"]
    assert "Legal" in signed_in(None).post(survey, {"text": UNFINISHED}).json()["summary"]
    fill(client, f"{maps(cast)}new/", name="Bog", text=UNFINISHED, finished="")
    assert status() == "approved"


def test_a_gm_approves_only_what_they_have_seen(cast):
    saved, gwen = drawn(cast), signed_in(cast.gwen)
    seen = Page(gwen.get(saved.get_absolute_url())).form()
    edit(cast.ada, saved, text=TEXT.replace("D9", "D10"))
    answer = gwen.post(f"{saved.get_absolute_url()}review/", seen | {"verdict": "approve"})
    assert "has been changed since you opened it" in Page(answer).text
    assert status() == "draft"


def test_a_stale_tab_is_warned_before_it_overwrites_and_is_kept_if_the_map_has_gone(cast):
    saved, client = drawn(cast, CRUISER), signed_in(cast.ada)
    url = f"{saved.get_absolute_url()}edit/"
    stale = Page(client.get(url)).form() | {"name": "Mine"}
    edit(cast.gwen, saved, name="Theirs")
    warned = Page(client.post(url, stale))
    assert ("save again to keep yours" in warned.text, Map.objects.get().name) == (True, "Theirs")
    client.post(url, warned.form())
    assert Map.objects.get().name == "Mine"
    edit(cast.gwen, saved, delete="")
    client.post(url, stale)
    assert Deck.objects.get().layout == CRUISER


def test_unreadable_text_and_an_expired_login_lose_nothing(cast):
    client, url, text = signed_in(cast.ada), f"{maps(cast)}new/", "\t" + TEXT.replace(" 3 F L", " 3 F X")
    page = Page(fill(client, url, name="Typo", text=text))
    assert ("B3 holds “X”" in page.text, page.textareas["text"], Map.objects.count()) == (True, text, 0)
    client.logout()
    asked = Page(client.post(url, page.form()))
    assert Page(client.post(url, asked.form() | {"owner_password": PASSWORD})).textareas["text"] == text


def test_a_double_click_saves_one_map_and_there_is_a_limit(cast, monkeypatch):
    monkeypatch.setattr(approvals, "MOST_OWNED", 1)
    client, url = signed_in(cast.ada), f"{maps(cast)}new/?kind=deck&copy=ring-station"
    form = Page(client.get(url)).form()
    assert client.post(url, form).url == client.post(url, form).url
    assert "can keep 1 maps" in Page(fill(client, url)).text
    assert (Deck.objects.get().name, Deck.objects.get().layout) == ("Ring Station II", STOCK["ring-station"].layout)


def test_a_map_downloads_as_text_that_pastes_back_and_as_an_image(cast):
    url, client = drawn(cast, CRUISER, 'Café "Noir"', approved=True).get_absolute_url().rstrip("/"), signed_in(cast.kor)
    text, image = client.get(f"{url}.txt"), client.get(f"{url}.png")
    assert read_map(text.content.decode(), "deck") == CRUISER
    assert image.content.startswith(b"\x89PNG")
    assert image["Content-Disposition"] == "attachment; filename*=utf-8''caf%C3%A9-noir.png"


def test_names_stay_text(cast):
    text = write_map(CRUISER).replace("Corridor", "<script>x()</script>").replace("Port Hangar", "<i>&")
    url = fill(signed_in(cast.ada), f"{maps(cast)}new/?kind=deck", name="<i>", about="<i>", text=text).url
    survey = signed_in(None).post("/maps/survey/deck/", {"text": text}).json()
    pages = [read(cast.ada, where) for where in (url, f"{url}edit/", maps(cast))]
    for page in (*pages, Page(survey["picture"]), Page(survey["survey"])):
        assert ("<i>&" in page.text, page.find("i"), page.unsafe()) == (True, [], [])


def test_a_generic_map_has_an_address_of_its_own(cast):
    client = signed_in(None)
    url = client.get(f"{maps(cast)}generate/?sdf=4").url
    seed = int(url.rstrip("/").rpartition("-")[2])
    assert read_map(read(None, url).textareas["map-text"], "ground") == generic_ground(4, seed)
    assert client.get(f"{maps(cast)}generic-sdf11-1/").status_code == 404


def test_the_list_takes_no_more_queries_for_more_maps(cast):
    client, counts = signed_in(cast.gwen), []
    for _ in range(3):
        drawn(cast), drawn(cast, CRUISER)
        with CaptureQueriesContext(connection) as queries:
            client.get(maps(cast))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def setup_of(options, sides=("Earth", "Klingon"), **changes):
    """What the form gives, left as it is but for the changes."""
    data = {field.name: field.value() for field in options} | changes
    sent = type(options)(options.campaign, data, scenario=options.scenario)
    assert sent.is_valid(), sent.errors
    return sent.setup(sides)


def test_with_no_map_ready_a_battle_gets_a_generic_one(cast):
    drawn(cast)
    ground = setup_of(GroundOptions(cast.campaign, scenario={}), ["Earth", "Klingon", "Gorn"], seed=7)
    assert ground.items() >= generic_ground(2, 7).setup().items()
    assert (ground["attacker"], ground["defender"], ground["others"]) == ("Earth", "Klingon", ["Gorn"])
    assert setup_of(DeckOptions(cast.campaign, scenario={}), seed=7).items() >= generic_deck(7).setup().items()


def test_only_this_campaigns_approved_maps_of_the_right_kind_can_be_chosen(cast):
    draft, ready = drawn(cast), drawn(cast, approved=True)
    deck = drawn(cast, CRUISER, "Red Deck", approved=True)
    for key in (draft.key, deck.key, "heavy-cruiser", "scenario"):
        assert "map" in GroundOptions(cast.campaign, {"map": key}, scenario={}).errors
    assert setup_of(GroundOptions(cast.campaign, scenario={}))["map"] == ready.name


def test_a_scenario_keeps_its_map_unless_another_is_chosen_and_then_deploys_afresh(cast):
    guards = {"type": "Sith Warrior", "count": 5}
    force = {"side": "Sith", "group": [guards | {"inside": "West Bunker"}]}
    scenario = {"attacker": "Jedi", "defender": "Sith", **FORDS.setup(), "force": [force]}
    options = GroundOptions(cast.campaign, scenario=scenario)
    assert setup_of(options).items() >= scenario.items()
    moved = setup_of(options, map="kestrel-pass")
    assert (moved["sdf"], moved["attacker"], moved["force"]) == (3, "Jedi", [{"side": "Sith", "group": [guards]}])


@pytest.mark.parametrize("name", ["Heavy Cruiser", "“three  FORDS”", "Generic deck 7"])
def test_a_map_cannot_take_a_stock_or_generic_maps_name(cast, name):
    pasted = fill(signed_in(cast.gwen), f"{maps(cast)}new/?kind=deck", name=name, text=write_map(CRUISER), finished="")
    renamed = edit(cast.gwen, drawn(cast, approved=True), name=name)
    assert all("A stock or generic map has that name" in response.text for response in (pasted, renamed))
    assert Map.objects.get().name == "Red Ford"


@pytest.mark.parametrize("name", ["the wheel", "Ring Station"])
def test_a_map_is_not_approved_under_a_name_that_is_in_use(cast, name):
    drawn(cast, CRUISER, "The Wheel", approved=True)
    namesake = drawn(cast, CRUISER, name)
    assert "Rename this one first" in review(cast.ada, namesake).text
    assert "Rename this one first" in review(cast.gwen, namesake, verdict="approve").text
    assert Map.objects.get(pk=namesake.pk).status == "draft"
