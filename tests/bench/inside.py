"""What is measured inside Django, in a process of its own: query counts, and beat's tick."""

import time
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from battles.drafts.models import KeptDraft
from battles.models import Battle, ReadMark
from battles.referee import sweep
from battles.threads import fragments
from tests.support.lists import copy_battle


def most_queries(site):
    """For each game's page, with nothing kept in memory and unread posts to mark."""
    client, counts = Client(headers={"host": "127.0.0.1"}), {}
    client.cookies["sessionid"] = site["session"]
    for game, thread in site["games"].items():
        client.get(f"/threads/{thread}/?page=1")
        fragments.kept.clear()
        ReadMark.objects.filter(thread=thread).update(place=20)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/threads/{thread}/?page=1").status_code == 200
        counts[game] = len(queries)
    return counts


def tick_seconds(battles):
    """With 100 battles due: first among those that there are, then among 10,000."""
    due = [battle["thread"] for battle in battles[:100]]

    def tick():
        Battle.objects.filter(pk__in=due).update(due_at=0)
        began = time.perf_counter()
        sweep.run()
        return time.perf_counter() - began

    few = median(tick() for _ in range(5))
    copy_battle(due[0], 10_000 - Battle.objects.count())
    return few, median(tick() for _ in range(5))


def forget_drafts():
    KeptDraft.objects.all().delete()
