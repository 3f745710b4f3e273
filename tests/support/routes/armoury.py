from tests.support.routes.route import GM, GM_ACTS, MISSING, OPEN, Route

QUANTUM = {"name": "quantum", "noun": "torpedo", "damage": 40, "power": 7, "hits_on": 13}
ROUTES = {
    "game-armoury": Route("campaign's game", OPEN),
    "kind-edit": Route("campaign's game", GM, GM_ACTS, QUANTUM, "?table=torpedo"),
}


def targets(cast, kind):
    return {"campaign's game": [([cast.campaign.pk, "power"], kind, [MISSING, "power"])]}
