"""The fleet tables of docs/computer.md: who posts first, the levels, the styles, and boarding."""

from collections import Counter
from itertools import combinations

from battles.engine.captaincy import AIM_AT_WEAPONS, ALL_GUNS, BOARD_EARLY, CADET, TURTLE, VETERAN
from battles.engine.simulation import Fight, Tactics
from ships.boarding import parties
from spacewars.commands.referee import RULE_SETS
from spacewars.commands.simulate import read_scenario

SIDES = ("Red", "Blue")
STYLES = (ALL_GUNS, TURTLE, BOARD_EARLY, AIM_AT_WEAPONS)
SKILLS = dict.fromkeys(("engineer", "logistics", "medical", "gunnery", "pilot"), 6)
# As the site's forms start.
OPTIONS = {
    "power": {"pacing": "sealed", "repair_cap": 25, "aimed_shots": True, "slow_restarts": True, "transporter_hull": 50},
    "tiles": {"rebuilds": "once"},
    "initiative": {},
}
SHIPS = {
    "power": {"class": "Federation Cruiser", "enter_raised": True},
    "tiles": {"stock": "Harrier", "skills": SKILLS},
    "initiative": {"class": "Frigate"},
}
OTHER_SHIPS = {
    "tiles": [("stock", name) for name in ("Picket", "Vigil", "Lancer", "Aerie", "Corsair", "Bastion", "Sovereign")],
    "initiative": [("class", name) for name in ("Corvette", "Cruiser", "Stealth Ship")],
}


def mirror(rules_id, size, build=(), **options):
    ship = SHIPS[rules_id] | dict(build)
    ships = [ship | {"name": f"{side} {number + 1}", "side": side} for side in SIDES for number in range(size)]
    return {"options": OPTIONS[rules_id] | options, "ship": ships}


def contest(rules_id, setup, battles, tactics_for):
    """How often the favoured side won, lost and drew. It is Red and Blue in turn."""
    rules, results = RULE_SETS[rules_id], Counter()
    for number in range(battles):
        ours, theirs = SIDES if number % 2 else SIDES[::-1]
        fight = Fight.begin(rules, setup, 0, number, tactics_for(ours, theirs))
        fight.finish()
        assert not fight.progress.refused
        results[{ours: "won", theirs: "lost"}.get(rules.standing(fight.state).winner, "drawn")] += 1
    return results


def posting_first(rules_id, setup, battles):
    return contest(rules_id, setup, battles, lambda ours, _: Tactics(first=ours))


def against(rules_id, setup, battles, captain, opponent):
    return contest(rules_id, setup, battles, lambda ours, theirs: Tactics(captains={ours: captain, theirs: opponent}))


def share(results):
    """Of the decided fights."""
    return results["won"] / max(1, results["won"] + results["lost"])


def cell(results):
    return f"{share(results):.0%} ({results['drawn'] / results.total():.0%})"


def deck_battles(battles):
    """In how many fights of the boarding scenario a party sets out."""
    file, opened = read_scenario("cutting-out"), 0
    for number in range(battles):
        fight = Fight.begin(file.rules, file.setup, 0, number)
        while not (fight.is_over or parties.launched(fight.state.ships)):
            fight.move()
        opened += bool(parties.launched(fight.state.ships))
    return opened


def first_rows(battles, _):
    yield "The side that always posts first", "1 a side", "3 a side", "6 a side"
    for pacing, name in (("sealed", "Sealed rounds"), ("rounds", "Open rounds")):
        setups = [mirror("power", size, pacing=pacing) for size in (1, 3, 6)]
        yield name, *(cell(posting_first("power", setup, battles)) for setup in setups)


def level_rows(battles, names):
    yield "Against all guns", "Veteran, 1 a side", "Veteran, 3 a side", "Cadet, 1 a side"
    for rules_id in names or SHIPS:
        trials = ((1, VETERAN), (3, VETERAN), (1, CADET))
        yield rules_id, *(cell(against(rules_id, mirror(rules_id, n), battles, key, ALL_GUNS)) for n, key in trials)


def stock_ship_rows(battles, names):
    yield "The veteran against all guns", "1 a side", "3 a side"
    for rules_id in names or OTHER_SHIPS:
        for field, name in OTHER_SHIPS[rules_id]:
            setups = [mirror(rules_id, size, {field: name}) for size in (1, 3)]
            yield f"{rules_id}: {name}", *(cell(against(rules_id, one, battles, VETERAN, ALL_GUNS)) for one in setups)


def style_rows(battles, names):
    pairs = list(combinations(STYLES, 2))
    yield "The first style’s wins", *(f"{first} v {second}" for first, second in pairs)
    for rules_id, size in (("power", 1), ("power", 3), ("tiles", 1), ("initiative", 1)):
        if not names or rules_id in names:
            setup = mirror(rules_id, size)
            yield f"{rules_id}, {size} a side", *(cell(against(rules_id, setup, battles, *pair)) for pair in pairs)


def boarding_rows(battles, _):
    yield "Scenario", "A deck battle opens in"
    yield "`cutting-out`", f"{deck_battles(battles)} of {battles}"


TABLES = {
    "first": first_rows,
    "levels": level_rows,
    "ships": stock_ship_rows,
    "styles": style_rows,
    "boarding": boarding_rows,
}
