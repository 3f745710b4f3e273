"""Orders to attack: the gunner's, the pilot's and the logistics officer's (T6, T7, T10 to T15, T21)."""

from fractions import Fraction

from battles.engine.errors import Refusal
from battles.engine.wording import counted, plural
from ships.rules.tiles import parts
from ships.rules.tiles.armoury import Armoury
from ships.rules.tiles.design import Weapon
from ships.rules.tiles.grid import Side
from ships.rules.tiles.plan import Attack, Plan, lane_number, tile
from ships.rules.tiles.state import Job, Ship

KINDS = {parts.LASER: "laser", parts.RAIL: "rail", parts.MISSILE_POD: "missile", parts.TORPEDO_BAY: "torpedo"}
DRIFT = {1: 1, 2: 2, 3: 3, 4: 0, 5: 0, 6: 0, 7: 0, 8: -1, 9: -2, 10: -3}  # lanes to the left (T8)
ORDNANCE = {"torpedoes": "torpedo", "missiles": "missile", "drones": "drone"}  # in T15's order


def fire(plan: Plan, cell: str, target: str, lane: str, count: int) -> None:
    plan.require_firing()
    _fire(plan, plan.ship, Job.GUNNERY, cell, plan.enemy(target, "T7"), lane, count)


def fighter_fire(plan: Plan, fighter: str, cell: str, target: str, lane: str, count: int) -> None:
    ship, enemy = own_fighter(plan, fighter), plan.enemy(target, "T7")
    if plan.fighters_hold:
        raise Refusal("T21", "The captain has ordered “fighters hold”")
    quarry = plan.battle.ships.get(plan.fighters_attack)
    if quarry and quarry.fighting and quarry.id != enemy.id:
        raise Refusal("T21", f"The captain has ordered the fighters to attack {quarry.name}")
    _fire(plan, ship, Job.PILOT, cell, enemy, lane, count)


def own_fighter(plan: Plan, name: str) -> Ship:
    fighter = plan.battle.named(name)
    if fighter.carrier != plan.ship.id or not fighter.fighting:
        raise Refusal("T21", f"{fighter.name} is not a fighter of {plan.ship.name}’s that is still flying")
    return fighter


def _fire(plan: Plan, ship: Ship, job: Job, cell: str, target: Ship, lane: str, count: int) -> None:
    armoury = plan.battle.armoury
    weapon = weapon_at(armoury, ship, cell)
    arm, name = armoury.arm(weapon.part), f"{ship.name}’s {armoury.label(weapon)}"
    if weapon.cells[0] in ship.spent:
        raise Refusal("T13", f"{name} has been fired, and fires once a battle")
    if ship.facing not in weapon.faces:
        faces = " and ".join(weapon.faces) or "nowhere"
        raise Refusal("T6", f"{name} faces {faces}, and the ship shows its {ship.facing}")
    damage = arm.damage * ship.firing_tiles(weapon, ship.facing)
    if not damage:
        if ship.powered.isdisjoint(weapon.cells):
            raise Refusal("T3", f"{name} is destroyed, or has no power")
        raise Refusal("T11", f"{name} has no working tile at its muzzle")

    fired = [attack.weapon for attack in plan.attacks if attack.ship.id == ship.id and attack.weapon]
    shots = fired.count(weapon) + count
    if weapon.part == parts.MISSILE_POD and shots > arm.shots:
        raise Refusal("T12", f"{name} fires {counted(arm.shots, 'missile')} a round, not {shots:,}")
    if shots > arm.shots:
        often = "once" if arm.shots == 1 else f"{arm.shots} times"
        raise Refusal("T7", f"{name} fires {often} a round, not {shots:,} times")
    if len({*fired, weapon}) > 1 and not ship.working(parts.GUNNERY_CONTROL):
        control = armoury.noun(parts.GUNNERY_CONTROL)
        raise Refusal("T7", f"With no working {control}, {ship.name} fires one weapon a round")
    number, skill = lane_number(target, target.facing, lane, "T7"), plan.ship.skill(job)
    kind = KINDS[weapon.part]
    attacks = [Attack(kind, ship, target, target.facing, number, skill, damage, weapon) for _ in range(count)]
    plan.attacks += tuple(attacks)
    plan.note = f"{damage} damage · {percent(strike_chance(plan, attacks[0], number))} to strike"


def weapon_at(armoury: Armoury, ship: Ship, name: str) -> Weapon:
    cell = tile(ship, name, "T7")
    for weapon in ship.design.weapons:
        if cell in weapon.cells:
            return weapon
    raise Refusal("T7", f"{ship.name}’s {name} is {armoury.noun(ship.design.tiles[cell])}, which a gunner cannot fire")


def launch_drones(plan: Plan) -> None:
    ship = plan.ship
    plan.require_working(parts.COMPUTER_CORE, "T14", "for drones")
    if plan.launch or not ship.loaded_bays:
        raise Refusal("T14", f"{ship.name} has no working bay with drones left in it")
    plan.launch = True
    drones = plan.battle.armoury.arm(parts.DRONE_BAY).shots * len(ship.loaded_bays)
    plan.note = f"{counted(drones, 'drone')}, which {plural(drones, 'attacks', 'attack')} from next round"


def send_drones(plan: Plan, target: str, side: str, lane: str, count: int) -> None:
    ship = plan.ship
    plan.require_firing()
    plan.require_working(parts.COMPUTER_CORE, "T14", "for drones")
    free = ship.drones - sum(attack.kind == "drone" for attack in plan.attacks)
    if count > free:
        raise Refusal("T14", f"{ship.name} needs {count:,} in flight since an earlier round, has {free:,} drones free")
    enemy = plan.enemy(target, "T14")
    number, skill = lane_number(enemy, Side(side), lane, "T14"), ship.skill(Job.LOGISTICS)
    damage = plan.battle.armoury.arm(parts.DRONE_BAY).damage
    plan.attacks += tuple(Attack("drone", ship, enemy, Side(side), number, skill, damage) for _ in range(count))
    plan.note = f"{damage} damage · {percent(strike_chance(plan, plan.attacks[-1], number))} to strike"


def intercept(plan: Plan, ordnance: str) -> None:
    plan.require_working(parts.POINT_DEFENCE, "T15", "to intercept")
    plan.require_working(parts.COMPUTER_CORE, "T15", f"for {plan.battle.armoury.noun(parts.POINT_DEFENCE)}")
    plan.intercept_first += (ORDNANCE[ordnance],)


def locked_on(plan: Plan, attack: Attack) -> bool:
    return plan.command == "lock on" and attack.weapon is not None and attack.ship.id == plan.ship.id


def strike_chance(plan: Plan, attack: Attack, lane: int, exactly: bool = False) -> Fraction:
    """The chance that a shot aimed at a lane strikes a tile, or strikes that very lane. The enemy's orders are sealed,
    so it takes no account of them, nor of point defence."""
    miss = Fraction(10 - attack.skill, 10)
    hit = 1 - miss * (miss if locked_on(plan, attack) else 1)
    drifts = [0] if attack.kind == "drone" else list(DRIFT.values())
    landings = [lane + drift * attack.side.left for drift in drifts if not (exactly and drift)]
    return hit * Fraction(
        sum(attack.target.front(attack.side, landing) is not None for landing in landings), len(drifts)
    )


def percent(chance: Fraction) -> str:
    return f"{round(100 * chance)}%"
