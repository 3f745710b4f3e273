"""A battle copies its map and its campaign's tables."""

import pytest

from battles.games import GAMES
from battles.models import Battle, Thread
from battles.referee import muster
from ground.maps import approvals
from ground.maps.stock import STOCK
from ground.models import Map, UnitType
from ground.rules.tables import Kind
from tests.ground.armoury import equip
from tests.support.cast import battle, facts, post, signed_in, viewer
from tests.support.pages import Page, fill, read


def opening(cast, rules, scenario="", **changes):
    url = f"/campaigns/{cast.campaign.pk}/battles/new/?rules={rules}&scenario={scenario}"
    return fill(signed_in(cast.ada), url, **{"title": "Landfall"} | changes)


def under_way(cast, rules, **changes):
    assert opening(cast, rules, **changes).status_code == 302
    thread = Thread.objects.get()
    for user, side in ((cast.ada, "Earth"), (cast.kor, "Klingon")):
        muster.enlist(viewer(user, thread), {"side": side, "group": [{"name": side, "type": "Militia", "count": 10}]})
    muster.start(viewer(cast.ada, thread))
    return thread


@pytest.mark.parametrize(
    ("key", "orders", "shown"),
    [
        ("three-fords", "deploy Klingon in West Bunker", "West Bunker"),
        ("ring-station", "deploy Klingon at J10", "Gardens"),
    ],
)
def test_deleting_a_map_and_the_tables_leaves_a_battle_whole(cast, key, orders, shown):
    saved = approvals.draft(cast.campaign, cast.ada.pk, "Ours", "", STOCK[key].layout)
    approvals.approve(saved, 1)
    UnitType.objects.create(campaign=cast.campaign, name="Militia", attack=0.5, range=1, hp=3)
    equip(cast.campaign, "movement", "infantry", move=7)
    thread = under_way(cast, STOCK[key].kind, map=saved.key)
    before = facts(thread)

    fill(signed_in(cast.gwen), f"{saved.get_absolute_url()}edit/", delete="")
    UnitType.objects.all().delete()
    cast.campaign.armoury_entries.all().delete()

    assert (Map.objects.count(), facts(thread), before["Earth.attack"], before["Earth.hp"]) == (0, before, 5, 30)
    assert battle(thread).load_state().armoury.rating(Kind.INFANTRY) == 7
    post(cast.kor, thread, orders)
    assert facts(thread)["Klingon.at"] in ("D9", "J10")
    assert shown in read(cast.kor, thread.get_absolute_url()).text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"sides": "Earth\nKlingon\nGorn"}, "A boarding has two sides"),
        ({"systems": "21"}, "(D1)"),
        ({"map": "0" * 16}, "changed or deleted since you chose it"),
    ],
)
def test_a_boarding_that_cannot_be_fought_is_refused_and_its_form_kept(cast, changes, words):
    page = Page(opening(cast, "deck", text="Shuttles away.", **changes))
    assert (words in page.text, page.textareas["text"], Battle.objects.count()) == (True, "Shuttles away.", 0)


@pytest.mark.parametrize(("rules", "other"), [("ground", "generic-5"), ("deck", "generic")])
def test_every_scenario_opens_on_its_stock_map_or_on_another(cast, rules, other):
    by_name = {listed.name: listed.layout.setup() for listed in STOCK.values()}
    for key, scenario in GAMES[rules].scenarios.items():
        assert opening(cast, rules, key).status_code == 302
        assert Battle.objects.latest("pk").setup.items() >= by_name[scenario.setup["map"]].items(), key
        assert opening(cast, rules, key, map=other).status_code == 302
        assert Battle.objects.latest("pk").setup["map"].startswith("Generic")
    assert Battle.objects.exists()


def enlist(user, thread, side, **counts):
    sent = {f"count-{unit.replace('_', '-')}": count for unit, count in counts.items()}
    assert signed_in(user).post(f"{thread.get_absolute_url()}enlist/", sent | {"side": side}).status_code == 302


def shown_hp(thread, field):
    form = signed_in(thread.opener).get(f"{thread.get_absolute_url()}enlist/").context["forms"][0]
    return form[field].help_text.rpartition(" · ")[2]


@pytest.mark.parametrize("unit", ["AT-PT", "Militia", "Levy"])
def test_a_type_that_is_edited_during_a_muster_keeps_its_figures_there(cast, unit):
    """One is stock, one is the campaign's own, and one is added after the battle opens."""
    figures = {"attack": 5, "range": 2, "hp": 25, "kind": "walker"}
    cast.campaign.unit_types.create(name="Militia", **figures)
    opening(cast, "ground", map="greywood-outpost")
    thread, field = Thread.objects.get(), unit.lower()
    cast.campaign.unit_types.create(name="Levy", **figures)
    enlist(cast.ada, thread, "Earth", **{field: 2})

    cast.campaign.unit_types.update_or_create(name=unit, defaults=figures | {"hp": 900})
    assert shown_hp(thread, f"count-{field}") == "25 HP"
    enlist(cast.kor, thread, "Klingon", **{field: 3})
    muster.start(viewer(cast.ada, thread))
    assert (facts(thread)[f"Earth {unit}.hp"], facts(thread)[f"Klingon {unit}.hp"]) == (50, 75)
    cast.campaign.unit_types.all().delete()
    assert shown_hp(thread, f"count-{field}") == "25 HP"


def test_a_newcomers_standard_infantry_do_not_change_the_crews(cast):
    opening(cast, "ground", map="greywood-outpost")
    thread = Thread.objects.get()
    giants = {"name": "Standard Infantry", "attack": 1, "range": 1, "hp": 50, "kind": "infantry"}
    force = {"side": "Earth", "group": [{"type": "Standard Infantry", "count": 1}], "unit": [giants]}
    muster.enlist(viewer(cast.ada, thread), force)
    enlist(cast.kor, thread, "Klingon")
    muster.start(viewer(cast.ada, thread))
    assert facts(thread)["Command Center crew.hp"] == 50


def test_groups_are_named_for_their_sides_however_long_those_are(cast):
    sides = [f"The Most Serene and Everlasting Republic of the {quarter}" for quarter in ("North", "South")]
    opening(cast, "ground", map="greywood-outpost", sides="\n".join(["Earth", *sides]))
    thread = Thread.objects.get()
    for user, side in zip((cast.ada, cast.amy, cast.kor), ["Earth", *sides], strict=True):
        enlist(user, thread, side, sith_battle_crawler=1, fighter=2)
    muster.start(viewer(cast.ada, thread))
    names = [group.name for group in battle(thread).load_state().groups.values() if not group.is_crew]
    assert names[:3] == ["Earth Sith Battle Crawler", "Earth Fighter", "Earth Fighter 2"]
    assert len(set(names)) == 9
