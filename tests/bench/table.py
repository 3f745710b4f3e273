"""What the parts of the benchmark share."""

import time
from collections import defaultdict
from statistics import median

from tests.bench.client import ask
from tests.support.running import ROOT, Site

STORY = "The deck plates shook as the salvo went out. “Hold her steady,” said the captain, and *meant* it."
SHOTS = ("fire bolt 1 at Raptor", "fire bolt 1 at Enterprise")


def bench_site(folder, **settings):
    return Site(folder, DJANGO_SETTINGS_MODULE="tests.bench.settings", PYTHONPATH=str(ROOT), **settings)


def inside(site, module, *call):
    with site.backstage(f"tests.bench.{module}") as backstage:
        return backstage(*call)


def heading(title, *columns):
    columns = columns or ("Work", "Measured", "Target", "Met")
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def cells(*values):
    print(f"| {' | '.join(map(str, values))} |", flush=True)


def row(work, figure, target, met):
    cells(work, figure, target, "yes" if met else "**no**")


class Stopwatch:
    """Requests take turns with the yardstick, so that a slow moment falls on all alike."""

    def __init__(self, connection, session):
        self.connection, self.session, self.taken = connection, session, defaultdict(list)

    async def time(self, name, path, expected=(200,), **request):
        began = time.perf_counter()
        status, _, text = await ask(self.connection, path, **{"session": self.session} | request)
        self.taken[name].append(time.perf_counter() - began)
        assert status in expected, (path, status)
        return text

    async def time_yardstick(self):
        await self.time("yardstick", "/yardstick/")

    def seconds(self, name):
        return median(self.taken[name])

    def yardsticks(self, name):
        return self.seconds(name) / self.seconds("yardstick")
