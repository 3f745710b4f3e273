"""Changing a post's prose. Its orders, report and dice stand whatever is done here."""

import msgspec
from django.db import transaction

from battles import budgets
from battles.engine.errors import Refusal
from battles.forum import thread_log
from battles.forum.draft import require_voice
from battles.forum.passages import with_readers
from battles.models import Post, Revision, Seat
from battles.notices import mentioning
from battles.prose.markup import Prose, render_edit
from battles.visibility.access import Viewer
from battles.visibility.posts import may_edit, whole_text


def edit(viewer: Viewer, post: Post, text: str) -> None:
    require_voice(viewer.silenced)
    prose = render_edit(text, post.text, post.load_free_rolls(), viewer.thread.campaign_id)
    prose = with_readers(viewer, prose, before=post.load_private_lines())
    if not prose.text:
        raise Refusal("", "That would leave nothing. To take the words away, delete them")
    _replace(viewer, post, prose)


def delete(viewer: Viewer, post: Post) -> None:
    _replace(viewer, post, Prose())


@transaction.atomic
def _replace(viewer: Viewer, post: Post, prose: Prose) -> None:
    if not may_edit(viewer, post):
        raise Refusal("", "This post cannot be changed")
    thread = thread_log.lock_thread(post.thread_id)
    post.refresh_from_db()
    if (prose.private.source if prose.private else prose.text) == whole_text(post):
        return
    if prose.text:
        budgets.spend(budgets.account(viewer.user_id or 0), budgets.WRITING, thread_log.size_of(prose))
    if prose.private or post.private_lines:
        post.private_lines, post.private_version = msgspec.to_builtins(prose.private), post.private_version + 1
    if prose.text == post.text:
        # Only private lines have changed, of which nothing may show to anyone else.
        post.save(update_fields=["private_lines", "private_version"])
        mentioning.edited(post, post.html)
        return
    if post.text or post.deleted:  # an empty revision marks a deletion
        Revision.objects.create(post=post, text=post.text, html=post.html, written_at=post.edited_at or post.created_at)
    html_before = post.html
    was_asking, is_asking = thread_log.asking_in(post.html, post.to), thread_log.asking_in(prose.html, post.to)
    if is_asking != was_asking and post.asking in ("", Post.Asking.OPEN):
        post.asking = is_asking
    post.text, post.html, post.deleted = prose.text, prose.html, not prose.text
    post.edited_at = thread_log.mark_words_changed(thread, post)
    post.save()
    if post.deleted and post.character:
        _forget_character(post)
    mentioning.edited(post, html_before)
    if post.asking == Post.Asking.OPEN and not was_asking and is_asking:
        mentioning.asked(post)
    thread.save()


def _forget_character(post: Post) -> None:
    """A seat takes a plain name from its player's first post, and exports show it."""
    signed = Post.objects.filter(thread_id=post.thread_id, author_id=post.author_id, character=post.character)
    if not signed.filter(to=Post.To.ALL, deleted=False).exists():
        seats = Seat.objects.filter(battle_id=post.thread_id, player_id=post.author_id, character=post.character)
        seats.filter(speaker=None).update(character="")
