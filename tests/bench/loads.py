"""One account asks for the heaviest things that it can, over and over, while another player posts."""

import asyncio
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

import httpx

from ships.rules.tiles.grid import Side
from tests.bench.client import CSRF, a_post, ask

SECONDS, BETWEEN_POSTS = 12, 0.1
LONG_STORY = "[b]Hold[/b] *her* [color=red]steady[/color], www.example.org " * 800


class Loads:
    def __init__(self, site, seeded, inside):
        self.site, self.seeded, self.inside = site, seeded, inside
        cookies = {"sessionid": seeded["sessions"]["heavy"], "csrftoken": CSRF}
        self.client = httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=120)
        self.campaign = f"/campaigns/{seeded['campaign']}/"

    def get(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, (path, response.status_code)
        return response

    def send(self, path, expected=302, files=None, **form):
        form |= {"csrfmiddlewaretoken": CSRF, "form_id": secrets.token_hex(8)}
        response = self.client.post(path, data=form, files=files)
        assert response.status_code == expected, (path, response.status_code)
        return response

    def beside(self, load):
        """The milliseconds that 95% of the other player's posts stay under, and those of the slowest."""
        end = time.monotonic() + SECONDS

        def keep_up():
            while time.monotonic() < end:
                load()

        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(keep_up)
            seconds = asyncio.run(self._posts(lambda: not loading.done()))
            loading.result()
        return 1000 * quantiles(seconds, n=20)[-1], 1000 * max(seconds)

    async def _posts(self, going_on):
        connection, seconds = await asyncio.open_connection("127.0.0.1", self.site.port), []
        path, session = f"/threads/{self.seeded['duel']}/post/", self.seeded["sessions"]["other"]
        while going_on():
            began = time.perf_counter()
            status, _, _ = await ask(connection, path, session, a_post("Fire!", "fire bolt 1 at Raptor"))
            assert status == 204, status
            seconds.append(time.perf_counter() - began)
            await asyncio.sleep(BETWEEN_POSTS)
        return seconds

    def computers(self, battle_ids, load):
        slowest = self.beside(load)
        assert self.inside("stop", battle_ids) > 1
        return slowest

    def enlist(self):
        thread = f"/threads/{self.seeded['muster']}/"
        design = re.search(r'value="([^"]*)"[^>]*>Sovereign', form := self.get(f"{thread}enlist/").text)[1]
        fighter = re.search(r'name="fighter".*?value="([^"]*)"', form, re.DOTALL)[1]
        self.send(
            f"{thread}enlist/",
            name="Last",
            side="A",
            design=design,
            fighter=fighter,
            facing=next(iter(Side)).value,
            fighters=0,
        )
        self.send(f"{thread}muster/", withdraw=self.inside("last_unit", self.seeded["muster"]))

    def each(self):
        """Each load's name, and its figure."""
        seeded, waiting = self.seeded, list(self.seeded["ground"])
        sheet = {"file": (self.site.folder / "classes.xlsx").read_bytes()}

        def start():
            if waiting:
                muster = f"/threads/{waiting.pop()}/muster/"
                self.send(muster, computer="")
                self.send(muster, start="")
            time.sleep(2)

        self.inside("wake", seeded["endless"])
        yield "eight computer-only battles", self.computers(seeded["endless"], lambda: time.sleep(1))
        yield "starting 200 computer groups a side", self.computers(seeded["ground"], start)
        loads = {
            "enlisting a 200th Sovereign": self.enlist,
            "previewing a 480-row xlsx": lambda: self.send(f"{self.campaign}ship-classes/import/", 200, sheet),
            "opening long discussions": lambda: self.send(seeded["new_thread"], title="A", text=LONG_STORY),
            "playing 200 Sovereigns": lambda: self.send(
                f"/threads/{seeded['fleets']['200']}/post/", orders="hold", unit=seeded["flagship"]
            ),
            "reading 20 Sovereigns": lambda: self.get(f"/threads/{seeded['fleets']['20']}/"),
            "reading 200 Sovereigns": lambda: self.get(f"/threads/{seeded['fleets']['200']}/"),
            "the dashboard of 200 campaigns": lambda: self.get("/gm/"),
            "the home page of 2,000 battles": lambda: self.get("/"),
        }
        for name, load in loads.items():
            yield name, self.beside(load)

    def cost(self, path, thread=None):
        """Median seconds, and bytes. A post to the thread comes first, so that nothing is drawn already."""
        seconds = []
        for _ in range(9):
            if thread:
                self.send(f"/threads/{thread}/post/", text="Steady.", token=secrets.token_hex(8))
            began = time.perf_counter()
            size = len(self.get(path).content)
            seconds.append(time.perf_counter() - began)
        return median(seconds), size
