"""Generic maps, for a battle that has none ready. The same seed gives the same map, and each one is legal."""

from itertools import cycle, islice, pairwise
from random import Random

from ground.maps.layouts import BLANK, DeckLayout, GroundLayout, in_order
from ground.rules.deck_plan import BRIDGE, door
from ground.rules.garrison import SHIELDED_SDF
from ground.rules.grid import SIDES, SIZE, SQUARES, square_at, within
from ground.rules.tables import BUNKER, COMMAND_CENTER, GUN_CONTROL, GUNS, POWER_GENERATOR, SHIELD_GENERATOR

MOST_SEED = 999_999
LANDING_ROW = 18
CABINS = "Armory Sickbay Quarters Galley Hangar Cargo Brig Stores Workshop Magazine Barracks Lab".split()  # noqa: SIM905


def generic_ground(sdf: int, seed: int) -> GroundLayout:
    """A base in the north, with a gun for each point of SDF. Three roads lead to it, and ford any river."""
    dice = Random(seed)
    marks = dict.fromkeys(SQUARES, BLANK)
    for mark, patches in (("H", 4), ("L", 7)):
        for _ in range(patches):
            patch = _patch(dice, dice.randint(12, 26))
            marks |= dict.fromkeys(patch, mark)
            if mark == "L":
                marks |= {square: "F" for square in patch if sum(side in patch for side in SIDES[square]) > 3}
    marks |= dict.fromkeys(_river(dice) if dice.random() < 0.6 else _patch(dice, 24) + _patch(dice, 14), "W")

    x, y = dice.randint(7, 12), dice.randint(3, 4)
    gates = [(x + across, y + dice.randint(4, 5)) for across in (-5, 0, 5)]
    cleared = [*within(square_at(x, y), 2), *SQUARES[LANDING_ROW * SIZE :]]
    for gate in gates:
        cleared += _road(dice, (x, y), gate) + _road(dice, gate, (gate[0] + dice.randint(-2, 2), LANDING_ROW))
    sites = {(x - 1, y): COMMAND_CENTER, (x + 1, y): POWER_GENERATOR} | dict.fromkeys(gates, BUNKER)
    sites |= {(x, y - 1): SHIELD_GENERATOR} if sdf >= SHIELDED_SDF else {}
    sites |= {(x + dice.choice((-2, 2)), y - 2): GUN_CONTROL} if sdf else {}
    pits = [(-2, 3), (2, 3), (0, 2), (4, 2), (-4, 2), (-3, 0), (3, 0), (5, 0), (-5, 0), (0, -3)]
    for (across, down), gun in zip(pits, islice(cycle(GUNS), sdf), strict=False):
        sites[x + across, y + down] = gun
        cleared += _road(dice, (x, y), (x + across, y + down))
    marks |= dict.fromkeys(cleared, BLANK)
    return GroundLayout("".join(marks.values()), {square_at(*at): kind for at, kind in sites.items()}, sdf=sdf)


def _patch(dice: Random, size: int) -> list[str]:
    """A square is likelier to join the more of the patch that it touches, which keeps it round."""
    patch = [dice.choice(SQUARES[: LANDING_ROW * SIZE])]
    while len(patch) < size:
        shore = [side for square in patch for side in SIDES[square] if side not in patch]
        patch += dice.choices(shore, [shore.count(side) for side in shore])
    return patch


def _river(dice: Random) -> list[str]:
    y, squares = dice.randint(11, 14), []
    for x in range(SIZE):
        y = min(max(y + dice.choice((-1, 0, 0, 1)), 11), 14)
        squares += [square_at(x, y), square_at(x, y + 1)]
    return squares


def _road(dice: Random, start: tuple[int, int], end: tuple[int, int]) -> list[str]:
    (x, y), squares = start, [square_at(*start)]
    across, down = end[0] - x, end[1] - y
    steps = [(1 if across > 0 else -1, 0)] * abs(across) + [(0, 1 if down > 0 else -1)] * abs(down)
    for dx, dy in dice.sample(steps, len(steps)):
        x, y = x + dx, y + dy
        squares.append(square_at(x, y))
    return squares


def generic_deck(seed: int) -> DeckLayout:
    """A ship, bow at the top. A corridor rings the bridge and runs aft, and the cabins give a way round it."""
    dice = Random(seed)
    marks = dict.fromkeys(SQUARES, BLANK)
    rooms = {"A": BRIDGE, "B": "Corridor", "C": "Sensors", "D": "Engineering"}

    def floor(letter: str, columns: range, rows: range) -> None:
        marks.update({square_at(x, y): letter for x in columns for y in rows})

    floor("C", range(8, 12), range(1))
    floor("C", range(6, 14), range(1, 3))
    floor("D", range(6, 14), range(17, 20))
    floor("B", range(7, 13), range(3, 17))
    floor("A", range(8, 12), range(5, 9))
    doors = [((9, 2), (9, 3)), ((10, 16), (10, 17)), ((10, 4), (10, 5)), ((9, 8), (9, 9))]
    bulkheads = [3, dice.randint(6, 7), 10, dice.randint(13, 14), 17]
    cabins = zip("EFGHIJKL", dice.sample(CABINS, 8), strict=True)
    for band, (top, bottom) in enumerate(pairwise(bulkheads)):
        outer, inner = dice.randint(4 - band, 4 - band // 2), 9 if top >= 10 else 7
        starboard = range(SIZE - inner, SIZE - outer)
        for columns, (hatch, hall), lane in (
            (range(outer, inner), (inner - 1, inner), 6),
            (starboard, (SIZE - inner, SIZE - inner - 1), 13),
        ):
            letter, rooms[letter] = next(cabins)
            floor(letter, columns, range(top, bottom))
            row = dice.randrange(top, bottom)
            doors.append(((hatch, row), (hall, row)))
            if dice.random() < 0.7:
                doors.append(((lane, bottom - 1), (lane, bottom)))
    pairs = {door(square_at(*other_door), square_at(*other)) for other_door, other in doors}
    return DeckLayout("".join(marks.values()), rooms, in_order(pairs))
