from tests.support.routes.route import MISSING, OPEN, Route

ROUTES = {
    "archive": Route("site", OPEN),
    "search": Route("campaign-wide", OPEN, query="?q=secret"),
    "replay": Route("battle", OPEN),
    "after-action": Route("battle", OPEN),
    "campaign-feed": Route("feed", OPEN),
}


def targets(cast, kind):
    """A private campaign has no feed, even for its members: see archive/test_feeds.py."""
    return {
        "campaign-wide": [([], "public", [])],
        "feed": [([cast.campaign.pk], "public", [MISSING])] * (kind == "public"),
    }
