"""Writing in a thread: posting a draft, previewing its story, and suggesting its orders."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import retarget, trigger_client_event

from battles import clock
from battles.engine.errors import Refusal
from battles.engine.orders import has_orders
from battles.forum.draft import Draft, form_print
from battles.forum.thread_log import AlreadyPosted, posted_by_form
from battles.lib.macros import macro
from battles.models import Post
from battles.pictures.posts import attached
from battles.prose import markup
from battles.referee.posting import order_text, submit_post
from battles.threads.answer import Answer
from battles.threads.composer_form import ComposerForm
from battles.threads.cursor import Cursor
from battles.threads.thread import render_thread
from battles.turns.questions import Questions, questions_about, seal
from battles.visibility import post_queries
from battles.visibility.access import Viewer, viewer_of
from battles.visibility.battles import BattleReader
from battles.visibility.posts import VisiblePost, visible_post
from battles.web.htmx import HtmxRequest
from battles.web.once import once_exempt

MISSED_SHOWN = 8
SECOND_TAP = timedelta(minutes=1)
ComposerView = Callable[[HtmxRequest, Viewer, Draft, ComposerForm], HttpResponse]


def composer_view(view: ComposerView) -> Callable[..., HttpResponse]:
    """For each of the composer's buttons. A picture that came with the draft is written into it first."""

    @once_exempt
    @wraps(view)
    def wrapper(request: HtmxRequest, thread_id: int) -> HttpResponse:
        if request.method != "POST":  # as by Back, from a page that answered a post
            return redirect(viewer_of(request.user.pk, thread_id).thread)
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("thread", args=[thread_id]))
        viewer = viewer_of(request.user.pk, thread_id)
        form = ComposerForm(request.POST)
        draft = form.draft()
        try:
            draft = replace(draft, text=attached(request, draft.text))
            return view(request, viewer, draft, form)
        except Refusal as refusal:
            missed = _missed(viewer, form.cleaned_data["cursor"])
            return _respond(request, viewer, draft, Answer(refusal=refusal, missed=missed))

    return wrapper


@composer_view
def submit(request: HtmxRequest, viewer: Viewer, draft: Draft, form: ComposerForm) -> HttpResponse:
    if not form.is_answered() and (questions := _questions(viewer, draft)):
        return _respond(request, viewer, draft, Answer(questions=questions, answered=seal(draft.orders)))
    try:
        post = submit_post(viewer, draft)
        # The same words much later may be meant for a new turn, so they are not taken in silence for a second tap.
        if post.created_at < timezone.now() - SECOND_TAP:
            raise AlreadyPosted(post)
    except AlreadyPosted as refusal:
        if request.htmx:
            return JsonResponse(_addresses(refusal.post), status=409)
        return _respond(request, viewer, replace(draft, token=""), Answer(refusal=refusal, earlier=refusal.post))
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "posted", {"url": post.get_absolute_url()})
    return redirect(post)


@composer_view
def preview(request: HtmxRequest, viewer: Viewer, draft: Draft, form: ComposerForm) -> HttpResponse:
    answer = Answer(prose=markup.render(draft.text, viewer.thread.campaign_id, may_be_private=True))
    if request.htmx:
        html = macro("battles/thread/composer.html", "story_preview")(answer)
        return retarget(HttpResponse(html), "#preview")
    return render_thread(request, viewer, draft, answer)


@composer_view
def suggest(request: HtmxRequest, viewer: Viewer, draft: Draft, form: ComposerForm) -> HttpResponse:
    """For a page with no scripts, which has no Undo: orders that are written are never replaced."""
    suggestion = BattleReader(viewer, viewer.battle, clock.read()).suggestion(draft.unit) if viewer.battle else ""
    if not suggestion:
        raise Refusal("C15", "The computer captain has no orders to suggest just now")
    if has_orders(draft.orders):
        return _respond(request, viewer, draft, Answer(suggestion=suggestion))
    return render_thread(request, viewer, replace(draft, orders=suggestion))


def _respond(request: HtmxRequest, viewer: Viewer, draft: Draft, answer: Answer) -> HttpResponse:
    """A script gets the answer alone, and a plain form gets it in its page."""
    if request.htmx:
        html = macro("battles/thread/composer.html", "composer_answer")(viewer, answer)
        return HttpResponse(html, status=answer.status)
    return render_thread(request, viewer, draft, answer)


@require_safe
@never_cache
def find_post(request: HttpRequest, thread_id: int) -> HttpResponse:
    """For a page that sent a post and had no answer."""
    viewer = viewer_of(request.user.pk, thread_id)
    post = posted_by_form(viewer.thread, form_print(viewer.user_id, request.GET.get("token", "")))
    return JsonResponse(_addresses(post) if post else {})


def _addresses(post: Post) -> dict[str, str]:
    return {"url": post.get_absolute_url(), "editUrl": reverse("post-edit", args=[post.key])}


def _questions(viewer: Viewer, draft: Draft) -> Questions | None:
    battle = viewer.battle
    if battle is None or battle.set_aside or not has_orders(draft.orders):
        return None
    if posted_by_form(viewer.thread, form_print(viewer.user_id, draft.token)):
        return None
    controls = BattleReader(viewer, battle, clock.read()).controls(draft.unit, order_text(draft.orders))
    return questions_about(battle.game, controls.preview) if controls and controls.preview else None


def _missed(viewer: Viewer, cursor: str) -> list[VisiblePost]:
    """The moves that a tab had not yet seen when it posted."""
    with suppress(BadRequest):
        changed = post_queries.changed_posts(viewer, Cursor.read(cursor).seen, MISSED_SHOWN)
        shown = [visible_post(viewer, post) for post in post_queries.load_posts(viewer, changed)]
        return [post for post in shown if post.events]
    return []
