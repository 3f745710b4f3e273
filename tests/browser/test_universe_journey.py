"""A GM brings their own universe, fights in it against the computer, and carries it to another campaign."""

import re
from argparse import Namespace

from playwright.sync_api import expect

from battles.models import Campaign
from battles.referee import sweep
from spacewars.commands import verify
from tests.browser.test_maps import choose, drag, says
from tests.support.browser.access import faults
from tests.support.browser.steps import ANYWAY, END_TURN, button, drafted, press, send, settled, tap
from tests.support.played import run_imports


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def define(page, noun, **fields):
    follow(page, f"New {noun}")
    for name, value in fields.items():
        field = page.locator(f"main [name={name}]")
        (field.select_option if name == "look" else field.fill)(str(value))
    press(page, "Save")
    expect(page.get_by_role("row", name=fields["name"])).to_contain_text("Own")


def take_on_the_computer(page, seat):
    press(page, "Open the muster")
    press(page, f"Take seat: {seat}")
    press(page, "Give the free seats to the computer")
    press(page, "Start the battle")
    page.wait_for_load_state()


def saved(page, control, folder):
    with page.expect_download() as download:
        control.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def verified_export(page, folder):
    thread = re.match(r".*/threads/\d+/", page.url)[0]
    for ruling in ("end", "archive"):
        page.goto(f"{thread}{ruling}/")
        page.get_by_label("Reason").fill("Well fought.")
        page.locator("form.card button.primary, form.card button.danger").click()
        expect(page.locator("#battle")).to_be_attached()
    page.goto(f"{thread}export/")
    path = saved(page, page.get_by_role("button", name="Download: Battle file"), folder)
    assert verify.run(Namespace(file=str(path))) == 0
    return path.read_text(encoding="utf-8")


def test_a_gm_defines_a_universe_fights_in_it_and_takes_it_away(cast, visit, tmp_path):
    home = cast.campaign.get_absolute_url()
    page = visit(cast.gwen, f"{home}armoury/")
    follow(page, "Names and figures of power combat")
    define(page, "torpedo", name="quantum", damage=40, power=7)
    define(page, "emitter", name="turbolaser", damage=3, power=1)
    page.goto(f"{home}ship-classes/")
    follow(page, "Edit Federation Cruiser")
    page.get_by_label("Emitter type").select_option(label="Turbolaser")
    page.get_by_role("checkbox", name="Quantum").check()
    press(page, "Save")

    # A stock scenario, with the edited class.
    page.goto(f"{home}battles/new/?rules=power&scenario=border-duel")
    take_on_the_computer(page, "Endeavour")
    button(page, "Torpedo").click()
    button(page, "Turbolaser").click()
    expect(page.locator("#orders")).to_have_value(re.compile(r"fire quantum at Bortas\nfire turbolaser \d+ at Bortas"))
    settled(page)
    send(page, ANYWAY)
    expect(page.locator("#banner")).to_contain_text("Round 2")
    expect(page.locator("#posts")).to_contain_text("quantum torpedo")
    assert "turbolaser" in verified_export(page, tmp_path)

    page.goto(f"{home}armoury/ground/")
    define(page, "terrain", name="snow", look="snow", infantry=50)
    page.goto(f"{home}maps/new/?copy=three-fords")
    expect(page.locator("#squares")).to_have_attribute("aria-readonly", "false")
    choose(page, "Snow")
    press(page, "Boxes")
    drag(page, "A14", "T18")
    says(page, "J18", "Snow.")
    page.get_by_label("Name", exact=True).fill("Winter Fords")
    press(page, "Save and approve")

    page.goto(f"{home}battles/new/?rules=ground&scenario=three-fords")
    winter = page.locator("option", has_text="Winter Fords").get_attribute("value")
    page.get_by_label("Map", exact=True).select_option(winter)
    take_on_the_computer(page, "Union")
    sweep.play_computer()
    page.reload()
    for square in ("J19", "K19", "L19", "M19", "N19", "O19"):
        tap(page, square)
    button(page, "Done").click()
    settled(page)
    send(page)
    sweep.play_computer()
    page.evaluate("htmx.trigger('#poll', 'poll')")
    expect(page.locator("#banner")).to_contain_text("Round 1")
    tap(page, "J18")
    drafted(page, "move Alpha to J18")
    expect(page.locator(".order")).to_contain_text("move 2 of 2")  # for one square
    send(page, END_TURN)
    sweep.play_computer()
    export = verified_export(page, tmp_path)
    assert ('"snow"' in export, "move Alpha to J18" in export) == (True, True)

    page.goto(f"{home}armoury/")
    pack = saved(page, page.get_by_role("link", name="Download as a pack"), tmp_path)
    page.goto("/campaigns/new/")
    page.get_by_label("Name", exact=True).fill("Outer Rim")
    press(page, "Start the campaign")
    follow(page, "Armoury")
    follow(page, "Import a pack")
    page.get_by_label("Pack file").set_input_files(pack)
    press(page, "Preview")
    expect(page.locator("main dd")).to_contain_text(["quantum", "Federation Cruiser", "Winter Fords"])
    press(page, "Import all of it")
    run_imports()
    follow(page, "See it")
    page.set_viewport_size({"width": 360, "height": 740})
    follow(page, "Names and figures of ground assault")
    assert page.get_by_role("columnheader", name="Repulsor").bounding_box()["height"] < 60
    assert faults(page) == []
    first, second = Campaign.objects.order_by("pk")
    assert second.armoury == first.armoury
