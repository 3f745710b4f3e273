"""Renaming, moving, closing and removing a thread. Its address never changes."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from battles.engine.errors import Refusal
from battles.forum import audit, boards, scenes, thread_log
from battles.links.models import Link
from battles.models import Board, Character, Phase, Thread
from battles.models.threads import id_marks, ids_in
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify
from battles.visibility.access import NO_READER, Viewer

FLAGS = {"pinned": ("pinned", "unpinned"), "locked": ("closed", "reopened")}
DETAILS = ("title", "setting", "story_date", "episode")


@transaction.atomic
def describe(viewer: Viewer, wanted: dict[str, object], reason: str = "") -> None:
    """`wanted` has any of its flags and details."""
    thread = thread_log.lock_thread(viewer.thread.pk)
    if wanted.get("title", thread.title) != thread.title:
        _log(viewer, "renamed the thread", reason)
    for name, (on, off) in FLAGS.items():
        if name in wanted and wanted[name] != getattr(thread, name):
            _log(viewer, f"{on if wanted[name] else off} the thread", reason)
    for name in wanted.keys() & {*FLAGS, *DETAILS}:
        setattr(thread, name, wanted[name])
    thread.save()


@transaction.atomic
def recast(viewer: Viewer, cast: Collection[Character], waiting_on: Character | None) -> None:
    """Those who are not yet introduced are not on the form, and stay."""
    thread = thread_log.lock_thread(viewer.thread.pk)
    unlisted = thread.cast.filter(status__in=Character.UNLISTED)
    thread.cast.set([*cast, *unlisted, *([waiting_on] if waiting_on else [])])
    if waiting_on != thread.waiting_on:
        scenes.wait_on(thread, waiting_on, viewer.user_id)
        thread.save()


@transaction.atomic
def move(viewer: Viewer, board: Board, may_reveal: bool) -> None:
    thread = thread_log.lock_thread(viewer.thread.pk)
    if thread.board is None or board == thread.board:
        return
    if not viewer.role.writes_in(board):
        raise Refusal("", f"You cannot write in {board}")
    if boards.is_wider(board, thread.board):
        if not viewer.role.is_gm:
            raise Refusal("", f"More people read {board}, so only a GM can move it there")
        if not may_reveal:
            raise boards.WouldReveal("this thread")
    if board.is_secret and getattr(viewer.battle, "engagement", None):
        raise Refusal("", "A battle of the war is told of on its chart, and cannot be made secret")
    family = _with_linked_battles(thread)
    family.update(board=board)
    boards.require_players_can_read(family)
    _log(viewer, "moved the thread")


@transaction.atomic
def set_readers(viewer: Viewer, user_ids: Collection[int], may_reveal: bool) -> None:
    thread = thread_log.lock_thread(viewer.thread.pk)
    newcomers = set(user_ids) - set(ids_in(thread.readers))
    if newcomers and not may_reveal:
        raise boards.WouldReveal("this scene")
    family = _with_linked_battles(thread)
    family.update(readers=id_marks(user_ids) or NO_READER)
    boards.require_players_can_read(family)
    notify(newcomers, NoticeKind.MENTION, thread, "You have been added to a private scene.")


@transaction.atomic
def remove(viewer: Viewer, reason: str) -> None:
    """Nothing is deleted, and a GM can bring it back."""
    thread = thread_log.lock_thread(viewer.thread.pk)
    if viewer.battle and viewer.battle.phase != Phase.ARCHIVED:
        raise Refusal("", "Archive the battle first")
    if not viewer.role.is_gm and thread.posts.filter(listed=True).exclude(author_id=viewer.user_id or 0).exists():
        raise Refusal("", "Others have written here, so only a GM can remove it")
    _with_linked_battles(thread).update(removed=True)
    _log(viewer, "removed the thread", reason)


@transaction.atomic
def bring_back(viewer: Viewer) -> None:
    _with_linked_battles(viewer.thread).update(removed=False)
    _log(viewer, "brought back the thread")


def _with_linked_battles(thread: Thread) -> QuerySet[Thread]:
    """A battle and its boardings name each other, and so have the same readers."""
    parent_id = Link.objects.filter(child_id=thread.pk).values_list("parent_id", flat=True).first() or thread.pk
    return Thread.objects.filter(Q(pk=parent_id) | Q(pk__in=Link.objects.filter(parent_id=parent_id).values("child")))


def _log(viewer: Viewer, deed: str, reason: str = "") -> None:
    if viewer.role.is_gm:
        audit.record(viewer.thread.campaign, viewer.user_id, deed, reason, thread=viewer.thread)
