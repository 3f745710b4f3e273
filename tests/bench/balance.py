"""The tables of docs/computer.md: `python -m tests.bench.balance [BATTLES] [TABLE…] [NAME…]`."""

import sys
from functools import partial
from time import process_time

from battles.engine.simulation import Fight, Tally
from ships.rules.initiative.stock import STOCK as HULLS
from ships.rules.power.stock import STOCK as CLASSES
from ships.rules.tiles.stock import STOCK as DESIGNS
from spacewars.commands.referee import RULE_SETS
from spacewars.commands.simulate import STOCK, read_scenario
from tests.bench import fleets
from tests.bench.fleets import SIDES
from tests.support.players import AgainstChance

SCENARIOS = {name: read_scenario(name) for name in STOCK}
GOOD_LENGTH = {"power": range(5, 16), "tiles": range(4, 13), "initiative": range(7, 19)}
MOST_WINS = 0.65


def power_duel(name, repair_cap=25):
    pair = [{"name": side, "side": side, "class": name, "enter_raised": True} for side in SIDES]
    return {"options": {"pacing": "rounds", "repair_cap": repair_cap}, "ship": pair}


def tile_duel(name, skill_floor=4):
    def ship(side):
        wing = next(design.fighters for design in DESIGNS if design.name == name)
        fighters = [{"name": f"{side} {n + 1}", "stock": DESIGNS[0].name} for n in range(wing)]
        return {"name": side, "side": side, "stock": name, "fighters": fighters}

    return {"options": {"rebuilds": "once", "skill_floor": skill_floor}, "ship": [ship(side) for side in SIDES]}


def initiative_duel(name):
    return {"ship": [{"name": side, "side": side, "class": name} for side in SIDES]}


DUELS = {
    "power": {stock.name: power_duel(stock.name) for stock in CLASSES},
    "tiles": {stock.name: tile_duel(stock.name) for stock in DESIGNS},
    "initiative": {stock.name: initiative_duel(stock.name) for stock in HULLS},
}


def with_skill(setup, skill):
    skills = dict.fromkeys(("engineer", "logistics", "medical", "gunnery", "pilot"), skill)
    return setup | {"ship": [ship | {"skills": skills} for ship in setup["ship"]]}


# The ground games have an attacker and a defender, so the computer takes each side of an even scenario in turn.
EQUAL_FORCES = {
    "power": power_duel("Federation Cruiser"),
    "tiles": with_skill(tile_duel("Harrier"), 6),
    "initiative": initiative_duel("Frigate"),
    "ground": SCENARIOS["greywood-outpost"].setup,
    "deck": SCENARIOS["ring-station"].setup,
}


class Timed(Fight):
    slowest = 0

    def orders(self, crew):
        began = process_time()
        orders = super().orders(crew)
        self.slowest = max(self.slowest, process_time() - began)
        return orders


def tally(rules, setup, battles):
    """What `spacewars simulate --seed 0` reports, and the processor's seconds for the captains' slowest answer."""
    result, slowest = Tally.of(rules.muster(setup)), 0
    for number in range(battles):
        fight = Timed.begin(rules, setup, 0, number)
        fight.finish()
        result.add(fight)
        slowest = max(slowest, fight.slowest)
    return result, slowest


def wins_against_chance(rules_id, battles):
    rules, setup, won = RULE_SETS[rules_id], EQUAL_FORCES[rules_id], 0
    sides = list(Tally.of(rules.muster(setup)).wins)
    for number in range(battles):
        fight = AgainstChance.begin(rules, setup, 0, number)
        fight.take(sides[number % len(sides)])
        fight.finish()
        assert not fight.progress.refused
        won += rules.standing(fight.state).winner == fight.side
    return won


def heading(*cells):
    print(f"\n| {' | '.join(cells)} |\n{'|---' * len(cells)}|")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def rounds(result):
    return f"{result.percentile(50)} ({result.percentile(5)}–{result.percentile(95)})"


def print_scenarios(battles, names):
    heading("Scenario", "Game", "Wins", "Draws", "Unfinished", "Refused", "Rounds", "Slowest answer")
    for name, file in SCENARIOS.items():
        if not names or {name, file.rules.id} & names:
            result, slowest = tally(file.rules, file.setup, battles)
            wins = ", ".join(f"{side} {won / battles:.0%}" for side, won in result.wins.items())
            wins += " (uneven)" * (max(result.wins.values()) > MOST_WINS * battles)
            counts = f"{result.draws / battles:.0%}", result.unfinished, result.refused
            row(f"`{name}`", file.rules.id, wins, *counts, rounds(result), f"{1000 * slowest:.0f} ms")


def print_chance(battles, names):
    heading("Game", "The computer beats random orders")
    for rules_id in names or EQUAL_FORCES:
        row(rules_id, f"{wins_against_chance(rules_id, battles)} of {battles}")


def print_duels(battles, names):
    heading("Mirror duel", "Game", "Rounds", "Of a good length", "Draws")
    for rules_id in names or DUELS:
        for name, setup in DUELS[rules_id].items():
            result, _ = tally(RULE_SETS[rules_id], setup, battles)
            good = sum(count for length, count in result.rounds.items() if length in GOOD_LENGTH[rules_id])
            row(name, rules_id, rounds(result), f"{good / battles:.0%}", f"{result.draws / battles:.0%}")


def print_rows(rows_of, battles, names):
    rows = rows_of(battles, names)
    heading(*next(rows))
    for cells in rows:
        row(*cells)


if __name__ == "__main__":
    tables = {"scenarios": print_scenarios, "chance": print_chance, "duels": print_duels}
    tables |= {name: partial(print_rows, rows_of) for name, rows_of in fleets.TABLES.items()}
    count, *words = sys.argv[1:] or ["200"]
    for table in [name for name in tables if name in words] or tables:
        tables[table](int(count), set(words) - tables.keys())
