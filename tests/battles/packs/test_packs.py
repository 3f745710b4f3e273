"""A universe into a campaign, and out of it."""

import json
import re
import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.engine.errors import FormatError
from battles.forum import members
from battles.games import GAMES
from battles.lib.progress import finish
from battles.models import Campaign, Thread
from battles.packs import file as packs
from battles.packs import saving
from battles.packs.sections import without_nothings
from battles.referee import muster, sweep
from tests.support.cast import battle, signed_in, viewer
from tests.support.packs import STOCK_PACK, bring_in, confirm, pack_of, preview
from tests.support.pages import Page, all_rows, fill, read
from tests.support.played import run_imports

STOCK = STOCK_PACK.read_text(encoding="utf-8")
QUANTUM = "pack = 1\narmoury.power.torpedo.quantum = { damage = 40, power = 7 }\n"
TUG = '[[ship_class]]\nname = "Tug"\nhull = 5\npower = 5\ncrew = 5\n'


def universe(gm, campaign):
    table = tomllib.loads(pack_of(gm, campaign))
    return {key: value for key, value in table.items() if key not in ("title", "about")}


def saved_rows():
    return {model: rows for model, rows in all_rows().items() if not model.startswith(("Import", "Audit", "User"))}


def start_campaign(user, **fields):
    client = signed_in(user)
    response = fill(client, "/campaigns/new/", **{"name": "Rim", "pack": None} | fields)
    run_imports()
    return Page(client.get(response.url) if response.status_code == 302 else response)


def test_the_stock_pack_uses_every_table_and_every_list():
    pack = packs.stock_packs()[STOCK_PACK.name]
    tables = {key: {table.key for table in game.armoury} for key, game in GAMES.items() if game.armoury}
    assert {key: set(given) for key, given in pack.heading.armoury.items()} == tables
    assert pack.lists.keys() == packs.sections().keys()


def test_an_export_gives_another_campaign_the_same_pack_and_a_second_import_changes_nothing(cast):
    assert "“The Cinder Reach” is imported" in bring_in(cast.gwen, cast.campaign, STOCK).text
    other, exported = members.found(Campaign(name="Rim"), cast.sam.pk), pack_of(cast.gwen, cast.campaign)
    bring_in(cast.sam, other, exported)
    assert universe(cast.sam, other) == universe(cast.gwen, cast.campaign)
    assert universe(cast.sam, other).keys() == {"pack", "armoury", *packs.sections()}

    before = saved_rows()
    for again in (STOCK, exported):
        assert "has all of this already" in Page(preview(cast.gwen, cast.campaign, again)).text
    assert saved_rows() == before


def test_the_preview_says_what_would_change_and_saves_nothing(cast):
    bring_in(cast.gwen, cast.campaign, QUANTUM + TUG)
    before = saved_rows()
    page = Page(preview(cast.gwen, cast.campaign, STOCK + TUG.replace("hull = 5", "hull = 6")))
    assert re.search(r"plating → ice jacket \(shield; power to [a-z (%)]+ [0-9.]+ → [0-9.]+[;)]", page.text)
    assert "NewAssessor,LanternReplacedTug" in page.text.replace(" ", "")
    assert saved_rows() == before


def test_an_entry_replaces_its_namesake_whole_and_leaves_the_rest(cast):
    bring_in(cast.gwen, cast.campaign, f"{QUANTUM}{TUG}shields = 9\n{TUG.replace('Tug', 'Barge')}")
    bring_in(cast.gwen, cast.campaign, f"pack = 1\n{TUG}torpedoes = ['quantum']")
    barge, tug = (ship_class.built for ship_class in cast.campaign.ship_classes.order_by("name"))
    assert (barge.hull, tug.shields, tug.torpedoes) == (5, 0, ("quantum",))


def test_a_campaign_starts_from_the_stock_pack_and_the_computer_plays_each_scenario(cast, caplog, monkeypatch):
    monkeypatch.setattr("battles.referee.computer.POSTS_A_VISIT", 4)
    assert "is imported" in start_campaign(cast.sam, universe=STOCK_PACK.name).text
    campaign, sam = Campaign.objects.get(name="Rim"), signed_in(cast.sam)
    assert {scenario.rules_id for scenario in campaign.scenarios.all()} == {"power", "initiative", "tiles", "ground"}
    for scenario in campaign.scenarios.all():
        fill(sam, f"/campaigns/{campaign.pk}/battles/new/?rules={scenario.rules_id}&scenario=saved-{scenario.pk}")
        thread = Thread.objects.get(title=scenario.title)
        assert battle(thread).setup["armoury"] == campaign.armoury[scenario.rules_id]
        read(cast.sam, thread.get_absolute_url())
        muster.seat_computer(viewer(cast.sam, thread))
        muster.start(viewer(cast.sam, thread))
        sweep.play_computer()
        assert len(set(battle(thread).actions.filter(kind="orders").values_list("side", flat=True))) == 2, scenario
        read(cast.sam, thread.get_absolute_url())
    assert caplog.messages == []


