"""A pack's armoury, which is as a battle file has it, under each game's id."""

from functools import partial

import msgspec

from battles.armoury import editing
from battles.engine.armoury import Changes
from battles.engine.errors import FormatError
from battles.engine.names import fold
from battles.games import GAMES, ArmouryTable, Game
from battles.models import Campaign
from battles.packs.sections import Change

Armouries = dict[str, dict[str, Changes]]


def judge(campaign: Campaign, armouries: Armouries) -> list[Change]:
    """It leaves `campaign.armoury` as the pack will, for the other parts to be judged by."""
    games = {key: game for key, game in GAMES.items() if game.armoury}
    changes = []
    for rules_id, given in armouries.items():
        if rules_id not in games:
            raise FormatError(f"armoury: unknown field `{rules_id[:40]}`; try {', '.join(games)}")
        tables = {table.key: table for table in games[rules_id].armoury}
        for key, kinds in given.items():
            if key not in tables:
                raise FormatError(f"armoury, {rules_id}: unknown field `{key[:40]}`; try {', '.join(tables)}")
            changes += _judge_table(campaign, games[rules_id], tables[key], kinds)
    return changes


def _judge_table(campaign: Campaign, game: Game, table: ArmouryTable, given: Changes) -> list[Change]:
    before = editing.kinds_of(campaign, game, table)
    held = campaign.armoury.setdefault(game.rules.id, {})
    given = {fold(key): figures for key, figures in given.items()}
    own = table.kinds.read(held.get(table.key, {}) | given, f"armoury, {game.rules.id}, {table.key}")
    held[table.key] = msgspec.to_builtins(own)
    after, changes = table.kinds.with_changes(own), []
    for key in given:
        save = partial(editing.store, campaign, game, table, key, own.get(key))
        name = f"{after[key].name} ({table.title.lower()})"
        changes.append(Change(name, key not in before, save if after[key] != before.get(key) else None))
    return changes
