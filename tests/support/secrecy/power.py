from battles.models import Seat
from battles.referee import posting
from tests.support.cast import post, viewer


def begin(cast):
    thread = cast.duel(pacing="rounds", deadline_hours=24)
    post(cast.ada, thread, "fire photon at Raptor", "Fire!")
    return thread


def secrets(cast, thread):
    posting.set_standing_orders(viewer(cast.kor, thread), Seat.objects.get(player=cast.kor).key, "retreat")
    yield "standing orders"
