"""Which ships are drawn tile by tile. All of a large battle's would make a page of megabytes."""

from collections.abc import Sequence

from ships.rules.tiles.state import Ship
from ships.rules.tiles.view import View
from ships.tiles.plot import SHOTS, ship_at

ALL_DRAWN_UP_TO = 4  # ships, not counting carriers' fighters
MOST_ASKED = 3  # the reader's ship, its target and one more


def ships_to_draw(view: View, own: Sequence[Ship], asked: Sequence[str]) -> set[str]:
    """Those asked for, one of the reader's own, and an enemy of the first. A carrier and its fighters go together."""
    ships = view.ships
    if len(view.battle.crewed()) <= ALL_DRAWN_UP_TO:
        return set(ships)
    chosen = [ships[key] for key in asked[:MOST_ASKED] if key in ships]
    if own and not any(ship in own for ship in chosen):
        chosen.insert(0, own[0])
    if not chosen:
        chosen.append(max(ships.values(), key=lambda ship: ship.fighting))
    if not any(ship.fighting and ship.side != chosen[0].side for ship in chosen):
        chosen += _enemies_of(view, chosen[0])[:1]
    leaders = {ship.carrier or ship.id for ship in chosen}
    return {key for key, ship in ships.items() if (ship.carrier or key) in leaders}


def _enemies_of(view: View, ship: Ship) -> list[Ship]:
    """Those that it fired on last round come first, then those still fighting."""
    shots = [mark for mark in view.marks if mark.kind in SHOTS and ship_at(view.ships, mark.source) is ship]
    targets = {ship_at(view.ships, mark.target).id for mark in shots}
    enemies = [other for other in view.ships.values() if other.side != ship.side]
    return sorted(enemies, key=lambda enemy: (enemy.id not in targets, not enemy.fighting))
