"""How the computer captain sizes ships up."""

from collections import defaultdict

from battles.engine.captaincy import whim
from battles.engine.orders import Order
from ships.boarding import parties
from ships.boarding.barracks import heads, troops_of
from ships.rules.power.boarding import boarding_party, can_be_taken, defenders_of, infantry_against, is_jamming
from ships.rules.power.engineering import price_of
from ships.rules.power.figures import EMITTERS, GENERATORS, SHIELDS, TRANSPORTERS, TUBES
from ships.rules.power.state import PowerState, Ship, Status
from ships.rules.power.weapons import AIMING_PENALTY

ROUNDS_TO_PAY = 2
AIM_COST = 0.8  # the hull damage that is given up for each point of a system
DOOMED_HULL = 25  # percent
LOPSIDED = 4


def tube_power(battle: PowerState, ship: Ship) -> float:
    """About what its tubes do in a turn."""
    best = battle.armoury.torpedoes.get(battle.armoury.best_torpedo(ship.figures))
    return ship.figures.forward_tubes * best.damage * best.hits_on / 20 if best else 0


def firepower(battle: PowerState, ship: Ship) -> float:
    """About what it does in a turn, with every system working."""
    figures, armoury = ship.figures, battle.armoury
    best = armoury.torpedoes.get(armoury.best_torpedo(figures))
    power = max(figures.power - figures.forward_tubes * best.power if best else figures.power, 1)
    emitted = 0
    for bank in figures.banks:
        kind = armoury.emitters[bank.emitter_type]
        damage = power * kind.damage // kind.power
        damage = damage if kind.rapid else min(damage, bank.emitters * bank.emitter_damage)
        emitted += damage * kind.hits_on
        power = max(0, power - kind.power_for(damage))
    return tube_power(battle, ship) + emitted / 20


def staying_power(ship: Ship) -> int:
    return ship.hull + ship.shields if ship.raised else ship.hull


def ranked_enemies(battle: PowerState, side: str, temper: int) -> list[Ship]:
    """The most harm for the least hull comes first, and the strongest side's before a weaker one's.

    Every captain of a side ranks them alike, which concentrates their fire.
    """
    enemies = [ship for ship in battle.ships.values() if ship.fighting and ship.side != side]
    might: dict[str, float] = defaultdict(float)
    for ship in enemies:
        might[ship.side] += ((1 + firepower(battle, ship)) * staying_power(ship)) ** 0.5

    def urgency(ship: Ship) -> float:
        grudge = (1 + 2 * whim(temper, side, ship.side)) * (1 + 0.3 * whim(temper, side, ship.id))
        return grudge * might[ship.side] ** 2 * (1 + firepower(battle, ship)) / staying_power(ship)

    return sorted(enemies, key=urgency, reverse=True)


def left_after_boarding(ship: Ship, prize: Ship) -> int:
    """How many of a ship's crew would stay behind; none, if it could not board."""
    if not can_be_taken(prize, ship.side):
        return 0
    resisting = defenders_of(prize, ship.side) + infantry_against(prize, ship.side)
    return max(0, ship.crew - boarding_party(resisting, prize.borg))


def is_worth_boarding(ship: Ship, enemy: Ship, is_last: bool) -> bool:
    """While there are others to fight, not if it would leave a skeleton crew."""
    is_open = not enemy.raised and enemy.status is not Status.WARP and ship.status is Status.ENGAGED
    return is_open and left_after_boarding(ship, enemy) > (0 if is_last else ship.figures.min_crew)


def needs_shields(battle: PowerState, ship: Ship, enemies: list[Ship]) -> bool:
    """Before anything is spent on fire: if they would stop more than they cost, or keep boarders out."""
    is_worth_it = ship.shields > 2 * battle.armoury.raising_cost(ship.figures)
    return is_worth_it or any(left_after_boarding(enemy, ship) for enemy in enemies)


def prize_crew(ship: Ship, prize: Ship) -> int:
    """Enough to fight it, if the ship can spare as many; otherwise none."""
    people = 2 * max(prize.figures.min_crew, 1)
    return people if ship.crew - people >= 2 * max(ship.figures.min_crew, 1) else 0


def repair_means(battle: PowerState, ship: Ship) -> int:
    """The most power that it could put into repairs in a turn."""
    cap = battle.options.repair_cap
    return ship.figures.power // 2 if cap is None else ship.figures.power * cap // 100


def can_raise_shields(battle: PowerState, ship: Ship) -> bool:
    """By the next time that it is fired on."""
    return bool(ship.figures.shields) and (ship.works(GENERATORS) or not battle.options.slow_restarts)


def shields_to_come(battle: PowerState, ship: Ship) -> int:
    """What shots will meet. In a sealed round, that is after the ship's upkeep."""
    if not battle.seals:
        return ship.shields if ship.raised else 0
    if not can_raise_shields(battle, ship):
        return 0
    mended = price_of(battle, ship, SHIELDS).bought_with(repair_means(battle, ship))
    return min(ship.figures.shields, ship.shields + mended)


