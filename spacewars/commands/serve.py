"""`spacewars serve`: migrate, then run the web server, the workers and beat until told to stop."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from argparse import Namespace
from contextlib import ExitStack
from ipaddress import ip_address

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connections

from spacewars.hosting import locks
from spacewars.hosting.backups.file import BackupError
from spacewars.hosting.migrating import migrate

START_SECONDS = 60


def run(arguments: Namespace) -> int:
    host, port = arguments.host, arguments.port
    os.environ["PORT"] = str(port)
    if host not in ("0.0.0.0", "::") and not os.environ.get("SPACEWARS_URL"):
        os.environ["SPACEWARS_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    try:
        address = _free_address(host, port)
    except OSError as error:
        return _fail(f"cannot listen on {host} port {port}: {error.strerror}. Choose another with PORT or --port")
    if ip_address(address).is_loopback and not os.environ.get("SPACEWARS_PROXIES"):
        os.environ["SPACEWARS_PROXIES"] = "1"  # strangers can come only by way of one
    with ExitStack() as held:
        try:
            django.setup()
            held.enter_context(locks.running())
            first_run_link = _prepare()
        except (ImproperlyConfigured, DatabaseError, BackupError) as error:
            return _fail(str(error))
        return _supervise(address, port, arguments.processes, first_run_link, with_jobs=not arguments.no_jobs)


def _free_address(host: str, port: int) -> str:
    """granian would share a busy port with its owner rather than fail, so try it first."""
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    socket.create_server(address, family=family).close()
    return str(address[0])


def _prepare() -> str | None:
    from spacewars.accounts.first_run import first_run_link  # models can be imported only after setup

    migrate()
    link = first_run_link()
    connections.close_all()
    return link


def _supervise(address: str, port: int, processes: int, first_run_link: str | None, with_jobs: bool) -> int:
    from spacewars.server.jobs import Jobs  # Celery reads the settings as it is imported

    stopping = threading.Event()
    for name in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(name, lambda *_: stopping.set())
    jobs = Jobs() if with_jobs else None
    command = [sys.executable, "-m", "spacewars.server.web", address, str(port), str(processes)]
    with ExitStack() as running:
        # In a session of its own the server misses Ctrl-C, and stops once, when its input is closed.
        web = running.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
        if jobs:
            jobs.start()
            running.callback(jobs.stop)
        if _answers(web, address, port, stopping):
            _announce(first_run_link)
        while not stopping.wait(0.5):
            if web.poll() is not None:
                return _fail("the web server stopped")
            if jobs and not jobs.alive():
                return _fail("a worker or beat stopped")
        print("Stopping…", flush=True)
    print("Stopped.", flush=True)
    return 0


def _answers(web: "subprocess.Popen[bytes]", address: str, port: int, stopping: threading.Event) -> bool:
    give_up = time.monotonic() + START_SECONDS
    target = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while web.poll() is None and time.monotonic() < give_up and not stopping.wait(0.1):
        try:
            socket.create_connection((target, port), timeout=1).close()
        except OSError:
            continue
        return True
    return False


def _announce(first_run_link: str | None) -> None:
    print(f"Space Wars is at {settings.SITE_URL}  (data in {settings.DATA}; Ctrl-C stops it)")
    if not os.environ.get("SPACEWARS_URL"):
        print("Other machines are refused until SPACEWARS_URL is set to the address that they use.")
    if first_run_link:
        print(f"Make the first administrator with this one-time link:\n  {first_run_link}")
    sys.stdout.flush()


def _fail(cause: str) -> int:
    print(f"spacewars serve: {cause}", file=sys.stderr)
    return 1
