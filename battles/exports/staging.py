"""Writing an import all or nothing, without one long transaction, which on SQLite would stop every post on the site.

The rows go in a few at a time, in a private campaign that has no members. Moving the thread out of it is the import.
"""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.exports.imported_rows import Rows
from battles.forum import boards, deletion
from battles.lib.progress import Progress, Work
from battles.models import Action, Battle, Campaign, Post, Seat, Snapshot, Thread
from battles.search import index

BATCH = 100
MARK = "import:"  # in its invitation code, where no real one has a colon, and no address could
ABANDONED_AFTER = timedelta(days=1)


def store(
    campaign: Campaign, thread: Thread, battle: Battle, seats: Sequence[Seat], rows: Rows, admitted: Callable[[], None]
) -> Work[Thread]:
    if twin := _twin(campaign, battle):
        return twin
    for abandoned in Campaign.objects.filter(
        invite_code__startswith=MARK, created_at__lt=timezone.now() - ABANDONED_AFTER
    ):
        deletion.delete_campaign(abandoned)
    dock = Campaign.objects.create(name="An import in progress", private=True, invite_code=MARK + secrets.token_hex(12))
    try:
        yield from _write(dock, thread, battle, seats, rows)
        with transaction.atomic():
            Campaign.objects.select_for_update().get(pk=campaign.pk)
            if twin := _twin(campaign, battle):
                return twin
            thread.campaign, thread.board = campaign, boards.for_battles(campaign)
            thread.save()
            admitted()
        return thread
    finally:
        deletion.delete_campaign(dock)


def _twin(campaign: Campaign, battle: Battle) -> Thread | None:
    return campaign.threads.filter(battle__imported__digest=battle.imported["digest"]).first()


def _write(dock: Campaign, thread: Thread, battle: Battle, seats: Sequence[Seat], rows: Rows) -> Work[None]:
    listed_at = max((post.created_at for _, _, post in rows.all if post.listed), default=timezone.now())
    thread.campaign, thread.length, thread.listed = dock, len(rows.all), rows.listed
    thread.told = thread.listed  # its posts are no news to followers
    # A file must not be able to date its way to the top of the lists for good.
    thread.listed_at = min(listed_at, timezone.now())
    thread.save()
    battle.thread = thread
    battle.save(force_insert=True)
    for seat in seats:
        seat.battle = battle
    Seat.objects.bulk_create(seats)
    for first in range(0, len(rows.all), BATCH):
        batch = rows.all[first : first + BATCH]
        for action, _, post in batch:
            action.battle, post.thread, post.action = battle, thread, action
        with transaction.atomic():
            Action.objects.bulk_create(action for action, _, _ in batch)
            Snapshot.objects.bulk_create(Snapshot(action=action, compressed=kept) for action, kept, _ in batch if kept)
            index.add(Post.objects.bulk_create(post for _, _, post in batch))
        yield Progress("Writing its posts", first, len(rows.all))
