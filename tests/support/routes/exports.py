from django.core.files.uploadedfile import SimpleUploadedFile

from battles.imports import uploads
from battles.models import Import
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, MISSING, OPEN, Route

ROUTES = {
    "export": Route("thread", OPEN),
    "book": Route("campaign", MEMBERS),
    "episode-book": Route("episode", MEMBERS),
    "imports": Route("campaign", GM),
    "import": Route("import", GM, GM_ACTS, {"confirm": ""}),
    "battle-import": Route("campaign", GM, GM),
    "posts-import": Route("campaign", GM, GM),
    "pack": Route("campaign", GM, GM),
    "pack-export": Route("campaign", GM),
    "old-authors": Route("campaign", MEMBERS, ACTS),
}


def targets(cast, kind):
    job = uploads.receive(cast.campaign, cast.gwen.pk, Import.Kind.PACK, SimpleUploadedFile("a.toml", b"pack = 1"), {})
    return {"import": [([cast.campaign.pk, job.pk], kind, [MISSING, MISSING])]}
