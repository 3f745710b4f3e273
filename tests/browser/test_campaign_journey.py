"""One war, through its pages: a fleet battle, a boarding from it, a journey, and an assault with bombardment."""

from playwright.sync_api import expect

from battles.links.models import Link
from battles.referee import sweep as referee
from battles.war import sweep as errands
from battles.war.models import Errand, Place, Unit
from tests.browser.conftest import PHONE
from tests.support.boarding import breach
from tests.support.browser.access import faults
from tests.support.browser.steps import ANYWAY, press, send, type_orders
from tests.support.cast import battle, facts, post
from tests.support.war import War, fresh, named, play_a_post


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def card(page, name):
    return page.locator(".units .card").filter(has=page.get_by_role("heading", name=name, exact=True))


def muster(page, side, *names):
    follow(page, f"Muster for {side}")
    for name in names:
        page.get_by_role("checkbox", name=name).check()
    press(page, "Send them in")


def give(page, orders, answer=None):
    type_orders(page, orders)
    send(page, answer)


def archive(gwen, thread):
    gwen.goto(f"{thread.get_absolute_url()}archive/")
    gwen.get_by_label("Reason").fill("Well fought.")
    gwen.locator("form.card button.primary").click()
    gwen.wait_for_url(f"**{thread.get_absolute_url()}**")
    assert battle(thread).phase == "archived"


