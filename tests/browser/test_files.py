"""Attaching a picture and importing a list, as a player and a GM do."""

from playwright.sync_api import expect

from battles.pictures import store
from battles.pictures.models import Picture
from battles.pictures.slots import ART
from tests.browser.conftest import PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import press, send
from tests.support.pictures import upload
from tests.support.spreadsheets import SAMPLE

PASTE = """(box, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def choose(page, content=None):
    page.locator("[type=file]").set_input_files({"name": "a", "mimeType": "", "buffer": content or upload().read()})


def test_a_picture_is_pasted_at_the_cursor_and_the_draft_outlasts_a_refusal_and_a_reload(cast, visit):
    page = visit(cast.ada, cast.discussion())
    text = page.locator("#text")
    text.fill("Before.\nAfter.")
    page.get_by_role("button", name="Picture", exact=True).click()
    choose(page, b"%PDF-1.7")
    press(page, "Attach")
    expect(page.locator(".attach [role=status]")).to_contain_text("That file is a PDF")
    page.reload()
    text.evaluate("(box) => box.setSelectionRange(8, 8)")
    text.evaluate(PASTE, list(upload().read()))
    page.keyboard.type("A red ship\n")
    expect(text).to_be_focused()
    page.reload()
    expect(text).to_have_value(f"Before.\n![A red ship]({Picture.objects.get().get_absolute_url()})\nAfter.")
    send(page)
    expect(page.get_by_alt_text("A red ship")).to_have_js_property("naturalWidth", 40)

    # One that was chosen, but not attached, goes with its post, and with no later one.
    page.get_by_role("button", name="Picture", exact=True).click()
    choose(page)
    for words in ("With.", "Without."):
        text.fill(words)
        send(page)
    expect(page.locator("#posts article")).to_have_count(4)
    expect(page.locator("#posts img")).to_have_count(2)

    Picture.objects.filter(alt="A red ship").delete()
    page.reload()
    expect(page.get_by_text("Picture not shown: A red ship")).to_be_visible()
    expect(page.locator("#posts img")).to_have_count(1)


def test_a_picture_is_attached_without_javascript(cast, visit):
    page = visit(cast.ada, f"/posts/{cast.discussion().posts.get().key}/edit/", java_script_enabled=False)
    for button in ("Attach", "Save"):
        if not page.locator(".attach[open]").count():
            page.get_by_text("Add a picture").click()
        choose(page)
        press(page, button)
    page.get_by_text("Add a picture").click()
    choose(page)
    press(page, "Post")
    expect(page.locator("#posts img")).to_have_count(3)


def test_a_gm_imports_classes_and_gives_one_a_picture_on_accessible_pages(cast, visit):
    page = visit(cast.gwen, f"/campaigns/{cast.campaign.pk}/ship-classes/", **PHONE)
    page.get_by_role("link", name="Import").click()
    choose(page, b"Class,Hull,Power,Crew\nTug,lots,1,1")
    press(page, "Preview the changes")
    expect(page.get_by_role("alert")).to_contain_text("Row 2, Hull")
    found = faults(page)
    choose(page, SAMPLE.read_bytes() + b"NX,130,60,plating,36,10,3,6,beam,2,1,spatial,85,20\nA footnote")
    press(page, "Preview the changes")
    expect(page.locator(".verdict")).to_contain_text("3 new, 1 changed")
    found += faults(page)
    press(page, "Import")
    page.get_by_role("link", name="Picture of Talon").click()
    choose(page)
    found += faults(page)
    press(page, "Save")
    expect(page.get_by_alt_text("Picture of Talon")).to_be_visible()
    page.goto("/pictures/")
    assert found + faults(page) == []


def test_a_ship_whose_picture_is_gone_goes_back_to_its_outline(cast, visit):
    art = store.keep(Picture(owner=cast.gwen, alt="A ship"), upload(), ART)
    page = visit(cast.gwen, cast.duel(enterprise={"art": art.get_absolute_url()}))
    outlines = page.locator(".plot .token use:visible")
    expect(page.locator(".plot .token-art")).to_be_visible()
    expect(outlines).to_have_count(1)
    art.delete()
    page = visit(cast.gwen, page.url)
    expect(page.locator(".plot .token use:visible")).to_have_count(2)
    expect(page.locator(".token-art, .sheet-art")).to_have_count(0)
