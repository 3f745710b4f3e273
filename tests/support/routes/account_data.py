from tests.support.routes.route import MEMBERS, Route

# Without the right password, each only shows its form again.
ROUTES = {
    "account-data": Route("site", MEMBERS, MEMBERS),
    "account-delete": Route("site", MEMBERS, MEMBERS, {"prose": "erase"}),
}
