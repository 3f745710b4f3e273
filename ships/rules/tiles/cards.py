"""An order that has passed its check, in plain words and as places on the board."""

from battles.engine.orders import Order
from battles.engine.protocol import Forecast
from battles.engine.wording import counted
from ships.rules.tiles.grid import Side
from ships.rules.tiles.gunnery import weapon_at
from ships.rules.tiles.plan import lane_number
from ships.rules.tiles.reporting import lane_place, place
from ships.rules.tiles.state import Ship, TileState


def card_for(battle: TileState, ship: Ship, order: Order, note: str) -> Forecast:
    given = order.details
    actor = battle.named(given["fighter"]) if "fighter" in given else ship
    words, source, target = "", actor.id, _target_of(battle, actor, order)
    if "cell" in given:
        weapon = weapon_at(battle.armoury, actor, given["cell"])
        times = f" ×{given['count']}" if given["count"] > 1 else ""
        words = f"{battle.armoury.label(weapon)}{times} at {given['target']}, lane {given['lane']}"
        source = place(actor, weapon.cells[0])
    elif order.verb == "drones":
        words = f"{counted(given['count'], 'drone')} at {given['target']}’s {given['side']}, lane {given['lane']}"
    elif order.verb in ("present", "fighter present"):
        words = f"Turn to show the {given['side']}"
    elif order.verb == "repair auto":
        words = "Repair what is most needed"
    return Forecast(order.line, order.text, note, words, actor.name, source, target)


def _target_of(battle: TileState, actor: Ship, order: Order) -> str:
    given = order.details
    if "cells" in given:
        return f"{actor.id}:{given['cells'].split()[0]}"
    if "target" not in given:
        return actor.id
    enemy = battle.named(given["target"])
    if "lane" not in given or Side(given.get("side", enemy.facing)) is not enemy.facing:
        return enemy.id
    return lane_place(enemy, enemy.facing, lane_number(enemy, enemy.facing, given["lane"], "T7"))
