from tests.site.routes.route import ACTS, GM, GM_ACTS, MEMBERS, OPEN, OWNER, OWNER_ACTS, WRONG_METHOD, Route

WORDS = {"title": "Plans", "text": "New words", "reason": "Because"}
OPTIONS = {"pacing": "rounds", "step_minutes": 15, "repairs": "table", "accuracy": "dice", "stalemate_rounds": 20}

ROUTES = {
    "home": Route("site", OPEN),
    "rules": Route("site", OPEN),
    "game-rules": Route("game", OPEN),
    "campaign-new": Route("site", MEMBERS, ACTS, {"name": "Second War"}),
    "campaign-invite": Route("invite", MEMBERS, ACTS),
    "campaign": Route("campaign", OPEN),
    "campaign-members": Route("campaign", OPEN),
    "campaign-join": Route("campaign", WRONG_METHOD, ACTS),
    "campaign-leave": Route("campaign", WRONG_METHOD, "s-rrrr-"),
    "discussion-new": Route("campaign", MEMBERS, ACTS, WORDS),
    "battle-new": Route("campaign", MEMBERS, ACTS, WORDS | OPTIONS | {"sides": "Blue\nRed"}),
    "campaign-settings": Route("campaign", GM, GM_ACTS, {"name": "Renamed"}),
    "faction-new": Route("campaign", GM, GM_ACTS, {"name": "Borg", "colour": "green"}),
    "faction-edit": Route("faction", GM, GM_ACTS, {"name": "Borg", "colour": "green"}),
    "member-edit": Route("member", GM, GM_ACTS, {"is_gm": "on"}),
    "thread": Route("thread", OPEN),
    "thread-poll": Route("thread", OPEN, query="?cursor=0-0"),
    "thread-post": Route("thread", "rrrrrrr", ACTS, WORDS),
    "thread-find-post": Route("thread", OPEN, query="?token=none"),
    "orders-check": Route("battle", WRONG_METHOD, "noooooo", {"orders": "raise shields"}),
    "muster": Route("muster", WRONG_METHOD, ACTS, {"start": ""}),
    "enlist": Route("muster", MEMBERS, ACTS, {"name": "Columbia", "ship_class": "NX", "side": "Earth"}),
    "standing-orders": Route("battle", "s-o-o--", "s-r-r--", {"orders": "raise shields"}),
    "battle-end": Route("battle", GM, GM_ACTS, WORDS | {"winner": "draw"}),
    "battle-archive": Route("muster", GM, GM_ACTS, WORDS),
    "gm-view": Route("battle", GM, GM, {}),
    "post": Route("post", "rrrrrrr"),
    "post-report": Route("post", OPEN),
    "post-quote": Route("post", OPEN),
    "post-history": Route("post", OPEN),
    "post-edit": Route("post", OWNER, OWNER_ACTS, WORDS),
}
