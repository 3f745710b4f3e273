"""All that waits for a GM's approval."""

from django.db.models import QuerySet

from battles.forum import applications, claims
from battles.games import BATTLE_HOOKS, GAMES, Approval
from battles.models import Campaign


def approvals_in(campaigns: QuerySet[Campaign]) -> list[Approval]:
    """The longest wait first."""
    sources = dict.fromkeys(game.approvals for game in GAMES.values())  # two games can share one
    sources |= dict.fromkeys([*(hooks.approvals for hooks in BATTLE_HOOKS), applications.awaiting, claims.awaiting])
    approvals = [approval for source in sources for approval in source(campaigns)]
    return sorted(approvals, key=lambda approval: approval.since)
