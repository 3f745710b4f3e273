"""Mustering for the ground games, and their board as the server writes it."""

import pytest

from battles.referee import muster
from tests.support.cast import facts, post, signed_in, viewer
from tests.support.contracts.ground import group
from tests.support.secrecy.ground import FIELD, open_battle

pytestmark = pytest.mark.django_db


def enlist(user, thread, **fields):
    return signed_in(user).post(f"{thread.get_absolute_url()}enlist/", fields)


def test_a_force_is_so_many_of_each_type_and_a_side_has_one(cast):
    thread = open_battle(cast, "ground", FIELD)
    assert "needs at least one group of troops" in enlist(cast.ada, thread, side="Earth", **{"count-fighter": 1}).text
    army = {"count-fighter": 2, "count-at-pt": 7}
    assert "turbolaser damage" in enlist(cast.ada, thread, side="Earth", ship="Avenger", **army).text
    enlist(cast.ada, thread, side="Earth", name="First Legion", turbolasers=4, **army)
    assert "Earth has one ground commander" in enlist(cast.amy, thread, side="Earth", **army).text
    enlist(cast.kor, thread, side="Klingon", **{"count-at-pt": 3})
    muster.start(viewer(cast.ada, thread))
    counts = {name: count for name, count in facts(thread).items() if name.endswith((".count", ".turbolasers"))}
    troops = {"AT-PT.count": 7, "Fighter.count": 12, "Fighter 2.count": 12, "AT-PT 2.count": 3}
    assert counts == troops | {"Earth ship 1.turbolasers": 4}


def test_a_unit_that_the_gm_adds_during_the_muster_is_copied_into_the_battle(cast):
    thread = open_battle(cast, "ground", FIELD)
    cast.campaign.unit_types.create(name="Rancor", attack=9, range=0, hp=80, kind="walker")
    enlist(cast.ada, thread, side="Earth", **{"count-rancor": 2})
    enlist(cast.kor, thread, side="Klingon", **{"count-at-pt": 3})
    cast.campaign.unit_types.all().delete()
    muster.start(viewer(cast.ada, thread))
    assert facts(thread)["Rancor.hp"] == 160


def test_names_stay_text_on_the_board_in_a_draft_and_in_a_report(cast):
    thread = open_battle(cast, "ground", {"structure": [{"name": "<i>Fort", "type": "bunker", "at": "J9"}]})
    for user, side, name, square in ((cast.ada, "Earth", '<i>"A', "J10"), (cast.kor, "Klingon", "<i>B", "J11")):
        muster.enlist(viewer(user, thread), {"side": side, "group": [group(name, "Sith Warrior", 30, at=square)]})
    muster.start(viewer(cast.ada, thread))
    client, url, orders = signed_in(cast.ada), thread.get_absolute_url(), 'split <i>"A 5 as <i>C\nmove <i>C into <i>F'
    pages = [client.get(url), client.post(f"{url}check/", {"orders": orders})]
    pages.append(client.get(f"/posts/{post(cast.ada, thread, orders).key}/report/"))
    for page in pages:
        assert "&lt;i&gt;Fort" in page.text
        assert "front-plot" in page.text
        assert "<i>" not in page.text
