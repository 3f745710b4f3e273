"""An ambush, played by pointing from both sides, and watched by a stranger."""

import pytest
from playwright.sync_api import expect

from battles.engine.dice import Dice
from battles.models import Thread
from battles.referee import gm, locked_battle, muster
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import (
    button,
    drafted,
    point,
    press,
    send,
    show,
    tap,
)
from tests.support.cast import facts, post, viewer
from tests.support.secrecy.initiative import HARRIER, TINKER, WRAITH

# The Belt sees the cruiser coming, and is not seen. Ghost waits at L8, three squares from it. Every attack lands.
DICE = {"perception": [100, 10], "deployment": [1], "gunnery": [10], "defence": [90], "damage": [5], "initiative": [5]}


@pytest.fixture(autouse=True)
def scripted_dice(monkeypatch):
    monkeypatch.setattr(locked_battle, "Dice", lambda secret, number: Dice(secret, number, DICE))


def vessel(page, name):
    return page.locator("#plot .vessel", has_text=name)


def fire(page, weapon, ship, odds):
    vessel(page, ship).locator(".berth").click()
    shot = page.locator("#menu .item", has_text=f"Fire {weapon}").first
    expect(shot).to_contain_text(odds)
    shot.click()


def test_an_ambush_from_both_sides_and_from_the_gallery(cast, visit):
    mars = visit(cast.ada, f"/campaigns/{cast.campaign.pk}/battles/new/?rules=initiative&scenario=ambush")
    press(mars, "Open the muster")
    press(mars, "Take a seat: Mars")
    thread = Thread.objects.get()
    belt = visit(cast.kor, thread, **PHONE)
    press(belt, "Take a seat: Belt")
    press(belt, "Take seat: Ghost")
    press(mars, "Start the battle")
    expect(mars.locator("#banner")).to_contain_text("You are taken by surprise")
    expect(mars.locator("#banner")).to_contain_text("Waiting on Belt")
    expect(mars.locator("#plot .vessel")).to_have_count(1)

    # The surprise round. The board arrives by a poll.
    expect(belt.locator("#plot .burn-1")).to_be_visible()
    tap(belt, "P11")
    drafted(belt, "move to P11")
    send(belt)
    expect(belt.locator("#unit-choice :checked")).to_contain_text("Ghost")
    tap(belt, "L9")
    drafted(belt, "move to L9")
    press(belt, "Undo")
    drafted(belt)
    point(belt, "Hold", "hold")
    expect(belt.locator("#cost")).to_contain_text("you stay hidden")
    send(belt)

    # Round 1: Mars knows only of the bait.
    gallery = visit(None, thread)
    expect(mars.locator("#banner")).to_contain_text("Your move")
    tap(mars, "J10")
    drafted(mars, "move to J10")
    fire(mars, "rail", "Tinker", "60%")
    drafted(mars, "move to J10", "fire rail at Tinker")
    button(mars, "Guard").click()
    drafted(mars, "move to J10", "fire rail at Tinker", "guard")
    expect(mars.locator(".drafted text")).to_have_text(["1", "2", "3"])
    send(mars)
    expect(belt.locator("#posts")).to_contain_text("Mars is ready")
    vessel(belt, "Ghost").locator(".berth").tap()
    expect(belt.locator("#unit-choice :checked")).to_contain_text("Ghost")
    fire(belt, "rail", "Sovereign", "65%")
    drafted(belt, "fire rail at Sovereign")
    fire(belt, "missile", "Sovereign", "41%")
    drafted(belt, "fire rail at Sovereign", "fire missile at Sovereign")
    expect(belt.locator("#cost")).to_contain_text("firing reveals you")
    send(belt)
    for page in (mars, gallery):
        page.reload()
        expect(page.locator("#plot .vessel")).to_have_count(2)
        assert "Ghost" not in page.content()

    point(belt, "Hold", "hold")
    send(belt)
    for page in (mars, gallery):
        expect(page.locator(".report summary").last).to_contain_text("Ghost is revealed at L8 as it fires")
        expect(vessel(page, "Ghost")).to_be_visible()
        assert "fire missile at Sovereign" not in page.content()
    expect(mars.locator("#posts")).to_contain_text("Sovereign shoots down Ghost’s missile")
    gallery.locator(".report summary").last.click()
    expect(gallery.locator(".report .trace.is-rail")).to_have_count(2)
    assert (facts(thread)["Sovereign.hull"], facts(thread)["Tinker.hull"]) == (100, 35)

    gm.end(viewer(cast.gwen, thread), "", "The convoy is through.")
    gm.archive(viewer(cast.gwen, thread), "Done.")
    gallery.reload()
    expect(gallery.locator("#posts")).to_contain_text("fire missile at Sovereign")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_its_pages_are_accessible_and_fit(cast, visit, screen):
    mustering, thread = cast.muster("initiative"), cast.muster("initiative", deadline_hours=24)
    muster.enlist(viewer(cast.kor, mustering), TINKER)
    muster.leave_seat(viewer(cast.kor, mustering), mustering.battle.seats.get().key)
    for user, ship in ((cast.ada, HARRIER), (cast.kor, TINKER), (cast.amy, WRAITH | {"name": "W" * 60})):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    post(cast.ada, thread, "fire missile at Tinker\nfire rail at Tinker called drive")
    post(cast.amy, thread, "close on Harrier 2")
    post(cast.kor, thread, "fire rail at Harrier")
    post(cast.kor, thread, "damage control drive\nguard")
    classes = f"{cast.campaign.get_absolute_url()}initiative-classes/"
    of_classes = classes if screen is PHONE else f"{classes}edit/?name=Cruiser"
    tour = [(cast.kor, thread), (cast.ada, mustering), (cast.gwen, of_classes)]
    for user, where in tour:
        page = visit(user, where, **screen)
        show(page, "sheets" if where is thread else "board")
        assert faults(page) == [], where
