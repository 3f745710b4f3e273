"""Importing all or nothing, without one long transaction, which on SQLite would stop every post on the site.

Threads are written a few rows at a time in a dock: a private campaign that has no members. Moving them out of it is
the import.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from battles.forum import deletion
from battles.models import Campaign

MARK = "import:"  # in its invitation code, where no real one has a colon, and no address could
ABANDONED_AFTER = timedelta(days=1)


@contextmanager
def opened() -> Iterator[Campaign]:
    """Whatever is left in it is deleted, and so is any dock whose worker has died."""
    long_ago = timezone.now() - ABANDONED_AFTER
    for abandoned in Campaign.objects.filter(invite_code__startswith=MARK, created_at__lt=long_ago):
        deletion.delete_campaign(abandoned)
    dock = Campaign.objects.create(name="An import in progress", private=True, invite_code=MARK + secrets.token_hex(12))
    try:
        yield dock
    finally:
        deletion.delete_campaign(dock)
