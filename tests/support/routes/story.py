from battles.forum import applications, boards, lore
from battles.models import Board, Campaign, Character, Circle, Thread
from battles.models.threads import id_marks
from battles.visibility.access import NO_READER, role_in
from tests.support.cast import post
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, MISSING, OPEN, Route

INSIDERS, INSIDERS_ACT = "s-oooo-", "s-rrrr-"
OWNER_OR_GM, OWNER_OR_GM_ACTS = "s---oo-", "s---rr-"
WORDS = {"title": "Plans", "text": "New words"}
SHEET = {"name": "Zheng", "status": "active"}
BOARD = {"name": "Ward room", "read_by": "all", "write_by": "all"}

ROUTES = {
    "boards": Route("campaign", GM, GM_ACTS),
    "board-new": Route("campaign", GM, GM_ACTS, BOARD),
    "board": Route("board", OPEN),
    "board-edit": Route("board", GM, GM_ACTS, BOARD | {"may_reveal": "on"}),
    "thread-new": Route("board", MEMBERS, ACTS, WORDS),
    "private-scenes": Route("campaign", MEMBERS),
    "private-scene-new": Route("campaign", INSIDERS, INSIDERS_ACT, WORDS | {"gms_read": "on"}),
    "thread-settings": Route("own-thread", OWNER_OR_GM, OWNER_OR_GM_ACTS, WORDS),
    "episodes": Route("campaign", OPEN),
    "episode-new": Route("campaign", GM, GM_ACTS, WORDS),
    "episode": Route("episode", OPEN),
    "episode-edit": Route("episode", GM, GM_ACTS, WORDS),
    "cast": Route("campaign", OPEN),
    "campaign-apply": Route("campaign", "sooor-o", "srrro-r", SHEET),  # the owner has applied already
    "application-answer": Route("application", "srrrrrr", "srrrrrr", {"verdict": "accepted"}),
    "character-new": Route("campaign", INSIDERS, INSIDERS_ACT, SHEET),
    "character": Route("character", OPEN),
    "character-edit": Route("character", OWNER_OR_GM, OWNER_OR_GM_ACTS, SHEET),
    "character-portrait": Route("character", OWNER_OR_GM, OWNER_OR_GM_ACTS, {"remove": ""}),
    "character-pass-on": Route("character", OWNER_OR_GM, OWNER_OR_GM_ACTS, {"how": "lend", "to": "amy"}),
    "position-new": Route("campaign", GM, GM_ACTS, WORDS),
    "position-edit": Route("position", GM, GM_ACTS, WORDS),
    "campaign-banner": Route("campaign", GM, GM_ACTS, {"remove": ""}),
    "lore": Route("campaign", OPEN),
    "lore-new": Route("campaign", INSIDERS, INSIDERS_ACT, WORDS),
    "lore-page": Route("lore", OPEN),
    "lore-history": Route("lore", OPEN),
    "lore-edit": Route("lore", INSIDERS, INSIDERS_ACT, WORDS),
    "lore-link": Route("campaign", OPEN, query="?to=Nowhere"),
}
# Each is written only where its audience reads.
SECRETS = {
    "chosen-secret": "chosen",
    "gm-secret": "gms",
    "scene-secret": "pair",
    "several-secret": "several",
    "side-secret": "faction",
    "line-secret": "several",
    "hidden-secret": "whisper",
    "application-secret": "whisper",
}


def targets(cast, kind):
    campaign, gm, missing = (
        Campaign.objects.get(pk=cast.campaign.pk),
        role_in(cast.gwen.pk, cast.campaign.pk)[1],
        [MISSING] * 2,
    )
    episode, position = campaign.episodes.create(title="One"), campaign.positions.create(title="Helm")
    reyes = cast.character(cast.ada, "Reyes", gm_notes="gm-secret")
    hidden = cast.character(cast.ada, "hidden-secret", status=Character.Status.HIDDEN)
    scene = cast.scene(board="Battles", speaker=reyes, episode=episode)
    post(cast.ada, scene, text="Aloud. [private=kor]line-secret[/private]", speaker=str(reyes.pk))
    post(cast.ada, scene, text="side-secret", to="side")
    post(cast.ada, scene, text="several-secret", to=f"{cast.kor.pk},{cast.gwen.pk}")

    people = id_marks([cast.ada.pk, cast.kor.pk])
    chosen = boards.add(
        Board(campaign=campaign, name="chosen-secret", read_by=Circle.CHOSEN, people=people, write_by="all")
    )
    within = boards.add(Board(campaign=campaign, name="chosen-secret within", parent=chosen, write_by="all"))
    gms = boards.add(Board(campaign=campaign, name="gm-secret", read_by=Circle.GMS))
    secret = {"speaker": reyes, "episode": episode}
    plot = cast.scene(text="chosen-secret", title="chosen-secret", board=within.name, **secret)
    plan = cast.scene(cast.gwen, "gm-secret", gms.name, title="gm-secret", episode=episode)
    aside = cast.scene(text="scene-secret", title="scene-secret", board=None, readers=people, **secret)

    page = lore.save(gm, Thread(campaign=campaign, title="Altair"), "A star. [private=GM]gm-secret[/private]", None)
    shut = Thread(campaign=campaign, title="gm-secret", readers=NO_READER, gms_read=True)
    shut = lore.save(gm, shut, "gm-secret", None)
    offered = Character(campaign=campaign, name="application-secret")
    application = applications.apply(
        role_in(cast.ada.pk, campaign.pk)[1], offered, None, {"Why?": "application-secret"}
    )
    return {
        "board": [
            ([campaign.pk, cast.board("Out of character").pk], kind, missing),
            ([campaign.pk, within.pk], "chosen", missing),
            ([campaign.pk, gms.pk], "gms", missing),
        ],
        "own-thread": [([scene.pk], kind, [MISSING]), ([aside.pk], "pair", [MISSING])],
        "story-thread": [
            ([scene.pk], kind, [MISSING]),
            ([plot.pk], "chosen", [MISSING]),
            ([plan.pk], "gms", [MISSING]),
            ([aside.pk], "pair", [MISSING]),
            ([application.pk], "whisper", [MISSING]),
        ],
        "episode": [([campaign.pk, episode.pk], kind, missing)],
        "position": [([campaign.pk, position.pk], kind, missing)],
        "character": [([campaign.pk, reyes.pk], kind, missing), ([campaign.pk, hidden.pk], "whisper", missing)],
        "application": [([application.pk], "whisper", [MISSING])],
        "lore": [([campaign.pk, page.pk], kind, missing), ([campaign.pk, shut.pk], "gms", missing)],
    }
