import pytest

from ships.rules.tiles.stock import STOCK
from ships.shipyard import catalogue
from ships.shipyard.models import ShipDesign
from tests.support.cast import PASSWORD, signed_in
from tests.support.pages import Page, fill, read, without_tokens

NEW, SURVEY, FIGHTER = "/shipyard/new/", "/shipyard/survey/", ".L.\nBRE"


def design(owner, name="Gnat", text=FIGHTER, **more):
    return ShipDesign.objects.create(owner=owner, name=name, text=text, **more)


def survey(text):
    return signed_in(None, enforce_csrf_checks=True).post(SURVEY, {"text": text}).json()


def test_the_list_has_my_designs_the_stock_and_what_others_share(cast):
    design(cast.ada, "Mine"), design(cast.kor, "Offered", shared=True), design(cast.kor, "Hidden")
    mine, strangers = read(cast.ada, "/shipyard/").text, read(None, "/shipyard/").text
    assert all(
        words in mine for words in ("Mine", "Offered", "By kor", "Moghopper", *(listed.name for listed in STOCK))
    )
    assert "Offered" in strangers
    assert "Hidden" not in mine + strangers
    assert "Mine" not in strangers


def test_every_stock_design_has_a_page_with_its_text(cast):
    for listed in catalogue.stock_designs():
        page = read(None, listed.get_absolute_url())
        assert (page.textareas["design-text"], page.unsafe()) == (listed.design.text, [])


@pytest.mark.parametrize(
    ("pasted", "stored"), [("\tl\r\nb\tr\te", FIGHTER), (" L\nBRE", FIGHTER), ("H.L", "H.L"), ("", "")]
)
def test_any_readable_design_is_saved_in_one_spelling(cast, pasted, stored):
    response = fill(signed_in(cast.ada), NEW, name="Gnat", text=pasted)
    saved = ShipDesign.objects.get()
    assert (saved.owner, saved.text, saved.shared) == (cast.ada, stored, False)
    assert ("ready to muster" in read(cast.ada, response.url).text) == (stored == FIGHTER)


@pytest.mark.parametrize(
    ("text", "reason"), [(".L.\nBRX", "C2 holds “X”"), ("B\x00", "B1 holds"), ("H" * 41, "40 × 40")]
)
def test_unreadable_text_is_refused_and_kept(cast, text, reason):
    page = Page(fill(signed_in(cast.ada), NEW, name="Gnat", text=text))
    assert reason in page.text
    assert "(T2)" in page.text
    assert (page.textareas["text"], page.value("name")) == (text, "Gnat")
    assert reason in survey(text)["refusal"]
    assert not ShipDesign.objects.exists()


@pytest.mark.parametrize("name", ["", "\x00\u200b", "x" * 61])
def test_a_bad_name_is_refused_and_the_tiles_kept(cast, name):
    assert Page(fill(signed_in(cast.ada), NEW, name=name, text=FIGHTER)).textareas["text"] == FIGHTER
    assert not ShipDesign.objects.exists()


def test_a_hostile_name_is_only_text(cast):
    url = fill(signed_in(cast.ada), NEW, name='"><script>a\x00b</script>', text=FIGHTER).url
    for page in (read(cast.ada, path) for path in ("/shipyard/", url, f"{url}edit/")):
        assert '"><script>a b</script>' in page.text
        assert page.unsafe() == []


def test_a_private_design_answers_others_as_a_missing_one_does(cast):
    key, kor = design(cast.ada).key, signed_in(cast.kor)
    for address in ("/shipyard/{}/", "/shipyard/{}/edit/", NEW + "?copy={}"):
        hidden, missing = kor.get(address.format(key)), kor.get(address.format("0" * 16))
        assert (hidden.status_code, without_tokens(hidden)) == (404, without_tokens(missing))
    assert signed_in(None).get(f"/shipyard/{key}/").status_code == 404


def test_others_can_copy_a_shared_design_but_not_change_it(cast):
    source, kor = design(cast.ada, "x" * 60, shared=True), signed_in(cast.kor)
    for data in ({"name": "Taken"}, {"delete": ""}):
        assert kor.post(f"{source.get_absolute_url()}edit/", data).status_code == 404
    fill(kor, f"{NEW}?copy={source.key}")
    assert list(ShipDesign.objects.order_by("pk").values_list("owner", "name", "text", "shared")) == [
        (cast.ada.pk, "x" * 60, FIGHTER, True),
        (cast.kor.pk, "x" * 57 + " II", FIGHTER, False),
    ]


