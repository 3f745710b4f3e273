"""Writing an imported battle, in a dock."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils import timezone

from battles.exports.imported_rows import Rows
from battles.forum import boards, docks
from battles.lib.progress import Progress, Work
from battles.models import Action, Battle, Campaign, Post, Seat, Snapshot, Thread
from battles.search import index

BATCH = 100


def store(
    campaign: Campaign, thread: Thread, battle: Battle, seats: Sequence[Seat], rows: Rows, admitted: Callable[[], None]
) -> Work[Thread]:
    if twin := _twin(campaign, battle):
        return twin
    with docks.opened() as dock:
        yield from _write(dock, thread, battle, seats, rows)
        with transaction.atomic():
            Campaign.objects.select_for_update().get(pk=campaign.pk)
            if twin := _twin(campaign, battle):
                return twin
            thread.campaign, thread.board = campaign, boards.for_battles(campaign)
            thread.save()
            admitted()
        return thread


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
