"""Emitters and torpedoes (P4 to P7, P10, P24)."""

from msgspec import Struct

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.events import EVERYONE, Mark, Throw, Weight
from battles.engine.wording import counted, listed, plural_of
from ships.rules.power.boarding import break_truce
from ships.rules.power.damage import strike, take_stock
from ships.rules.power.figures import EMITTERS, ENGINES, SYSTEMS, TUBES, Figures
from ships.rules.power.salvos import losses
from ships.rules.power.state import Ship, Status
from ships.rules.power.turn import Salvo, Turn

AIMING_PENALTY = 4


class Shot(Struct, frozen=True, kw_only=True):
    rule: str
    kind: str
    name: str
    damage: int
    power: int
    accuracy: int
    mount: str = ""  # what fires it, if that can fire only once a turn
    mounts: int = 0
    aim: str = ""


def aim_torpedo(turn: Turn, **_: str | int) -> None:
    raise Refusal("P24", "Only emitters can be aimed, not tubes")


def mount_of(figures: Figures, emitter: str) -> str:
    """Each bank keeps its own count of what has fired."""
    return "emitter" if emitter == figures.emitter_type else f"{emitter} emitter"


def fire_emitters(turn: Turn, emitter: str, power: int, target: str, count: int, system: str = "") -> None:
    ship, kinds = turn.ship, turn.battle.armoury.emitters
    kind, banks = kinds[emitter], ship.figures.banks
    if system and not turn.battle.options.aimed_shots:
        raise Refusal("P24", "This battle is fought without aimed shots")
    if not banks:
        raise Refusal(kind.rule, f"{ship.name} has no {turn.battle.armoury.name_of(EMITTERS)}")
    bank = next((bank for bank in banks if bank.emitter_type == emitter), None)
    if bank is None:
        fitted = listed([plural_of(kinds[other.emitter_type].name) for other in banks])
        raise Refusal(kind.rule, f"{ship.name} can fire {fitted}, not {plural_of(kind.name)}")
    if ship.status is not Status.ENGAGED:
        raise Refusal("P16", f"{ship.name} is {_posture(ship)}, and cannot fire {plural_of(kind.name)}")
    turn.require(EMITTERS)
    least, most = kind.power_for(1), kind.power_for(bank.emitter_damage)
    if not least <= power <= most:
        cap = f"{ship.name}’s {plural_of(kind.name)} do at most {bank.emitter_damage:,} damage"
        raise Refusal(kind.rule, f"{cap}, so a shot takes {least:,} to {most:,} power, not {power:,}")
    shot = Shot(
        rule=kind.rule,
        kind=kind.look,
        name=kind.name,
        damage=kind.damage_at(power, bank),
        power=power,
        accuracy=max(1, kind.hits_on - AIMING_PENALTY) if system else kind.hits_on,
        mount="" if kind.rapid else mount_of(ship.figures, emitter),
        mounts=bank.emitters,
        aim=system,
    )
    _fire(turn, shot, turn.battle.named(target), count)


def fire_forward(turn: Turn, torpedo: str, target: str, count: int) -> None:
    ship = turn.ship
    if ship.status is not Status.ENGAGED:
        rule = "P16" if ship.pursuing else "P6"
        raise Refusal(rule, f"Forward tubes fire only while engaged, and {ship.name} is {_posture(ship)}")
    _fire_tubes(turn, torpedo, "forward tube", ship.figures.forward_tubes, target, count)


def fire_aft(turn: Turn, torpedo: str, target: str, count: int) -> None:
    ship = turn.ship
    if ship.status is Status.ENGAGED:
        raise Refusal("P6", f"Aft tubes fire only while retreating or at warp, and {ship.name} is engaged")
    if ship.pursuing:
        raise Refusal("P16", f"{ship.name} is in pursuit, and cannot fire")
    _fire_tubes(turn, torpedo, "aft tube", ship.figures.aft_tubes, target, count)


