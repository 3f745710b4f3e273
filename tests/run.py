"""`make test`: everything on SQLite, then the tests that lean on the database again on PostgreSQL."""

import os
import subprocess
import sys

from tests.support import services

PYTEST = [sys.executable, "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal"]
ON_BOTH_DATABASES = ["-m", "database", "tests/battles", "tests/ships", "tests/ground", "tests/spacewars"]
# Of the four walks that ask who is let in, the one that reads every page is enough to try the queries.
ON_BOTH_DATABASES += ["-k", "not test_each_visitor_gets_what_the_table_says or public-get"]


def main():
    programs = services.find_postgres()
    print("On SQLite:", flush=True)
    failed = subprocess.call(PYTEST)
    if programs:
        print("On PostgreSQL:", flush=True)
        with services.postgres(programs) as url:
            command = [*PYTEST, *ON_BOTH_DATABASES]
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
