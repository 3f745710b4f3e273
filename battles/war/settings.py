"""A campaign's figures, and sums that several rulings share."""

from collections.abc import Mapping
from typing import TypeVar

from battles.engine.wording import counted
from battles.war.hooks import WAR_SETTINGS, WarSettings
from battles.war.models import Terms

Key = TypeVar("Key")


def settings_of(campaign_id: int) -> WarSettings:
    changed = Terms.objects.filter(pk=campaign_id).values_list("figures", flat=True).first() or {}
    return {figure: changed.get(figure.key, figure.usual) for figure in WAR_SETTINGS}


def shares(total: int, sent: Mapping[Key, int]) -> dict[Key, int]:
    """Share survivors among those who were sent, in proportion. The largest remainders take the odd ones."""
    whole = sum(sent.values())
    if total >= whole:
        return dict(sent)
    shared = {key: total * count // whole for key, count in sent.items()}
    for key in sorted(sent, key=lambda key: -(total * sent[key] % whole))[: total - sum(shared.values())]:
        shared[key] += 1
    return shared


def duration(minutes: int) -> str:
    parts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    return " ".join(counted(count, noun) for noun, count in parts.items() if count) or "no time"
