"""A signed-in browser is nobody to the API. What tokens may do is in tests/site/api."""

from tests.support.routes.route import MEMBERS, OPEN, WRONG_METHOD, Route

NO_TOKEN, NOTHING = "ttttttt", "-------"

ROUTES = {
    "api-tokens": Route("site", MEMBERS, MEMBERS, {"name": "My bot"}),
    "api-reference": Route("site", OPEN),
    "api-missing": Route("nowhere", NOTHING, NOTHING),
    "api:api-root": Route("site", OPEN),
    "api:openapi-json": Route("site", OPEN, OPEN),
    "api:list_battles": Route("site", NO_TOKEN),
    "api:read_battle": Route("battle", NO_TOKEN),
    "api:list_posts": Route("battle", NO_TOKEN, NO_TOKEN),
    "api:make_post": Route("battle", NO_TOKEN, NO_TOKEN),
    "api:preview_orders": Route("battle", WRONG_METHOD, NO_TOKEN),
    "api:export_battle": Route("battle", NO_TOKEN),
    "api:list_scenes": Route("site", NO_TOKEN),
    "api:read_scene": Route("battle", NO_TOKEN),
    "api:list_scene_posts": Route("battle", NO_TOKEN, NO_TOKEN),
    "api:make_scene_post": Route("battle", NO_TOKEN, NO_TOKEN),
    "api:export_scene": Route("battle", NO_TOKEN),
}


def targets(cast, kind):
    return {"nowhere": [(["ships"], "public", None)]}
