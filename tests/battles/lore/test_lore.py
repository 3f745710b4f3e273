import pytest

from tests.support.cast import post, signed_in
from tests.support.pages import Page, fill, read
from tests.support.pictures import upload

TEXT = "A blue star.\n\n[private=GM]It is about to explode.[/private]"


@pytest.fixture
def home(cast):
    return cast.campaign.get_absolute_url()


@pytest.fixture
def page(cast, home):
    return fill(signed_in(cast.gwen), f"{home}lore/new/", title="Altair", text=TEXT).url


def leads_to(user, home, name):
    return signed_in(user).get(f"{home}link/", {"to": name}).headers.get("Location")


def test_a_member_edits_a_page_without_seeing_or_losing_the_gms_part(cast, page):
    assert read(cast.ada, f"{page}edit/").textareas["text"] == "A blue star."
    fill(signed_in(cast.ada), f"{page}edit/", text="A white star.")
    for url in (page, f"{page}history/"):
        ours, theirs = read(cast.gwen, url).text, read(cast.ada, url).text
        assert ("white" in theirs, "explode" in theirs, "explode" in ours) == (True, False, True)
    assert "blue" in read(None, f"{page}history/").text


def test_a_change_to_the_gms_part_alone_is_not_in_anyone_elses_history(cast, page):
    before = read(cast.ada, f"{page}history/").text
    fill(signed_in(cast.gwen), f"{page}edit/", text=TEXT.replace("explode", "wake"))
    assert read(cast.ada, f"{page}history/").text == before
    assert ("wake" in read(cast.gwen, page).text, "blue" in read(cast.ada, page).text) == (True, True)


def test_search_finds_a_page_once_as_it_is_now(cast, page):
    cast.scene(text="A star falls.")
    fill(signed_in(cast.ada), f"{page}edit/", text="A white star.")
    found = {words: read(cast.ada, f"/search/?lore=on&q={words}").find("h2") for words in ("star", "blue", "explode")}
    assert [len(results) for results in found.values()] == [1, 0, 0]


def test_a_link_finds_a_page_a_character_or_a_ship_and_outlasts_a_renaming(cast, home, page):
    reyes = cast.character(cast.ada, "Reyes", ship="Vigil")
    said = post(cast.ada, cast.scene(), text="[[altair|Our star]]")
    assert (Page(said.html).text, len(Page(said.html).find("a", href=f"{home}link/?to=altair"))) == ("Our star", 1)
    fill(signed_in(cast.gwen), f"{page}edit/", title="Altair Prime")
    fill(signed_in(cast.ada), f"{reyes.get_absolute_url()}edit/", name="Imani")
    names = ("altair", "Altair Prime", "Reyes", "VIGIL", "Nowhere")
    wanted = [page, page, reyes.get_absolute_url(), f"{home}cast/?ship=VIGIL", None]
    assert [leads_to(None, home, name) for name in names] == wanted


def test_a_link_to_a_secret_page_leads_only_a_gm_there(cast, home, page):
    fill(signed_in(cast.gwen), f"{page}edit/", is_secret="on")
    assert (leads_to(cast.gwen, home, "Altair"), leads_to(cast.ada, home, "Altair")) == (page, None)


def test_a_pages_picture_is_for_its_readers_after_someone_else_has_edited_it(cast, page):
    fill(signed_in(cast.gwen), f"{page}edit/", picture=upload())
    edit = f"{page}edit/"
    fill(signed_in(cast.ada), edit, text=f"First. {read(cast.ada, edit).textareas['text']}")
    (picture,) = read(None, page).find("img")
    assert signed_in(None).get(picture["src"]).status_code == 200
    fill(signed_in(cast.gwen), edit, is_secret="on")
    assert signed_in(cast.ada).get(picture["src"]).status_code == 404


def test_a_taken_title_a_locked_page_and_a_members_private_lines_are_refused(cast, home, page):
    ada = signed_in(cast.ada)
    assert "already a page called" in Page(fill(ada, f"{home}lore/new/", title="ALTAIR", text="Mine.")).text
    assert fill(ada, f"{page}edit/", text="[private=GM]Mine[/private]").status_code == 200
    fill(signed_in(cast.gwen), f"{page}edit/", locked="on")
    assert ada.post(f"{page}edit/", {"title": "Altair", "text": "Mine."}).status_code == 404
