from tests.support.cast import post
from tests.support.pictures import uploaded
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, OPEN, OWNER, OWNER_ACTS, WRONG_METHOD, Route

REMOVE = {"remove": ""}

ROUTES = {
    "picture": Route("picture", OPEN),
    "picture-upload": Route("site", WRONG_METHOD, "xoooooo"),
    "pictures": Route("site", MEMBERS, ACTS, {"delete": "0" * 16}),
    "portrait": Route("site", MEMBERS, ACTS, REMOVE),
    "faction-emblem": Route("faction", GM, GM_ACTS, REMOVE),
    "design-art": Route("design", OWNER, OWNER_ACTS, REMOVE),
}


def targets(cast, kind):
    (shown, openly), (whispered, quietly), (loose, _) = (uploaded(cast.ada) for _ in range(3))
    post(cast.ada, cast.discussion(openly), text=quietly, to="gm")
    audiences = {shown: kind, whispered: "whisper", loose: "own"}
    return {"picture": [([item.key, 40, 30], audience, ["0" * 16, 40, 30]) for item, audience in audiences.items()]}
