"""Celery's workers and beat as threads of one process, which is the only way that they can share `memory://`."""

import threading
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import WorkController, state

from spacewars.celery import app, make_app

QUEUES = ("clock", "slow", "trials")  # a worker each, so that neither mail nor a trial holds up anything else
STOP_SECONDS = 15


class Jobs:
    def __init__(self) -> None:
        self.threads: list[threading.Thread] = []
        self.beat: Any = EmbeddedService(app, thread=True, max_interval=1)

    def start(self) -> None:
        for queue in QUEUES:
            worker = WorkController(
                app=make_app(),  # a worker keeps its choice of queues on its app, so each needs its own
                hostname=f"{queue}@spacewars",
                queues=[queue],
                pool="solo",
                concurrency=1,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
                use_eventloop=False,  # Celery has one event loop a process
            )
            thread = threading.Thread(target=worker.start, name=f"{queue} worker", daemon=True)
            thread.start()
            self.threads.append(thread)
        self.beat.start()

    def alive(self) -> bool:
        return all(thread.is_alive() for thread in [*self.threads, self.beat])

    def stop(self) -> None:
        """Let running tasks finish."""
        self.beat.stop()
        state.should_stop = 0  # type: ignore[assignment]  # the exit code; the stubs allow only None
        for thread in self.threads:
            thread.join(STOP_SECONDS)
