from battles.referee import muster
from spacewars.accounts.models import User
from tests.support.cast import VIGIL, battle, post, viewer
from tests.support.secrecy import Told


def begin(cast):
    """Kor is the Ghost's captain, and Tam holds its other seats."""
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Ghost", "side": "Klingon"}, first_seat_only=True)
    muster.take_seat(viewer(User.objects.create_user("tam"), thread), battle(thread).setup["ship"][1]["id"])
    muster.start(viewer(cast.ada, thread))
    return thread


def secrets(cast, thread):
    tam = User.objects.get(username="tam")
    post(cast.kor, thread, "evasive action")
    yield "a captain’s order that stops the round waiting for the gunner"
    post(cast.kor, thread, "lock on")
    yield "replacing it"
    post(tam, thread, "fire C1 at Vigil lane A")
    yield Told("a ship’s last orders are in", but_not="at Vigil lane")
    post(tam, thread, "fire A1 at Vigil lane B\nlaunch drones")
    yield "other shots"
    post(cast.kor, thread, "ram Vigil lane B")
    yield "an order that overrides them"
