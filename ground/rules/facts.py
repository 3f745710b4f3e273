"""The battle as flat, named values."""

from decimal import Decimal
from fractions import Fraction

from battles.engine.protocol import Fact
from ground.rules.fire import range_of
from ground.rules.routes import going
from ground.rules.state import GroundState, Group


def plain(number: Decimal | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)


def progress_of(battle: GroundState, group: Group) -> Fraction:
    return Fraction(group.progress, going(battle, group.unit).costs[group.heading] if group.heading else 1)


def facts(battle: GroundState) -> dict[str, Fact]:
    found: dict[str, Fact] = {"winner": battle.winner, "turn": battle.turn, "round": battle.round}
    found["countdown"] = battle.countdown
    if battle.deck:
        found["stage"] = str(battle.stage)
    for name, group in battle.groups.items():
        found |= {
            f"{name}.count": group.count,
            f"{name}.at": group.at,
            f"{name}.attack": plain(group.attack),
            f"{name}.hp": plain(group.hp),
            f"{name}.range": range_of(battle, group),
            f"{name}.inside": group.inside,
            f"{name}.progress": plain(progress_of(battle, group)),
        }
    for name, structure in battle.structures.items():
        found |= {
            f"{name}.hp": plain(structure.hp),
            f"{name}.holder": structure.holder,
            f"{name}.status": battle.status_of(structure),
        }
    for name, ship in battle.ships.items():
        found[f"{name}.turbolasers"] = plain(ship.turbolasers)
        if ship.strikes_left is not None:
            found[f"{name}.strikes"] = ship.strikes_left
    return found
