"""Writing in a thread: posting a draft, and previewing its story and its orders."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from battles.engine.errors import Refusal
from battles.engine.orders import has_orders
from battles.forum import discussions
from battles.forum.draft import Draft, form_print, read_draft
from battles.forum.ledger import AlreadyPosted, posted_by_form
from battles.models import Post
from battles.pages.cursor import Cursor
from battles.pages.panels import panels_for
from battles.pages.thread import render_thread
from battles.pictures.posts import attached
from battles.prose import markup
from battles.referee import posting
from battles.visibility import entries, finding
from battles.visibility.access import Viewer, viewer_of
from battles.web.once import once_exempt

MISSED_SHOWN = 8
SECOND_TAP = timedelta(minutes=1)


@once_exempt
def submit(request: HttpRequest, thread_id: int) -> HttpResponse:
    if request.method != "POST":  # as by Back, from a page that answered a post
        return redirect(viewer_of(request.user.pk, thread_id).thread)
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("thread", args=[thread_id]))
    viewer, draft = viewer_of(request.user.pk, thread_id), read_draft(request.POST)
    by_htmx = "HX-Request" in request.headers
    try:
        draft = replace(draft, text=attached(request, draft.text))
        if "preview" in request.POST or "attach" in request.POST:
            answer: dict[str, object] = {"prose": markup.render(draft.text)}
        elif "suggest" in request.POST:
            answer = {"suggestion": _suggestion(viewer, draft)}
            if not by_htmx and not has_orders(draft.orders):
                draft = replace(draft, orders=str(answer.pop("suggestion")))
        else:
            url = _post(viewer, draft).get_absolute_url()
            return trigger_client_event(HttpResponse(status=204), "posted", {"url": url}) if by_htmx else redirect(url)
    except AlreadyPosted as refusal:
        if by_htmx:
            return JsonResponse(_addresses(refusal.post), status=409)
        draft = replace(draft, token="")
        answer = {"refusal": refusal, "earlier": refusal.post}
    except Refusal as refusal:
        answer = {"refusal": refusal, "missed": _missed(viewer, request.POST.get("cursor", ""))}
    if by_htmx:
        context = {"viewer": viewer, **answer}
        return render(request, "battles/thread/answer.html", context, status=422 if "refusal" in answer else 200)
    return render_thread(request, viewer, draft, **answer)


def _post(viewer: Viewer, draft: Draft) -> Post:
    """The same words much later may be meant for a new turn, so they are not taken in silence for a second tap."""
    post = posting.submit(viewer, draft) if viewer.battle else discussions.reply(viewer, draft)
    if post.created_at < timezone.now() - SECOND_TAP:
        raise AlreadyPosted(post)
    return post


@require_safe
@never_cache
def find_post(request: HttpRequest, thread_id: int) -> HttpResponse:
    """For a page that sent a post and had no answer."""
    viewer = viewer_of(request.user.pk, thread_id)
    post = posted_by_form(viewer.thread, form_print(viewer.user_id, request.GET.get("token", "")))
    return JsonResponse(_addresses(post) if post else {})


def _addresses(post: Post) -> dict[str, str]:
    return {"url": post.get_absolute_url(), "editUrl": reverse("post-edit", args=[post.key])}


@once_exempt
@require_POST
def check_orders(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer = viewer_of(request.user.pk, thread_id)
    if viewer.user_id is None:
        # The login has expired. The controls stay as they are, and posting will ask for it.
        return HttpResponse(status=204)
    panels = panels_for(viewer, read_draft(request.POST), request.POST.get("focus", ""))
    return render(request, "battles/battle/orders.html", {"viewer": viewer, "panels": panels})


def _suggestion(viewer: Viewer, draft: Draft) -> str:
    panels = panels_for(viewer, Draft(unit=draft.unit))
    if suggestion := panels and panels.suggestion():
        return suggestion
    raise Refusal("C15", "The computer captain has no orders to suggest just now")


def _missed(viewer: Viewer, cursor: str) -> list[entries.Entry]:
    """The moves that a tab had not yet seen when it posted."""
    with suppress(BadRequest):
        posts = finding.in_full(viewer, finding.changed_posts(viewer, Cursor.read(cursor).seen, MISSED_SHOWN))
        return [entry for post in posts if (entry := entries.entry(viewer, post)).events]
    return []
