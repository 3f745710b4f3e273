"""Reading a battle, tapping and posting."""

import asyncio
import re
import time
from pathlib import Path
from urllib.parse import urljoin

from tests.bench.client import a_post, ask, cursor_in
from tests.bench.table import SHOTS, STORY, Stopwatch, bench_site, heading, inside, row

ROUNDS = 100
LAST_FULL_PAGES = {"short": 4, "long": 3_992}


async def timings(port, seeded):
    watch = Stopwatch(await asyncio.open_connection("127.0.0.1", port), seeded["session"])
    quiet = f"/threads/{seeded['games']['power']}/"
    cursor = cursor_in((await watch.time("", quiet))())
    for _ in range(ROUNDS):
        await watch.time_yardstick()
        await watch.time("poll", f"{quiet}poll/?routine=1&cursor={cursor}", [204])
        for length, page in LAST_FULL_PAGES.items():
            await watch.time(f"{length} post", f"/threads/{seeded[length]}/post/", [204], form=a_post(STORY, SHOTS[0]))
            await watch.time(f"{length} page", f"/threads/{seeded[length]}/?page={page}")
    for _ in range(ROUNDS // 2):
        for game, thread in seeded["games"].items():
            await watch.time_yardstick()
            await watch.time("", f"/threads/{thread}/post/", [204], form=a_post(STORY), session=seeded["opponent"])
            await watch.time(game, f"/threads/{thread}/?page=1")
            await watch.time(f"{game} tap", f"/threads/{thread}/check/", form={"gesture": "press", "key": "all"})
    return watch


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
            waiting += re.findall(r'"(/(?:static|styles)/[^"#]+)', text())
            waiting += [urljoin(path, module) for module in re.findall(r'(?:from|import) "(\./[^"]+)"', text())]
    return sum(sizes.values())


def megabytes(pid):
    """A process and all below it, with shared pages counted once."""
    own = int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return own + sum(map(megabytes, children.split()))


def measure(folder):
    site = bench_site(folder)
    seeded = inside(site, "seed", "games")
    seeded |= inside(site, "seed", "lengths")
    with site.serving() as server:
        time.sleep(12)  # for every worker to have run its tasks
        at_rest = megabytes(server.pid)
        watch = asyncio.run(timings(site.port, seeded))
        loads = [asyncio.run(first_load(site.port, seeded["session"], pk)) for pk in seeded["games"].values()]
    queries = inside(site, "inside", "most_queries", seeded)

    heading(f"Play. The yardstick took {1000 * watch.seconds('yardstick'):.2f} ms.")
    for game in seeded["games"]:
        cost = watch.yardsticks(game)
        row(f"A first view of a battle: `{game}`", f"{cost:.1f} yardsticks; {queries[game]} queries", 6, cost <= 6)
    taps = [watch.yardsticks(f"{game} tap") for game in seeded["games"]]
    row("A tap on Fire all, in each game", f"{min(taps):.1f} to {max(taps):.1f} yardsticks", 10, max(taps) <= 10)
    for work, name, most in (("A post with orders", "short post", 4), ("A poll with nothing new", "poll", 1.2)):
        row(work, f"{watch.yardsticks(name):.1f} yardsticks", most, watch.yardsticks(name) <= most)
    page, post = (watch.seconds(f"long {work}") / watch.seconds(f"short {work}") for work in ("page", "post"))
    row("Page and post at 100,000 posts, against 100", f"{page:.2f}× and {post:.2f}×", "1.1×", max(page, post) <= 1.1)
    row("The first load of a battle page", f"at most {max(loads) / 1000:.0f} kB", "150 kB", max(loads) < 150_000)
    row("The embedded site at rest", f"{at_rest:.0f} MB", "250 MB", at_rest < 250)
