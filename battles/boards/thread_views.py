"""Opening a thread, and tending one."""

import secrets
from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.boards.forms import NewThreadForm, ThreadSettingsForm
from battles.engine.errors import Refusal
from battles.forum import tending
from battles.forum.discussions import open_discussion
from battles.forum.draft import Draft
from battles.lib.users import signed_in
from battles.models import Thread
from battles.models.threads import id_mark, id_marks, ids_in
from battles.pictures.posts import attached
from battles.prose import markup
from battles.threads.answer import Answer
from battles.threads.composer_form import ComposerForm
from battles.threads.voice import voices_for
from battles.visibility.access import Viewer, role_in, viewer_of
from battles.visibility.boards import board_in
from battles.web.refusals import shown_on

OPENING_DETAILS = (*tending.DETAILS, "gms_read")


@login_required
def new_thread(request: HttpRequest, campaign_id: int, board_id: int | None = None) -> HttpResponse:
    """With no board, it is a private scene."""
    user_id = signed_in(request).pk
    campaign, role = role_in(user_id, campaign_id)
    if board_id is not None:
        thread = Thread(campaign=campaign, board=board_in(role, campaign_id, board_id))
    elif role.is_member:
        thread = Thread(campaign=campaign, readers=id_mark(user_id))
    else:
        raise Http404
    viewer, draft, answer = Viewer(role, thread), Draft(), Answer()
    form = NewThreadForm(viewer, request.POST if request.method == "POST" else None)
    if form.is_bound:
        draft = replace(ComposerForm(request.POST).draft(), to="", orders="")
        try:
            draft = replace(draft, text=attached(request, draft.text))
            if "preview" in request.POST or "attach" in request.POST:
                answer = Answer(prose=markup.render(draft.text, campaign_id, may_be_private=True))
                form.errors.clear()
            elif form.is_valid():
                return redirect(_open(user_id, thread, form, draft))
        except Refusal as refusal:
            answer = Answer(refusal=refusal)
        thread.pk = None  # it was rolled back
    context = {"campaign": campaign, "viewer": viewer, "board": thread.board, "form": form, "answer": answer}
    context |= {"voices": voices_for(viewer, draft), "draft": replace(draft, token=draft.token or secrets.token_hex())}
    return render(request, "battles/boards/new_thread.html", context)


def _open(user_id: int, thread: Thread, form: NewThreadForm, draft: Draft) -> Thread:
    for name in form.cleaned_data.keys() & OPENING_DETAILS:
        setattr(thread, name, form.cleaned_data[name])
    if thread.board is None:
        thread.readers = id_marks({user_id, *form.people()})
    return open_discussion(user_id, thread, draft, form.cleaned_data.get("cast", ()))


@login_required
def thread_settings(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer = viewer_of(request.user.pk, thread_id)
    thread = viewer.thread
    if not viewer.runs_thread or thread.campaign.practice_of_id:
        raise Http404
    form = ThreadSettingsForm(viewer, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form), transaction.atomic():
            if "remove" in request.POST:
                tending.remove(viewer, form.cleaned_data.get("reason", ""))
                messages.success(request, f"“{thread}” is removed. A GM can bring it back.")
                return redirect(thread.board or thread.campaign)
            _save(viewer, form)
            return redirect(thread)
    context = {"thread": thread, "form": form, "title": "Thread settings", "remove": "Remove the thread"}
    return render(request, "battles/campaigns/edit.html", context)


def _save(viewer: Viewer, form: ThreadSettingsForm) -> None:
    wanted, changed = form.cleaned_data, set(form.changed_data)
    may_reveal = wanted.get("may_reveal", False)
    tending.describe(viewer, wanted, wanted.get("reason", ""))
    if changed & {"cast", "waiting_on"}:
        tending.recast(viewer, wanted["cast"], wanted["waiting_on"])
    if changed & {"people", "more_people"}:
        own = set(ids_in(viewer.thread.readers)) & {viewer.user_id or 0}
        tending.set_readers(viewer, form.people() | own, may_reveal)
    if "board" in changed:
        tending.move(viewer, wanted["board"], may_reveal)
