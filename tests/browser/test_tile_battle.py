"""Design a ship, crew it with three players, and fight a round by pointing at the board."""

from playwright.sync_api import expect

from battles.models import Thread
from battles.referee import gm, muster
from tests.browser.conftest import PHONE
from tests.support.browser.steps import ANYWAY, drafted, point, press, send, show, tile
from tests.support.cast import facts, post, viewer

PASTED = "\ti\to\tl\ts\tt\t\r\n\ti\to\tg\tr\tr\td\r\n\ti\tr\tb\tn\tc\t\r\n\t\te\t\t\t\t\r\n"
HULK = {"name": "Hulk", "side": "Klingon", "design": "HHHHHHH\n" * 5 + "HHBRNHH\nHHHEHHH"}


def test_three_players_crew_a_new_design_and_fight_a_round(cast, visit):
    captain = visit(cast.ada, "/shipyard/new/")
    captain.get_by_label("Name").fill("Lancer")
    captain.get_by_label("As text").fill(PASTED)
    press(captain, "Save")
    expect(captain.get_by_role("heading", name="Lancer")).to_be_visible()

    captain.goto(f"/campaigns/{cast.campaign.pk}/battles/new/")
    captain.get_by_role("link", name="Tile combat", exact=True).click()
    captain.get_by_label("Title").fill("Trial by fire")
    captain.get_by_text("House rules").click()
    captain.get_by_label("Least skill").fill("10")
    press(captain, "Open the muster")
    captain.get_by_label("Ship’s name").fill("Vigil")
    captain.get_by_label("Design", exact=True).select_option(label="Lancer (Frigate, 17 tiles)")
    captain.get_by_label("Leave the other five seats").check()
    press(captain, "Join the battle")
    thread = Thread.objects.get()

    gunner = visit(cast.amy, thread, **PHONE)
    press(gunner, "Take seat: Vigil/gunnery")
    expect(gunner.get_by_role("button", name="Leave seat: Vigil/gunnery")).to_be_visible()
    engineer = visit(cast.sam, thread)
    press(engineer, "Take all free seats: Vigil")
    expect(engineer.get_by_role("button", name="Leave seat: Vigil/pilot")).to_be_visible()
    muster.enlist(viewer(cast.kor, thread), HULK)
    press(captain, "Start the battle")
    expect(captain.locator("#banner")).to_contain_text("Your move")
    gm.correct(viewer(cast.gwen, thread), {"Vigil.lost": ["E1"]}, "An old wound.")

    expect(gunner.locator(".cell.ready")).to_have_count(5)
    tile(gunner, "Vigil", "C1 laser").tap()
    odds = gunner.locator("#board .figure", has_text="Hulk").locator(".odds")
    expect(odds).to_have_text(["70%", "80%", "90%", "100%", "90%", "80%", "70%"])
    gunner.locator("#board .lane.aimable").nth(3).tap()
    drafted(gunner, "fire C1 at Hulk lane D")
    send(gunner, ANYWAY)

    show(engineer, "sheets")
    expect(engineer.get_by_role("region", name="Vigil")).to_contain_text("fire C1 at Hulk lane D")
    tile(engineer, "Vigil", "E1 torpedo bay, lost").click()
    drafted(engineer, "repair E1")
    send(engineer)

    point(captain, "Evasive action", "evasive action")
    send(captain)
    expect(gunner.locator("#banner")).to_contain_text("An order of yours is overridden")
    point(captain, "Lock on", "lock on")
    send(captain)
    enemy = visit(cast.kor, thread)
    expect(enemy.locator("#posts")).to_contain_text("Vigil is ready")
    assert "Hulk lane" not in enemy.content()

    post(cast.kor, thread, "hold")
    enemy.locator(".report summary", has_text="Round 1: Hulk loses 1 tile").click()
    expect(enemy.locator(".report .trace.laser")).to_have_count(1)
    expect(enemy.locator("#board .cell.lost")).to_have_count(1)
    expect(gunner.locator("#banner")).to_contain_text("Round 2")
    assert facts(thread)["Vigil.lost"] == []
