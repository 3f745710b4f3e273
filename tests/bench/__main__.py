import asyncio
import resource
import sys
import tempfile
from pathlib import Path

from tests.bench import crowd, felt, play, sweep
from tests.bench.client import a_post
from tests.bench.loads import Loads
from tests.bench.table import STORY, Stopwatch, bench_site, heading, inside, row

ROUNDS = 60


def measure_heavy_loads(folder):
    site = bench_site(folder)
    heading("Heavy loads")
    with site.backstage("tests.bench.heavy") as heavy:
        seeded = heavy("site", str(site.folder))
        with site.serving():
            loads = Loads(site, seeded, heavy)
            (duel, _), (fleet, _), (_, size) = (loads.cost(f"/threads/{pk}/", pk) for pk in seeded["fleets"].values())
            row("A first view of 20 Sovereigns, against 2", f"{fleet / duel:.1f}×", "3×", fleet <= 3 * duel)
            row("The page of 200 Sovereigns", f"{size / 1e6:.2f} MB", "1 MB", size < 1e6)
            for name, (slow, slowest) in loads.each():
                row(f"Posts beside {name}", f"95% under {slow:.0f} ms; slowest {slowest:.0f}", "250 ms", slow < 250)
        pages, grown = heavy("long_lists")
        row(
            "List pages at 10,500 rows, against 105",
            f"{len(grown)} of {pages} grow {grown or ''}".strip(),
            "none",
            not grown,
        )
        campaign, stored = heavy("large_campaign")
    _, peak = inside(site, "heavy", "delete", campaign)
    row(f"Deleting a campaign with {stored:.0f} MB of reports", f"{peak:.0f} MB", "300 MB", peak < 300)


async def forum_timings(port, seeded):
    watch = Stopwatch(await asyncio.open_connection("127.0.0.1", port), seeded["session"])
    for _ in range(ROUNDS):
        await watch.time_yardstick()
        for name, path in seeded["pages"].items():
            await watch.time(name, path)
    for _ in range(ROUNDS):
        for name in ("followed", "unfollowed"):
            await watch.time(name, f"/threads/{seeded[name]}/post/", [204], form=a_post(STORY))
    return watch


def measure_forum(folder):
    site = bench_site(folder)
    heading("A large forum")
    with site.backstage("tests.bench.forum") as forum:
        forum("migrate")
        seeded = forum("site")
        counts, few = forum("queries", seeded), forum("queries", forum("site", 10, 100, 20))
    with site.serving():
        watch = asyncio.run(forum_timings(site.port, seeded))
    for name, count in counts.items():
        cost = watch.yardsticks(name)
        figure = f"{cost:.1f} yardsticks; {count} queries, against {few[name]}"
        row(name.capitalize(), figure, "6; no more", cost <= 6 and count <= few[name])
    ratio = watch.seconds("followed") / watch.seconds("unfollowed")
    row("A post with 500 followers, against none", f"{ratio:.2f}×", "1.5×", ratio <= 1.5)


def measure_moving(folder):
    site = bench_site(folder)
    heading("Moving in and out")
    inside(site, "forum", "migrate")
    for work, name, most in (("Importing", "move_in", 120), ("A book of", "move_out", 60)):
        (_, small), (seconds, large) = (inside(site, "moving", name, length) for length in (10_000, 100_000))
        figure = f"{seconds:.0f} s; {large:.0f} MB, against {small:.0f} for 10,000"
        row(f"{work} 100,000 posts", figure, f"{most} s; no growth", seconds < most and large < 1.2 * small)
    packs = inside(site, "moving", "import_packs")
    for work, (seconds, held) in zip(("The largest pack", "Changing it"), packs, strict=True):
        row(work, f"{seconds:.0f} s; its longest transaction {held:.2f} s", "1 s a transaction", held < 1)


PARTS = {
    "play": play.measure,
    "felt": felt.measure,
    "sweep": sweep.measure,
    "crowd": crowd.measure,
    "forum": measure_forum,
    "moving": measure_moving,
    "loads": measure_heavy_loads,
}


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    print(
        f"Each part seeds a site of its own, and takes a few minutes: {', '.join(sys.argv[1:] or PARTS)}.", flush=True
    )
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder))


if __name__ == "__main__":
    main()
