"""A battle's links, for its banner. Both ends are in one campaign, so whoever reads one may read the other."""

from dataclasses import dataclass

from django import template

from battles.links.models import Link
from battles.models import Battle

register = template.Library()


@dataclass(frozen=True)
class Links:
    origin: Link | None
    under_way: list[Link]
    noun: str
    stands_still: bool


@register.simple_tag
def links_of(battle: Battle) -> Links:
    """Most battles are known to have none without a query."""
    linked_rules, origin = battle.game.linked_rules, getattr(battle, "origin", None)
    if linked_rules is None or (state := battle.load_state()) is None or not linked_rules.away(state):
        return Links(origin, [], "", False)
    under_way = list(Link.objects.open().filter(parent=battle).order_by("pk"))
    return Links(origin, under_way, linked_rules.noun, linked_rules.stands_still(state))
