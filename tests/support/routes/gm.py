from battles.gm import moderation
from battles.models import Complaint, Post, Scenario
from battles.referee import gm
from ships.shipyard.models import Submission
from tests.support.cast import post, viewer
from tests.support.routes.route import ACTS, GM, GM_ACTS, MEMBERS, MISSING, WRONG_METHOD, Route

WHY = {"reason": "Because"}
HULL = {"fact:Enterprise.hull": 5, "initial-fact:Enterprise.hull": 100}
TALON = {"name": "Talon", "ship_class": "NX", "side": "Klingon"}

ROUTES = {
    "dashboard": Route("site", MEMBERS, WRONG_METHOD),
    "audit-log": Route("campaign", GM),
    "member-discipline": Route("member", GM, GM_ACTS, WHY | {"measure": "ban"}),
    "complaint": Route("complaint", WRONG_METHOD, GM_ACTS, {"hide": ""}),
    "scenario-save": Route("battle", GM, GM_ACTS, {"title": "Again"}),
    "scenario-delete": Route("scenario", WRONG_METHOD, GM_ACTS),
    "battle-correct": Route("battle", GM, GM_ACTS, WHY | HULL),
    "battle-reinforce": Route("battle", GM, GM_ACTS, WHY | TALON),
    "battle-rewind": Route("move", GM, GM_ACTS, WHY),
    "battle-pause": Route("battle", GM, GM_ACTS, WHY),
    "battle-resume": Route("paused", GM, GM_ACTS, WHY),
    "battle-extend": Route("paused", GM, GM_ACTS, WHY | {"turn": "1", "hours": 24}),
    "battle-pace": Route("battle", GM, GM_ACTS, WHY | {"deadline_hours": 12}),
    "battle-replace": Route("battle", GM, GM, WHY),
    "hand-over": Route("battle", "s-o-o--", "s-o-o--"),
    "post-answer": Route("question", GM, GM_ACTS, WHY),
    "post-hide": Route("question", GM, GM_ACTS, WHY),
    "post-flag": Route("question", MEMBERS, ACTS, WHY),
    "campaign-designs": Route("campaign", MEMBERS, MEMBERS),
    "campaign-design-art": Route("campaign", GM, GM_ACTS, {"remove": ""}, "?design=stock-vigil"),
    "design-judge": Route("submission", WRONG_METHOD, GM_ACTS, {"approve": ""}),
}


def targets(cast, kind):
    campaign, thread = cast.campaign, cast.duel(pacing="rounds", deadline_hours=24)
    start = Post.objects.get(thread=thread, action__kind="start")
    question = post(cast.kor, thread, text="ask gm can I tow the moon?")
    moderation.complain(viewer(cast.ada, thread), question, "Silly.")
    gm.pause(viewer(cast.gwen, thread), "Holiday.")
    scenario = Scenario.objects.create(campaign=campaign, title="Old", rules_id="power", sides=[], setup={})
    submission = Submission.objects.create(campaign=campaign, owner=cast.ada, name="Wasp", text=".L.\nBRE")
    return {
        "paused": [([thread.pk], kind, [MISSING])],
        "move": [([thread.pk, start.key], kind, [MISSING, start.key])],
        "question": [([question.key], kind, ["0" * 12])],
        "complaint": [([campaign.pk, Complaint.objects.get().pk], kind, [MISSING, MISSING])],
        "scenario": [([campaign.pk, scenario.pk], kind, [MISSING, MISSING])],
        "submission": [([campaign.pk, submission.pk], kind, [MISSING, MISSING])],
    }
