"""Writing an import all or nothing, without one long transaction, which on SQLite would stop every post on the site.

The rows go in a few at a time, in a private campaign that has no members. Moving the thread out of it is the import.
"""

import secrets
import time
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from battles.exports.imported_rows import Rows
from battles.models import Action, Battle, Campaign, Post, Seat, Snapshot, Thread
from battles.search import index

BATCH = 100
BREATH = 0.1  # seconds; a writer that is waiting for SQLite's lock tries again this often
HOLD = 0.2
MARK = "import:"  # in its invitation code, where no real one has a colon, and no address could
ABANDONED_AFTER = timedelta(days=1)


def store(
    campaign: Campaign, thread: Thread, battle: Battle, seats: Sequence[Seat], rows: Rows, admitted: Callable[[], None]
) -> Thread:
    if twin := _twin(campaign, battle):
        return twin
    for abandoned in Campaign.objects.filter(
        invite_code__startswith=MARK, created_at__lt=timezone.now() - ABANDONED_AFTER
    ):
        _clear(abandoned)
    dock = Campaign.objects.create(name="An import in progress", private=True, invite_code=MARK + secrets.token_hex(12))
    try:
        _write(dock, thread, battle, seats, rows)
        with transaction.atomic():
            Campaign.objects.select_for_update().get(pk=campaign.pk)
            if twin := _twin(campaign, battle):
                return twin
            thread.campaign = campaign
            thread.save()
            admitted()
        return thread
    finally:
        _clear(dock)


def _twin(campaign: Campaign, battle: Battle) -> Thread | None:
    return campaign.threads.filter(battle__imported__digest=battle.imported["digest"]).first()


def _write(dock: Campaign, thread: Thread, battle: Battle, seats: Sequence[Seat], rows: Rows) -> None:
    listed_at = max((post.created_at for _, _, post in rows.all if post.listed), default=timezone.now())
    thread.campaign, thread.length, thread.listed = dock, len(rows.all), rows.listed
    # A file must not be able to date its way to the top of the lists for good.
    thread.listed_at = min(listed_at, timezone.now())
    thread.save()
    battle.thread = thread
    battle.save(force_insert=True)
    for seat in seats:
        seat.battle = battle
    Seat.objects.bulk_create(seats)
    pace = _Pace()
    for first in range(0, len(rows.all), BATCH):
        batch = rows.all[first : first + BATCH]
        for action, _, post in batch:
            action.battle, post.thread, post.action = battle, thread, action
        with transaction.atomic():
            Action.objects.bulk_create(action for action, _, _ in batch)
            Snapshot.objects.bulk_create(Snapshot(action=action, compressed=kept) for action, kept, _ in batch if kept)
            index.add(Post.objects.bulk_create(post for _, _, post in batch))
        pace.breathe()


def _clear(dock: Campaign) -> None:
    pace = _Pace()
    for rows in (
        Post.objects.filter(thread__campaign=dock),
        Snapshot.objects.filter(action__battle__thread__campaign=dock),
    ):
        while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.model.objects.filter(pk__in=keys).delete()
            pace.breathe()
    # Actions go only with their whole battle, as these are about to: the base manager knows of no such rule.
    actions = Action._base_manager.filter(battle__thread__campaign=dock)
    while keys := list(actions.values_list("pk", flat=True)[:BATCH]):
        Action._base_manager.filter(pk__in=keys).delete()
        pace.breathe()
    dock.delete()


class _Pace:
    """SQLite has no queue for its lock, so one transaction straight after another would be as bad as a long one."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def breathe(self) -> None:
        if connection.vendor == "sqlite" and time.monotonic() - self._since > HOLD:
            time.sleep(BREATH)
            self._since = time.monotonic()
