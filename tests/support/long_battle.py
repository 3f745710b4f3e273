"""Long battles, made quickly by copying their last post."""

from copy import copy

from battles.models import Action, Post, Snapshot, Thread
from battles.models.threads import new_post_key
from battles.search import index


def lengthen(thread, length):
    """Every other copy keeps the state that the last move left; the rest are talk."""
    thread = Thread.objects.get(pk=thread.pk)
    move = thread.posts.filter(action__snapshot__isnull=False).latest("place")
    places = range(thread.length + 1, length + 1)
    talk = {"kind": "talk", "orders": "", "events": [], "rolls": []}
    actions = Action.objects.bulk_create(_twin(move.action, number=n, **talk if n % 2 else {}) for n in places)
    compressed = move.action.snapshot.compressed
    Snapshot.objects.bulk_create(
        Snapshot(action=action, compressed=compressed) for action in actions if action.kind != "talk"
    )
    posts = Post.objects.bulk_create(
        _twin(move, action=action, key=new_post_key(), place=action.number, number=action.number, fingerprint="")
        for action in actions
    )
    index.add(posts)
    Thread.objects.filter(pk=thread.pk).update(length=length, listed=length)


def _twin(row, **changes):
    twin = copy(row)
    for name, value in {"pk": None, **changes}.items():
        setattr(twin, name, value)
    return twin
