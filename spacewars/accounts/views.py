from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from battles.engine.names import tidy
from battles.lib.users import signed_in
from battles.notices.destinations import move_digest
from battles.notices.models import Preferences
from battles.pictures.slots import picture_of
from battles.practice import sample
from battles.visibility.listings import battles_played_by
from spacewars.accounts import first_run
from spacewars.accounts.adapter import FIRST_RUN, INVITATION
from spacewars.accounts.forms import InvitationForm, PolicyForm, ProfileForm
from spacewars.accounts.models import Invitation, SitePolicy, User
from spacewars.hosting import health
from spacewars.hosting.backups import rotation

MOST_SET_ASIDE = 20


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player = get_object_or_404(User, pk=user_id, is_active=True)
    rows = battles_played_by(player.pk, request.user.pk)
    context = {"player": player, "rows": rows, "picture": picture_of("portrait", player.pk)}
    return render(request, "accounts/profile.html", context)


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        user = form.save()
        move_digest(Preferences.of(user.pk), user.time_zone)
        messages.success(request, "Your profile is saved.")
        return redirect("preferences")
    return render(request, "accounts/preferences.html", {"form": form})


def claim_site(request: HttpRequest, token: str) -> HttpResponse:
    if not first_run.is_valid(token):
        return render(request, "accounts/dead_link.html", status=404)
    if not request.user.is_authenticated:
        request.session[FIRST_RUN] = token
        return redirect("account_signup")
    # Someone who signed up before reading the terminal keeps that account.
    if request.method != "POST":
        return render(request, "accounts/claim.html")
    first_run.claim(request.user)
    request.user.save()
    return redirect("invitations")


@require_safe
def accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    if not Invitation.valid().filter(code=code).exists():
        return render(request, "accounts/dead_link.html", status=404)
    request.session[INVITATION] = code
    return redirect("account_signup")


@login_required
def invitations(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise Http404
    deed = request.POST.get("do")
    policy = PolicyForm(request.POST if deed == "policy" else None, instance=SitePolicy.current())
    invite = InvitationForm(request.POST if deed == "invite" else None)
    if deed == "sample":
        return redirect(sample.make([signed_in(request).pk]))
    if deed == "no-sample" and sample.remove():
        messages.success(request, "The sample campaign is removed.")
        return redirect("invitations")
    if code := request.POST.get("revoke"):
        Invitation.objects.filter(code=tidy(code)).delete()
        return redirect("invitations")
    for form in (policy, invite):
        if form.is_valid():
            form.save()
            messages.success(request, "Saved.")
            return redirect("invitations")
    context = {
        "policy": policy,
        "invite": invite,
        "invitations": Invitation.valid().order_by("-expires_at"),
        "sample": sample.find(),
        "backup": rotation.latest(),
        "backups_kept": settings.BACKUPS_KEPT,
        "backup_folder": rotation.folder(),
        "disk": health.disk(),
        "set_aside": health.battles_set_aside().values("pk", "thread__title", "thread__campaign__name")[
            :MOST_SET_ASIDE
        ],
    }
    return render(request, "accounts/invitations.html", context)
