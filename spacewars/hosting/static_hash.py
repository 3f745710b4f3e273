"""What names the static files, so that a browser can keep them for good and never has an old one."""

import hashlib
from importlib.metadata import version
from pathlib import Path

PACKAGES_WITH_STATIC_FILES = ("django", "django-htmx")


def hash_of_folder(folder: Path) -> str:
    digest = hashlib.sha256()
    for package in PACKAGES_WITH_STATIC_FILES:
        digest.update(version(package).encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
