from battles.referee import muster
from tests.support.cast import post, viewer


def begin(cast):
    thread = cast.muster("ambush")
    muster.enlist(viewer(cast.ada, thread), {"name": "Harrier", "side": "Earth"})
    muster.enlist(viewer(cast.kor, thread), {"name": "Ghost", "side": "Klingon", "hidden": True})
    muster.start(viewer(cast.ada, thread))
    return thread


def secrets(cast, thread):
    post(cast.kor, thread, "dive deep")
    yield "a hidden unit’s sealed orders"
    post(cast.kor, thread, "hold still")
    yield "replacing them"
