"""How long a dreadnought duel’s round and a full ground turn take: `python -m tests.bench.rounds [SEEDS]`."""

import sys
from statistics import median
from time import perf_counter, process_time

from battles.engine import limits
from battles.engine.events import Knowledge
from ground.rules.rule_set import GROUND
from ships.rules.initiative.rule_set import INITIATIVE
from ships.rules.power import POWER
from ships.rules.tiles.rule_set import TILES
from tests.bench.balance import SCENARIOS, Timed
from tests.support.full_maps import crowded
from tests.support.players import Table

TARGET_MS = 50
GROUND_TARGET_MS = 200


def timed_rounds(seed):
    """The milliseconds of each round's last post: reading it, checking it and resolving the round."""
    table = Table(TILES, seed)
    table.start(SCENARIOS["dreadnought-duel"].setup)
    while not (battle := table.state).winner:
        for ship in battle.crewed():
            seats = [seat.key for seat in TILES.seats(battle) if seat.unit == ship.id]
            text = TILES.captain(TILES.view(battle, Knowledge(frozenset({ship.side}))), seats, 0, seed)
            began = perf_counter()
            table.keep(TILES.play(table.state, seats, text, table.dice(), 0))
            if table.state.turn != battle.turn or table.state.winner:
                yield battle.round, 1000 * (perf_counter() - began)
                break


def timed_ground_turn(seed):
    """The processor's milliseconds for reading, checking and resolving 401 orders, on a map that it has not seen."""
    table, (setup, text) = Table(GROUND, seed), crowded(seed)
    table.start(setup)
    began = process_time()
    table.post(table.state.sides["Union"].id, text)
    return 1000 * (process_time() - began)


def timed_answers():
    """The captain's slowest answer in the first posts of the largest battles that the limits allow."""

    def fleets(**ship):
        return {"ship": [ship | {"name": f"Ship {n}", "side": "AB"[n % 2]} for n in range(limits.UNITS)]}

    largest = [
        (POWER, fleets(**{"class": "Borg Command Cube"})),
        (TILES, fleets(stock="Sovereign")),
        (INITIATIVE, fleets(**{"class": "Cruiser"})),
        (GROUND, crowded(0)[0]),
    ]
    for rules, setup in largest:
        fight = Timed.begin(rules, setup, 0)
        for _ in range(4):
            fight.move()
        yield rules.id, 1000 * fight.slowest


def main(seeds):
    rounds = [timing for seed in range(seeds) for timing in timed_rounds(seed)]
    print(f"{seeds} dreadnought duels, with every weapon that bears firing. The target is under {TARGET_MS} ms.")
    for title, last in (("Rounds 1 and 2, at full strength", 2), ("All rounds", sys.maxsize)):
        times = [time for number, time in rounds if number <= last]
        print(f"{title:34} {len(times):4} rounds   median {median(times):5.1f} ms   worst {max(times):5.1f} ms")
    times = [timed_ground_turn(seed) for seed in range(seeds)]
    print(f"Ground turns with 200 groups a side, each firing and moving. The target is under {GROUND_TARGET_MS} ms.")
    print(f"{'Full turns':34} {len(times):4} turns    median {median(times):5.1f} ms   worst {max(times):5.1f} ms")
    print("The computer captain’s slowest answer with 200 ships, or 200 groups a side. The target is under 1,000 ms.")
    print("   ".join(f"{rules_id} {time:.0f} ms" for rules_id, time in timed_answers()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
