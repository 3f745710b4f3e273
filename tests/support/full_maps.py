"""The largest ground battle that the limits allow."""

import random

from battles.engine import limits
from ground.rules.grid import SQUARES, read_box


def crowded(seed):
    """A setup with 200 groups a side on broken ground, and a turn in which each of the attacker's fires and moves.

    Every group makes for a far square of its own, which is the most work that a move can be.
    """
    chance = random.Random(seed)
    units = ["Republic Walker", "Dark Wings"]
    lines = {"Union": read_box("A11:T12"), "Sith": read_box("A9:T10")}
    groups = [
        {"name": f"{side} {number}", "side": side, "type": units[number % 2], "count": 5, "at": squares[number % 40]}
        for side, squares in lines.items()
        for number in range(limits.UNITS)
    ]
    terrain = {square: chance.choice(["clear", "light-forest", "hills"]) for square in SQUARES}
    far = read_box("A1:T5") + read_box("A16:T20")
    orders = [f"fire Union {n} at Sith {n}\nmove Union {n} toward {far[n]}" for n in range(limits.UNITS)]
    return {"attacker": "Union", "defender": "Sith", "terrain": terrain, "group": groups}, "\n".join([*orders, "done"])
