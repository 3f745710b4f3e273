"""A large battle's page draws only the ships that its reader is looking at."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.games import GAMES
from battles.referee import gm
from ships.rules.tiles import survey
from tests.support.cast import VIGIL, battle, post, signed_in, viewer
from tests.support.pages import read
from tests.support.tile_fleets import STOCK, fleets
from tests.support.turns import Hand


def ship_id(thread, name):
    return battle(thread).load_state().named(name).id


def drawn(page):
    return {name.strip() for name in re.findall(r'<text class="caption"[^>]*>([^<]*)', page.html)}


def link_to(page, name):
    return html.unescape(re.search(rf'<a href="([^"]*)"[^>]*>\s*{name}\s+<small>', page.html)[1])


def weigh(user, thread):
    client = signed_in(user)
    with CaptureQueriesContext(connection) as queries:
        size = len(client.get(thread.get_absolute_url()).content)
    return size, len(queries)


def test_twenty_tile_ships_weigh_little_more_than_two(cast):
    duel, armada = fleets(cast, 2), fleets(cast, 20)
    for user in (cast.kor, None):
        (duel_size, duel_queries), (size, queries) = weigh(user, duel), weigh(user, armada)
        assert size < 1.5 * duel_size
        assert queries <= duel_queries


@pytest.mark.parametrize("game", STOCK)
def test_two_hundred_ships_stay_under_a_megabyte(cast, game):
    size, _ = weigh(cast.kor, fleets(cast, 200, game))
    assert size < 1_000_000


def test_a_muster_surveys_each_design_once():
    ships = [STOCK["tiles"] | {"name": f"Ship {n}", "side": "Earth"} for n in range(20)]
    survey.first_fault.cache_clear()
    for _ in range(2):
        GAMES["tiles"].rules.muster({"ship": ships})
    assert survey.first_fault.cache_info().misses == 1


def test_a_few_ships_are_all_drawn(cast):
    page = read(cast.ada, fleets(cast, 4, stock="Picket").get_absolute_url())
    assert len(drawn(page)) == 4
    assert not page.find("nav", id="tile-fleet")


def test_a_player_sees_their_ship_and_its_target_and_a_link_draws_any_other(cast):
    thread = fleets(cast, 6, stock="Picket")
    page = read(cast.ada, thread.get_absolute_url())
    assert drawn(page) == {"Ship 0", "Ship 1"}
    assert drawn(read(cast.ada, link_to(page, "Ship 5"))) == {"Ship 0", "Ship 5"}
    assert drawn(read(cast.ada, link_to(page, "Ship 2"))) == {"Ship 0", "Ship 1", "Ship 2"}
    assert drawn(read(None, link_to(page, "Ship 5"))) == {"Ship 2", "Ship 5"}

    assert drawn(Hand(cast.ada, thread).send("choose", ship_id(thread, "Ship 3")).page) == {"Ship 0", "Ship 3"}


def test_no_address_draws_them_all_and_an_unknown_ship_is_passed_over(cast):
    thread = fleets(cast, 8, stock="Picket")
    every = "&".join(f"ship={key}" for key in battle(thread).load_state().ships)
    assert len(drawn(read(None, f"/threads/{thread.pk}/ships/?{every}"))) == 3
    assert len(drawn(read(None, f"/threads/{thread.pk}/ships/?ship=nobody"))) == 2
    for other in (cast.muster("tiles"), cast.duel()):
        assert signed_in(None).get(f"/threads/{other.pk}/ships/").status_code == 404


def test_a_carrier_is_drawn_with_its_fighters(cast):
    thread = fleets(cast, 6, stock="Picket")
    carrier = {"name": "Ark", "side": "Klingon", "stock": "Aerie", "fighters": [{"name": "Wasp", "stock": "Wasp"}]}
    gm.reinforce(viewer(cast.gwen, thread), carrier, "Late.")
    for name in ("Ark", "Wasp"):
        page = read(cast.ada, f"/threads/{thread.pk}/ships/?ship={ship_id(thread, name)}")
        assert drawn(page) == {"Ship 0", "Ark", "Wasp"}


def test_sealed_orders_are_shown_only_to_their_side(cast):
    thread = fleets(cast, 6, stock="Picket")
    unit = ship_id(thread, "Ship 4")
    sealed = post(cast.amy, thread, "evasive action", unit=unit)
    url = f"/threads/{thread.pk}/ships/?ship={unit}"
    assert "evasive action" in read(cast.ada, url).text
    for outsider in (cast.kor, None):
        for query in ("", f"&at={sealed.key}", f"&at={sealed.key}&side=Earth"):
            assert "evasive action" not in signed_in(outsider).get(url + query).text


def test_a_report_and_the_replay_draw_the_ship_that_was_fired_on_and_lead_to_the_others(cast):
    thread = fleets(cast, 6, design=VIGIL["design"])
    for user, numbers in ((cast.amy, (2, 4)), (cast.kor, (1, 3, 5))):
        for number in numbers:
            orders = 'fire C1 at "Ship 0" lane C' if number == 1 else "hold"
            post(user, thread, orders, unit=ship_id(thread, f"Ship {number}"))
    last = post(cast.ada, thread, 'fire C1 at "Ship 5" lane C')
    gm.correct(viewer(cast.gwen, thread), {"Ship 3.status": "escaped"}, "Later.")

    report = read(cast.ada, f"/posts/{last.key}/report/")
    assert drawn(report) == {"Ship 0", "Ship 5"}
    assert report.html.count('class="trace ') == 2
    assert report.find("a", href=f"/threads/{thread.pk}/ships/?at={last.key}")
    replay = read(cast.ada, f"/threads/{thread.pk}/replay/?at={last.key}")
    then = read(cast.ada, link_to(replay, "Ship 3"))
    assert "Ship 3" in drawn(then)
    assert "escaped" not in then.text.lower()
