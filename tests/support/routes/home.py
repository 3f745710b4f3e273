from battles.drafts import together
from battles.models import Thread
from tests.support.cast import viewer
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, MISSING, OPEN, WRONG_METHOD, Route

SIGNED_IN, OFF = "toooooo", "-------"
LEVEL = {"level": "watch"}

ROUTES = {
    "explore": Route("site", OPEN),
    "my-battles": Route("site", MEMBERS),
    "next": Route("site", SIGNED_IN),
    "away": Route("site", MEMBERS, ACTS, {"back": ""}),
    "following": Route("site", MEMBERS),
    "following-read": Route("site", WRONG_METHOD, ACTS, {"drawn_at": "2027-01-01T00:00:00+00:00"}),
    "thread-follow": Route("thread", MEMBERS, ACTS, LEVEL),
    "board-follow": Route("board", MEMBERS, ACTS, LEVEL),
    "campaign-follow": Route("campaign", MEMBERS, ACTS, LEVEL),
    "drafts": Route("site", MEMBERS, ACTS),
    "drafts-sync": Route("site", "ttttttt", "ttttttt"),  # it must be told whose they are
    "shared-draft-new": Route("battle", "s-oooo-", "s-oooo-"),
    "shared-draft": Route("shared-draft", MEMBERS, ACTS, {"leave": ""}),
    "nudge": Route("campaign", WRONG_METHOD, GM_ACTS, {"player": "ada"}),
    "campaign-announcements": Route("campaign", GM, GM_ACTS, {"remove": ""}),
    "manifest": Route("site", OPEN),
    "service-worker": Route("site", OPEN),
    "notices-bell": Route("site", SIGNED_IN),
    "notices-device": Route("site", SIGNED_IN, "tnnnnnn"),
    # The site has no keys for Discord here.
    **dict.fromkeys(("discord_login", "discord_callback", "socialaccount_signup"), Route("site", OFF, OFF)),
    **dict.fromkeys(("socialaccount_connections", "socialaccount_login_cancelled"), Route("site", OFF, OFF)),
}
SECRETS = {"draft-secret": "pair"}


def targets(cast, kind):
    thread = Thread.objects.filter(battle__isnull=False).first()
    draft = together.begin(viewer(cast.ada, thread), "draft-secret", None, [cast.kor.pk])
    return {"shared-draft": [([draft.key], "pair", [str(MISSING)])]}
