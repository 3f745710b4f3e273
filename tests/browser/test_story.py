"""From an empty folder to the survival rolls: two players, a real server, a real worker and beat."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.browser.steps import (
    END_TURN,
    button,
    drafted,
    point,
    press,
    send,
    show,
    sign_up,
    story_box,
)
from tests.support.running import Site, interrupt


def bring(page, name, ship_class, shields_up):
    page.get_by_label("Ship’s name").fill(name)
    page.get_by_label("Class").select_option(ship_class)
    page.get_by_label("Enter with shields up").set_checked(shields_up)
    press(page, "Join the battle")


def broadside(page):
    button(page, "Fire all").click()
    drafted(page, "fire photonic at Raptor x2", "fire beam 4 at Raptor x4")
    expect(button(page, "Beam")).to_be_disabled()


def test_two_players_fight_a_battle_from_sign_up_to_the_survival_rolls(new_page, tmp_path):
    site = Site(tmp_path)
    reyes, kor = new_page(), new_page(**PHONE)
    with site.serving() as server:
        reyes.goto(site.first_run_link)
        sign_up(reyes, "reyes")
        reyes.get_by_role("link", name="Start a campaign").click()
        reyes.get_by_label("Name").fill("The Altair War")
        press(reyes, "Start the campaign")
        reyes.get_by_role("link", name="Open a battle").click()
        reyes.get_by_label("Title").fill("Battle of Altair")
        reyes.get_by_label("The clock:").check()
        reyes.get_by_text("House rules").click()
        reyes.get_by_label("Accuracy").select_option("always")
        reyes.get_by_label("Board by transporter at").fill("100")
        press(reyes, "Open the muster")
        bring(reyes, "Enterprise", "Federation Cruiser", shields_up=False)

        kor.goto(site.url)
        kor.get_by_role("link", name="Take command").click()
        sign_up(kor, "kor")
        kor.get_by_role("link", name="Battle of Altair").click()
        bring(kor, "Raptor", "Raptor", shields_up=True)
        press(reyes, "Start the battle")

        show(kor, "write")
        story_box(kor).fill("Today is a [b]good[/b] day.")
        point(kor, "Fire photon", "fire photon at Enterprise")
        send(kor)
        expect(reyes.locator("#posts")).to_contain_text("Raptor hits Enterprise with 1 of 1 shot: hull 190 → 165")

        broadside(reyes)
        expect(reyes.locator("#cost")).to_contain_text("24 of 52 power")
        send(reyes)
        expect(reyes.locator("#banner")).to_contain_text(re.compile(r"28 of 52 power; 41 in 1[45]:\d\d"))
        assert interrupt(server) == 0

    with site.serving():
        assert "first-run" not in site.output
        site.pass_minutes(15)
        reyes.reload()
        expect(reyes.locator("#banner")).to_contain_text("41 of 52 power")
        broadside(reyes)
        send(reyes)
        expect(kor.locator(".token", has_text="Raptor")).to_contain_text("no shields")

        site.pass_minutes(15)
        reyes.reload()
        point(reyes, "Board Raptor", "board Raptor")
        send(reyes)
        expect(reyes.locator("#banner")).to_contain_text("Earth wins. Your move: prize orders")
        point(reyes, "Crew Raptor", "crew Raptor 8")
        send(reyes, END_TURN)

        show(kor, "story")
        survival = kor.locator(".post", has_text="for survival")
        expect(survival).to_contain_text(re.compile(r"Enterprise rolls \d+ for survival: 294 sheltered \+ \d+ found"))
        expect(survival.get_by_text("n = 20 × 165 ÷ 190")).to_be_visible()
        expect(kor.locator("#banner")).to_contain_text("The battle is over")
