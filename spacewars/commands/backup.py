"""`spacewars backup`: the whole site in one file, while it runs."""

import sys
from argparse import Namespace
from contextlib import suppress
from math import ceil
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import Error

from spacewars.hosting.backups.file import BackupError, read_header
from spacewars.hosting.backups.saving import save
from spacewars.hosting.backups.source import last_in_use, this_database
from spacewars.hosting.data import replacing


def run(arguments: Namespace) -> int:
    try:
        django.setup()
        if not arguments.force:
            _require_live_database()
        if arguments.file == "-":
            _print()
        else:
            _write(Path(arguments.file).resolve(), arguments.force)
    except (BackupError, ImproperlyConfigured, Error, OSError) as error:
        cause = f"{arguments.file}: {error.strerror}" if isinstance(error, OSError) else error
        print(f"spacewars backup: {cause}\nNo backup was made.", file=sys.stderr)
        return 1
    return 0


def _require_live_database() -> None:
    if (in_use := last_in_use()) not in ("", this_database()):
        remedy = "Give it the site’s DATABASE_URL, or add --force"
        raise BackupError(f"the site last ran on {in_use}, and this would back up {this_database()}. {remedy}")


def _print() -> None:
    if sys.stdout.isatty():
        raise BackupError("a backup is not for the screen. Name a file, or send the output to one")
    save(sys.stdout.buffer)
    sys.stdout.flush()


def _write(path: Path, force: bool) -> None:
    if path.exists() and (source := _source_of(path)) not in ("", this_database()) and not force:
        remedy = "Check DATABASE_URL. Give the name of a new file, or add --force"
        raise BackupError(f"{path} is a backup of {source}, and this is {this_database()}. {remedy}")
    with replacing(path) as file:
        save(file)
    print(f"Backed up the site in {this_database()} to {path} ({ceil(path.stat().st_size / 1000):,} kB).")


def _source_of(path: Path) -> str:
    """A slip of the hand must not put the backup in the place of the database."""
    if path.is_file():
        with suppress(BackupError), path.open("rb") as file:
            return read_header(file).source if file.read(1) else ""
    raise BackupError(f"{path} is already there, and is not a backup. Give the name of a new file")
