"""Twenty players who post over HTTP. Like people, they send a form again until the site says that it has it."""

import json
import secrets
import ssl
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.support.running import PATIENCE
from tests.support.services import eventually

CSRF = "c" * 32
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or each client would load every root certificate
FULL_POWER, RECHARGE = 400, 100


def client(**options):
    return httpx.Client(verify=NO_TLS, trust_env=False, timeout=PATIENCE, **options)


def get(url):
    with client() as http:
        return http.get(url)


class Player:
    def __init__(self, url, session, thread, ship, target):
        self.url, self.session, self.thread, self.ship, self.target = url, session, thread, ship, target
        self.acknowledged = {}

    def draft(self):
        """Each costs 12 power."""
        token = secrets.token_hex(6)
        orders = f"fire bolt 4 at {self.target} x3"
        return {"csrfmiddlewaretoken": CSRF, "token": token, "text": f"Shot {token}", "orders": orders}

    def send(self, form, script=True):
        with client(cookies={"sessionid": self.session, "csrftoken": CSRF}) as http:
            headers = {"HX-Request": "true"} if script else {}
            response = http.post(f"{self.url}/threads/{self.thread}/post/", data=form, headers=headers)
        if response.status_code in (204, 302):
            link = (
                json.loads(response.headers["HX-Trigger"])["posted"]["url"] if script else response.headers["Location"]
            )
            self.acknowledged[form["text"]] = link.rpartition("#post-")[2]
        return response


class Crowd:
    def __init__(self, backstage, *urls):
        self.backstage = backstage
        seats = backstage("seat_players", 2, 10)
        self.players = [Player(urls[index % len(urls)], **seat) for index, seat in enumerate(seats)]

    @property
    def acknowledged(self):
        return {text: key for player in self.players for text, key in dict(player.acknowledged).items()}

    @contextmanager
    def posting(self):
        """The block begins with posts in flight. Each player's last waits for its end. Gives all the failures."""
        before, failures, over, give_up = len(self.acknowledged), [], threading.Event(), threading.Event()
        self._burst = over, failures

        def insist(player, form):
            while not give_up.is_set():
                try:
                    response = player.send(form)
                    if response.status_code == 204:
                        return
                    assert response.status_code in (503, 507), response.text
                    failures.append(response.status_code)
                except httpx.TransportError:
                    failures.append("no answer")
                give_up.wait(0.5)

        def play(player):
            first, second, last = (player.draft() for _ in range(3))
            insist(player, first)
            insist(player, second)
            over.wait()
            insist(player, last)
            insist(player, second)  # as if its answer had been lost

        with ThreadPoolExecutor(len(self.players)) as threads:
            playing = [threads.submit(play, player) for player in self.players]
            try:
                eventually(lambda: len(self.acknowledged) > before or any(item.done() for item in playing), pause=0.005)
                yield failures
                over.set()
                for item in playing:
                    item.result(PATIENCE)
            finally:
                over.set()
                give_up.set()

    def runs_into(self, failure):
        """Send the last posts now, since all the others may have beaten the fault."""
        over, failures = self._burst
        over.set()
        eventually(lambda: failure in failures)

    def finds_nothing_amiss(self):
        """Each post is there once, under the key that its player was told, and was paid for once."""
        assert Counter(map(tuple, self.backstage("stories"))) == Counter(self.acknowledged.items())
        assert self.backstage("broken_logs") == []
        assert self.power() == {player.ship: FULL_POWER - 12 * len(player.acknowledged) for player in self.players}

    def power(self):
        threads = {player.thread for player in self.players}
        return {ship: power for thread in threads for ship, power in self.backstage("power", thread).items()}

    def is_recharged_once(self):
        """By beat alone, since nobody posts."""
        before = self.power()
        assert max(before.values()) < FULL_POWER - RECHARGE, "a second recharge would not show"
        self.backstage("pass_a_turn")
        eventually(lambda: self.backstage("is_caught_up"))
        assert self.power() == {ship: power + RECHARGE for ship, power in before.items()}