def _fire_tubes(turn: Turn, torpedo: str, mount: str, tubes: int, target: str, count: int) -> None:
    ship, kinds = turn.ship, turn.battle.armoury.torpedoes
    kind = kinds[torpedo]
    if not tubes:
        raise Refusal("P6", f"{ship.name} has no {mount}s")
    if torpedo not in ship.figures.torpedoes:
        carried = [kinds[key] for key in ship.figures.torpedoes]
        names = " and ".join(other.name for other in carried) or "no"
        noun = carried[-1].noun if carried else kind.noun
        raise Refusal("P6", f"{ship.name} carries {names} {plural_of(noun)}, not {kind.name}")
    turn.require(TUBES)
    shot = Shot(
        rule="P6",
        kind="torpedo",
        name=kind.title,
        damage=kind.damage,
        power=kind.power,
        accuracy=max(1, kind.hits_on // 2) if ship.status is Status.WARP else kind.hits_on,
        mount=mount,
        mounts=tubes,
    )
    _fire(turn, shot, turn.battle.named(target), count)


def _fire(turn: Turn, shot: Shot, target: Ship, count: int) -> None:
    ship, dice = turn.ship, turn.resolution.dice
    _require_target(turn, target)
    if shot.mount and count > (ready := shot.mounts - turn.done_this_turn(shot.mount)):
        has = f"{ship.name} needs {counted(count, shot.mount)}, has {ready:,} of {shot.mounts:,} ready"
        when = turn.when_free(shot.mount, "the next is free")
        raise Refusal(shot.rule, f"Each {shot.mount} fires once a turn. {has}{when}")
    price = shot.power * (2 if ship.skeleton_crew else 1)
    turn.afford(price * count)
    if (limit := turn.battle.shots_a_post) and turn.shots + count > limit:
        raise Refusal("C10", f"A post can fire {limit:,} shots, and this comes to {turn.shots + count:,}")

    if ship.skeleton_crew:
        turn.resolution.report("P10", f"{ship.name} has a skeleton crew, so its weapons cost double", EVERYONE)
    fired = _volley(turn, shot, target, count, price, dice) if dice else count
    turn.pay(price * fired)
    turn.shots += fired
    turn.record(f"fire at {target.id}")
    if shot.mount:
        turn.record(shot.mount, fired)
    break_truce(turn, target)

    certain = turn.battle.options.accuracy == "always"
    most = shot.damage * count
    turn.most_damage += most
    turn.note = f"{most:,} damage" if certain else f"{5 * shot.accuracy}% a shot · 0–{most:,} damage"


def _require_target(turn: Turn, target: Ship) -> None:
    ship = turn.ship
    if turn.done_this_turn(f"board {target.id}"):
        raise Refusal("P13", f"{ship.name} cannot both board {target.name} and fire at it in one turn")
    if target.side == ship.side:
        raise Refusal("P19", f"{target.name} is on {ship.name}’s own side")
    if not target.fighting:
        raise Refusal("P19", f"{target.name} is no longer fighting ({target.status})")
    if ship.status is Status.WARP:
        if target.pursuing != ship.id:
            raise Refusal("P16", f"At warp only a pursuer can be hit, and {target.name} is not pursuing {ship.name}")
    elif target.status is Status.WARP:
        raise Refusal("P16", f"{target.name} is at warp, out of reach")


def _volley(turn: Turn, shot: Shot, target: Ship, count: int, price: int, dice: Dice) -> int:
    """Fire shot by shot while there is a target. Returns how many left the ship."""
    ship, resolution = turn.ship, turn.resolution
    salvo = turn.salvos.setdefault(target.id, Salvo(target.shields, target.hull))
    before = _Sheet.of(target)
    chased = target.pursuing and target.works(ENGINES)
    hit_dice: list[Throw] = []
    system_dice: list[Throw] = []
    fired = hits = 0
    while fired < count and target.hull and target.crew and (not chased or target.works(ENGINES)):
        fired += 1
        if turn.battle.options.accuracy == "dice":
            value = dice.roll("hit", ship.id, 20)
            hit_dice.append(Throw(20, value, "hit" if value <= shot.accuracy else "miss", at_most=shot.accuracy))
            if value > shot.accuracy:
                continue
        hits += 1
        if system_die := strike(turn.battle, target, shot.damage, dice, ship.id, shot.aim):
            system_dice.append(system_die)
    salvo.shots += fired
    salvo.hits += hits

    shots = counted(fired, shot.name, plural_of(shot.name))
    mark = Mark(shot.kind, ship.id, target.id, hits)
    aim = f"{target.name}’s {turn.battle.armoury.name_of(shot.aim)}" if shot.aim else target.name
    text = f"{ship.name} fires {shots} at {aim}: {shot.damage:,} damage a hit, for {price * fired:,} power"
    resolution.report("P24" if shot.aim else shot.rule, text, EVERYONE, marks=(mark,))
    resolution.report("P7", f"{hits:,} of {fired:,} hit", EVERYONE, throws=tuple(hit_dice))
    _tell_damage(turn, target, before, tuple(system_dice), shot.aim)
    if fired < count:
        held = counted(count - fired, "shot is", "shots are")
        resolution.report("C3", f"{held} skipped at no cost: {target.name} is no longer a target", EVERYONE)
    return fired


class _Sheet(Struct, frozen=True):
    """A target as it was before a volley."""

    shields: int
    raised: bool
    hull: int
    crew: int
    systems: dict[str, int]

    @classmethod
    def of(cls, ship: Ship) -> "_Sheet":
        return cls(ship.shields, ship.raised, ship.hull, ship.crew, ship.systems.copy())


def _tell_damage(turn: Turn, target: Ship, before: _Sheet, system_dice: tuple[Throw, ...], aim: str) -> None:
    resolution, systems = turn.resolution, turn.battle.armoury.systems
    if lost := losses(target, before.shields, before.hull):
        resolution.report("P3", f"{target.name}: {lost}", EVERYONE, throws=system_dice)
    if aim and (was := before.systems[aim]) != target.systems[aim]:
        resolution.report("P24", f"{target.name}: {systems[aim].name} {was:,} → {target.systems[aim]:,}", EVERYONE)
    if target.hull:
        if before.raised and not target.raised:
            resolution.report("P2", f"{target.name}’s shields fall", EVERYONE, Weight.NOTABLE)
        if target.crew < before.crew:
            resolution.report("P11", f"{target.name}: crew {before.crew:,} → {target.crew:,}", EVERYONE)
        for system in SYSTEMS:
            if before.systems[system] and not target.works(system):
                resolution.report("P3", f"{target.name}’s {systems[system].are} destroyed", EVERYONE, Weight.NOTABLE)
    take_stock(resolution, target)


def _posture(ship: Ship) -> str:
    if ship.status is Status.WARP:
        return "in pursuit" if ship.pursuing else "at warp"
    return str(ship.status)
