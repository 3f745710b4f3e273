"""A GM runs a battle through a missed deadline, a replacement, a correction, a rewind and a pause."""

from django.db.models import F
from playwright.sync_api import expect

from battles.models import Battle
from battles.referee import sweep
from tests.browser.conftest import PHONE
from tests.support.browser.steps import (
    ANYWAY,
    drafted,
    from_menu,
    press,
    send,
    type_orders,
)
from tests.support.cast import facts, post


def let_hours_pass(hours):
    """The server and the browser are on the real clock, so the battle is moved back instead."""
    Battle.objects.update(epoch=F("epoch") - 3600 * hours, due_at=F("due_at") - 3600 * hours)
    sweep.run()


def rule(page, button, reason):
    page.get_by_label("Reason").fill(reason)
    press(page, button)
    expect(page.locator(".post", has_text=reason)).to_be_visible()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_gm_keeps_a_battle_moving(cast, visit):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    Battle.objects.update(grace_minutes=60)
    post(cast.ada, thread, "fire photon at Raptor")

    let_hours_pass(26)
    gwen = visit(cast.gwen, "/")
    follow(gwen, "GM’s dashboard")
    expect(gwen.locator(".glance li", has_text="kor")).to_contain_text("Missed the last deadline")

    follow(gwen, "Replace kor")
    gwen.get_by_label("Goes to").select_option(label="amy (Earth)")
    rule(gwen, "Change a player", "Kor has gone quiet.")
    amy = visit(cast.amy, "/", **PHONE)
    follow(amy, "Battle of Altair")
    expect(amy.locator("#banner")).to_contain_text("Your move")

    from_menu(gwen, "GM’s tools")
    follow(gwen, "Correct")
    follow(gwen, "Raptor")
    gwen.get_by_label("Hull", exact=True).fill("95")
    rule(gwen, "Make a correction", "A fresh start for the new captain.")
    expect(amy.locator("#posts")).to_contain_text("The GM corrects Raptor.hull")

    type_orders(amy, "fire photon at Enterprise")
    drafted(amy, "fire photon at Enterprise")
    send(amy, ANYWAY)
    assert facts(thread)["Enterprise.hull"] < 100

    gwen.locator(".post", has_text="A fresh start").get_by_role("link", name="Rewind to here").click()
    rule(gwen, "Rewind to this post", "Amy meant to raise shields.")
    expect(amy.locator(".post.struck")).to_contain_text("Rewound")
    assert (facts(thread)["Enterprise.hull"], facts(thread)["Raptor.hull"]) == (100, 95)

    from_menu(gwen, "GM’s tools")
    follow(gwen, "Pause")
    rule(gwen, "Pause the battle", "Back after the holidays.")
    expect(amy.locator("#banner")).to_contain_text("Paused.")
    let_hours_pass(24 * 14)
    from_menu(gwen, "Dashboard")
    follow(gwen, "Resume")
    rule(gwen, "Resume the battle", "Happy new year.")
    expect(amy.locator("#banner")).to_contain_text("Your move")
    assert facts(thread)["round"] == 2

    from_menu(gwen, "Dashboard")
    follow(gwen, "Audit log")
    deeds = ["resumed the battle", "paused the battle", "rewound the battle", "made a correction", "replaced"]
    expect(gwen.locator(".timeline li")).to_contain_text(deeds)
