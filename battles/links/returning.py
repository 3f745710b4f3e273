"""A child's result comes back. The unit's return and the link's closing are one transaction, so it happens once."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from battles.engine.protocol import Fact
from battles.forum import ledger
from battles.forum.draft import Writing
from battles.links.models import Link
from battles.links.signposts import signpost
from battles.models import Action, Battle, Phase, Post
from battles.referee.table import REFEREE, Table

if TYPE_CHECKING:
    from battles.links.linkage import Linkage


def bring_back(parent: Table, linkage: "Linkage") -> None:
    if parent.battle.phase != Phase.RUNNING or not (away := linkage.away(parent.state)):
        return
    links = Link.objects.filter(parent=parent.battle)
    for unit in sorted(set(away) - set(links.open().values_list("unit", flat=True))):
        _come_back(parent, unit, {}, REFEREE)  # its battle has been deleted, and must not be waited for
    for link in links.decided().order_by("pk"):
        thread = ledger.lock(link.child_id)
        child = Battle.objects.get(pk=link.child_id)  # read afresh: a GM may have rewound it meanwhile
        if child.set_aside and child.phase == Phase.ARCHIVED:
            link.status = Link.Status.VOID
            link.save()
            _come_back(parent, link.unit, {}, REFEREE)
        elif child.rules.standing(state := child.load_state()).settled:
            facts = linkage.result(parent.state, link.unit, child.rules.outcomes(state))
            link.status, link.place = Link.Status.BACK, parent.thread.length + 1
            link.save()
            _come_back(parent, link.unit, facts, signpost(f"Read the {linkage.noun}", thread))


def _come_back(parent: Table, unit: str, facts: Mapping[str, Fact], writing: Writing) -> Post:
    step = parent.rules.come_back(parent.state, unit, facts, parent.dice, parent.now)
    return parent.append(Action.Kind.BACK, step, writing, detail={"back": unit, "set": list(facts.items())})
