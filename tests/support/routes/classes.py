from tests.support.routes.route import GM, GM_ACTS, OPEN, Route

CLASS = {
    "name": "Tug",
    "outline": "saucer",
    "shield_type": "plating",
    "emitter_type": "beam",
    **dict.fromkeys(["hull", "system_hp", "shields", "power", "battery", "emitters", "emitter_damage"], 5),
    **dict.fromkeys(["forward_tubes", "aft_tubes", "crew", "min_crew"], 1),
}

ROUTES = {
    "ship-classes": Route("campaign", OPEN),
    "ship-class-edit": Route("campaign", GM, GM_ACTS, CLASS),
    "ship-class-art": Route("campaign", GM, GM_ACTS, {"remove": ""}, "?name=NX"),
}
