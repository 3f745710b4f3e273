"""`make test`: everything on SQLite, then the tests that lean on the database again on PostgreSQL."""

import os
import subprocess
import sys

from tests.support import services

PYTEST = [sys.executable, "-m", "pytest", "-q", "--dist", "worksteal"]
ON_BOTH_DATABASES = ["-m", "database", "tests/battles", "tests/ships", "tests/ground", "tests/spacewars"]
# The slowest walks ask the same few queries many times over. Here one of each kind is enough.
SLOW_WALKS = [
    "(test_each_visitor_gets_what_the_table_says and not public-get)",
    "test_no_route_fails_on_hostile_values",  # which refuses a NUL on SQLite too
    "test_with_its_budgets_spent",
    "test_a_stranger_stores_nothing",
    "(test_leaks and (tiles or ground or deck))",
]
ON_BOTH_DATABASES += ["-k", f"not ({' or '.join(SLOW_WALKS)})"]


def main():
    programs = services.find_postgres()
    print("On SQLite:", flush=True)
    failed = subprocess.call([*PYTEST, "-n", "3"])  # browsers and servers leave a core idle as they wait
    if programs:
        print("On PostgreSQL:", flush=True)
        with services.postgres(programs) as url:
            command = [*PYTEST, "-n", "2", *ON_BOTH_DATABASES]
            failed |= subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": url})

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
