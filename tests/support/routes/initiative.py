from tests.support.routes.route import GM, GM_ACTS, OPEN, Route

CLASS = {
    "name": "Ice Hauler",
    "outline": "freighter",
    **dict.fromkeys(["hull", "agility", "sensors", "stealth", "gunners", "missiles"], 5),
    **dict.fromkeys(["perception", "gunnery", "defence", "endurance", "engineering"], 50),
}

ROUTES = {
    "initiative-classes": Route("campaign", OPEN),
    "initiative-class-edit": Route("campaign", GM, GM_ACTS, CLASS),
    "initiative-class-art": Route("campaign", GM, GM_ACTS, {"remove": ""}, "?name=Frigate"),
}
