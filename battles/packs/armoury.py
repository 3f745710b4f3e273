"""A pack's armoury, which is as a battle file has it, under each game's id."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec

from battles.armoury import editing
from battles.armoury.listing import cells_of, headings_of
from battles.engine.armoury import Changes
from battles.engine.errors import FormatError
from battles.engine.names import fold
from battles.engine.shapes import shaped
from battles.games import GAMES, ArmouryTable, Game
from battles.models import Campaign
from battles.packs.sections import Change


def judge(campaign: Campaign, armouries: Mapping[str, Any]) -> dict[str, list[Change]]:
    """By the title of each game's part. It leaves `campaign.armoury` as the pack will, to judge the rest by."""
    games = {key: game for key, game in GAMES.items() if game.armoury}
    changes: dict[str, list[Change]] = {}
    for rules_id, given in armouries.items():
        if rules_id not in games:
            raise FormatError(f"armoury: unknown field `{rules_id[:40]}`; try {', '.join(games)}")
        game = games[rules_id]
        tables = {table.key: table for table in game.armoury}
        listed = changes.setdefault(f"Armoury: {game.title.lower()}", [])
        for key, kinds in shaped(given, dict[str, Any], f"armoury, {rules_id}").items():
            if key not in tables:
                raise FormatError(f"armoury, {rules_id}: unknown field `{key[:40]}`; try {', '.join(tables)}")
            listed += _judge_table(campaign, game, tables[key], kinds)
    return changes


def _by_key(kinds: Any, place: str) -> Changes:
    """Shaped a level at a time, since msgspec's errors do not name a table's keys."""
    given: Changes = {}
    for typed, figures in shaped(kinds, dict[str, Any], place).items():
        key = fold(typed)
        if key in given:
            raise FormatError(f"{place}: {key[:40]!r} is given twice")
        given[key] = shaped(figures, dict[str, Any], f"{place}, {key[:40]}")
    return given


def _judge_table(campaign: Campaign, game: Game, table: ArmouryTable, kinds: Any) -> list[Change]:
    place = f"armoury, {game.rules.id}, {table.key}"
    given = _by_key(kinds, place)
    before = editing.kinds_of(campaign, game, table)
    held = campaign.armoury.setdefault(game.rules.id, {})
    own = table.kinds.read(held.get(table.key, {}) | given, place)
    held[table.key] = msgspec.to_builtins(own)
    after, changes = table.kinds.with_changes(own), []
    for key in given:
        save = partial(editing.store, campaign, game, table, key, own.get(key))
        name = f"{after[key].name} ({table.kinds.noun}{_figures_changed(table, before.get(key), after[key])})"
        if key in before and before[key].name != after[key].name:
            name = f"{before[key].name} → {name}"
        changes.append(Change(name, key not in before, save if after[key] != before.get(key) else None))
    return changes


def _figures_changed(table: ArmouryTable, before: Any, after: Any) -> str:
    """As the armoury's page has them."""
    old, new = cells_of(table, before or after), cells_of(table, after)
    _name, *columns = zip(headings_of(table), old, new, strict=True)
    return "".join(f"; {heading.lower()} {was} → {now}" for heading, was, now in columns if was != now)
