from contextlib import nullcontext

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.drafts import keeping, together
from battles.drafts.forms import InvitationForm, TurnForm
from battles.drafts.models import KeptDraft
from battles.engine.names import tidy
from battles.lib.ids import is_id
from battles.lib.users import signed_in
from battles.models import Post
from battles.models.threads import id_mark
from battles.prose.markup import render as render_prose
from battles.visibility.access import viewer_of
from battles.web.once import once_exempt
from battles.web.refusals import shown_on
from battles.web.sent import SentForm

MOST_FORMS = 10
MOST_SHARED = 50


@once_exempt
@require_http_methods(["GET", "POST"])
@never_cache
def sync(request: HttpRequest) -> HttpResponse:
    """For static/js/draft-sync.js. A tab that was opened for another account gets nothing, and gives nothing."""
    user_id = request.user.pk
    if user_id is None or request.GET.get("user") != str(user_id):
        return HttpResponse(status=401)
    if request.method == "GET":
        forms = [tidy(form) for form in request.GET.getlist("form")[:MOST_FORMS]]
        drafts = KeptDraft.objects.filter(user_id=user_id, form__in=forms).values_list("content", flat=True)
        return JsonResponse({"drafts": list(drafts)})
    try:
        changes = msgspec.json.decode(request.POST.get("changes", ""), type=keeping.Changes)
    except (msgspec.DecodeError, RecursionError) as error:
        return JsonResponse({"refusal": str(error)}, status=422)
    return JsonResponse({"kept": keeping.apply(user_id, changes)})


@login_required
@never_cache
def my_drafts(request: HttpRequest) -> HttpResponse:
    user_id = signed_in(request).pk
    if request.method == "POST":
        key, _, version = tidy(request.POST.get("discard", "")).partition(" ")
        seen = keeping.Changes(dropped={key: int(version)} if is_id(version) else {})
        if not KeptDraft.objects.filter(user_id=user_id, key=key, version__in=seen.dropped.values()).exists():
            messages.error(request, "That draft has changed since this list was drawn. Here it is as it is now.")
        keeping.apply(user_id, seen)
        return redirect("drafts")
    context = {
        "drafts": list(KeptDraft.objects.filter(user_id=user_id).order_by("-kept_at")),
        "shared": list(together.drafts_of(user_id, id_mark(user_id)).select_related("draft__thread")[:MOST_SHARED]),
    }
    return render(request, "drafts/list.html", context)


@login_required
def invite(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer = viewer_of(request.user.pk, thread_id)
    if not viewer.may_write_together:
        raise Http404
    form = InvitationForm(viewer, request.POST or None)
    if form.is_valid():
        with shown_on(form):
            chosen = form.cleaned_data
            return redirect(together.begin(viewer, chosen["text"], chosen["speaker"], form.people()))
    return render(request, "drafts/invite.html", {"thread": viewer.thread, "form": form})


@login_required
@never_cache
def shared_draft(request: HttpRequest, key: str) -> HttpResponse:
    user_id = signed_in(request).pk
    with transaction.atomic() if request.method == "POST" else nullcontext():
        viewer, draft = together.draft_for(user_id, key)
        if draft.post:
            return _published(request, draft.post)
        if "leave" in request.POST:
            together.leave(viewer, draft)
            return redirect("drafts")
        writers = list(draft.writers.select_related("user", "speaker"))
        writer = next(one for one in writers if one.user_id == user_id)
        form = TurnForm(viewer, draft, writer, request.POST or None)
        if form.is_valid():
            with shown_on(form), transaction.atomic():
                return redirect(together.agree(viewer, draft, form.words(), form.cleaned_data["speaker"]) or draft)
            draft.refresh_from_db()
    context = {"thread": viewer.thread, "draft": draft, "writers": writers, "writer": writer, "form": form}
    context["prose"] = render_prose(draft.text, viewer.thread.campaign_id, may_be_private=True)
    return render(request, "drafts/shared.html", context)


def _published(request: HttpRequest, post: Post) -> HttpResponse:
    """Words that come too late are handed back."""
    if request.method != "POST":
        return redirect(post)
    return render(request, "drafts/published.html", {"post": post, "late": SentForm.of(request)})
