from tests.support.routes.route import ACTS, GM, MEMBERS, WRONG_METHOD, Route

ROUTES = {
    "practice": Route("game", MEMBERS, ACTS),
    "sandbox": Route("battle", WRONG_METHOD, ACTS),
    "battle-cover": Route("battle", GM, GM, {"reason": "Because"}),
}