def test_a_copy_can_be_saved_after_its_source_has_gone(cast):
    response = signed_in(cast.kor).post(f"{NEW}?copy={'0' * 16}", {"name": "Gnat", "text": FIGHTER})
    assert response.url == ShipDesign.objects.get().get_absolute_url()


def test_the_owner_edits_shares_and_deletes(cast):
    url, ada = design(cast.ada).get_absolute_url(), signed_in(cast.ada)
    fill(ada, f"{url}edit/", text="BRE\n.S.", shared="on")
    assert read(None, url).textareas["design-text"] == "BRE\n.S."
    fill(ada, f"{url}edit/", delete="")
    assert not ShipDesign.objects.exists()


def test_a_design_outlasts_an_expired_login(cast):
    client = signed_in(cast.ada)
    form = Page(client.get(NEW)).form() | {"name": "Gnat", "text": FIGHTER}
    client.logout()
    asked = Page(client.post(NEW, form))
    assert not ShipDesign.objects.exists()
    client.post(NEW, asked.form() | {"owner_password": PASSWORD})
    assert ShipDesign.objects.get().name == "Gnat"


def test_a_full_shipyard_refuses_a_new_design_but_not_an_edit(cast):
    saved = [design(cast.ada) for _ in range(catalogue.MOST_OWNED)]
    page = Page(fill(signed_in(cast.ada), NEW, name="One more", text=FIGHTER))
    assert "can keep 100 designs" in page.text
    assert page.textareas["text"] == FIGHTER
    assert fill(signed_in(cast.ada), f"{saved[0].get_absolute_url()}edit/", name="Renamed").status_code == 302


def test_only_legal_designs_are_offered_for_muster(cast):
    design(cast.ada, "Mine", shared=True), design(cast.ada, "Unfinished", "BR"), design(cast.kor, "Hidden")
    for _ in range(catalogue.MOST_SHARED + 1):
        design(cast.kor, "Offered", shared=True)
    names = [listed.name for listed in catalogue.designs_for(cast.ada.pk)]
    assert names == ["Mine", *(listed.name for listed in STOCK), *["Offered"] * catalogue.MOST_SHARED]


def test_the_survey_marks_facings_blasts_and_faults_on_their_tiles(cast):
    answer = survey(".L..\nBREL\n.O..")
    tiles = {tuple(tile["cell"]): tile for tile in answer["tiles"]}
    assert tiles[0, 1]["faces"] == ["bow", "starboard", "port"]
    assert [cell for cell, tile in tiles.items() if tile["fault"]] == [(1, 3)]
    assert sorted(answer["blasts"][tiles[2, 1]["blast"]]) == [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]]
    assert tiles[2, 1]["notes"] == ["If destroyed, it takes 4 more tiles, with bridge, engine and laser."]
    assert "D2: needs power" in answer["survey"]
    assert Page(answer["survey"]).find("a", href="/rules/tiles/#T3")
    assert " ".join(Page(answer["summary"]).text.split()) == "Fighter 6 tiles Power 4 of 6 1 fault"


@pytest.mark.parametrize("rows", [["R" * 40] * 40, ["R." * 20, ".L" * 20] * 20], ids=["one chain", "all apart"])
def test_the_largest_designs_have_a_short_survey(cast, rows):
    answer = survey("\n".join(rows))
    assert sum(map(len, answer["blasts"])) <= 1600
    assert len(Page(answer["survey"]).find("li")) < 60


def test_saving_a_design_that_another_tab_has_deleted_keeps_the_painting(cast):
    gone = design(cast.ada)
    url = f"{gone.get_absolute_url()}edit/"
    gone.delete()
    signed_in(cast.ada).post(url, {"name": "Gnat", "text": "LL\nBR"})
    assert list(ShipDesign.objects.values_list("owner", "text")) == [(cast.ada.pk, "LL\nBR")]


def test_the_editors_summary_names_the_field_at_fault(cast):
    page = signed_in(cast.ada).post("/shipyard/new/", {"name": "", "text": "H"})
    assert "Not saved yet. Name: This field is required." in Page(page).text
