"""Every page, API call and command, on a small site and on one a hundred times its size."""

import asyncio
import time
from statistics import median

from tests.bench.client import ask
from tests.bench.table import Stopwatch, bench_site, cells, heading, inside, row
from tests.support.running import ROOT

SCALES = (1, 100)
ROUNDS = 7
MOST = 10  # yardsticks


async def timings(port, requests):
    """Cold: no post is drawn already. The first round is left out, since it compiles templates."""
    watch = Stopwatch(await asyncio.open_connection("127.0.0.1", port), requests["scene"]["session"])
    for lap in range(1 + ROUNDS):
        if lap == 1:
            watch.taken.clear()
        for name, request in requests.items():
            await ask(watch.connection, "/forget/")
            await watch.time_yardstick()
            await watch.time(name, expected=(200, 201, 204, 302), **request)
    return {name: watch.yardsticks(name) for name in requests}


def command_seconds(site, scale):
    campaign = inside(site, "community", "export_a_battle", 100 * scale, str(site.folder / "battle.json"))
    commands = [
        ["backup", "site.backup"],
        ["verify", "battle.json"],
        ["import", "battle.json", "--campaign", str(campaign)],
        ["referee", "battle.json"],
        ["check-ships", str(ROOT / "tests/support/ship-classes.csv")],
        ["simulate", "ambush", "--battles", str(2 * scale)],
        ["reset-link", "ada"],
        ["demo"],
        ["restore", "site.backup", "--replace"],
    ]
    taken = {}
    for command in commands:
        began = time.perf_counter()
        done = site.command(*command, timeout=None)
        taken[command[0]] = time.perf_counter() - began
        assert done.returncode == 0, (command, done.stderr)
    began = time.perf_counter()
    with site.serving():
        return taken | {"serve": time.perf_counter() - began}


def measure(folder):
    costs, seconds = {}, {}
    for scale in SCALES:
        site = bench_site(folder / str(scale))
        requests = inside(site, "community", "site", scale)
        with site.serving():
            costs[scale] = asyncio.run(timings(site.port, requests))
        seconds[scale] = command_seconds(site, scale)
    small, large = costs.values()

    heading("Every page and call, cold")
    for name, cost in (("small", small), ("large", large)):
        over = [route for route in cost if cost[route] > MOST]
        figure = f"median {median(cost.values()):.1f} yardsticks; {len(over)} pass {MOST}"
        row(f"The {name} site’s {len(cost)}", figure, f"none passes {MOST}", not over)
    slowest = sorted(small, key=lambda route: -max(small[route], large[route]))
    heading("The ten slowest, in yardsticks", "Route", "Small", "Large")
    for route in slowest[:10]:
        cells(f"`{route}`", f"{small[route]:.0f}", f"{large[route]:.0f}")
    others = [route for route in slowest[10:] if max(small[route], large[route]) > MOST]
    print("\nAlso slow:", ", ".join(f"{route} {small[route]:.0f} and {large[route]:.0f}" for route in others))
    heading("Commands, in seconds", "Command", "Small", "Large")
    for command in seconds[1]:
        cells(f"`{command}`", *(f"{seconds[scale][command]:.1f}" for scale in SCALES))