def allies_orders(battle: PowerState, ship: Ship) -> list[Order]:
    allies = [ally for ally in battle.ships.values() if ally.side == ship.side and ally.id != ship.id]
    return [order for ally in allies for order in battle.sealed.get(ally.seat, ())]


def allies_fire(battle: PowerState, ship: Ship) -> dict[tuple[str, str], float]:
    """The damage that sealed orders will do to each ship: unaimed (""), and to each system."""
    ids = {other.name: other.id for other in battle.ships.values()}
    expected: dict[tuple[str, str], float] = defaultdict(float)
    for order in allies_orders(battle, ship):
        given = order.details
        if "count" not in given:
            continue
        if "torpedo" in given:
            torpedo = battle.armoury.torpedoes[given["torpedo"]]
            damage, accuracy = torpedo.damage, torpedo.hits_on
        else:
            emitter = battle.armoury.emitters[given["emitter"]]
            damage, accuracy = given["power"] * emitter.damage // emitter.power, emitter.hits_on
        if "system" in given:
            accuracy -= AIMING_PENALTY
        chance = 1 if battle.options.accuracy == "always" else accuracy / 20
        expected[ids[given["target"]], given.get("system", "")] += given["count"] * damage * chance
    return expected


def sides_firepower(battle: PowerState, side: str) -> float:
    return sum(firepower(battle, ship) for ship in battle.ships.values() if ship.fighting and ship.side == side)


def worth_aiming_at(battle: PowerState, ship: Ship, enemy: Ship) -> list[str]:
    """Aim pays only where a restart is slow (P25), and against a ship that will last to miss its weapons."""
    rounds_left = enemy.hull / (1 + sides_firepower(battle, ship.side))
    if not battle.options.slow_restarts or rounds_left < ROUNDS_TO_PAY:
        return []
    from_tubes = tube_power(battle, enemy)
    harm = {EMITTERS: firepower(battle, enemy) - from_tubes, TUBES: from_tubes}
    # What it takes to put a system out is lost to the hull; what that system would have done is saved.
    gain = {system: harm[system] * (rounds_left - 1) - AIM_COST * enemy.systems[system] for system in harm}
    return sorted((system for system in gain if gain[system] > 0), key=gain.__getitem__, reverse=True)


def could_take_deck(battle: PowerState, ship: Ship, enemy: Ship) -> bool:
    """Whether its infantry outnumber all who would meet them (B4)."""
    if not battle.options.deck_battles or not can_be_taken(enemy, ship.side) or enemy.barracks.boarders:
        return False
    return heads(troops_of(ship)) > heads(troops_of(enemy)) + parties.armed_crew(enemy, battle.options)


def is_to_be_crippled(battle: PowerState, ship: Ship, enemy: Ship) -> bool:
    """Infantry of its side could take it, and its hull will outlast its systems."""
    if not (battle.options.aimed_shots and battle.options.deck_battles):
        return False
    fleet = [ally for ally in battle.ships.values() if ally.fighting and ally.side == ship.side]
    will_last = enemy.hull > sum(enemy.systems.values()) / 2
    return will_last and any(could_take_deck(battle, ally, enemy) for ally in fleet)


def boarder_for(battle: PowerState, side: str, enemy: Ship) -> Ship | None:
    """Every captain of a side picks the same one. In a sealed round, another must keep the shields down."""
    if enemy.raised or is_jamming(enemy, battle.options):
        return None
    fleet = [ally for ally in battle.ships.values() if ally.status is Status.ENGAGED and ally.side == side]
    if len(fleet) < 2 and shields_to_come(battle, enemy):
        return None
    is_last = not any(other.fighting and other.side != side and other is not enemy for other in battle.ships.values())
    able = [ally for ally in fleet if ally.works(TRANSPORTERS) and is_worth_boarding(ally, enemy, is_last)]
    return max(able, key=lambda ally: ally.crew, default=None)


def is_doomed(battle: PowerState, ship: Ship) -> bool:
    """It is nearly lost, and the fight is so uneven that its guns will not decide it."""
    if 100 * ship.hull > DOOMED_HULL * ship.figures.hull or ship.borg:
        return False
    fighting = [other for other in battle.ships.values() if other.fighting and other is not ship]
    ours = _might(battle, [other for other in fighting if other.side == ship.side])
    theirs = _might(battle, [other for other in fighting if other.side != ship.side])
    return ours > 0 and max(ours, theirs) > LOPSIDED * min(ours, theirs)


def _might(battle: PowerState, fleet: list[Ship]) -> float:
    return sum(firepower(battle, ship) for ship in fleet) * sum(map(staying_power, fleet))
