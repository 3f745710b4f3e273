"""What makes a map a full garrison. The map editor asks for one; the referee takes any set of structures."""

from collections.abc import Iterator, Mapping, Sequence

from ground.rules.faults import Fault
from ground.rules.field_plan import Boxes, FieldPlan, Site, survey
from ground.rules.grid import NEIGHBOURS
from ground.rules.tables import (
    BUNKER,
    COMMAND_CENTER,
    GUN_CONTROL,
    MOVEMENT,
    POWER_GENERATOR,
    SHIELD_GENERATOR,
    STRUCTURES,
    Kind,
    Movement,
)

BUNKERS = 3
SHIELDED_SDF = 3


def garrison_faults(
    terrain: Mapping[str, str],
    landing: Boxes,
    structures: Sequence[Mapping[str, str]],
    sdf: int,
    infantry: Movement = MOVEMENT[Kind.INFANTRY],
) -> list[Fault]:
    """Every fault of a map, as a battle file has it."""
    plan, faults = survey(terrain, landing, structures)
    return [*faults, *_roster_faults(plan, sdf), *_siting_faults(plan, infantry)]


def _roster_faults(plan: FieldPlan, sdf: int) -> Iterator[Fault]:
    has_guns = any(STRUCTURES[site.type].is_gun for site in plan.sites)
    shielded = sdf >= SHIELDED_SDF
    which = "A garrison with guns" if has_guns else "A garrison"
    for rule, kind, least, most, demand in (
        ("G14", COMMAND_CENTER, 1, 1, "A garrison has one command center"),
        ("G14", POWER_GENERATOR, 1, 1, "A garrison has one power generator"),
        ("G9", BUNKER, BUNKERS, BUNKERS, "A garrison has three bunkers"),
        ("G13", SHIELD_GENERATOR, shielded, shielded, f"At SDF {sdf} a garrison has {_one(shielded)} shield generator"),
        ("G11", GUN_CONTROL, has_guns, 1, f"{which} has one gun control"),
    ):
        sites = [site for site in plan.sites if site.type == kind]
        if len(sites) < least:
            yield Fault(rule, "", f"{demand}, and this has {len(sites) or 'none'}")
        for site in sites[most:]:
            yield Fault(rule, site.at, f"{demand}, so {site.name} at {site.at} is one too many")


def _one(wanted: bool) -> str:
    return "one" if wanted else "no"


def _siting_faults(plan: FieldPlan, infantry: Movement) -> Iterator[Fault]:
    walkable = _on_foot(plan, infantry)
    if plan.landing and not walkable:
        yield Fault("G1", plan.landing[0], f"Infantry cannot stand anywhere in the landing zone at {plan.landing[0]}")
    first: dict[str, Site] = {}
    for site in plan.sites:
        where, terrain = f"{site.name} at {site.at}", plan.terrain_at(site.at)
        if first.setdefault(site.at, site) is not site:
            yield Fault("G8", site.at, f"{where} shares its square with {first[site.at].name}")
        elif site.at in plan.landing:
            yield Fault("G1", site.at, f"{where} is in the landing zone")
        elif not infantry.percent(terrain):
            yield Fault("G7", site.at, f"{where} stands in {terrain.label}, where infantry cannot go")
        elif walkable and site.at not in walkable:
            yield Fault("G7", site.at, f"Infantry cannot walk from the landing zone to {where}")


def _on_foot(plan: FieldPlan, infantry: Movement) -> set[str]:
    reached: set[str] = set()
    waiting = list(plan.landing)
    while waiting:
        square = waiting.pop()
        if square not in reached and infantry.percent(plan.terrain_at(square)):
            reached.add(square)
            waiting += NEIGHBOURS[square]
    return reached
