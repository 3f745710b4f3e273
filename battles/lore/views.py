from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from battles.engine.names import tidy
from battles.forum import lore, tending
from battles.games import BATTLE_HOOKS
from battles.lib.paging import paged
from battles.lore.forms import PageForm
from battles.models import Post, Thread
from battles.pictures.posts import attach_to
from battles.visibility.access import Role, role_in
from battles.visibility.characters import crew_of
from battles.visibility.lore import current_version, may_edit, named, page_titles, page_viewer, versions
from battles.visibility.posts import visible_post, whole_text
from battles.web.refusals import shown_on

TITLES_A_PAGE = 100
VERSIONS_A_PAGE = 10


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    page = paged(request, page_titles(role, campaign_id), TITLES_A_PAGE)
    return render(request, "battles/lore/index.html", {"campaign": campaign, "role": role, "page": page})


@require_safe
def lore_page(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    viewer = page_viewer(request.user.pk, campaign_id, page_id)
    version = current_version(viewer)
    context = {
        "campaign": viewer.thread.campaign,
        "page": viewer.thread,
        "entry": visible_post(viewer, version) if version else None,
        "may_edit": may_edit(viewer.role, viewer.thread),
    }
    return render(request, "battles/lore/page.html", context)


@require_safe
def history(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    viewer = page_viewer(request.user.pk, campaign_id, page_id)
    listed = paged(request, versions(viewer), VERSIONS_A_PAGE)
    context = {"viewer": viewer, "page": viewer.thread, "listed": listed}
    context |= {"versions": [visible_post(viewer, post) for post in listed]}
    return render(request, "battles/lore/history.html", context)


@login_required
def new_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    return _edit(request, role, Thread(campaign=campaign, title=tidy(request.GET.get("title", ""))[:120]), None)


@login_required
def edit_page(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    viewer = page_viewer(request.user.pk, campaign_id, page_id)
    if viewer.role.is_gm and "remove" in request.POST:
        tending.remove(viewer, "")
        messages.success(request, f"“{viewer.thread}” is removed. Bring it back from the list of boards.")
        return redirect("lore", campaign_id)
    return _edit(request, viewer.role, viewer.thread, current_version(viewer))


def _edit(request: HttpRequest, role: Role, page: Thread, before: Post | None) -> HttpResponse:
    if not may_edit(role, page):
        raise Http404
    text = ""
    if before:
        text = whole_text(before) if role.is_gm else before.text
    form, is_new = PageForm(role, page, text, request.POST or None), page.pk is None
    if request.method == "POST" and attach_to(form, request) and form.is_valid():
        with shown_on(form):
            saved = lore.save(role, form.page(), form.cleaned_data["text"], before)
            return redirect("lore-page", saved.campaign_id, saved.pk)
    context = {"campaign": page.campaign, "form": form, "is_new": is_new, "role": role}
    return render(request, "battles/lore/edit.html", context)


@require_safe
def follow_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """To a page, a character or a ship that the reader may know of."""
    campaign, role = role_in(request.user.pk, campaign_id)
    name = tidy(request.GET.get("to", ""))[:120]
    if not name:
        return redirect("lore", campaign_id)
    found = named(role, campaign_id, name)
    if isinstance(found, Thread):
        return redirect("lore-page", campaign_id, found.pk)
    if found:
        return redirect(found)
    for hooks in BATTLE_HOOKS:
        if address := hooks.ship_address(campaign, role, name):
            return redirect(address)
    if crew_of(campaign_id, name):
        return redirect(f"{reverse('cast', args=[campaign_id])}?{urlencode({'ship': name})}")
    return render(request, "battles/lore/missing.html", {"campaign": campaign, "role": role, "name": name})
