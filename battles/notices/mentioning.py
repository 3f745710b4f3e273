"""Telling those whom a post names, or whispers to."""

from django.contrib.auth import get_user_model

from battles.models import Membership, Post
from battles.notices.kinds import Kind
from battles.notices.reading import reads_words
from battles.notices.telling import tell
from battles.people import fold_username, meant_by
from battles.prose.mentions import mentions, readings
from battles.visibility.access import threads_for, viewer_in

GM = "gm"  # no account can have this name


def posted(post: Post) -> Post:
    """An open post that names nobody costs no query."""
    if post.author_id and post.to != Post.To.ALL and (post.text or post.free_rolls):
        _tell(post, {post.recipient_id} if post.recipient_id else _gms(post), "whispers to you")
    if post.author_id:
        _tell(post, _named(post, mentions(post.html)), "mentions you")
    return post


def edited(post: Post) -> None:
    if names := mentions(post.html):
        before = post.revisions.order_by("pk").values_list("html", flat=True).last() or ""
        _tell(post, _named(post, names) - _named(post, mentions(before)), "mentions you")


def _named(post: Post, names: list[str]) -> set[int]:
    if not names:
        return set()
    folded = {fold_username(reading) for name in names for reading in readings(name)}
    users = list(get_user_model().objects.filter(folded_name__in=folded, is_active=True))
    named: set[int] = set()
    for name in names:
        for reading in readings(name):
            if fold_username(reading) == GM:
                named |= _gms(post)
                break
            if meant := meant_by(reading, users):
                named.add(meant[0].pk)
                break
    return named


def _gms(post: Post) -> set[int]:
    gms = Membership.objects.filter(campaign_id=post.thread.campaign_id, active=True, is_gm=True)
    return set(gms.values_list("user_id", flat=True))


def _tell(post: Post, user_ids: set[int], deed: str) -> None:
    if audience := [user_id for user_id in sorted(user_ids) if user_id != post.author_id and _reads(user_id, post)]:
        tell(audience, Kind.MENTION, post.thread, f"{post.author} {deed}.", post)


def _reads(user_id: int, post: Post) -> bool:
    thread = threads_for(user_id).defer("battle__state", "battle__setup").filter(pk=post.thread_id).first()
    return thread is not None and reads_words(viewer_in(user_id, thread), post)
