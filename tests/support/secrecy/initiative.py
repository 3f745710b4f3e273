import pytest

from battles.models import Battle
from battles.referee import gm, muster, posting
from tests.support.cast import facts, post, viewer
from tests.support.secrecy import Told

# With this secret nobody is aware at the start, and no scan in these tests rolls the 5 that finds anything.
SECRET = "5e" * 32
BLIND = {"perception": 0, "sensors": 0}
HARRIER = {"name": "Harrier", "side": "Earth", "class": "Frigate", "at": "H10"} | BLIND
TINKER = {"name": "Tinker", "side": "Klingon", "class": "Frigate", "at": "M10"} | BLIND
WRAITH = {"name": "Wraith", "side": "Klingon", "class": "Stealth Ship", "at": "H15"} | BLIND


def fix_dice(patch):
    """Ids and the secret are random, and the dice follow from both."""
    patch.setattr(muster, "identified", lambda unit: {**unit, "id": unit["name"].lower().encode().hex()})
    Battle.objects.update(secret=SECRET)


def begin(cast):
    """Kor has the Tinker, in plain sight, and the Wraith."""
    thread = cast.muster("initiative", deadline_hours=24)
    with pytest.MonkeyPatch.context() as patch:
        fix_dice(patch)
        for user, ship in ((cast.ada, HARRIER), (cast.kor, TINKER), (cast.kor, WRAITH)):
            muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    assert (facts(thread)["round"], facts(thread)["Harrier.contacts"]) == (1, ["Tinker"])
    return thread


def secrets(cast, thread):
    harrier, tinker, wraith = (name.encode().hex() for name in ("harrier", "tinker", "wraith"))
    post(cast.kor, thread, "move to G15", unit=wraith)
    yield "a hidden ship’s orders"
    post(cast.kor, thread, "move to J17", unit=wraith)
    yield "replacing them"
    posting.set_standing_orders(viewer(cast.kor, thread), wraith, "scan")
    yield "its standing orders"
    post(cast.kor, thread, "Tinker: hold\nWraith: move to J17")
    post(cast.ada, thread, "hold", unit=harrier)
    assert facts(thread)["Wraith.at"] == "J17"
    yield Told("a round in which it burns", but_not="Wraith")
    gm.correct(viewer(cast.gwen, thread), {"Wraith.hull": 7, "Wraith.at": "A20"}, "Bookkeeping.")
    yield Told("a ruling that damages it and moves it", but_not="Wraith")
    post(cast.kor, thread, "fire rail at Harrier", unit=tinker)
    yield "the orders of the only ship that the enemy knows of"