@pytest.mark.parametrize("rules", ["power", "tiles", "initiative", "ground", "deck"])
def test_a_scenario_that_was_saved_from_a_battle_travels(cast, rules):
    gwen, other = signed_in(cast.gwen), members.found(Campaign(name="Rim"), cast.sam.pk)
    query = f"?rules={rules}&scenario={GAMES[rules].practice}"
    thread = fill(gwen, f"/campaigns/{cast.campaign.pk}/battles/new/{query}").url
    fill(gwen, f"{thread}save-scenario/")
    exported = pack_of(cast.gwen, cast.campaign)
    assert "has all of this already" in Page(preview(cast.gwen, cast.campaign, exported)).text
    bring_in(cast.sam, other, exported)
    ours, theirs = (campaign.scenarios.get().setup for campaign in (cast.campaign, other))
    assert theirs == without_nothings(ours)


def test_a_campaign_starts_from_an_uploaded_pack(cast):
    start_campaign(cast.sam, pack=SimpleUploadedFile("ours.toml", (QUANTUM + TUG).encode()))
    campaign = Campaign.objects.get(name="Rim")
    assert (campaign.armoury["power"]["torpedo"]["quantum"]["damage"], campaign.ship_classes.get().name) == (40, "Tug")


def test_no_campaign_starts_from_a_file_that_is_no_pack(cast):
    assert "this is not a pack" in start_campaign(cast.sam, pack=SimpleUploadedFile("a.toml", b"rules = 1")).text
    assert not Campaign.objects.filter(name="Rim").exists()


SCENARIO = '[[scenario]]\ntitle = "Raid"\nrules = "{}"\nsetup = {{ {} }}'
FAULTS = [
    ("ships = []", "unknown field `ships`"),
    ("armoury.chess.pawn.white = {}", "armoury: unknown field `chess`"),
    ("armoury.power.cannon.big = {}", "armoury, power: unknown field `cannon`"),
    ("armoury.power.emitter.lance = { damage = 0 }", "armoury, power, emitter, lance, damage: expected"),
    ("armoury.power.emitter.lance = 3", "armoury, power, emitter, lance: expected a table"),
    ("armoury.power.torpedo.Quantum = {}", "armoury, power, torpedo: 'quantum' is given twice"),
    ("armoury.ground.terrain.snow = { look = 'ice' }", "armoury, ground, terrain, snow, look: unknown value"),
    (f"{TUG}emitter_type = 'phaser'", "ship_class 1, emitter_type: “phaser”"),
    (f"{TUG}speed = 9", "ship_class 1: unknown field `speed`"),
    (f"{TUG}min_crew = 9", "ship_class 1: The minimum crew"),
    (TUG + TUG, "ship_class 2: “Tug”"),
    ("[[ship_class]]\nname = 'Tug'", "ship_class 1, hull"),
    ("[[map]]\nname = 'Moor'\ntext = 'x'", "map 1, Moor"),
    ("[[lore]]\ntitle = 'Altair'\ntext = ''", "lore 1: A page needs a title and a text"),
    ("[[lore]]\ntitle = 'Altair'\ntext = 2014-03-04", "lore: it holds a date"),
    ("[[lore]]\ntitle = 'Altair'\ntext = '[private=nobody]Hush[/private]'", "lore 1: "),
    (SCENARIO.format("chess", ""), "scenario 1, rules: there is no game called 'chess'"),
    (SCENARIO.format("power", "ship = [{ name = 'A', side = 'B' }]"), "scenario 1, setup: ship 1"),
    (SCENARIO.format("power", "ship = 3"), "scenario 1, setup: ship"),
    (SCENARIO.format("power", "armoury = 3"), "scenario 1, setup: armoury"),
]


def test_a_bad_file_is_refused_by_its_key_and_imports_nothing_even_if_confirmed(cast):
    before = saved_rows()
    for fault, says in FAULTS:
        previewed = preview(cast.gwen, cast.campaign, QUANTUM + fault)
        assert not Page(previewed).find("button", name="confirm"), fault
        assert says in Page(previewed).text
        assert says in confirm(cast.gwen, previewed).text
    assert saved_rows() == before


def page(title, text="A star."):
    return f"[[lore]]\ntitle = '{title}'\ntext = '{text}'\n"


