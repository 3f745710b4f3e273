"""Real threads, started together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from battles.engine.errors import Refusal


def at_once(*deeds):
    """Each deed's result, or its refusal."""
    gate = Barrier(len(deeds))

    def do(deed):
        gate.wait()
        try:
            return deed()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(do, deeds))
