import asyncio
import re
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urljoin

from tests.bench.client import a_post, ask, cursor_in
from tests.bench.crowd import Crowd
from tests.bench.loads import Loads
from tests.support.running import ROOT, Site

ROUNDS = 60
STORY = "The deck plates shook as the salvo went out. “Hold her steady,” said the captain, and *meant* it."
SHOTS = ("fire bolt 1 at Raptor", "fire bolt 1 at Enterprise")


def inside(site, module, *call):
    with site.backstage(f"tests.bench.{module}") as backstage:
        return backstage(*call)


def row(work, figure, target, met):
    print(f"| {work} | {figure} | {target} | {'yes' if met else '**no**'} |", flush=True)


async def timings(port, seeded):
    """Medians, in seconds. The requests take turns, so that a slow moment falls on all alike."""
    connection, session, taken = await asyncio.open_connection("127.0.0.1", port), seeded["session"], {}

    async def timed(name, path, form=None, expected=200, session=session):
        began = time.perf_counter()
        status, _, text = await ask(connection, path, session, form)
        taken.setdefault(name, []).append(time.perf_counter() - began)
        assert status == expected, (path, status)
        return text

    quiet = f"/threads/{seeded['games']['power']}/"
    cursor = cursor_in((await timed("", quiet))())
    for _ in range(ROUNDS):
        await timed("yardstick", "/yardstick/")
        await timed("poll", f"{quiet}poll/?cursor={cursor}", expected=204)
        for length, page in (("short", 4), ("long", 400)):
            await timed(f"{length} post", f"/threads/{seeded[length]}/post/", a_post(STORY, SHOTS[0]), 204)
            await timed(f"{length} page", f"/threads/{seeded[length]}/?page={page}")
    for _ in range(ROUNDS // 2):
        await timed("yardstick", "/yardstick/")
        for game, thread in seeded["games"].items():
            await timed("", f"/threads/{thread}/post/", a_post(STORY), 204, seeded["opponent"])
            await timed(game, f"/threads/{thread}/?page=1")
            await timed(f"{game} tap", f"/threads/{thread}/check/", {"gesture": "press", "key": "all"})
    return {name: median(seconds) for name, seconds in taken.items()}


async def first_load(port, session, thread):
    """The page, and every file that it or its scripts name."""
    connection, waiting, sizes = await asyncio.open_connection("127.0.0.1", port), [f"/threads/{thread}/?page=1"], {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            status, body, text = await ask(connection, path, session)
            assert status == 200, path
            sizes[path] = len(body)
            if path.endswith(".png"):
                continue
            waiting += re.findall(r'"(/static/[^"#]+)', text())
            waiting += [urljoin(path, module) for module in re.findall(r'(?:from|import) "(\./[^"]+)"', text())]
    return sum(sizes.values())


def megabytes(pid):
    """A process and all below it, with shared pages counted once."""
    own = int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return own + sum(map(megabytes, children.split()))


def measure(site, server, seeded):
    time.sleep(12)  # for every worker to have run its tasks
    at_rest = megabytes(server.pid)
    took, queries = asyncio.run(timings(site.port, seeded)), inside(site, "inside", "most_queries", seeded)
    yard = took["yardstick"]
    print(f"The yardstick took {1000 * yard:.1f} ms.\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
    for game in seeded["games"]:
        figure = f"{took[game] / yard:.1f} yardsticks; at most {queries[game]} queries"
        row(f"A first view of a battle: `{game}`", figure, "6; 10", took[game] / yard <= 6 and queries[game] <= 10)
    taps = [took[f"{game} tap"] / yard for game in seeded["games"]]
    row("A tap on Fire all, in each game", f"{min(taps):.1f} to {max(taps):.1f} yardsticks", 10, max(taps) <= 10)
    for work, name, most in (("A post with orders", "short post", 6), ("A poll with nothing new", "poll", 1.2)):
        row(work, f"{took[name] / yard:.1f} yardsticks", most, took[name] / yard <= most)
    page, post = (took[f"long {work}"] / took[f"short {work}"] for work in ("page", "post"))
    row("Page and post at 10,000 posts, against 100", f"{page:.2f}× and {post:.2f}×", "1.2×", max(page, post) <= 1.2)

    loads = [asyncio.run(first_load(site.port, seeded["session"], thread)) for thread in seeded["games"].values()]
    row("The first load of a battle page", f"at most {max(loads) / 1000:.0f} kB", "150 kB", max(loads) < 150_000)
    row("The embedded site at rest", f"{at_rest:.0f} MB", "250 MB", at_rest < 250)


def measure_a_crowd(site, seeded):
    crowd = Crowd(site.port, seeded["crowd"], SHOTS, STORY)
    asyncio.run(crowd.run())
    slow, late = 1000 * quantiles(crowd.post_seconds, n=20)[-1], max(crowd.delays)
    figure = f"{len(crowd.errors)} errors; 95% of posts under {slow:.0f} ms; all seen within {late:.1f} s"
    met = not crowd.errors and slow < 250 and late < 5
    row("1,000 tabs on 100 battles, 5 posts a second", figure, "none; 250 ms; 5 s", met)


def measure_heavy_loads(site):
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


def measure_play(site):
    seeded = inside(site, "seed", "site")
    with site.serving() as server:
        measure(site, server, seeded)
    with site.serving("--processes", "2"):
        measure_a_crowd(site, seeded)
    few, many = inside(site, "inside", "tick_seconds", seeded)
    row("A tick with 100 due, among 10,000 battles", f"{many / few:.2f}×", "1.5×", many / few <= 1.5)


async def forum_timings(port, seeded):
    connection, taken = await asyncio.open_connection("127.0.0.1", port), {}
    for _ in range(ROUNDS):
        for name, path in {"yardstick": "/yardstick/", **seeded["pages"]}.items():
            began = time.perf_counter()
            status, _, _ = await ask(connection, path, seeded["session"])
            taken.setdefault(name, []).append(time.perf_counter() - began)
            assert status == 200, (path, status)
    for _ in range(ROUNDS):
        for name in ("followed", "unfollowed"):
            began = time.perf_counter()
            status, _, _ = await ask(connection, f"/threads/{seeded[name]}/post/", seeded["session"], a_post(STORY))
            taken.setdefault(name, []).append(time.perf_counter() - began)
            assert status == 204, status
    return {name: median(seconds) for name, seconds in taken.items()}


def measure_forum(site):
    with site.backstage("tests.bench.forum") as forum:
        forum("migrate")
        seeded = forum("site")
        counts, few = forum("queries", seeded), forum("queries", forum("site", 10, 100, 20))
    with site.serving():
        took = asyncio.run(forum_timings(site.port, seeded))
    for name, count in counts.items():
        cost = took[name] / took["yardstick"]
        figure = f"{cost:.1f} yardsticks; {count} queries, against {few[name]}"
        row(f"A large forum: {name}", figure, "6; no more", cost <= 6 and count <= few[name])
    ratio = took["followed"] / took["unfollowed"]
    row("A post with 500 followers, against none", f"{ratio:.2f}×", "1.5×", ratio <= 1.5)


def measure_moving(site):
    inside(site, "forum", "migrate")
    for work, name, most in (("Importing", "move_in", 120), ("A book of", "move_out", 60)):
        (_, small), (seconds, large) = (inside(site, "moving", name, length) for length in (10_000, 100_000))
        figure = f"{seconds:.0f} s; {large:.0f} MB, against {small:.0f} for 10,000"
        row(f"{work} 100,000 posts", figure, f"{most} s; no growth", seconds < most and large < 1.2 * small)


PARTS = {"play": measure_play, "forum": measure_forum, "moving": measure_moving, "loads": measure_heavy_loads}


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    print("Seeding a site. This and the measuring take about five minutes.", flush=True)
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Site(Path(folder), DJANGO_SETTINGS_MODULE="tests.bench.settings", PYTHONPATH=str(ROOT)))


if __name__ == "__main__":
    main()