def test_a_pack_that_the_site_fails_to_save_leaves_nothing(cast, monkeypatch):
    bring_in(cast.gwen, cast.campaign, "pack = 1\n" + page("Vega"))
    before, pack = saved_rows(), QUANTUM + TUG + page("Altair") + page("Vega", "A blue star.")
    with monkeypatch.context() as broken:
        broken.setattr("battles.forum.audit.record", lambda *args: 1 / 0)
        assert "Send the file again" in bring_in(cast.gwen, cast.campaign, pack).text
    assert saved_rows() == before
    assert "with 4 changes" in bring_in(cast.gwen, cast.campaign, pack).text
    assert "Altair" in read(cast.ada, f"/search/?q=star&campaign={cast.campaign.pk}").text


def test_nothing_shows_until_all_is_saved_and_a_page_that_is_written_meanwhile_is_not_doubled(cast):
    judged = packs.judge(packs.read((QUANTUM + page("Altair")).encode()), cast.campaign.pk, cast.gwen.pk)
    work = saving.save(cast.campaign, cast.gwen.pk, [change for changes in judged.values() for change in changes])
    next(work)
    assert universe(cast.gwen, cast.campaign) == {"pack": 1, "armoury": {}}
    fill(signed_in(cast.ada), f"/campaigns/{cast.campaign.pk}/lore/new/", title="ALTAIR", text="Mine.")
    with pytest.raises(FormatError, match="just written a page called Altair"):
        finish(work)
    assert universe(cast.gwen, cast.campaign)["armoury"] == {}
    assert [thread.title for thread in Thread.objects.all()] == ["ALTAIR"]


def test_an_import_replaces_nothing_that_its_preview_called_unchanged(cast):
    bring_in(cast.gwen, cast.campaign, "pack = 1\n" + page("Vega"))
    previewed = preview(cast.gwen, cast.campaign, QUANTUM + page("Vega"))
    bring_in(cast.gwen, cast.campaign, "pack = 1\n" + page("Vega", "Edited."))
    assert "ReplacedVega" in confirm(cast.gwen, previewed).text.replace(" ", "")
    assert universe(cast.gwen, cast.campaign)["lore"][0]["text"] == "Edited."


def test_a_faulty_pack_starts_no_campaign_and_is_listed_as_refused(cast):
    faulty = f"pack = 1\n{TUG.replace('hull = 5', 'hull = -5')}"
    refused = start_campaign(cast.sam, pack=SimpleUploadedFile("ours.toml", faulty.encode()))
    assert "ship_class 1, hull" in refused.text
    assert refused.value("name") == "Rim"
    assert Campaign.objects.get() == cast.campaign
    preview(cast.gwen, cast.campaign, faulty)
    assert cast.campaign.imports.get().status == "refused"


def test_one_pack_changes_only_so_many_pages(cast, monkeypatch):
    monkeypatch.setattr("battles.packs.lore.MOST_REPLACED", 1)
    bring_in(cast.gwen, cast.campaign, "pack = 1\n" + page("Vega") + page("Rigel"))
    one, both = ("pack = 1\n" + page("Vega", "Blue.") + page("Rigel", text) for text in ("A star.", "Blue."))
    assert "can change 1 of your pages, and this changes 2" in bring_in(cast.gwen, cast.campaign, both).text
    assert "with 1 change." in bring_in(cast.gwen, cast.campaign, one).text


def test_what_only_gms_read_stays_so_from_one_campaign_to_the_next(cast):
    first = members.found(Campaign(name="Rim"), cast.sam.pk)
    bring_in(cast.sam, first, STOCK)
    bring_in(cast.gwen, cast.campaign, pack_of(cast.sam, first))
    bring_in(cast.gwen, cast.campaign, "pack = 1\n[[lore]]\ntitle = 'The ledger'\ntext = 'It was paid twice.'")
    ledger, town = (cast.campaign.threads.get(title=title) for title in ("The ledger", "Kettle Deep"))
    for user in (cast.gwen, cast.ada, None):
        client, is_gm = signed_in(user), user == cast.gwen
        assert ("paid twice" in client.get(ledger.get_absolute_url(), follow=True).text) == is_gm
        page = client.get(town.get_absolute_url(), follow=True).text
        assert ("last warm town" in page, "river is cooling" in page) == (True, is_gm)
        assert ("river is cooling" in pack_of(user, cast.campaign)) == is_gm


@pytest.mark.parametrize(
    "data",
    [
        STOCK.replace("\n", "\r\n").encode("utf-8-sig"),
        STOCK.replace("\n", "\r\n").encode("utf-16"),
        STOCK.encode("cp1252"),
        f"```toml\n{STOCK}```\n".encode(),
        json.dumps(tomllib.loads(STOCK)).encode(),
    ],
    ids=["Notepad", "PowerShell", "Windows Western", "code fence", "JSON"],
)
def test_a_pack_is_read_however_it_was_saved(data):
    assert packs.read(data) == packs.read(STOCK.encode())
