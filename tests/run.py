"""`make test`: everything on SQLite, and meanwhile the tests that lean on the database on PostgreSQL."""

import os
import subprocess
import sys
import tempfile

from tests.support import services

PYTEST = [sys.executable, "-m", "pytest", "-q"]
# Browsers and servers leave a core idle as they wait.
ON_SQLITE = [*PYTEST, "--dist", "worksteal", "-n", "3"]
ON_BOTH_DATABASES = ["-m", "database and not repeat", "tests/battles", "tests/ships", "tests/ground", "tests/spacewars"]
# The slowest walks ask the same few queries many times over. Here one of each kind is enough.
SLOW_WALKS = [
    "(test_each_visitor_gets_what_the_table_says and not public-get)",
    "test_no_route_fails_on_hostile_values",  # which refuses a NUL on SQLite too
    "test_with_its_budgets_spent",
    "test_a_stranger_stores_nothing",
    "test_the_admin_turns_away",
    "test_gestures.py",  # which try the rules and the editor
]
ON_BOTH_DATABASES += ["-k", f"not ({' or '.join(SLOW_WALKS)})"]


def on_both(programs):
    """Side by side, so that neither leaves a core idle as it starts or ends."""
    with services.postgres(programs) as url, tempfile.TemporaryFile("w+") as report:
        options = {"env": os.environ | {"TEST_DATABASE_URL": url}, "stdout": report, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*PYTEST, *ON_BOTH_DATABASES], **options) as second:
            failed = subprocess.call(ON_SQLITE)
            print("On PostgreSQL:", flush=True)
        report.seek(0)
        print(report.read(), end="")
    return failed or second.returncode


def main():
    programs = services.find_postgres()
    print("On SQLite:", flush=True)
    failed = on_both(programs) if programs else subprocess.call(ON_SQLITE)

    wants = [
        (services.find_chromium(), "Chromium", "tests/browser"),
        (programs, "PostgreSQL", "the second run of the tests that use the database, and a few more"),
        (services.find_redis(), "Redis", "the Compose commands in tests/faults"),
        (services.find_compose(), "Compose", "the checks of docker-compose.yml, and its commands in tests/faults"),
    ]
    skipped = [f"Skipped for want of {name}: {tests}." for found, name, tests in wants if not found]
    print("\n".join(skipped) or "Nothing was skipped for want of Chromium, PostgreSQL, Redis or Compose.")
    return 1 if failed or (skipped and services.NO_SKIPS) else 0


if __name__ == "__main__":
    sys.exit(main())
