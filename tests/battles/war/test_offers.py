"""The war's pages offer what will pass, and nothing else."""

import pytest
from django.contrib.messages import get_messages

from battles.models import Membership
from battles.referee import muster
from battles.war.hooks import WAR_ORDERS
from battles.war.models import Engagement, Errand
from battles.war.roster_editor import edit_rosters
from tests.support.cast import VIGIL, battle, signed_in, viewer
from tests.support.pages import Page, fill, read
from tests.support.war import War, fresh, named
from tests.support.world import undone

BUTTONS = ("take", "leave", "withdraw", "start", "computer")


@pytest.fixture
def war(cast, clock):
    return War(cast, clock)


def press_all(user, thread):
    """The names of the muster's buttons that a user is offered, each of which must pass."""
    client, page = signed_in(user), read(user, thread.get_absolute_url())
    offered = [button for button in page.find("button") if button.get("name") in BUTTONS]
    for button in offered:
        with undone():
            response = client.post(f"{thread.get_absolute_url()}muster/", {button["name"]: button.get("value", "")})
            assert [str(message) for message in get_messages(response.wsgi_request)] == [], (user, button)
    return {button["name"] for button in offered}


def muster_page(user, thread):
    return read(user, f"{thread.get_absolute_url()}roster/")


def choices(page):
    return len(page.find("input", name="units"))


def orders(war, unit):
    page = read(war.player(unit.faction_id), unit.get_absolute_url())
    return {key for key in WAR_ORDERS if page.find("a", href=f"{unit.get_absolute_url()}orders/{key}/")}


@pytest.mark.parametrize("game", ["power", "tiles", "initiative"])
def test_a_muster_offers_nobody_another_factions_seats(war, game):
    cast = war.cast
    ours = war.commission(game, "Enterprise", war.earth, war.altair)
    thread = war.engage(game)
    war.send(thread, ours)
    war.send(thread, war.commission(game, "Bortas", war.klingon, war.altair))
    muster.leave_seat(viewer(cast.kor, thread), battle(thread).seats.filter(player=cast.kor).first().key)
    assert press_all(cast.ada, thread) == {"leave", "withdraw"}
    assert press_all(cast.amy, thread) == press_all(cast.sam, thread) == press_all(None, thread) == set()
    assert "take" in press_all(cast.kor, thread)
    assert press_all(cast.gwen, thread) == {"take", "withdraw", "computer"}


def test_a_shared_ship_is_not_offered_for_withdrawal_nor_its_seats_to_an_enemy(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.amy, thread), VIGIL, first_seat_only=True)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Hulk", "side": "Klingon"})
    muster.take_seat(viewer(cast.sam, thread), "side/Earth")
    assert press_all(cast.amy, thread) == {"leave", "take"}
    assert press_all(cast.kor, thread) == {"leave", "withdraw"}


def test_an_assault_is_not_offered_a_start_without_its_attacker(war):
    romulan = war.third_faction()
    war.garrison(war.klingon, war.altair)
    war.troops("Marines", war.earth, 10)
    fill(signed_in(war.cast.ada), f"{war.altair.get_absolute_url()}battle/ground/", against=romulan.pk)
    thread = Engagement.objects.get().battle.thread
    assert [side for side, _ in battle(thread).sides] == ["Earth", "Klingon", "Romulan"]
    war.send(thread, war.troops("Legion", romulan, 10), by=war.cast.gwen)
    muster.take_seat(viewer(war.cast.kor, thread), "side/Klingon")
    assert "start" not in press_all(war.cast.ada, thread)
    war.send(thread, named("Marines"))
    assert "start" in press_all(war.cast.ada, thread)


def test_an_assaults_muster_offers_only_what_can_land(war):
    ada, kor = war.cast.ada, war.cast.kor
    war.garrison(war.klingon, war.altair)
    marines = war.troops("Marines", war.earth, 10)
    war.ship("Enterprise", war.earth)
    thread = war.engage("ground")
    assert choices(muster_page(ada, thread)) == 2
    war.amend(marines, place=war.sol)
    page = muster_page(ada, thread)
    assert "Enterprise cannot go. Earth needs at least one group of troops" in page.text
    assert "Send them in" not in page.text
    assert "Muster the garrison" not in page.text + muster_page(kor, thread).text

    muster.withdraw(war.gm(thread), battle(thread).setup["force"][0]["id"])
    assert "Muster the garrison alone" in muster_page(kor, thread).text
    assert fill(signed_in(kor), f"{thread.get_absolute_url()}roster/").status_code == 302
    war.send(thread, war.amend(marines, place=war.altair))
    muster.start(war.gm(thread))
    assert choices(muster_page(ada, thread)) == 1
    war.close(thread)
    assert "The muster is closed" in muster_page(ada, thread).text


