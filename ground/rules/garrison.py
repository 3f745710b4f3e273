"""What makes a map a full garrison. The map editor asks for one; the referee takes any set of structures."""

from collections.abc import Iterator, Mapping, Sequence

from battles.engine.wording import plural_of
from ground.rules.armoury import Armoury
from ground.rules.faults import Fault
from ground.rules.field_plan import Boxes, FieldPlan, Site, survey
from ground.rules.grid import NEIGHBOURS
from ground.rules.tables import BUNKER, COMMAND_CENTER, GUN_CONTROL, GUNS, POWER_GENERATOR, SHIELD_GENERATOR

BUNKERS = 3
SHIELDED_SDF = 3


def garrison_faults(
    terrain: Mapping[str, str],
    landing: Boxes,
    structures: Sequence[Mapping[str, str]],
    sdf: int,
    armoury: Armoury,
) -> list[Fault]:
    """Every fault of a map, as a battle file has it."""
    plan, faults = survey(terrain, landing, structures, armoury)
    return [*faults, *_roster_faults(plan, sdf, armoury), *_siting_faults(plan, armoury)]


def _roster_faults(plan: FieldPlan, sdf: int, armoury: Armoury) -> Iterator[Fault]:
    has_guns = any(site.type in GUNS for site in plan.sites)
    shielded = sdf >= SHIELDED_SDF
    which = "A garrison with guns" if has_guns else "A garrison"
    for rule, kind, least, most, opening in (
        ("G14", COMMAND_CENTER, 1, 1, "A garrison has one"),
        ("G14", POWER_GENERATOR, 1, 1, "A garrison has one"),
        ("G9", BUNKER, BUNKERS, BUNKERS, "A garrison has three"),
        ("G13", SHIELD_GENERATOR, shielded, shielded, f"At SDF {sdf} a garrison has {_one(shielded)}"),
        ("G11", GUN_CONTROL, has_guns, 1, f"{which} has one"),
    ):
        name = armoury.structures[kind].name
        demand = f"{opening} {plural_of(name) if most > 1 else name}"
        sites = [site for site in plan.sites if site.type == kind]
        if len(sites) < least:
            yield Fault(rule, "", f"{demand}, and this has {len(sites) or 'none'}")
        for site in sites[most:]:
            yield Fault(rule, site.at, f"{demand}, so {site.name} at {site.at} is one too many")


def _one(wanted: bool) -> str:
    return "one" if wanted else "no"


def _siting_faults(plan: FieldPlan, armoury: Armoury) -> Iterator[Fault]:
    walkable = _on_foot(plan, armoury)
    if plan.landing and not walkable:
        yield Fault("G1", plan.landing[0], f"Infantry cannot stand anywhere in the landing zone at {plan.landing[0]}")
    first: dict[str, Site] = {}
    for site in plan.sites:
        where, terrain = f"{site.name} at {site.at}", armoury.terrains[plan.terrain_at(site.at)]
        if first.setdefault(site.at, site) is not site:
            yield Fault("G8", site.at, f"{where} shares its square with {first[site.at].name}")
        elif site.at in plan.landing:
            yield Fault("G1", site.at, f"{where} is in the landing zone")
        elif not terrain.infantry:
            yield Fault("G7", site.at, f"{where} stands in {terrain.name}, where infantry cannot go")
        elif walkable and site.at not in walkable:
            yield Fault("G7", site.at, f"Infantry cannot walk from the landing zone to {where}")


def _on_foot(plan: FieldPlan, armoury: Armoury) -> set[str]:
    reached: set[str] = set()
    waiting = list(plan.landing)
    while waiting:
        square = waiting.pop()
        if square not in reached and armoury.terrains[plan.terrain_at(square)].infantry:
            reached.add(square)
            waiting += NEIGHBOURS[square]
    return reached
