"""A child's result comes back. The unit's return and the link's closing are one transaction, so it happens once."""

from collections.abc import Mapping

from battles.engine.protocol import Fact
from battles.forum import thread_log
from battles.forum.draft import ValidatedPost
from battles.linked_rules import LinkedBattleRules
from battles.links.models import Link
from battles.models import Action, Battle, Phase, Post
from battles.referee.links.signposts import signpost
from battles.referee.locked_battle import REFEREE, LockedBattle
from battles.referee.moves import append_move


def bring_back(parent: LockedBattle, linked_rules: LinkedBattleRules) -> None:
    if parent.battle.phase != Phase.RUNNING or not (away := linked_rules.away(parent.state)):
        return
    links = Link.objects.filter(parent=parent.battle)
    for unit in sorted(set(away) - set(links.open().values_list("unit", flat=True))):
        _come_back(parent, unit, {}, REFEREE)  # its battle has been deleted, and must not be waited for
    for link in links.decided().order_by("pk"):
        thread = thread_log.lock_thread(link.child_id)
        child = Battle.objects.get(pk=link.child_id)  # read afresh: a GM may have rewound it meanwhile
        state = None if child.set_aside else child.load_state()
        has_result = state is not None and child.rules.standing(state).settled
        if child.phase == Phase.ARCHIVED and not has_result:
            link.status = Link.Status.VOID
            link.save()
            _come_back(parent, link.unit, {}, REFEREE)
        elif has_result:
            facts = linked_rules.result(parent.state, link.unit, child.rules.outcomes(state))
            link.status, link.place = Link.Status.BACK, parent.thread.length + 1
            link.save()
            _come_back(parent, link.unit, facts, signpost(f"Read the {linked_rules.noun}", thread))


def _come_back(parent: LockedBattle, unit: str, facts: Mapping[str, Fact], validated: ValidatedPost) -> Post:
    step = parent.rules.come_back(parent.state, unit, facts, parent.dice, parent.now)
    return append_move(parent, Action.Kind.BACK, step, validated, detail={"back": unit, "set": list(facts.items())})
