"""Reading a thread: its pages, and the poll that keeps an open one fresh."""

import secrets
from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.forum.draft import Draft
from battles.forum.reading import mark_read
from battles.models import Phase, Thread
from battles.threads.answer import Answer
from battles.threads.cursor import Cursor
from battles.threads.fragments import drawn_posts
from battles.threads.idle_polls import note_up_to_date
from battles.threads.panels import Panels, panels_for, turn_on
from battles.threads.scene import application_in, scene_of
from battles.threads.voice import voices_for
from battles.turns.selection import Selection
from battles.visibility import post_queries
from battles.visibility.access import Viewer, viewer_of
from battles.visibility.post_queries import PostStub
from battles.visibility.posts import post_in, quotation

MOST_CHANGES = 100
PAGES_AROUND = 2


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One page of a thread's posts."""

    posts: list[tuple[PostStub, str]]
    first_unread: PostStub | None
    unread: int
    skips_unread: bool
    page: int
    pages: list[int]  # those to link to


@require_safe
@never_cache
def thread_page(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer = viewer_of(request.user.pk, thread_id)
    if viewer.thread.kind == Thread.Kind.LORE:
        return redirect("lore-page", viewer.thread.campaign_id, thread_id)
    draft = None
    if key := request.GET.get("quote"):
        text, to = quotation(viewer, post_in(viewer, key))
        draft = Draft(text=text, to=to)
    return render_thread(request, viewer, draft)


def render_thread(
    request: HttpRequest, viewer: Viewer, draft: Draft | None, answer: Answer | None = None
) -> HttpResponse:
    thread, read_to = viewer.thread, viewer.read_to
    page = thread.last_page if draft else _page(request.GET.get("page", ""), viewer)
    posts = post_queries.page_posts(viewer, page)
    unread = [post for post in posts if read_to and post.place > read_to and post.author_id != viewer.user_id]
    skips_unread = _skips_unread(request, viewer, page)
    if posts and not skips_unread:
        mark_read(viewer, posts[-1].place)
    reading = Reading(
        posts=drawn_posts(viewer, posts),
        first_unread=unread[0] if unread else None,
        unread=len(unread),
        skips_unread=skips_unread,
        page=page,
        pages=_pages_to_link(page, thread.last_page),
    )
    panels = panels_for(viewer)
    tab = _first_tab(request, panels, draft)
    draft = draft or Draft()
    turn = turn_on(viewer, panels, Selection(orders=draft.orders, unit=draft.unit)) if panels else None
    scene = scene_of(viewer)
    context = {
        "viewer": viewer,
        "thread": thread,
        "reading": reading,
        "panels": panels,
        "turn": turn,
        "scene": scene,
        "application": application_in(viewer),
        "tab": tab,
        "cursor": Cursor.after(thread, posts, panels.visible if panels else None),
        "draft": replace(draft, token=draft.token or secrets.token_urlsafe(12)),
        "voices": voices_for(viewer, draft, turn.speaker_id if turn else None, scene.cast),
        "answer": answer,
    }
    template = "battles/battle.html" if panels else "battles/discussion.html"
    return render(request, template, context, status=answer.status if answer else 200)


@require_safe
@never_cache
def poll(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer = viewer_of(request.user.pk, thread_id)
    cursor = Cursor.read(request.GET.get("cursor", ""))
    posts = post_queries.changed_posts(viewer, cursor.seen, MOST_CHANGES + 1)
    if not posts and not cursor.is_stale:
        note_up_to_date(request, viewer.thread, cursor)
        return HttpResponse(status=204)
    is_set_aside = viewer.battle is not None and viewer.battle.set_aside
    if len(posts) > MOST_CHANGES or is_set_aside != ("set_aside" in request.GET):
        return HttpResponseClientRefresh()
    if posts and request.GET.get("at_end"):
        mark_read(viewer, posts[-1].place)
    panels = panels_for(viewer)
    cursor = Cursor.after(viewer.thread, posts, panels.visible if panels else None, cursor.seen)
    note_up_to_date(request, viewer.thread, cursor)
    context = {
        "viewer": viewer,
        "posts": drawn_posts(viewer, posts),
        "panels": panels,
        "scene": scene_of(viewer),
        "application": application_in(viewer),
        # A player's page asks for the board itself, with its draft.
        "turn": turn_on(viewer, panels, Selection()) if panels and not panels.visible.commands else None,
        "cursor": cursor,
    }
    return render(request, "battles/thread/changes.html", context)


def _page(asked: str, viewer: Viewer) -> int:
    """With no page named: where the reader left off; or, on a first visit, a battle's end or a discussion's start."""
    last = viewer.thread.last_page
    if asked.isdecimal() and len(asked) < 10:
        return max(1, min(int(asked), last))
    if viewer.read_to is not None or asked == "unread":
        return post_queries.first_unread_page(viewer, viewer.read_to or 0)
    return last if viewer.battle else 1


def _first_tab(request: HttpRequest, panels: Panels | None, draft: Draft | None) -> str:
    if draft:
        return "board" if draft.orders and not draft.text else "write"
    if panels is None or "page" in request.GET:
        return "board" if panels and panels.visible.my_move else "story"
    return "board" if panels.visible.commands or panels.visible.phase == Phase.MUSTER else "story"


def _skips_unread(request: HttpRequest, viewer: Viewer, page: int) -> bool:
    """Whether a link has led past posts that the reader has not seen, which must then stay unread."""
    if viewer.user_id is None or page == 1 or "skip" in request.GET:
        return False
    if viewer.read_to is None and not request.GET:
        return False  # a first visit to a battle opens at its end
    return post_queries.first_unread_page(viewer, viewer.read_to or 0) < page


def _pages_to_link(page: int, last: int) -> list[int]:
    return sorted({1, last, *range(max(1, page - PAGES_AROUND), min(last, page + PAGES_AROUND) + 1)})
