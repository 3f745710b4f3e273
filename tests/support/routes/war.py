from battles.war.models import Errand
from tests.support.routes.route import GM, GM_ACTS, MISSING, OPEN, WRONG_METHOD, Route
from tests.support.war import War

EARTH, EARTH_ACTS = "s--ooo-", "s--rrr-"
FACTIONS = "s-oooo-"
NO_KEY = "0" * 16

ROUTES = {
    "war-rules": Route("site", OPEN),
    "war": Route("campaign", OPEN),
    "war-timeline": Route("campaign", OPEN),
    "war-figures": Route("campaign", OPEN, GM_ACTS, {"repair_hours": 9}),
    "place-new": Route("campaign", GM, GM_ACTS, {"name": "Vega", "square": "k 7"}),
    "commission": Route("campaign", GM, GM),
    "roster": Route("faction", OPEN),
    "place": Route("place", OPEN),
    "place-edit": Route("place", GM, GM_ACTS, {"name": "Vega", "square": "K7"}),
    "place-delete": Route("empty-place", GM, GM_ACTS),
    "engage": Route("theatre", FACTIONS, FACTIONS),
    "unit": Route("unit", OPEN),
    "unit-amend": Route("unit", GM, GM),
    "unit-call-off": Route("unit", WRONG_METHOD, EARTH_ACTS),
    "unit-deed": Route("deed", EARTH, EARTH_ACTS),
    "errand": Route("errand", GM, GM_ACTS, {"hours": "1.5"}),
    "war-muster": Route("engagement", EARTH, EARTH, query="?side=Earth"),
    "war-result": Route("engagement", OPEN, GM_ACTS),
}


def targets(cast, kind):
    war, pk = War(cast), cast.campaign.pk
    ship = war.amend(war.ship("Enterprise", war.earth), hull=1)
    war.ship("Bortas", war.klingon)
    secret = war.ship("faction-secret", war.earth, war.place("Deneb", 0, 7), secret=True)
    war.order(secret, "claim")
    return {
        "place": [([pk, war.altair.pk], kind, [MISSING, MISSING])],
        "empty-place": [([pk, war.sol.pk], kind, [MISSING, MISSING])],
        "theatre": [([pk, war.altair.pk, "power"], kind, [MISSING, MISSING, "power"])],
        "unit": [([pk, ship.key], kind, [MISSING, NO_KEY]), ([pk, secret.key], "faction", [pk, NO_KEY])],
        "deed": [([pk, ship.key, "repair"], kind, [MISSING, NO_KEY, "repair"])],
        "errand": [([pk, Errand.objects.get().key], kind, [MISSING, NO_KEY])],
        "engagement": [([war.engage().pk], kind, [MISSING])],
    }
