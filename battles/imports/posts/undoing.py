"""Taking an import's posts out again. Whatever was written or edited here since is kept."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from battles.forum import deletion, thread_log
from battles.lib.progress import Progress, Work
from battles.models import Import, Post, Thread

BATCH = 100


def undo(job: Import) -> Work[None]:
    unedited = job.posts.filter(edited_at=None)
    total, done = unedited.count(), 0
    threads = Thread.objects.filter(pk__in=job.posts.values("thread"))
    for thread_id in list(threads.values_list("pk", flat=True)):
        own = unedited.filter(thread_id=thread_id).order_by("-place")
        while keys := list(own.values_list("pk", flat=True)[:BATCH]):
            with transaction.atomic():
                thread = thread_log.lock_thread(thread_id)
                Post.objects.filter(pk__in=keys).only("pk").delete()
                if len(keys) < BATCH or not own.exists():
                    _close_up(thread)
            done += len(keys)
            yield Progress("Deleting its posts", done, total)
    campaign = job.campaign
    campaign.boards.filter(pk__in=job.made_boards, threads=None, children=None, takes_battles=False).delete()
    still_signed = Post.objects.filter(imported_by__campaign=campaign, author_name=OuterRef("name"))
    campaign.old_authors.exclude(Exists(still_signed)).delete()


def _close_up(thread: Thread) -> None:
    """Pages go by posts' numbers, which can have no gaps."""
    posts = list(thread.posts.only("listed", "number", "created_at", "thread_id").order_by("place"))
    if not posts:
        deletion.delete_thread(thread.pk)
        return
    thread.listed, moved = 0, []
    for post in posts:
        if post.listed:
            thread.listed, thread.listed_at = thread.listed + 1, post.created_at
        if post.number != thread.listed:
            post.number = thread.listed
            moved.append(post)
    now = thread_log.mark_changed(thread, listed=True)
    for post in moved:
        post.changed_at = now
    Post.objects.bulk_update(moved, ["number", "changed_at"], batch_size=BATCH)
    thread.told = thread.listed
    if not thread.posts.filter(imported_by__status__in=[Import.Status.DONE, Import.Status.FAILED]).exists():
        thread.import_key = ""  # or a later import would put its old posts after the replies
    thread.save()
