import re

import pytest
from django.urls import reverse

from battles.models import AuditEntry
from battles.war.hooks import CHAPTERS, KINDS, WAR_ORDERS, WAR_SETTINGS
from battles.war.models import Unit
from battles.war.settings import settings_of
from tests.support.cast import signed_in
from tests.support.pages import Page, fill, read
from tests.support.war import War, fresh


@pytest.fixture
def war(cast, clock):
    return War(cast, clock)


def test_a_campaign_with_no_places_has_no_war_but_a_hint_for_its_gm(cast):
    pages = {user: read(user, cast.campaign.get_absolute_url()).text for user in (cast.gwen, cast.ada)}
    assert [("Start the chart" in text, "Timeline" in text) for text in pages.values()] == [
        (True, False),
        (False, False),
    ]


def test_the_chart_tells_who_holds_what_and_each_side_its_own_strength(war):
    war.troops("Marines", war.earth, 317, aboard=war.ship("<b>Enterprise</b>", war.earth))
    ours, theirs = (read(user, f"{war.campaign.get_absolute_url()}war/") for user in (war.cast.ada, war.cast.kor))
    assert ("Troops317" in ours.text, "317" in theirs.text, "Units of troops1" in theirs.text) == (True, False, True)
    assert "Holds Kronos." in theirs.text
    assert "Earth commissions <b>Enterprise</b>" in theirs.text


def test_the_front_page_costs_the_same_queries_however_large_the_war(war, django_assert_num_queries):
    ada = signed_in(war.cast.ada)
    for fleet in range(2):
        for number in range(1 + 4 * fleet):
            ship = war.ship(f"Ship {fleet}{number}", war.earth)
            war.troops(f"Party {fleet}{number}", war.earth, 5, aboard=ship)
            war.ship(f"Foe {fleet}{number}", war.klingon)
        war.sail(war.sol, ship)
        war.send(war.engage(attacker=war.klingon), Unit.objects.get(name=f"Foe {fleet}0"))
        war.ship(f"Picket {fleet}", war.earth)
        with django_assert_num_queries(16):
            ada.get(war.campaign.get_absolute_url())


@pytest.mark.parametrize("kind", [key for key in KINDS if key != "hands"])
def test_a_gm_commissions_and_amends_each_kind_and_its_page_opens(war, kind):
    gwen, url = signed_in(war.cast.gwen), f"{war.campaign.get_absolute_url()}units/new/?kind={kind}"
    assert fill(gwen, url, name="Pride", heads=12).status_code == 302
    assert "already in service" in Page(fill(gwen, url, name="pride", heads=12)).text
    unit = Unit.objects.get()
    amend = f"{unit.get_absolute_url()}amend/"
    assert "Change at least one thing" in Page(fill(gwen, amend, reason="None")).text
    assert fill(gwen, amend, name="Fall", faction=war.klingon.pk, reason="Defected").status_code == 302
    assert "Given to Klingon by the GM" in read(war.cast.kor, unit.get_absolute_url()).text
    now = fresh(unit)
    assert (now.name, now.scars, now.heads, now.loyalty) == ("Fall", {}, unit.heads, None)


def test_an_amendment_from_a_page_left_open_undoes_nothing_since(war):
    ship, gwen = war.ship("Enterprise", war.earth), signed_in(war.cast.gwen)
    url = f"{ship.get_absolute_url()}amend/"
    stale = Page(gwen.get(url)).form()
    war.amend(ship, hull=7, heads=50)
    gwen.post(url, stale | {"engines": 0, "reason": "Sabotage"})
    assert (fresh(ship).scars["hull"], fresh(ship).heads, fresh(ship).scars["systems"]["engines"]) == (7, 50, 0)


def test_a_faction_with_a_roster_cannot_be_deleted(war):
    ship = war.ship("Enterprise", war.earth)
    signed_in(war.cast.gwen).post(reverse("faction-edit", args=[war.campaign.pk, war.earth.pk]), {"remove": ""})
    assert fresh(ship).faction == war.earth


def test_a_double_click_transfers_once(war):
    ship, troops = war.ship("Enterprise", war.earth), war.troops("Marines", war.earth, 50)
    ada, url = signed_in(war.cast.ada), f"{troops.get_absolute_url()}orders/transfer/"
    sent = Page(ada.get(url)).form() | {"to": ship.key, "heads": 10}
    assert [ada.post(url, sent).status_code for _ in range(2)] == [302, 302]
    assert fresh(troops).heads == 40


@pytest.mark.parametrize(
    ("square", "says"), [("M1", "from A1 to L8"), ("A9", "from A1 to L8"), ("b3", "Sol is already at B3")]
)
def test_a_place_needs_a_free_square(war, square, says):
    url = f"{war.campaign.get_absolute_url()}places/new/"
    assert says in Page(fill(signed_in(war.cast.gwen), url, name="Vega", square=square)).text


def test_a_gm_changes_a_figure_and_players_read_it(war):
    url = f"{war.campaign.get_absolute_url()}war/figures/"
    fill(signed_in(war.cast.gwen), url, square_minutes=5)
    assert [figure.key for figure, value in settings_of(war.campaign.pk).items() if value != figure.usual] == [
        "square_minutes"
    ]
    assert "Usually 360" in read(war.cast.kor, url).text
    assert AuditEntry.objects.last().reason == "Minutes a square, on one engine: 360 → 5"


def test_a_result_waits_on_the_dashboard_until_it_is_reviewed(war):
    thread = war.fight("power", [war.ship("Enterprise", war.earth)], [war.ship("Raptor", war.klingon)])
    war.close(thread)
    url = f"{thread.get_absolute_url()}result/"
    assert read(war.cast.gwen, "/gm/").find("a", href=url)
    signed_in(war.cast.gwen).post(url)
    assert not read(war.cast.gwen, "/gm/").find("a", href=url)


def test_each_ruling_is_on_the_rules_page_and_marked(db):
    page = read(None, "/rules/campaigns/")
    rules = [attrs["id"] for attrs in page.find("section")]
    assert rules == [f"W{number}" for number in range(1, 18)]
    assert {item.rule for item in (*WAR_SETTINGS, *WAR_ORDERS.values())} <= set(rules)
    source = "".join(path.read_text(encoding="utf-8") for _, path in CHAPTERS)
    assert page.html.count('<span class="badge">House ruling') == len(re.findall(r"\n\n>", source))
    assert read(None, "/rules/").find("a", href="/rules/campaigns/")
