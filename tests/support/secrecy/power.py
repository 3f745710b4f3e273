from battles.models import Seat
from battles.referee import posting
from tests.support.cast import post, viewer
from tests.support.secrecy import Told


def begin(cast):
    """One round has been fought."""
    thread = cast.duel(pacing="sealed", aimed_shots=True, deadline_hours=24)
    post(cast.ada, thread, "fire photon at Raptor", "Fire!")
    post(cast.kor, thread, "hold")
    return thread


def secrets(cast, thread):
    posting.set_standing_orders(viewer(cast.kor, thread), Seat.objects.get(player=cast.kor).key, "retreat")
    yield "standing orders"
    post(cast.kor, thread, "fire beam 3 at Enterprise engines")
    yield Told("a ship’s orders are in", but_not="beam 3")
    post(cast.kor, thread, "raise shields\nretreat")
    yield "replacing them"
