"""Lore. A page is a thread, and each of its posts is one version of it."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404

from battles.engine.names import fold
from battles.lib.prepared import prepared
from battles.models import Character, LinkName, Post, Thread
from battles.visibility.access import Role, Viewer, threads_for, viewer_of
from battles.visibility.characters import characters_for
from battles.visibility.post_queries import posts_for, shown_posts


def pages_for(user_id: int | None, campaign_id: int) -> QuerySet[Thread]:
    pages = threads_for(user_id).filter(campaign_id=campaign_id, board=None, kind=Thread.Kind.LORE)
    return pages.order_by("-pinned", "title", "pk")


class PageTitle(NamedTuple):
    pk: int
    title: str
    pinned: bool
    gms_read: bool  # and nobody else


def page_titles(role: Role, campaign_id: int) -> list[PageTitle]:
    titles = [PageTitle(*row) for row in _titles(campaign_id, is_gm=role.is_gm)]
    return sorted(titles, key=lambda page: (not page.pinned, page.title.casefold()))


@prepared
def _titles(campaign_id: int, *, is_gm: bool) -> QuerySet[Thread, Any]:
    pages = Thread.objects.filter(campaign_id=campaign_id, board=None, kind=Thread.Kind.LORE, removed=False)
    return (pages if is_gm else pages.filter(readers="")).values_list(*PageTitle._fields)


def page_viewer(user_id: int | None, campaign_id: int, page_id: int) -> Viewer:
    viewer = viewer_of(user_id, page_id)
    if (viewer.thread.campaign_id, viewer.thread.kind) != (campaign_id, Thread.Kind.LORE):
        raise Http404
    return viewer


def current_version(viewer: Viewer) -> Post | None:
    """If a GM hides a version, or its author's words are erased, the one before stands again."""
    return next(iter(_current(viewer.thread.pk)), None)


@prepared
def _current(page_id: int) -> QuerySet[Post]:
    return shown_posts().filter(thread_id=page_id, hidden=False, deleted=False).order_by("-place")[:1]


def versions(viewer: Viewer) -> QuerySet[Post]:
    """Newest first. One that changed only the GMs' parts has the number of the one before it, and is theirs alone."""
    posts = shown_posts().filter(thread=viewer.thread) if viewer.role.is_gm else posts_for(viewer).filter(listed=True)
    return posts.order_by("-place")


def may_edit(role: Role, page: Thread) -> bool:
    return role.is_gm or (role.is_member and not page.locked and not role.silenced)


def named(role: Role, campaign_id: int, name: str) -> Thread | Character | None:
    """What has the name now comes before what once had it."""
    folded = fold(name)
    known = LinkName.objects.filter(campaign_id=campaign_id, folded=folded)
    pages = list(pages_for(role.user_id, campaign_id).filter(pk__in=known.values("page")))
    characters = characters_for(role.user_id).filter(campaign_id=campaign_id)
    has_it = characters.filter(Q(folded_name=folded) | Q(folded_signature=folded))
    now = next((page for page in pages if fold(page.title) == folded), None) or has_it.first()
    return now or next(iter(pages), None) or characters.filter(pk__in=known.values("character")).first()
