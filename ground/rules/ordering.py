"""The forms of the orders, and the names that they can use (C1)."""

import re
from collections.abc import Callable, Iterable

from battles.engine.grammar import Form
from battles.engine.names import Names, fold
from ground.rules.state import GroundState

COMMON = [
    Form("move to", "move {group:group} to {square:square}"),
    Form("move toward", "move {group:group} toward {square:square}"),
    Form("move toward", "move {group:group} towards {square:square}"),
    Form("move along", "move {group:group} along {squares:squares}"),
    Form("fire", "fire {firer:unit} at {target:unit}"),
    Form("deploy at", "deploy {group:group} at {square:square}"),
    Form("split", "split {group:group} {size:number} as {name:new}"),
    Form("merge", "merge {group:group} into {other:group}"),
    Form("done", "done"),
    Form("surrender", "surrender"),
    Form("draw", "offer draw"),
]
ON_THE_GROUND = [
    *COMMON,
    Form("move into", "move {group:group} into {structure:structure}"),
    Form("deploy in", "deploy {group:group} in {structure:structure}"),
    Form("bombard", "bombard {square:square} with {ship:ship}"),
]
ON_DECK = [*COMMON, Form("launch", "launch"), Form("cut", "cut"), Form("breach", "breach {square:square}")]
KEYWORDS = {"to", "toward", "towards", "along", "at", "as", "in", "into", "with"}
PLAIN = re.compile(r"[^\W\d][\w -]*")


def spelt(name: str) -> str:
    """A name as a control writes it: quoted, if it could run on into the rest of the order."""
    if PLAIN.fullmatch(name) and KEYWORDS.isdisjoint(fold(name).split()):
        return name
    return f'"{name.replace("{n}", "{N}")}"'


class Roll(Names):
    """Names that can be added to. What is gone answers to its whole name, and does not make a prefix ambiguous."""

    def __init__(self, kind: str, names: Iterable[str], remains: Callable[[str], bool]) -> None:
        super().__init__(kind, names)
        self._remains = remains

    def add(self, name: str) -> None:
        newcomer = Names(self.kind, [name])
        self._bare = [pair for pair in self._bare if pair[1] != self._folded.get(fold(name))] + newcomer._bare
        self._folded |= newcomer._folded

    def begun(self, typed: str) -> list[str]:
        found = super().begun(typed)
        return [name for name in found if self._remains(name)] or found


def rolls(battle: GroundState) -> dict[str, Roll]:
    def remains(name: str) -> bool:
        return name not in battle.groups or battle.groups[name].count > 0

    return {
        "group": Roll("group", battle.groups, remains),
        "unit": Roll("unit", [*battle.groups, *battle.structures], remains),
        "structure": Roll("structure", battle.structures, remains),
        "ship": Roll("ship", battle.ships, lambda name: True),
    }
