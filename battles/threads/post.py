"""One post: its permalink, its whole report, quoting it, editing it and its history."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from battles import clock
from battles.forum import editing
from battles.lib.paging import paged
from battles.models import Post
from battles.pictures.posts import attach_to
from battles.threads.forms import EditForm
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader
from battles.visibility.posts import earlier_versions, post_by_key, quotation, visible_post, whole_text
from battles.web import boards
from battles.web.refusals import shown_on

REVISIONS_A_PAGE = 5


@require_safe
def permalink(request: HttpRequest, key: str) -> HttpResponse:
    return redirect(post_by_key(request.user.pk, key)[1])


@require_safe
def report(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    context = {
        "viewer": viewer,
        "thread": viewer.thread,
        "entry": visible_post(viewer, post),
        "drawing": _drawing(viewer, post),
    }
    return render(request, "battles/post/report.html", context)


def _drawing(viewer: Viewer, post: Post) -> str:
    battle = viewer.battle
    if battle is None or battle.set_aside or not battle.game.picture_template:
        return ""
    visible = BattleReader(viewer, battle, clock.read()).visible_after(post)
    return boards.draw_picture(battle.game, viewer, visible, post.key) if visible else ""


@require_safe
def quote(request: HttpRequest, key: str) -> HttpResponse:
    """For the script that adds a quote to the draft."""
    text, to = quotation(*post_by_key(request.user.pk, key))
    return JsonResponse({"text": text, "to": to})


@require_safe
def history(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    context = {
        "thread": viewer.thread,
        "entry": visible_post(viewer, post),
        "page": paged(request, earlier_versions(viewer, post), REVISIONS_A_PAGE),
    }
    return render(request, "battles/post/history.html", context)


@login_required
def edit(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    entry = visible_post(viewer, post)
    if not entry.editable:
        raise Http404
    if "delete" in request.POST:
        editing.delete(viewer, post)
        return redirect(post)
    form = EditForm(request.POST or None, initial={"text": whole_text(post)})
    if request.method == "POST" and attach_to(form, request) and form.is_valid():
        with shown_on(form):
            editing.edit(viewer, post, form.cleaned_data["text"])
            return redirect(post)
    return render(request, "battles/post/edit.html", {"thread": viewer.thread, "entry": entry, "form": form})