def test_a_fleet_battle_a_boarding_a_journey_and_an_assault(cast, visit):
    war, front = War(cast), f"{cast.campaign.get_absolute_url()}war/"
    earth_roster, klingon_roster = (f"{front}../rosters/{faction.pk}/" for faction in (war.earth, war.klingon))
    war.ship("Columbia", war.earth, ship_class="Daedalus")
    raptor = war.ship("Raptor", war.klingon, ship_class="Raptor")
    war.troops("Warriors", war.klingon, 10, aboard=raptor, type_name="Standard Infantry")
    war.troops(
        "Tanks", war.klingon, 2, aboard=war.ship("Somraw", war.klingon, ship_class="Raptor"), type_name="Battle Tank"
    )
    war.garrison(war.klingon, war.kronos)
    war.troops("Home Guard", war.klingon, 40, place=war.kronos, type_name="Standard Infantry")
    war.troops("Marines", war.earth, 300)
    gwen, ada, kor = visit(cast.gwen, front), visit(cast.ada, front), visit(cast.kor, front, **PHONE)
    found = {}

    # The GM commissions a flagship, and Earth puts its marines aboard.
    follow(gwen, "Commission")
    gwen.get_by_label("Ship’s name").fill("Enterprise")
    gwen.get_by_label("Class").select_option("Federation Cruiser")
    gwen.get_by_label("Place").select_option(label="Altair")
    press(gwen, "Commission it")
    found["commission"] = faults(gwen)
    follow(ada, "Roster of Earth")
    follow(ada, "Marines")
    follow(ada, "Transfer")
    ada.get_by_label("Aboard Enterprise").check()
    press(ada, "Transfer")
    expect(ada.get_by_text("Aboard Enterprise, at Altair")).to_be_visible()

    # The fleet battle. Somraw is shot to pieces, and Raptor is crippled.
    follow(ada, "Look around Altair")
    follow(ada, "Power combat")
    ada.get_by_text("House rules").click()
    ada.get_by_label("Open rounds:").check()
    ada.get_by_label("Accuracy").select_option("always")
    press(ada, "Open the muster")
    muster(ada, "Earth", "Enterprise", "Columbia")
    space = war.altair.engagements.get().battle.thread
    kor.goto(space.get_absolute_url())
    muster(kor, "Klingon", "Raptor (", "Somraw")
    ada.reload()
    press(ada, "Start the battle")
    expect(ada.locator("#buttons")).to_contain_text("More")
    ids = {seat.name: seat.unit for seat in battle(space).rules.seats(battle(space).load_state())}
    crippled = {f"Raptor.system.{system}": 0 for system in ("emitters", "tubes", "generators", "engines")}
    war.correct(space, crippled | {"Somraw.shields": 0, "Columbia.shields": 0})
    post(cast.kor, space, "fire photon at Columbia", unit=ids["Somraw"])
    post(cast.ada, space, "fire beam 4 at Somraw x3\nfire spatial at Somraw x2", unit=ids["Columbia"])

    # The boarding.
    ada.goto(space.get_absolute_url())
    give(ada, "send 60 boarders to Raptor")
    deck = Link.objects.get().child.thread
    breach(cast, deck)
    ada.goto(deck.get_absolute_url())
    give(ada, "fire Boarders at Guards\ndone")
    while play_a_post(deck):
        pass
    referee.run()
    ada.goto(space.get_absolute_url())
    give(ada, "done")
    ada.goto(earth_roster)
    expect(card(ada, "Enterprise")).to_contain_text("In battle")
    expect(card(ada, "Raptor")).to_have_count(0)

    archive(gwen, space)
    boarders, crew = facts(space)["Raptor.troops"], facts(space)["Columbia.crew"]
    assert 0 < boarders < 60
    ada.reload()
    expect(card(ada, "Columbia")).to_contain_text("115 / 140")
    expect(card(ada, "Columbia")).to_contain_text(f"{crew} / 150")
    expect(card(ada, "Raptor")).to_contain_text("0 / 40")
    expect(card(ada, "Marines")).to_contain_text("240 × Droid Infantry")
    expect(card(ada, "Marines 2")).to_contain_text(f"{boarders} × Droid Infantry")
    expect(card(ada, "Marines 2")).to_contain_text("Aboard Raptor")
    expect(card(ada, "Klingon prisoners")).to_contain_text(
        f"{facts(space)['Raptor.prisoners']} × Ships’ crew of Klingon"
    )
    kor.goto(klingon_roster)
    for name in ("Somraw", "Tanks", "Warriors"):
        expect(card(kor, name)).to_contain_text("Lost")
    found["roster"] = faults(kor)
    gwen.goto("/gm/")
    follow(gwen, "Review Battle of Altair")
    found["result"] = faults(gwen)
    press(gwen, "Mark as reviewed")

    # The journey, with the prize in tow. The Klingons learn nothing of it until it arrives.
    follow(ada, "Enterprise")
    follow(ada, "Set a course")
    ada.get_by_label("Kronos (5 squares, 20 hours alone)").check()
    ada.get_by_label("Raptor (needs a tow)").check()
    found["course"] = faults(ada)
    press(ada, "Set a course")
    found["unit"] = faults(ada)
    ada.goto(front)
    expect(ada.locator(".course")).to_have_count(1)
    found["chart"] = faults(ada)
    kor.goto(front)
    expect(kor.locator(".course")).to_have_count(0)
    journey = Errand.objects.get()
    assert journey.minutes == 40 * 60
    Errand.objects.update(due_at=journey.due_at - 40 * 3600)
    errands.run()
    ada.goto(earth_roster)
    expect(card(ada, "Raptor")).to_contain_text("At Kronos")
    expect(card(ada, "Marines")).to_contain_text("Aboard Enterprise, at Kronos")
    expect(card(ada, "Columbia")).to_contain_text("At Altair")
    kor.reload()
    expect(kor.get_by_text("2 Earth ships")).to_be_visible()

    # The assault.
    ada.goto(war.kronos.get_absolute_url())
    follow(ada, "Ground assault")
    press(ada, "Open the muster")
    muster(ada, "Earth", "Marines (240", "Enterprise (bombards")
    ground = war.kronos.engagements.get().battle.thread
    kor.goto(ground.get_absolute_url())
    muster(kor, "Klingon", "Home Guard")
    press(kor, "Take seat: Klingon")
    ada.reload()
    press(ada, "Start the battle")
    expect(ada.locator("#buttons")).to_contain_text("More")
    post(cast.kor, ground, "split Home Guard 15 as Pickets\ndeploy Pickets at K17\ndeploy Home Guard at A1\ndone")
    post(cast.ada, ground, "deploy Marines at A20\ndone")
    war.correct(ground, {"Anti-Air Gun.hp": 40})
    ada.reload()
    give(ada, "bombard K17 with Enterprise\ndone", ANYWAY)
    assert facts(ground)["Pickets.count"] == 0
    post(cast.kor, ground, "done")
    post(cast.ada, ground, "bombard N4 with Enterprise\ndone")
    kor.reload()
    give(kor, "surrender", ANYWAY)
    archive(gwen, ground)

    ada.goto(earth_roster)
    expect(card(ada, "Fort Kronos")).to_contain_text("8 / 9")
    expect(card(ada, "Marines")).to_contain_text("At Kronos")
    expect(card(ada, "Home Guard")).to_contain_text("25 × Standard Infantry of Klingon, held prisoner")
    assert not Unit.objects.filter(faction=war.klingon, fate="serving").exists()
    assert (fresh(named("Fort Kronos")).scars, Place.objects.exclude(holder=war.earth).count()) == (
        {"ruined": ["Anti-Air Gun"]},
        0,
    )
    kor.goto(front)
    for line in ("Earth takes Kronos from Klingon", "Earth takes Raptor as a prize", "Holds Altair, Kronos, Sol."):
        expect(kor.get_by_text(line)).to_be_visible()
    found["front"] = faults(kor)
    assert {page: wrong for page, wrong in found.items() if wrong} == {}


def test_a_gm_deletes_a_place_on_a_phone(cast, visit):
    war = War(cast)
    war.garrison(war.klingon, war.altair)
    ship = war.ship("Enterprise", war.earth)
    gwen = visit(cast.gwen, war.altair, **PHONE)
    follow(gwen, "Delete")
    expect(gwen.get_by_text("Earth to Sol")).to_be_visible()
    assert not faults(gwen)
    press(gwen, "Delete Altair")
    expect(gwen.get_by_text("Altair is deleted.")).to_be_visible()
    gwen.goto(ship.get_absolute_url())
    expect(gwen.get_by_text("At Sol", exact=True)).to_be_visible()
