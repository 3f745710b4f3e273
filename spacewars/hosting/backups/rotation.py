"""The backups that the site makes by itself: one a day, and one before each migration."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from spacewars.hosting.backups.file import BackupError, read_header
from spacewars.hosting.backups.saving import save
from spacewars.hosting.backups.source import this_database
from spacewars.hosting.data import SPARE_BYTES, replacing

DAILY = "daily"
BEFORE_MIGRATION = "before-migration"
OVERDUE_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class Kept:
    path: Path
    made_at: datetime
    size: int

    @property
    def is_overdue(self) -> bool:
        return timezone.now() - self.made_at > OVERDUE_AFTER


def folder() -> Path:
    return Path(settings.DATA, "backups")


def latest(kind: str = DAILY) -> Kept | None:
    return next(iter(_kept(kind)), None)


def make_daily() -> None:
    """If none has been made today. It is asked often, since a site may not be up at any one hour."""
    today = timezone.now().date()
    last = latest()
    if last is None or last.made_at.date() < today:
        _make(DAILY, f"{timezone.now():%Y-%m-%d-%H%M%S}")


def make_before_migration(applied: int) -> None:
    """Named by how far the database had come, so that a migration which keeps failing pushes no other out."""
    _make(BEFORE_MIGRATION, str(applied + 1))


def _make(kind: str, label: str) -> None:
    if not settings.BACKUPS_KEPT:
        return
    folder().mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder() / "backup.lock"):
        for abandoned in folder().glob(".*.part"):
            abandoned.unlink()
        last = latest()
        if shutil.disk_usage(folder()).free < SPARE_BYTES + (last.size if last else 0):
            raise BackupError(f"there is no room for a backup in {folder()}")
        with replacing(folder() / f"{kind}-{label}.jsonl.gz") as file:
            save(file)
        for old in _kept(kind)[settings.BACKUPS_KEPT :]:
            old.path.unlink()


def _kept(kind: str) -> list[Kept]:
    """Newest first. Another database's are neither counted nor deleted."""
    return sorted(_found(kind), key=lambda kept: kept.made_at, reverse=True)


def _found(kind: str) -> Iterator[Kept]:
    for path in folder().glob(f"{kind}-*.jsonl.gz"):
        with suppress(BackupError, FileNotFoundError), path.open("rb") as file:
            header = read_header(file)
            if header.source == this_database():
                yield Kept(path, header.made_at, path.stat().st_size)
