"""A draft as the referee reads it, up to its first refusal."""

from collections.abc import Sequence
from functools import partial

from battles.engine.errors import Refusal
from battles.engine.orders import Order, has_orders
from battles.engine.protocol import Forecast, Preview
from battles.engine.rehearsing import as_far_as_legal
from battles.engine.wording import counted
from ships.boarding import parties
from ships.rules.initiative import odds
from ships.rules.initiative.figures import GUNS, PDC
from ships.rules.initiative.offers import Console, ship_place
from ships.rules.initiative.ordering import Draft, rehearse
from ships.rules.initiative.plan import Bridge
from ships.rules.initiative.posting import bridge_of
from ships.rules.initiative.state import InitiativeState, Plan, Shot

MOVES = ("move", "close", "open")


class PlottedPreview(Preview, frozen=True, kw_only=True):
    """It carries the draft too, for the plot to draw."""

    bridge: Bridge
    draft: Draft


def preview(battle: InitiativeState, seats: Sequence[str], text: str, focus: str) -> Preview:
    try:
        bridge = bridge_of(battle, seats)
        rehearse(bridge, "")
    except Refusal as refusal:
        return Preview(refusal=refusal if has_orders(text) else None)  # talk is free (C4)
    draft, problem = as_far_as_legal(partial(rehearse, bridge), text)
    enemies, sealed = bridge.view.enemies_of(bridge.ship), bridge.desk.sealed
    nearest = min(enemies, key=lambda enemy: enemy.at.distance(bridge.ship.at), default=None)
    target = next((enemy for enemy in enemies if enemy.id == focus), nearest)
    return PlottedPreview(
        lines=[_card(bridge, draft.plan, order) for order in draft.orders],
        refusal=problem,
        summary=_summary(bridge, draft.plan),
        offers=[] if "surrender" in draft.verbs else Console(bridge, draft, target).offers(),
        choices=[(enemy.id, enemy.name) for enemy in enemies],
        places={enemy.id: ship_place(enemy.id) for enemy in enemies},
        focus=target.id if target else "",
        unused=_unused(bridge, draft),
        replaces="\n".join(sealed.lines) if sealed else "",
        bridge=bridge,
        draft=draft,
    )


def _unused(bridge: Bridge, draft: Draft) -> str:
    """Missiles are few, and worth keeping, so only a gun that is in range counts."""
    ship, plan = bridge.ship, draft.plan
    if draft.verbs & {"hold", "surrender"} or 2 * len(plan.shots) >= ship.figures.gunners:
        return ""
    there = odds.destination(bridge, plan)
    for enemy in bridge.view.enemies_of(ship):
        for gun in GUNS:
            kind = bridge.view.armoury.weapon(gun)
            if there.distance(enemy.at) <= kind.range and bridge.tried(plan, "fire", weapon=gun, target=enemy.name):
                return f"{enemy.name} is in range of your {kind.name}, and most of your gunners have no order."
    return ""


def _card(bridge: Bridge, plan: Plan, order: Order) -> Forecast:
    given, there = order.details, odds.destination(bridge, plan)
    source = ship_place(bridge.ship.id) if there == bridge.ship.at else str(there)
    target = ship_place(bridge.view.named(given["target"]).id) if "target" in given else source
    armoury, words = bridge.view.armoury, ""
    if order.verb == "fire":
        times = f" ×{given['count']}" if given["count"] > 1 else ""
        part = f"’s {armoury.subsystem(given['called']).name}" if "called" in given else ""
        words = f"{armoury.weapon(given['weapon']).name}{times} at {given['target']}{part}"
    elif order.verb in MOVES:
        source, target = ship_place(bridge.ship.id), str(there)
    return Forecast(order.line, order.text, _note(bridge, plan, order), words, source=source, target=target)


def _summary(bridge: Bridge, plan: Plan) -> str:
    if not bridge.desk.acts:
        return "Surprised: no orders until round 1"
    gunners = f"{len(plan.shots)} of {counted(bridge.ship.figures.gunners, 'gunner')}"
    spent = "One attack, or one square" if bridge.view.surprise else gunners
    return " · ".join(filter(None, [spent, odds.exposure(bridge, plan)]))


def _note(bridge: Bridge, plan: Plan, order: Order) -> str:
    """From the whole plan, since ships move before they fire wherever the lines stand."""
    ship, details, there = bridge.ship, order.details, odds.destination(bridge, plan)
    armoury = bridge.view.armoury
    match order.verb:
        case "fire":
            shot = Shot(details["weapon"], bridge.view.named(details["target"]).id, details.get("called"))
            chance, reach = odds.shot_odds(bridge, there, shot)
            return f"{chance} to land {odds.damage_of(armoury.weapon(shot.weapon))}; {reach}"
        case "move" | "close" | "open":
            ends = "" if details.get("square") == str(there) else f"ends at {there} if nobody else moves; "
            return ends + odds.price(bridge, plan.burn)
        case "boarders":
            return parties.prospect(bridge.view.named(details["target"]), bridge.view.options)
        case "guard":
            return f"{ship.needs('gunnery')}% against the nearest {armoury.missile.name} within {armoury.range(PDC)}"
        case "scan":
            return f"{ship.needs('perception', ship.sensors)}%, less the enemy’s stealth"
        case "repair":
            return f"{ship.needs('engineering')}% to restore it"
        case "surrender" | "draw":
            return "at once"
    return ""
