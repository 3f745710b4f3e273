from battles.notices.addresses import unsubscribe_link
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.notices.notifying import notify
from tests.support.routes.route import ACTS, MEMBERS, OPEN, OWNER_ACTS, WRONG_METHOD, Route

ROUTES = {
    "notices": Route("site", MEMBERS),
    "notice": Route("notice", OWNER_ACTS),
    "notices-read": Route("site", WRONG_METHOD, ACTS, {"drawn_at": "2030-03-01T12:00:00+00:00"}),
    "notices-preferences": Route("site", MEMBERS, ACTS, {"do": "disconnect"}),
    "notices-test": Route("site", WRONG_METHOD, ACTS, {"channel": "webhook"}),
    "notices-unsubscribe": Route("unsubscribe", OPEN, OPEN),
}


def targets(cast, kind):
    notify([cast.ada.pk], NoticeKind.GM, cast.discussion(), "The GM has answered.")
    return {
        "notice": [([Notice.objects.filter(user=cast.ada).latest("pk").key], "own", ["0" * 16])],
        "unsubscribe": [([unsubscribe_link(cast.ada.pk).split("/")[-2]], "public", None)],
    }
