"""A campaign's pages, as players see them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from battles.campaigns.forms import NewCampaignForm
from battles.engine.names import tidy
from battles.forum import applications, deletion, members
from battles.imports import previews, uploads
from battles.lib.ids import is_id
from battles.lib.users import fold_username, signed_in
from battles.models import Campaign, Import
from battles.pictures.slots import banner_of, factions_of
from battles.practice.practice_battles import MOST_KEPT
from battles.visibility import listings
from battles.visibility.access import role_in
from battles.visibility.boards import board_tree, calls_for
from battles.visibility.characters import leading_cast
from battles.war import chart
from battles.war.visibility import VisibleWar
from battles.web.refusals import shown_as_message

MEMBERS_A_PAGE = 50


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None, request.FILES or None)
    if request.method == "POST" and form.is_valid():
        user_id, factions = signed_in(request).pk, form.cleaned_data["factions"]
        campaign = members.found(form.instance, user_id, factions)
        if not form.cleaned_data["pack"]:
            return redirect(campaign)
        job = uploads.receive(campaign, user_id, Import.Kind.PACK, form.cleaned_data["pack"], {})
        if previews.changes_of(job, user_id) is not None:
            uploads.start(job)
            return redirect(job)
        # A pack can only be judged against a campaign.
        deletion.delete_campaign(campaign)
        form.add_error("pack", job.notes)
    return render(request, "battles/campaigns/new.html", {"form": form})


@require_safe
def campaign_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    if campaign.practice_of_id:
        return _practice_page(request, campaign, role.user_id or 0)
    war = VisibleWar(campaign, role)
    is_applying = campaign.joining == Campaign.Joining.APPLICATION and role.user_id and not role.is_member
    context = {
        "campaign": campaign,
        "role": role,
        "banner": banner_of(campaign.pk),
        "application": applications.open_one(role.user_id, campaign.pk) if is_applying else None,
        "calls": calls_for(role, campaign.pk),
        "boards": board_tree(role, campaign.pk),
        "cast": leading_cast(campaign.pk),
        "factions": factions_of(campaign.pk),
        "chart": chart.draw(war) if war.has_a_war else None,
    }
    return render(request, "battles/campaigns/campaign.html", context)


def _practice_page(request: HttpRequest, campaign: Campaign, user_id: int) -> HttpResponse:
    """It has one member and no story, so only its battles are shown."""
    battles = listings.rows(user_id, listings.private_threads(user_id, campaign.pk)[:MOST_KEPT])
    return render(request, "battles/campaigns/practice.html", {"campaign": campaign, "battles": battles})


@require_safe
def member_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    name, silenced = tidy(request.GET.get("name", ""))[:150], role.is_gm and "silenced" in request.GET
    found = members.silenced(campaign) if silenced else members.listed(campaign)
    found = found.filter(user__folded_name__contains=fold_username(name))
    page = Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "role": role, "page": page, "name": name, "silenced": silenced}
    return render(request, "battles/campaigns/member_list.html", context)


@require_POST
def join(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("campaign", args=[campaign_id]))
    user = request.user
    campaign, _ = role_in(user.pk, campaign_id)
    chosen = next(
        (faction for faction in campaign.factions.all() if str(faction.pk) == request.POST.get("faction")), None
    )
    with shown_as_message(request):
        if chosen:
            members.choose_faction(campaign, user.pk, chosen)
        else:
            members.enrol(campaign, user.pk)
    return redirect(campaign)


@require_POST
def leave(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("campaign", args=[campaign_id]))
    campaign, role = role_in(request.user.pk, campaign_id)
    with shown_as_message(request):
        members.remove(get_object_or_404(campaign.memberships, user_id=role.user_id))
        messages.success(request, f"You have left {campaign}.")
        return redirect("home")
    return redirect(campaign)


def accept_invite(request: HttpRequest, code: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_code=code)
    asked = request.GET.get("battle", "")
    battles = campaign.threads.filter(battle__isnull=False, removed=False).select_related("board__parent")
    battle = battles.filter(pk=int(asked)).first() if is_id(asked) else None
    if battle and battle.is_secret:
        battle = None
    user_id = request.user.pk
    if user_id is None:
        if request.method == "POST":
            return redirect_to_login(request.get_full_path())
        return render(request, "battles/campaigns/invite_sign_up.html", {"name": campaign.name})
    if campaign.memberships.filter(user_id=user_id, active=True).exists():
        return redirect(battle or campaign)
    if request.method == "POST":
        with shown_as_message(request):
            members.enrol(campaign, user_id, is_invited=True)
            return redirect(battle or campaign)
    return render(request, "battles/campaigns/invite.html", {"campaign": campaign, "battle": battle})
