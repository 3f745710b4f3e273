"""The site as real processes, for the tests that start and stop it."""

import json
import os
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import yaml

from tests.support import services
from tests.support.services import eventually, free_port
from tests.support.stack import with_room

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
PATIENCE = 180  # seconds


class Site:
    def __init__(self, folder, programs=BIN, **settings):
        self.programs = programs
        self.folder, self.data, self.port = folder, folder / "data", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "SPACEWARS_", "EMAIL_")
        ours += ("PYTHONDONTWRITEBYTECODE",)  # or each process would spend seconds compiling Django
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"SPACEWARS_DATA": str(self.data), "PORT": str(self.port), **settings}
        paths = (self.env.get("PYTHONPATH"), str(ROOT / "tests/support/startup"))
        self.env["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self.log = folder / "log"
        folder.mkdir(exist_ok=True)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def first_run_link(self):
        return re.search(r"http\S+/first-run/\S+", self.output)[0]

    def copy_test_database(self):
        """Which is migrated already, and so saves some seconds. The test needs the `db` fixture."""
        from django.db import connection

        self.data.mkdir(exist_ok=True)
        if connection.vendor == "sqlite":
            source, copy = (sqlite3.connect(item) for item in (connection.settings_dict["NAME"], self.sqlite_file))
            with closing(source), closing(copy):
                source.backup(copy)

    @property
    def sqlite_file(self):
        return self.data / "spacewars.sqlite3"

    def command(self, *arguments, **options):
        """A `spacewars` subcommand, run to its end."""
        options = {"capture_output": True, "text": True, "timeout": PATIENCE} | options
        return subprocess.run([self.programs / "spacewars", *arguments], env=self.env, cwd=self.folder, **options)

    @contextmanager
    def process(self, program, *arguments, **settings):
        """In a group of its own, as in a terminal, so that `interrupt` is a real Ctrl-C."""
        with self.log.open("a") as log:
            options = {"stdout": log, "stderr": log, "env": self.env | settings, "cwd": self.folder}
            with subprocess.Popen([self.programs / program, *arguments], start_new_session=True, **options) as process:
                try:
                    yield process
                finally:
                    if process.poll() is None:
                        kill(*family(process.pid))

    @contextmanager
    def serving(self, *arguments):
        self.log.write_text("")
        with self.process("spacewars", "serve", *arguments) as process:
            eventually(lambda: "Space Wars is at" in self.output or process.poll() is not None)
            assert process.poll() is None, self.output
            yield process

    @contextmanager
    def backstage(self, module):
        """Gives a way to call a module's functions on this site's own database, in one process that stays up."""
        env = self.env | {"DJANGO_SETTINGS_MODULE": "spacewars.settings"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-m", __name__, module], env=env, cwd=ROOT, **pipes) as process:

            def call(name, *arguments):
                print(json.dumps([name, arguments]), file=process.stdin, flush=True)
                answer, fault = json.loads(process.stdout.readline())
                assert not fault, fault
                return answer

            try:
                yield call
            finally:
                process.kill()

    def pass_minutes(self, minutes):
        """Move site time on, and wait for beat to notice: nothing else here catches a battle up."""
        with self.backstage(__name__) as call:
            call("beat_after", minutes)


def beat_after(minutes):
    from django.db.models import F

    from battles import clock
    from battles.models import Battle, Heartbeat

    Heartbeat.objects.update(lost=F("lost") - 60 * minutes)
    due = Battle.objects.filter(due_at__lte=clock.read().now)
    eventually(lambda: not due.exists())


def interrupt(process):
    os.killpg(process.pid, signal.SIGINT)
    return process.wait(PATIENCE)


def family(pid):
    """A process and all that descend from it, elders first."""
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
    pairs, found = [tuple(map(int, line.split())) for line in listing.splitlines()], [pid]
    for parent in found:
        found += [child for child, its_parent in pairs if its_parent == parent]
    return found


def kill(*pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def compose_config(**settings):
    """What Compose itself makes of docker-compose.yml, with no .env file."""
    compose = services.needed(services.find_compose(), "Compose")
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | settings
    with tempfile.NamedTemporaryFile() as empty:
        command = [*compose, "--env-file", empty.name, "--file", ROOT / "docker-compose.yml", "config"]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)


def composed():
    done = compose_config(POSTGRES_PASSWORD="chosen-by-the-operator")
    assert done.returncode == 0, done.stderr
    found = yaml.safe_load(done.stdout)["services"]
    for service in found.values():
        if isinstance(service.get("command"), str):  # as Compose 1 leaves it
            service["command"] = shlex.split(service["command"])
    return found


def _answer_calls(module):
    from importlib import import_module

    import django
    from django.db import close_old_connections

    django.setup()
    for line in sys.stdin:
        name, arguments = json.loads(line)
        close_old_connections()
        try:
            answer = [getattr(import_module(module), name)(*arguments), None]
        except Exception:
            answer = [None, traceback.format_exc()]
        print(json.dumps(answer, default=repr), flush=True)


if __name__ == "__main__":
    with_room(_answer_calls, sys.argv[1])
