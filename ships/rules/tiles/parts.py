"""The sixteen components, and the nine classes (T1)."""

# A design is written in these letters. Their names and figures are in the armoury.
BRIDGE = "B"
ENGINE = "E"
ENGINEERING = "N"
REACTOR = "R"
COMPUTER_CORE = "C"
MEDBAY = "M"
GUNNERY_CONTROL = "G"
POWER_CELL = "O"
HULL = "H"
ARMOR = "A"
RAIL = "I"
MISSILE_POD = "S"
TORPEDO_BAY = "T"
LASER = "L"
DRONE_BAY = "D"
POINT_DEFENCE = "P"
LETTERS = tuple("BENRCMGOHAISTLDP")

SOURCES = frozenset({REACTOR, POWER_CELL})  # they feed their neighbours (T3), and explode (T9)
UNPOWERED = SOURCES | {HULL, ARMOR}
WEAPONS = frozenset({RAIL, MISSILE_POD, TORPEDO_BAY, LASER})
FIRST_FOR_POWER = (BRIDGE, ENGINEERING, ENGINE, GUNNERY_CONTROL, COMPUTER_CORE, MEDBAY)
TILES_A_REACTOR = 6

FIGHTER = "Fighter"
CLASSES = {
    FIGHTER: 4,
    "Support Frigate": 9,
    "Frigate": 15,
    "Destroyer": 25,
    "Light Cruiser": 40,
    "Cruiser": 55,
    "Battlecruiser": 70,
    "Battleship": 100,
    "Dreadnought": 140,
}


def class_of(tiles: int) -> str:
    """Empty for too few tiles to be a ship."""
    return next((name for name, least in reversed(CLASSES.items()) if tiles >= least), "")


def power_rank(part: str) -> int:
    return FIRST_FOR_POWER.index(part) if part in FIRST_FOR_POWER else len(FIRST_FOR_POWER)
