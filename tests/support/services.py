"""Real PostgreSQL and Redis servers for the tests: their own, on free loopback ports, gone afterwards."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

NO_SKIPS = bool(os.environ.get("SPACEWARS_NO_SKIPS"))


def find_chromium():
    """The headless shell is the same browser with no window around it, and is quicker."""
    names = (os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next((found for name in names if name and (found := shutil.which(name))), None)


def find_redis():
    return shutil.which("redis-server") or shutil.which("valkey-server")


def find_postgres():
    """The folder of its programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


def find_compose():
    """Its command, as a program of its own or as Docker's plugin."""
    if found := shutil.which("docker-compose"):
        return [found]
    plugin = ["docker", "compose"]
    works = shutil.which("docker") and not subprocess.run([*plugin, "version"], capture_output=True).returncode
    return plugin if works else None


def needed(found, name):
    if not found:
        (pytest.fail if NO_SKIPS else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=180, pause=0.1):
    """The first true answer. The limit is only there to end a test that has failed."""
    give_up = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(pause)
    return answer


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.url = f"postgres://spacewars@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=spacewars", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--timeout=180", "-l", f"{self.folder}/log", "-o", options)

    def stop(self):
        """As in a crash: it must recover from its log when it next starts."""
        if Path(self.folder, "db", "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/db", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, program, folder):
        self.program, self.folder, self.port = program, folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=self.folder)
        eventually(lambda: listens(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running(kind, program):
    with tempfile.TemporaryDirectory(prefix="spacewars-service-") as folder:
        server = kind(program, folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def postgres(programs):
    with running(Postgres, programs) as server:
        yield server.url
