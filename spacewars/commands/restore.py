"""`spacewars restore`: make this site the one in a backup."""

import os
import shutil
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error

from spacewars.hosting import locks
from spacewars.hosting.backups.file import BackupError, Header
from spacewars.hosting.backups.source import this_database
from spacewars.hosting.data import KEY_FILE, replacing
from spacewars.hosting.migrating import migrate


def run(arguments: Namespace) -> int:
    with ExitStack() as held:
        try:
            django.setup()
            held.enter_context(locks.stopped())
            header = _restore(_opened(arguments.file, held), arguments.replace)
        except BlockingIOError:
            return _fail("the site is running. Stop it and its workers first")
        except OSError as error:
            return _fail(f"{error.filename or arguments.file}: {error.strerror}")
        except (BackupError, ImproperlyConfigured) as error:
            return _fail(str(error))
        except Error as error:
            return _fail(f"the database failed: {error}")
        migrate(back_up=False)  # the file is one
        _ask_for_fresh_dice()
    print(f"Restored the site as it was on {header.made_at:%Y-%m-%d at %H:%M} UTC, into {this_database()}.")
    if os.environ.get("SECRET_KEY", "") not in ("", header.secret_key):
        print("SECRET_KEY is set, and is not the backup’s. Unset it, or everyone will have to sign in again.")
    return 0


def _opened(name: str, held: ExitStack) -> IO[bytes]:
    """It is read twice, so what comes down a pipe is copied first."""
    source = sys.stdin.buffer if name == "-" else held.enter_context(Path(name).open("rb"))  # noqa: SIM115
    if source.seekable():
        return source
    copy = held.enter_context(tempfile.TemporaryFile(dir=settings.DATA))  # noqa: SIM115
    shutil.copyfileobj(source, copy)
    return copy


def _restore(file: IO[bytes], replace: bool) -> Header:
    from spacewars.hosting.backups import restoring  # models can be imported only after setup

    header = restoring.examine(file)
    if restoring.site_has_data() and not replace:
        raise BackupError("this site already has accounts or campaigns. Add --replace to put the backup in their place")
    with replacing(settings.DATA / KEY_FILE) as key:
        key.write(header.secret_key.encode())
        key.flush()
        restoring.load(file, header)
    return header


def _ask_for_fresh_dice() -> None:
    from battles.referee import salting

    salting.ask_of_all()


def _fail(cause: str) -> int:
    print(f"spacewars restore: {cause}\nNothing was changed.", file=sys.stderr)
    return 1
