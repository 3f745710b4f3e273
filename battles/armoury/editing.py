"""Changing a campaign's armoury."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.db import transaction

from battles.engine.errors import FormatError, Refusal
from battles.engine.wording import listed
from battles.games import ArmouryTable, Game
from battles.models import Campaign
from battles.models.campaigns import lock_campaign


def kinds_of(campaign: Campaign, game: Game, table: ArmouryTable) -> Mapping[str, Any]:
    given = campaign.armoury.get(game.rules.id, {}).get(table.key, {})
    return table.kinds.with_changes(table.kinds.read(given, table.title))


@transaction.atomic
def save(campaign_id: int, game: Game, table: ArmouryTable, key: str, figures: Mapping[str, Any]) -> None:
    campaign = lock_campaign(campaign_id)
    given = campaign.armoury.get(game.rules.id, {}).get(table.key, {})
    try:
        changes = table.kinds.read(given | {key: figures}, table.title)
    except FormatError as error:
        raise Refusal("", str(error)) from None
    store(campaign, game, table, key, changes.get(key))


def store(campaign: Campaign, game: Game, table: ArmouryTable, key: str, kind: Any) -> None:
    """A kind that is as the stock has it is None, and needs no row."""
    where: dict[str, Any] = {"rules_id": game.rules.id, "table": table.key, "key": key}
    if kind is None:
        campaign.armoury_entries.filter(**where).delete()
    else:
        campaign.armoury_entries.update_or_create(**where, defaults={"figures": msgspec.to_builtins(kind)})


@transaction.atomic
def delete(campaign_id: int, game: Game, table: ArmouryTable, key: str) -> None:
    """A stock kind goes back to the stock figures."""
    if key in table.kinds.stock:
        save(campaign_id, game, table, key, {})
        return
    campaign = lock_campaign(campaign_id)
    if users := [*table.users(campaign, key), *_scenarios_needing(campaign, game, table, key)]:
        raise Refusal("", f"It is still used by {listed(users)}. Change that first")
    store(campaign, game, table, key, None)


def _scenarios_needing(campaign: Campaign, game: Game, table: ArmouryTable, key: str) -> Iterator[str]:
    """One from a pack has no copy of its kinds. Only the rules know where a setup names one, so they are asked."""
    for scenario in campaign.scenarios.filter(rules_id=game.rules.id):
        if key in scenario.setup.get("armoury", {}).get(table.key, {}):
            continue
        setup = game.equipped(scenario.setup, campaign)
        armoury = setup.get("armoury", {})
        others = {other: kind for other, kind in armoury.get(table.key, {}).items() if other != key}
        if not _musters(game, setup | {"armoury": armoury | {table.key: others}}) and _musters(game, setup):
            yield f"the scenario {scenario}"


def _musters(game: Game, setup: Mapping[str, Any]) -> bool:
    try:
        game.rules.muster(setup)
    except (FormatError, Refusal):
        return False
    return True
