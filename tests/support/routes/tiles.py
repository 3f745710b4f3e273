from battles.referee import muster
from ships.officers.models import Officer
from ships.shipyard.models import ShipDesign
from tests.support.cast import VIGIL, viewer
from tests.support.routes.route import (
    ACTS,
    MEMBERS,
    MISSING,
    OPEN,
    OWNER,
    OWNER_ACTS,
    WRONG_METHOD,
    Route,
)

DESIGN = {"name": "Wasp", "text": ".L.\nBRE"}

ROUTES = {
    "shipyard": Route("site", OPEN),
    "design-new": Route("site", MEMBERS, ACTS, DESIGN),
    "design-survey": Route("site", WRONG_METHOD, OPEN, DESIGN),
    "design": Route("design", OPEN),
    "design-edit": Route("design", OWNER, OWNER_ACTS, {"delete": ""}),
    "tile-ships": Route("tile battle", OPEN),
    "officers": Route("campaign", OPEN),
}


def targets(cast, kind):
    Officer.objects.create(campaign=cast.campaign, character=cast.character(cast.ada, "Lt. Ro"), job="pilot")
    shared, private = (ShipDesign.objects.create(owner=cast.ada, shared=flag, **DESIGN) for flag in (True, False))
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Ghost", "side": "Klingon"})
    muster.start(viewer(cast.ada, thread))
    return {
        "tile battle": [([thread.pk], kind, [MISSING])],
        "design": [([shared.key], "public", None), ([private.key], "own", ["0" * 16])],
    }
