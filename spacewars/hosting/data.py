"""The one folder that holds a site's data."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

KEY_FILE = "secret-key"
SPARE_BYTES = 100 * 1024 * 1024  # with less room than this, the disk is as good as full


def data_folder(checkout: Path | None) -> Path:
    default = checkout / "data" if checkout else user_data_path("spacewars")
    folder = Path(os.environ.get("SPACEWARS_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be made: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written to")
    return folder


def secret_key(folder: Path) -> str:
    """Made on the first run. The lock is for a web process and a worker that start together."""
    path = folder / KEY_FILE
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.read_text().strip():
                with replacing(path) as file:
                    file.write(secrets.token_urlsafe(50).encode())
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key cannot be kept in {folder}: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name only once all of it is on the disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
