"""Who wrote a campaign's imported posts, and whose they now are."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from battles.engine.names import tidy
from battles.forum import claims
from battles.lib.ids import is_id
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.models import Campaign, Claim, Post
from battles.visibility.access import Role, may_open, role_in
from battles.web.refusals import shown_as_message

AUTHORS_A_PAGE = 50


@login_required
def old_authors(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user_id = signed_in(request).pk
    campaign, role = role_in(user_id, campaign_id)
    # A name is shown only to those who can read a post that it signed.
    signed = Post.objects.filter(
        may_open(user_id), imported_by__in=campaign.imports.all(), author_name=OuterRef("name")
    )
    authors = campaign.old_authors.filter(Exists(signed)).select_related("owner").order_by("name")
    if request.method == "POST":
        with shown_as_message(request):
            if role.is_member and is_id(key := request.POST.get("claim", "")):
                claims.claim(get_object_or_404(authors, pk=key), user_id)
                messages.success(request, "A GM will be asked to agree.")
            else:
                _answer(request, campaign, role)
        return redirect(request.get_full_path())
    name = tidy(request.GET.get("name", ""))[:60]
    waiting = Claim.objects.filter(author__campaign=campaign).select_related("author", "user").order_by("pk")
    context = {
        "campaign": campaign,
        "role": role,
        "name": name,
        "page": paged(request, authors.filter(name__icontains=name), AUTHORS_A_PAGE),
        "waiting": waiting[:AUTHORS_A_PAGE] if role.is_gm else [],
        "asked": set(waiting.filter(user_id=user_id).values_list("author_id", flat=True)),
    }
    return render(request, "battles/imports/authors.html", context)


def _answer(request: HttpRequest, campaign: Campaign, role: Role) -> None:
    """A claim that another tab has answered is left be."""
    asked = {name: key for name in ("agree", "decline", "take_back") if is_id(key := request.POST.get(name, ""))}
    waiting = Claim.objects.filter(author__campaign=campaign)
    if not role.is_gm:
        return
    if claim := waiting.filter(pk=asked.get("agree", 0)).first():
        claims.agree(claim, role.user_id)
    waiting.filter(pk=asked.get("decline", 0)).delete()
    if author := campaign.old_authors.filter(pk=asked.get("take_back", 0)).first():
        claims.take_back(author, role.user_id)
