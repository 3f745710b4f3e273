import re

import pytest

from battles.games import GAMES
from battles.rulebook.chapters import COMMON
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
