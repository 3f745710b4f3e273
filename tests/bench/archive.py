"""What looking back costs in a short battle and a long one: `pytest -s tests/bench/archive.py`."""

from time import perf_counter, process_time

from django.db import connection

from battles.api.models import Token
from tests.support.cast import post, signed_in
from tests.support.long_battle import lengthen


def milliseconds(client, address, times):
    """The best of several. SQLite works in this process, so its timings can leave out the machine's other work."""
    timer = process_time if connection.vendor == "sqlite" else perf_counter

    def once():
        began = timer()
        assert client.get(address).status_code == 200
        return 1000 * (timer() - began)

    return min(once() for _ in range(times))


def test_print_the_timings(cast, clock):
    client = signed_in(cast.ada, headers={"Authorization": f"Bearer {Token.issue(cast.ada.pk, 'Bench', False)}"})
    for length in (100, 10_000):
        clock.wait(minutes=2)
        thread = cast.duel(accuracy="dice")
        post(cast.ada, thread, "fire beam 4 at Raptor x3", f"The torpedoes of battle{length} ran hot and true. " * 20)
        lengthen(thread, length)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")  # as autovacuum would have by now
        base, api = thread.get_absolute_url(), f"/api/v1/battles/{thread.pk}/posts"
        middle = thread.posts.get(place=length // 2).key
        addresses = {
            "replay, the start": f"{base}replay/",
            "replay, scrubbed to the middle": f"{base}replay/?n={length // 2}",
            "replay, stepped to the middle": f"{base}replay/?at={middle}",
            "replay, the end": f"{base}replay/?n={length}",
            "API, nothing new": f"{api}?since={client.get(api).json()['cursor']}",
            "search, every post matching": f"/search/?q=battle{length}",
            "after-action report": f"{base}after-action/",
        }
        print(f"\n{length:,} posts, on {connection.vendor}")
        for title, address in addresses.items():
            print(f"  {title:32} {milliseconds(client, address, 9 if 'replay' in title else 2):7.1f} ms")
