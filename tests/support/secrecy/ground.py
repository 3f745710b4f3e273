"""The map hides nothing. What a commander has not yet posted is their own."""

from battles.games import GAMES
from battles.referee import muster, posting
from tests.support.cast import battle, signed_in, viewer
from tests.support.pages import Page

FIELD = {"structure": [{"name": "Redoubt", "type": "bunker", "at": "J5"}]}


def open_battle(cast, rules, setup):
    """Ada attacks for Earth, and Kor defends."""
    sides = ("Earth", "Klingon")
    setup = {"attacker": "Earth", "defender": "Klingon"} | setup
    return muster.open_battle(cast.ada.pk, cast.campaign.pk, GAMES[rules], title="Landfall", sides=sides, setup=setup)


def begin(cast, rules="ground", setup=FIELD):
    thread = open_battle(cast, rules, setup)
    for user, side, name in ((cast.ada, "Earth", "Marines"), (cast.kor, "Klingon", "Guards")):
        force = {"side": side, "group": [{"name": name, "type": "Standard Infantry", "count": 20}]}
        muster.enlist(viewer(user, thread), force)
    muster.start(viewer(cast.ada, thread))
    return thread


def secrets(cast, thread):
    plan = "deploy Guards at B2\ndone"
    cards = Page(signed_in(cast.kor).post(f"{thread.get_absolute_url()}check/", {"orders": plan})).text
    assert "at B2 Guards" in cards
    yield "a deployment that is planned on the board"
    posting.set_standing_orders(viewer(cast.kor, thread), battle(thread).setup["force"][1]["id"], plan)
    yield "standing orders"
