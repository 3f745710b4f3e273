"""3,000 open tabs on 300 battles, each polling as the page does, and 15 posts a second."""

import asyncio
import math
import random
import time
from contextlib import ExitStack
from itertools import cycle
from statistics import quantiles

from tests.bench.client import a_post, ask, cursor_in, exchange
from tests.bench.table import SHOTS, STORY, bench_site, heading, inside, row
from tests.support import services
from tests.support.deployment import Deployment

BATTLES, POLL_SECONDS, POSTS_A_SECOND, SECONDS = 300, 3, 15, 60


class Crowd:
    def __init__(self, ports, battles):
        self.ports, self.battles = cycle(ports), battles
        self.errors, self.post_seconds, self.delays = [], [], []
        self.sent = {battle["thread"]: {} for battle in battles}  # when each post's mark was sent
        self.random = random.Random(0)
        self.end = math.inf

    async def run(self):
        """Each tab polls from when it is opened, and the posts begin once all are."""
        async with asyncio.TaskGroup() as tasks:
            for battle in self.battles:
                for session in battle["sessions"]:
                    tasks.create_task(self.watch(*await self.open(battle, session)))
            await asyncio.sleep(POLL_SECONDS)
            self.end = time.monotonic() + SECONDS
            for number in range(SECONDS * POSTS_A_SECOND):
                tasks.create_task(self.post(number))

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", next(self.ports))

    async def open(self, battle, session):
        connection = await self.connect()
        _, _, text = await ask(connection, f"/threads/{battle['thread']}/", session)
        connection[1].close()
        return battle["thread"], session, cursor_in(text())

    async def watch(self, thread, session, cursor):
        await asyncio.sleep(self.random.uniform(0, POLL_SECONDS))
        connection, seen = await self.connect(), set()
        tick = time.monotonic()
        while time.monotonic() < self.end + 2 * POLL_SECONDS:
            poll = f"/threads/{thread}/poll/?routine=1&at_end=1&cursor={cursor}"
            status, head, _, text = await exchange(connection, poll, session)
            if status == 200:
                page = text()
                cursor, new = cursor_in(page), {mark for mark in self.sent[thread] if mark in page} - seen
                self.delays += [time.monotonic() - self.sent[thread][mark] for mark in new]
                seen |= new
                if "data-commands" in page:  # a player's page then checks its orders again
                    status, _, _ = await ask(connection, f"/threads/{thread}/check/", session, {"orders": ""})
            if status not in (200, 204):
                self.errors.append(status)
            wait = (tick - time.monotonic()) % POLL_SECONDS
            await asyncio.sleep(min(wait, self.random.uniform(0.5, 1)) if "retry-after" in head else wait)
        self.errors += ["unseen"] * len(self.sent[thread].keys() - seen)
        connection[1].close()

    async def post(self, number):
        await asyncio.sleep(number / POSTS_A_SECOND)
        battle, side, mark = self.random.choice(self.battles), number % 2, f"mark{number}x"
        connection, form = await self.connect(), a_post(f"{STORY} {mark}", SHOTS[side])
        began = self.sent[battle["thread"]][mark] = time.monotonic()
        status, _, _ = await ask(connection, f"/threads/{battle['thread']}/post/", battle["sessions"][side], form)
        self.post_seconds.append(time.monotonic() - began)
        if status != 204:
            self.errors.append(status)
        connection[1].close()


def report(where, ports, battles):
    crowd = Crowd(ports, battles)
    asyncio.run(crowd.run())
    slow = 1000 * quantiles(crowd.post_seconds, n=20)[-1]
    figure = f"{len(crowd.errors)} errors; 95% of posts under {slow:.0f} ms"
    row(where, figure, "none; 250 ms", not crowd.errors and slow < 250)
    most, last = quantiles(crowd.delays, n=20)[-1], max(crowd.delays)
    row("There, a post reaches its tabs", f"95% within {most:.1f} s; all within {last:.1f}", "all within 5 s", last < 5)


def on_sqlite(folder):
    site = bench_site(folder)
    battles = inside(site, "seed", "crowd", BATTLES)
    with site.serving("--processes", "2"):
        report("On SQLite, with two web processes", [site.port], battles)
    few, many = inside(site, "inside", "tick_seconds", battles)
    row("A tick with 100 due, among 10,000 battles", f"{many / few:.2f}×", "1.5×", many / few <= 1.5)


def on_postgres(folder):
    programs = services.find_postgres(), services.find_redis()
    if not (all(programs) and services.find_compose()):
        print("Skipped for want of PostgreSQL, Redis or Compose: the crowd on two web servers.")
        return
    with ExitStack() as running:
        database = running.enter_context(services.running(services.Postgres, programs[0]))
        broker = running.enter_context(services.running(services.Redis, programs[1]))
        site = bench_site(folder, DATABASE_URL=database.url, REDIS_URL=broker.url)
        battles = inside(site, "seed", "crowd", BATTLES)
        deployment, ports = Deployment(site, running), [site.port, services.free_port()]
        for port in ports:
            deployment.start_web(port)
        for name in ("worker", "beat", "slow-worker", "trials-worker"):
            deployment.start(name)
        services.eventually(lambda: site.output.count("Space Wars is at") == len(ports))
        report("On PostgreSQL and Redis, with two web servers", ports, battles)


def measure(folder):
    heading(f"A crowd of {10 * BATTLES:,} tabs, and {POSTS_A_SECOND} posts a second")
    on_sqlite(folder / "sqlite")
    on_postgres(folder / "postgres")
