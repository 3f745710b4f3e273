"""What each component does, in the order of the editor's palette."""

from ships.rules.tiles import parts
from ships.rules.tiles.armoury import STOCK_ARMOURY
from ships.rules.tiles.parts import TILES_A_REACTOR

USES = {
    "Structure and power": {
        parts.HULL: "Takes 1 damage; needs no power",
        parts.ARMOR: "Takes 2; belongs on the outside",
        parts.REACTOR: f"Power for {TILES_A_REACTOR} tiles; explodes",
        parts.POWER_CELL: "Carries power further; explodes",
        parts.ENGINE: "Turns, rams and escapes",
    },
    "Rooms": {
        parts.BRIDGE: "Lets the captain give orders",
        parts.ENGINEERING: "5 repair attempts a round",
        parts.GUNNERY_CONTROL: "Fires every weapon, not just one",
        parts.COMPUTER_CORE: "Runs drones and point defence",
        parts.MEDBAY: "Tries to save 2 officers a round",
    },
    "Weapons and defence": {
        parts.LASER: "1 damage; armor counts as hull",
        parts.RAIL: "1 damage for each in a line",
        parts.MISSILE_POD: "2 missiles a round, with splash",
        parts.TORPEDO_BAY: "3 damage a bay, once a battle",
        parts.DRONE_BAY: "2 drones that strike any side",
        parts.POINT_DEFENCE: "Shoots down incoming ordnance",
    },
}
PALETTE = {
    heading: [(part, STOCK_ARMOURY.noun(part), does) for part, does in uses.items()] for heading, uses in USES.items()
}