def test_a_full_side_is_offered_no_more_ships(war):
    first = war.commission("initiative", "First", war.earth, war.altair)
    war.commission("initiative", "Second", war.earth, war.altair)
    thread = war.engage("initiative", ships_a_side=1)
    assert choices(muster_page(war.cast.ada, thread)) == 2
    war.send(thread, first)
    page = muster_page(war.cast.ada, thread)
    assert choices(page) == 0
    assert "Earth is full" in page.text


def test_a_battle_is_offered_only_for_a_faction_that_can_open_it(war):
    place, gwen = war.altair.get_absolute_url(), signed_in(war.cast.gwen)
    war.garrison(war.klingon, war.altair)
    war.troops("Guards", war.klingon, 10)
    war.ship("Enterprise", war.earth)
    assert "Ground assault" not in read(war.cast.gwen, place).text
    assert gwen.get(f"{place}battle/ground/").url == place
    assert signed_in(war.cast.kor).get(f"{place}battle/power/").url == place
    assert not read(war.cast.gwen, f"{place}battle/power/").find("select", name="attacker")
    fill(gwen, f"{place}battle/power/")
    assert Engagement.objects.get().factions == {"Earth": war.earth.pk, "Klingon": war.klingon.pk}

    assert "Power combat" in read(war.cast.ada, place).text
    Membership.objects.filter(user=war.cast.ada).update(muted_until="2999-01-01T00:00Z")
    assert "Power combat" not in read(war.cast.ada, place).text


def test_an_order_that_cannot_be_carried_out_is_explained_and_not_offered(war):
    hulk = war.amend(war.ship("Hulk", war.earth, ship_class="Raptor"), heads=0)
    with edit_rosters(war.campaign.pk) as book:
        book.add_hands(7, war.earth, None, war.altair, "W11", "Guards")
    war.troops("Marines", war.earth, 80, aboard=hulk)
    late = war.troops("Latecomers", war.earth, 500)
    assert orders(war, hulk) == orders(war, late) == set()
    assert "Hulk needs a tow" in read(war.cast.ada, hulk.get_absolute_url()).text

    war.ship("Tug", war.earth)
    assert orders(war, hulk) == {"travel", "crew"}
    ada = signed_in(war.cast.ada)
    assert fill(ada, f"{hulk.get_absolute_url()}orders/crew/").status_code == 302
    assert fill(ada, f"{late.get_absolute_url()}orders/transfer/").status_code == 302
    assert named("Tug").cargo.get().heads + fresh(late).heads == 500


def test_a_ship_whose_troops_are_fighting_is_offered_no_course_and_no_amendment(war):
    war.garrison(war.klingon, war.altair)
    ship, other = war.ship("Enterprise", war.earth), war.ship("Columbia", war.earth)
    war.fight("ground", [war.troops("Marines", war.earth, 10, aboard=ship)], [])
    amend = f"{ship.get_absolute_url()}amend/"
    assert orders(war, ship) == set()
    assert "Enterprise" not in read(war.cast.ada, f"{other.get_absolute_url()}orders/travel/").text
    assert not read(war.cast.gwen, ship.get_absolute_url()).find("a", href=amend)
    assert signed_in(war.cast.gwen).get(amend).url == ship.get_absolute_url()


def test_a_gm_is_offered_no_second_garrison_no_other_holder_and_no_masterless_troops(war):
    gwen = war.cast.gwen
    war.garrison(war.klingon, war.kronos)
    assert "Kronos" not in read(gwen, f"{war.campaign.get_absolute_url()}units/new/?kind=garrison").text
    fill(signed_in(gwen), f"{war.kronos.get_absolute_url()}edit/", about="Grim", holder=war.earth.pk)
    assert (fresh(war.kronos).about, fresh(war.kronos).holder) == ("Grim", war.klingon)
    assert "derelict" not in read(gwen, f"{war.troops('Marines', war.earth, 5).get_absolute_url()}amend/").text


def test_work_is_stopped_whatever_the_time_field_holds(war):
    ship = war.amend(war.ship("Enterprise", war.earth, war.sol), hull=1)
    war.order(ship, "repair")
    fill(signed_in(war.cast.gwen), Errand.objects.get().get_absolute_url(), hours="", refuse="")
    assert ship.record.last().text == "Repairs: stopped by the GM"


def test_prisoners_on_a_journey_are_told_its_end_and_not_their_conversions(war):
    ship = war.ship("Enterprise", war.earth)
    with edit_rosters(war.campaign.pk) as book:
        book.add_hands(100, war.earth, war.klingon, ship, "W7", "Taken")
    prisoners = named("Klingon prisoners")
    war.order(prisoners, "convert")
    war.approve(prisoners, minutes=72 * 60)
    war.sail(war.sol, ship)

    def arrival(unit):
        text = Page(signed_in(war.cast.ada).get(unit.get_absolute_url())).text
        return text.partition("when it arrives, ")[2].partition(".")[0]

    assert arrival(prisoners) == arrival(ship)
