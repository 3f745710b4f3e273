from ground.maps import approvals
from ground.maps.stock import STOCK
from ground.maps.text import write_map
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, MISSING, OPEN, WRONG_METHOD, Route

EDITORS, EDITORS_ACT = "s---oo-", "s---rr-"
FORDS = STOCK["three-fords"].layout
MAP = {"name": "Fords", "text": write_map(FORDS)}
UNIT = {"name": "Militia", "kind": "infantry", "attack": "0.5", "range": 1, "hp": 1}

ROUTES = {
    "ground-tables": Route("campaign", OPEN),
    "ground-unit-edit": Route("campaign", GM, GM_ACTS, UNIT),
    "maps": Route("campaign", OPEN),
    "map-new": Route("campaign", MEMBERS, ACTS, MAP),
    "map-generate": Route("campaign", "rrrrrrr"),
    "map-survey": Route("map-kind", WRONG_METHOD, OPEN, MAP),
    "map": Route("map", OPEN),
    "map-image": Route("unapproved-map", OPEN),
    "map-text": Route("map", OPEN),
    "map-edit": Route("map", EDITORS, EDITORS_ACT, {"delete": ""}),
    "map-review": Route("map", EDITORS, GM_ACTS, {"verdict": "approve", "revision": 1}),
}


def targets(cast, kind):
    approved, draft = (approvals.draft(cast.campaign, cast.ada.pk, name, "", FORDS) for name in ("Fords", "Weirs"))
    approvals.approve(approved, 1)
    missing = [cast.campaign.pk, "0" * 16]
    # Like a whisper to the GM, a draft is for its author and the GM.
    unapproved = ([cast.campaign.pk, draft.key], "whisper", missing)
    return {
        "map-kind": [(["ground"], "public", None)],
        "map": [([cast.campaign.pk, approved.key], kind, [MISSING, "0" * 16]), unapproved],
        "unapproved-map": [unapproved],
    }
