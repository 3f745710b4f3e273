"""The web server, run by `spacewars serve` as `python -m spacewars.server.web HOST PORT PROCESSES`."""

import gc
import os
import signal
import sys
import threading
import time
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

IDLE_SECONDS = 10  # after which a spare thread ends


def stop_with_parent() -> None:
    """The parent holds our standard input open. However it ends, we follow, and free the port."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def stop_when_orphaned(parent: int) -> None:
    """Or a process that serves pages would outlive a server that was killed, and keep the port from the next."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def load(_target: str) -> Any:
    """Runs in each process that serves pages."""
    threading.Thread(target=stop_when_orphaned, args=[os.getppid()], daemon=True).start()
    from spacewars.wsgi import application

    gc.freeze()  # all that is loaded by now stays, and need not be searched for garbage again and again
    gc.set_threshold(20_000)
    # A post lets go of the interpreter at each query, and beside a busy thread would wait 5 ms to have it back.
    sys.setswitchinterval(0.0003)
    return application


def main(host: str, port: int, processes: int) -> None:
    threading.Thread(target=stop_with_parent, daemon=True).start()
    Granian(
        "spacewars.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=settings.WEB_THREADS,
        blocking_threads_idle_timeout=IDLE_SECONDS,
        backpressure=8192,  # it counts idle keep-alive connections, and every open tab has one
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve(target_loader=load)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
