"""What a ship of each game can carry (W13), and strike with from orbit (W15)."""

from battles.war.hooks import WarSetting, WarSettings
from battles.war.models import Unit
from ships.initiative.roster import InitiativeShip
from ships.power.roster import PowerShip
from ships.rules.initiative.figures import RAIL
from ships.rules.power.figures import EMITTERS
from ships.rules.tiles import parts
from ships.tiles.roster import TileShip

POWER_BERTHS = WarSetting("power_berths", "W13", "A power ship’s berths for each point of hull", 2)
TILE_BERTHS = WarSetting("tile_berths", "W13", "A tile ship’s berths for each tile", 8)
INITIATIVE_BERTHS = WarSetting("initiative_berths", "W13", "An initiative ship’s berths for each point of hull", 3)
VEHICLE_BERTHS = WarSetting("vehicle_berths", "W13", "Berths that a vehicle or a fighter takes", 5)
BEAM_PERCENT = WarSetting("beam_percent", "W15", "Turbolasers, as a share of one beam’s damage (%)", 50)
LASER_DAMAGE = WarSetting("laser_damage", "W15", "Turbolasers for each working laser tile", 1)
RAIL_DAMAGE = WarSetting("rail_damage", "W15", "Turbolasers for an initiative ship’s working rail", 4)
FIGURES = (POWER_BERTHS, TILE_BERTHS, INITIATIVE_BERTHS, VEHICLE_BERTHS, BEAM_PERCENT, LASER_DAMAGE, RAIL_DAMAGE)


def berths(ship: Unit, figures: WarSettings) -> int:
    """As it was built."""
    match kind := ship.kind:
        case PowerShip():
            return kind.built(ship).figures.hull * figures[POWER_BERTHS]
        case TileShip():
            return len(kind.built(ship).design.tiles) * figures[TILE_BERTHS]
        case InitiativeShip():
            return kind.built(ship).figures.hull * figures[INITIATIVE_BERTHS]
    return 0


def turbolasers(ship: Unit, figures: WarSettings) -> int:
    """Their normal damage, as it now stands."""
    match kind := ship.kind:
        case PowerShip():
            built = kind.built(ship)
            kinds = kind.armoury(ship).emitters
            beams = [bank.emitter_damage for bank in built.figures.banks if not kinds[bank.emitter_type].rapid]
            able = built.works(EMITTERS) and built.crew
            return max(beams, default=0) * figures[BEAM_PERCENT] // 100 if able else 0
        case TileShip():
            return len(kind.built(ship).working(parts.LASER)) * figures[LASER_DAMAGE]
        case InitiativeShip():
            return figures[RAIL_DAMAGE] if RAIL in kind.built(ship).working else 0
    return 0
