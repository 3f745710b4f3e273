"""A GM imports a battle, downloads its replay, and plays it from the disk with no network."""

from playwright.sync_api import expect

from spacewars.commands.referee import RULE_SETS
from tests.browser.conftest import PHONE
from tests.fixtures.add import path_for
from tests.support.browser.access import faults
from tests.support.played import exported, imported, run_imports

DANGLING = """[...document.querySelectorAll("use")].map((use) => use.getAttribute("href"))
    .filter((href) => !document.getElementById(href.slice(1)))"""


def test_a_gm_imports_a_battle_and_replays_its_export_offline(cast, visit, new_page, tmp_path):
    page = visit(cast.gwen, f"/campaigns/{cast.campaign.pk}/import/", **PHONE)
    page.get_by_label("Battle file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    page.get_by_role("button", name="Check and import").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_imports()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported")
    expect(page.get_by_text("not valid JSON")).to_be_visible()
    assert faults(page) == []
    page.go_back()
    page.get_by_label("Battle file").set_input_files(path_for(RULE_SETS["power"]))
    page.get_by_role("button", name="Check and import").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_imports()
    page.get_by_role("link", name="See it").click()
    expect(page.get_by_text("Its authors are names")).to_be_visible()

    page.goto(f"{page.url.partition('?')[0]}export/")
    assert faults(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download: Offline replay").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    replay = new_page(offline=True)
    replay.goto(saved.as_uri())
    board, current = replay.locator("#board"), replay.locator("[aria-current]")
    expect(current).to_contain_text("The muster is open")
    at_the_start = board.inner_text()
    replay.keyboard.press("End")
    expect(current).to_contain_text("The battle is archived")
    assert board.inner_text() != at_the_start
    replay.keyboard.press("Home")
    for _ in range(3):
        replay.keyboard.press("ArrowRight")
    replay.reload()
    expect(current).to_contain_text("The battle begins")
    assert board.inner_text() == at_the_start
    replay.keyboard.press("p")
    expect(replay.get_by_role("button", name="Pause")).to_be_visible()
    expect(replay.locator("#where")).not_to_contain_text("4 of")
    assert faults(replay) == []


def test_every_games_board_is_whole_in_the_file(cast, new_page, tmp_path):
    page, asked = new_page(offline=True, **PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    for rules_id, rules in RULE_SETS.items():
        thread = imported(path_for(rules).read_bytes(), cast.campaign)
        (saved := tmp_path / f"{rules_id}.html").write_bytes(exported(None, thread, "html"))
        page.goto(f"{saved.as_uri()}#12")
        page.get_by_label("Board", exact=True).first.check()
        expect(page.locator("#board svg").first).to_be_visible()
        assert (page.evaluate(DANGLING), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)
    assert [url for url in asked if not url.startswith(tmp_path.as_uri())] == []
