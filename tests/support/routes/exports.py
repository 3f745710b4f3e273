from tests.support.routes.route import GM, OPEN, Route

ROUTES = {
    "export": Route("battle", OPEN),
    "battle-import": Route("campaign", GM, GM),
}
