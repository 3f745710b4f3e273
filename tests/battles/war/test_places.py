"""W5: a GM deletes a place."""

import pytest

from battles.engine.errors import Refusal
from battles.models import AuditEntry, Membership
from battles.war import places
from battles.war.models import Errand, Unit
from battles.war.roster_editor import edit_rosters
from tests.support.cast import signed_in
from tests.support.pages import Page, fill, read
from tests.support.war import War, fresh, named


@pytest.fixture
def war(cast, clock):
    return War(cast, clock)


def delete(war, place):
    return signed_in(war.cast.gwen).post(f"{place.get_absolute_url()}delete/")


def test_it_asks_first_and_then_each_faction_falls_back_on_its_own(war):
    vega = war.place("Vega", 5, 2)
    fort = war.garrison(war.klingon, war.altair)
    ours = war.amend(war.ship("Enterprise", war.earth), hull=1)
    marines = war.troops("Marines", war.earth, 9, aboard=ours)
    guards, hulk = war.troops("Guards", war.klingon, 5), war.ship("Hulk", None)
    with edit_rosters(war.campaign.pk) as book:
        for place in (war.altair, war.sol):
            book.add_hands(10, war.earth, None, place, "W11", "Guards")
    war.order(ours, "repair")
    asked = read(war.cast.gwen, f"{war.altair.get_absolute_url()}delete/").text
    assert not fresh(war.altair).deleted
    for line in ("Fort Altair, is lost", "Earth to Sol", "Klingon to Kronos", "Derelicts to Vega", "Marines"):
        assert line in asked

    assert [delete(war, war.altair).status_code for _ in range(2)] == [302, 302]
    assert [fresh(unit).place for unit in (ours, marines, guards, hulk)] == [war.sol, war.sol, war.kronos, vega]
    assert (fresh(marines).carrier, fresh(fort).fate, named("Spare hands").heads) == (ours, "lost", 20)
    assert not Errand.objects.exists()
    assert AuditEntry.objects.filter(deed="deleted the place “Altair”").count() == 1


def test_a_fleet_bound_for_it_is_diverted_and_one_from_it_sails_on(war):
    coming, going = war.ship("Enterprise", war.earth, war.kronos), war.ship("Bortas", war.klingon)
    marines = war.troops("Marines", war.earth, 9, aboard=coming)
    due = war.sail(war.altair, coming).due_at
    war.sail(war.sol, going)
    delete(war, war.altair)
    assert fresh(coming).errand.due_at == due
    assert "Diverted to Sol" in read(war.cast.ada, f"{war.campaign.get_absolute_url()}war/").text
    assert read(war.cast.gwen, fresh(going).errand.get_absolute_url())
    war.wait(days=2)
    assert {fresh(unit).place for unit in (coming, marines, going)} == {war.sol}


def test_a_battle_there_must_be_archived_first_and_then_all_its_pages_stay_whole(war):
    ours, theirs = war.ship("Enterprise", war.earth), war.ship("Raptor", war.klingon)
    thread = war.fight("power", [ours], [theirs])
    war.correct(thread, {"Raptor.hull": 0})
    refused = Page(delete(war, war.altair))
    assert "until every battle there is archived" in refused.text
    assert refused.find("a", href=thread.get_absolute_url())
    assert not refused.find("button", **{"class": "danger"})
    war.close(thread)
    delete(war, war.altair)

    front, battle = war.campaign.get_absolute_url(), thread.get_absolute_url()
    still_said = {
        battle: "Altair",
        f"{battle}result/": "The result at Altair",
        f"{front}war/timeline/": "Earth wins at Altair",
        war.altair.get_absolute_url(): "Battle of Altair",
        ours.get_absolute_url(): "Fought at Altair",
        theirs.get_absolute_url(): "Destroyed at Altair",
        f"{front}rosters/{war.klingon.pk}/": "Raptor",
        f"{front}war/": "Holds Sol.",
    }
    for user in (war.cast.gwen, war.cast.kor, None):
        assert [url for url, words in still_said.items() if words not in read(user, url).text] == []
    assert read(war.cast.gwen, "/gm/").find("a", href=f"{battle}result/")
    with pytest.raises(Refusal, match="Say where Raptor is now"):
        war.amend(theirs, fate="serving")
    assert war.amend(theirs, fate="serving", place=war.kronos).heads == 400


def test_it_is_offered_nowhere_and_its_name_and_square_are_free(war):
    ship, gwen = war.ship("Enterprise", war.earth, war.sol), signed_in(war.cast.gwen)
    delete(war, war.altair)
    front, unit, gone = war.campaign.get_absolute_url(), ship.get_absolute_url(), war.altair.get_absolute_url()
    for url in (f"{front}war/", f"{front}units/new/", f"{unit}amend/", f"{unit}orders/travel/"):
        assert "Altair" not in read(war.cast.gwen, url).text.replace("Altair War", "").replace("Altair is ", "")
    assert [gwen.get(f"{gone}{page}").status_code for page in ("edit/", "battle/power/")] == [404, 404]
    for stale in (lambda: war.ship("Late", war.earth), lambda: places.chart_place(war.cast.gwen.pk, war.altair, None)):
        with pytest.raises(Refusal, match="no longer on the chart"):
            stale()
    assert fill(gwen, f"{front}places/new/", name="Altair", square=war.altair.square).status_code == 302


def test_the_last_place_goes_only_when_no_unit_needs_it_and_the_story_stays(war):
    ship = war.ship("Bortas", war.klingon, war.kronos)
    for place in (war.kronos, war.altair):
        delete(war, place)
    assert fresh(ship).place == war.sol
    assert "Sol is the last place" in Page(delete(war, war.sol)).text
    war.amend(ship, fate="lost")
    delete(war, war.sol)
    assert "Sol is taken off the chart" in read(war.cast.ada, f"{war.campaign.get_absolute_url()}war/").text


def test_a_gm_who_competes_is_not_told_what_others_have_there(war):
    war.ship("Ghost", war.klingon)
    war.sail(war.altair, war.ship("Bortas", war.klingon, war.kronos))
    Membership.objects.filter(user=war.cast.gwen).update(faction=war.earth)
    asked = read(war.cast.gwen, f"{war.altair.get_absolute_url()}delete/").text
    assert ("Ghost" in asked, "Bortas" in asked) == (False, False)
    delete(war, war.altair)
    for unit in Unit.objects.all():
        assert "Kronos" not in read(war.cast.gwen, unit.get_absolute_url()).text
