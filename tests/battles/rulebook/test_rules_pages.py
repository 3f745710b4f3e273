import re

import pytest

from battles.armoury import editing
from battles.armoury.listing import listing_of
from battles.games import GAMES
from battles.rulebook.chapters import COMMON
from battles.rulebook.rewording import FIGURE, STOCK_ONLY
from tests.support.cast import post
from tests.support.pages import read

pytestmark = pytest.mark.django_db


def anchors(url):
    return [attrs["id"] for _, attrs in read(None, url).tags if "id" in attrs]


def test_each_rule_has_one_anchor():
    found = anchors("/rules/power/")
    assert len(found) == len(set(found))
    assert set(found) >= {*(f"P{n}" for n in range(1, 19)), *(f"C{n}" for n in range(1, 12))}
    assert "C1" in anchors("/rules/")


@pytest.mark.parametrize("rules", GAMES)
def test_each_house_ruling_is_marked_and_each_inner_link_lands(rules):
    url = f"/rules/{rules}/"
    paths = (GAMES[rules].rulebook, *dict(GAMES[rules].annexes).values(), COMMON)
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    page = read(None, url)
    assert page.html.count('<span class="badge">House ruling') == len(re.findall(r"\n\n>", source)) > 0
    assert {link["href"][1:] for link in page.find("a") if link["href"].startswith("#")} <= set(anchors(url))


def test_a_report_links_to_rules_that_are_there(cast):
    thread = cast.duel()
    post(cast.ada, thread, "raise shields\nfire beam 4 at Raptor")
    cited = {link["href"] for link in read(None, thread.get_absolute_url()).find("a", **{"class": "rule"})}
    assert "/rules/power/#P4" in cited
    assert cited <= {f"/rules/power/#{anchor}" for anchor in anchors("/rules/power/")}


def test_an_unknown_game_has_no_page(client):
    assert client.get("/rules/chess/").status_code == 404


def with_own(cast, rules, table, key, **figures):
    (own,) = [other for other in GAMES[rules].armoury if other.key == table]
    editing.save(cast.campaign.pk, GAMES[rules], own, key, figures)


def own_rules(cast, rules):
    """The game's own chapter, without those that every game shares."""
    page = read(cast.ada, f"/rules/{rules}/?campaign={cast.campaign.pk}")
    return re.split("From space to deck|Common rules", page.text)[0]


@pytest.mark.parametrize("rules", GAMES)
def test_each_marked_figure_is_the_stock_one_and_no_mark_reaches_the_page(cast, rules):
    game = GAMES[rules]
    tables = [table for table, _ in game.own_figures(cast.campaign, None)] if game.own_figures else game.armoury
    stock = {
        f"{table.key}.{row.key}.{field}": cell
        for table in tables
        for row in listing_of(table, {}).rows
        for field, cell in zip(table.form.base_fields, row.cells, strict=True)
    }
    source = game.rulebook.read_text(encoding="utf-8")
    assert set(FIGURE.findall(source)) <= set(stock.items())
    for place in " ".join(places for places, _ in STOCK_ONLY.findall(source)).split():
        assert any(f"{known}.".startswith(f"{place}.") for known in stock), place
    assert "<span" not in read(None, f"/rules/{rules}/").text


def test_power_rules_take_a_campaigns_words_and_figures(cast):
    with_own(cast, "power", "emitter", "beam", name="ion lance", damage=3, hits_on=19)
    with_own(cast, "power", "system", "engines", name="hyperdrive", plural=False)
    with_own(cast, "power", "repair", "hull", name="welding", power=9)
    text = own_rules(cast, "power")
    assert "P4 Ion lances" in text
    assert "An ion lance does 3 damage for each 1 power" in text
    assert "Ion lance 95% (19 or less)" in text
    assert "fire ion lance 2 at Raptor hyperdrive x2" in text
    assert "Hull 1 9" in text
    assert "of 4 damage each" not in text
    assert not re.search(r"\b(beams?|engines)\b", text, re.IGNORECASE)
    assert "three beams of 4 damage each" in read(None, "/rules/power/").text


def test_a_name_stays_text_and_an_order_that_takes_no_name_keeps_its_words(cast):
    with_own(cast, "tiles", "components", "e", name="ion *thruster*`s")
    with_own(cast, "tiles", "weapons", "i", name="mass driver", damage=4)
    text = own_rules(cast, "tiles")
    assert "With a working ion *thruster*`s, the engineer" in text
    assert "all power to engines" in text
    assert "A mass driver does 4 damage" in text


def test_an_abbreviations_new_name_gets_no_capital(cast):
    with_own(cast, "initiative", "weapons", "pdc", name="flak gun")
    text = own_rules(cast, "initiative")
    assert "the drive, the flak gun, the rail" in text
    assert "fire flak gun at Canterbury" in text


def test_ground_and_deck_rules_take_a_campaigns_units_and_moves(cast):
    with_own(cast, "ground", "structure", "bunker", name="igloo")
    with_own(cast, "ground", "movement", "infantry", move=3)
    cast.campaign.unit_types.create(name="Yeti", kind="infantry", attack=7, range=0, hp=9)
    cast.campaign.unit_types.create(name="Sledge", kind="wheeled", attack=4, range=1, hp=30)
    ground, deck = own_rules(cast, "ground"), own_rules(cast, "deck")
    assert "An igloo holds 20 infantry" in ground
    assert "Sledge Own 4130wheeled" in ground
    assert "Infantry move 3 squares" in deck
    assert "Yeti Own 709infantry" in deck
    assert "Sledge" not in deck


def test_a_battles_rules_keep_the_words_that_it_opened_with(cast):
    with_own(cast, "power", "emitter", "beam", name="lance")
    thread = cast.duel()
    with_own(cast, "power", "emitter", "beam", name="maser")
    assert "A lance does 2 damage" in read(cast.ada, f"/rules/power/?battle={thread.pk}").text
