"""Steps 7 and 9: missiles fly, and strike (I7, I15)."""

from msgspec.structs import replace

from battles.engine.dice import Dice
from battles.engine.events import EVERYONE, Mark
from battles.engine.resolution import Resolution
from battles.engine.squares import Square
from ships.rules.initiative.damage import land
from ships.rules.initiative.figures import MISSILE
from ships.rules.initiative.reporting import check
from ships.rules.initiative.state import InitiativeState, Missile, Ship, Shot


def flown(missile: Missile, target: Square, speed: int) -> Missile:
    for _ in range(speed):
        if missile.at != target and missile.fuel:
            missile = replace(missile, track=(*missile.track, missile.at.toward(target)))
    return missile


def advance(resolution: Resolution[InitiativeState], order: list[Ship]) -> None:
    battle, flying = resolution.battle, []
    _lose_the_aimless(resolution)
    places = _places(order)
    for before in sorted(battle.missiles, key=lambda missile: _turn(battle, places, missile)):
        target = battle.ships[before.target]
        missile = flown(before, target.at, battle.options.missile_speed)
        if missile.at == target.at:
            text = f"reaches {target.name} at {missile.at}"
        elif missile.fuel:
            gap = missile.at.distance(target.at)
            text = f"flies to {missile.at}, {gap} from {target.name}, with fuel for {missile.fuel}"
        else:
            text = f"runs out of fuel at {missile.at}"
        resolution.report("I7", f"{battle.ships[missile.source].name}’s {battle.armoury.missile.name} {text}", EVERYONE)
        if missile.at == target.at or missile.fuel > 0:
            flying.append(missile)
    battle.missiles = tuple(flying)


def strike(resolution: Resolution[InitiativeState], order: list[Ship], dice: Dice) -> None:
    """Whose turn it is can change on the way, since a missile may destroy the ship of a later one."""
    battle, places = resolution.battle, _places(order)
    arrived = [missile for missile in battle.missiles if missile.at == battle.ships[missile.target].at]
    while arrived := [missile for missile in arrived if battle.ships[missile.target].fighting]:
        missile = min(arrived, key=lambda one: _turn(battle, places, one))
        arrived.remove(missile)
        battle.remove(missile)
        source, target = battle.ships[missile.source], battle.ships[missile.target]
        throw = check(dice, "missile", source, missile.rating, "hit", "miss")
        text = f"{source.name}’s {battle.armoury.missile.name} {'hits' if throw.passed else 'misses'} {target.name}"
        mark = Mark("missile", str(missile.track[-2:][0]), target.id, int(bool(throw.passed)))
        resolution.report("I15", text, EVERYONE, throws=[throw], marks=[mark])
        if throw.passed:
            land(resolution, source, Shot(MISSILE, target.id), throw, missile.point_blank, dice)
    _lose_the_aimless(resolution)


def _places(order: list[Ship]) -> dict[str, int]:
    return {ship.id: place for place, ship in enumerate(order)}


def _turn(battle: InitiativeState, places: dict[str, int], missile: Missile) -> tuple[int, int]:
    """By initiative, then by shortest flight. Those of a ship that is gone come last (I4)."""
    place = places[missile.source] if battle.ships[missile.source].fighting else len(places)
    return place, len(missile.track)


def _lose_the_aimless(resolution: Resolution[InitiativeState]) -> None:
    battle = resolution.battle
    for missile in battle.missiles:
        source, target = battle.ships[missile.source], battle.ships[missile.target]
        if not target.fighting:
            text = f"{source.name}’s {battle.armoury.missile.name} at {missile.at} has lost its target, and is gone"
            resolution.report("I7", text, EVERYONE)
    battle.missiles = tuple(missile for missile in battle.missiles if battle.ships[missile.target].fighting)
