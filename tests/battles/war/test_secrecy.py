"""W2: what an enemy does with its roster changes nothing that an outsider can open."""

import pytest

from battles.engine.errors import Refusal
from battles.models import Campaign, Membership
from battles.war import rulings
from battles.war.models import Errand, Unit
from tests.support.cast import signed_in
from tests.support.pages import read, without_tokens
from tests.support.war import fresh


def stealth_ship(war, place):
    ship = war.commission("initiative", "Anubis", war.klingon, place, ship_class="Stealth Ship")
    assert ship.figures["stealth"]
    return ship


def all_pages(war, user, *more):
    base, client = war.campaign.get_absolute_url(), signed_in(user)
    paths = [base, f"{base}war/", f"{base}war/timeline/", f"{base}rosters/{war.klingon.pk}/", *more]
    paths += [row.get_absolute_url() for row in (*war.campaign.places.all(), *Unit.objects.filter(known=True))]
    return {path: without_tokens(client.get(path)) for path in paths}


@pytest.mark.parametrize("outsider", ["gwen", "sam"])
def test_secret_units_orders_and_journeys_change_no_page(war, outsider):
    """Gwen fights for Earth, and is a GM besides."""
    Membership.objects.filter(user=war.cast.gwen).update(faction=war.earth)
    scout = war.commission("initiative", "Scout", war.earth, war.altair)
    known, hurt = (war.ship(name, war.klingon, war.kronos) for name in ("Bortas", "Somraw"))
    troops, depot = war.troops("Warriors", war.klingon, 50, place=war.kronos), war.place("Depot", 11, 7)
    ours = f"{scout.get_absolute_url()}orders/travel/"
    before = all_pages(war, getattr(war.cast, outsider), ours)

    hidden = stealth_ship(war, war.kronos)
    war.ship("Ghost", war.klingon, war.kronos, secret=True)
    war.order(troops, "transfer", to=hidden.key, heads=20)
    war.order(troops, "transfer", to=known.key, heads=30)
    war.order(war.amend(hurt, hull=9, heads=100), "repair")
    war.sail(depot, known)
    war.sail(war.altair, hidden)
    assert all_pages(war, getattr(war.cast, outsider), ours) == before
    for unit in (known, hidden, hurt):
        war.approve(unit)
    assert (fresh(hidden).place, fresh(known).place, fresh(hurt).scars) == (war.altair, depot, {})
    assert all_pages(war, getattr(war.cast, outsider), ours) == before
    assert signed_in(getattr(war.cast, outsider)).get(hidden.get_absolute_url()).status_code == 404


def test_a_stealth_ship_musters_unseen_and_is_known_once_the_battle_is_archived(war):
    war.commission("initiative", "Scout", war.earth, war.altair)
    hidden, plain = stealth_ship(war, war.altair), war.commission("initiative", "Plain", war.klingon, war.altair)
    thread = war.engage("initiative")
    war.send(thread, plain)
    watched = (f"{thread.get_absolute_url()}roster/", f"{thread.get_absolute_url()}result/")
    before = all_pages(war, war.cast.ada, *watched)
    war.send(thread, hidden)
    assert all_pages(war, war.cast.ada, *watched) == before
    assert "Anubis" not in read(war.cast.ada, thread.get_absolute_url()).html

    war.send(thread, Unit.objects.get(name="Scout"))
    signed_in(war.cast.gwen).post(f"{thread.get_absolute_url()}muster/", {"start": ""})
    war.close(thread)
    page = read(war.cast.ada, hidden.get_absolute_url())
    assert "Fought at Altair" in page.text
    assert "Whereabouts unknown" in page.text
    assert "Anubis" not in read(war.cast.ada, war.altair.get_absolute_url()).text


def test_a_faction_sees_ships_where_it_has_eyes_but_not_what_they_carry(war):
    enemy = war.ship("Bortas", war.klingon, secret=True)
    war.troops("Warriors", war.klingon, 50, aboard=enemy)
    assert "Bortas" not in read(war.cast.ada, war.altair.get_absolute_url()).text
    war.ship("Enterprise", war.earth)
    page = read(war.cast.ada, war.altair.get_absolute_url())
    assert ("Bortas" in page.text, "Warriors" in page.text, enemy.key in page.html) == (True, False, False)


def test_a_battle_opens_whether_or_not_the_enemy_is_there(war):
    war.ship("Enterprise", war.earth)
    assert war.engage().battle.phase == "muster"
    with pytest.raises(Refusal, match="Klingon has nothing"):
        war.engage(attacker=war.klingon)


def test_a_gm_who_competes_rules_on_a_request_without_learning_its_unit_or_place(war):
    Membership.objects.filter(user=war.cast.gwen).update(faction=war.earth)
    ship = war.ship("Bortas", war.klingon, secret=True)
    war.order(ship, "claim")
    (approval,) = rulings.awaiting(Campaign.objects.all())
    gwen = signed_in(war.cast.gwen)
    assert "Claiming Altair" not in read(war.cast.gwen, "/gm/").html
    shown = read(war.cast.gwen, approval.url).text
    gwen.post(approval.url, {"hours": "2"})
    shown += read(war.cast.gwen, f"{war.campaign.get_absolute_url()}audit/").text
    assert Errand.objects.get().minutes == 120
    assert "Bortas" not in shown
    assert shown.count("Altair") == shown.count("Altair War") + 1  # she charted it
    assert gwen.get(approval.url).status_code == 404
