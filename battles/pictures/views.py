from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.pictures import posts, store
from battles.pictures.audience import picture_for
from battles.pictures.choosing import choose
from battles.pictures.models import Picture
from battles.pictures.slots import BANNER, EMBLEM, PORTRAIT, Slot
from battles.visibility.access import campaign_run_by

A_PAGE = 24
SLOT_SECONDS = 24 * 60 * 60


@require_safe
def picture_file(request: HttpRequest, key: str, width: int, height: int) -> HttpResponse:
    """A browser must ask again each time it shows a post's picture, since the post's audience can shrink."""
    picture = picture_for(request.user.pk, key)
    if (width, height) != (picture.width, picture.height):
        raise Http404
    etag = f'"{picture.key}"'
    response = get_conditional_response(request, etag) or HttpResponse(picture.file.data, "image/webp")
    response["ETag"] = etag
    response["Cache-Control"] = f"private, max-age={SLOT_SECONDS}" if picture.kind else "private, no-cache"
    response["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """For the script that attaches a picture without leaving the page."""
    if not request.user.is_authenticated:
        return JsonResponse({"refusal": "Sign in again to attach a picture. Your draft is kept."}, status=403)
    try:
        return JsonResponse({"text": posts.attached(request, "")})
    except Refusal as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=422)


@login_required
def my_pictures(request: HttpRequest) -> HttpResponse:
    mine = Picture.objects.filter(owner=signed_in(request))
    if request.method == "POST":
        if mine.filter(key=tidy(request.POST.get("delete", ""))).delete()[0]:
            messages.success(request, "The picture is deleted.")
        return redirect(request.get_full_path())
    context = {
        "page": paged(request, mine.select_related("post").order_by("-pk"), A_PAGE),
        "usage": store.usage(request.user.pk),
        "quota": store.QUOTA_BYTES,
        "loose_days": store.LOOSE_DAYS,
    }
    return render(request, "battles/pictures/mine.html", context)


@login_required
def portrait(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    return choose(request, Slot(PORTRAIT, user.pk), user.username, reverse("profile", args=[user.pk]))


@login_required
def emblem(request: HttpRequest, campaign_id: int, faction_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    faction = get_object_or_404(campaign.factions, pk=faction_id)
    return choose(request, Slot(EMBLEM, faction.pk), faction.name, reverse("campaign-settings", args=[campaign.pk]))


@login_required
def banner(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    return choose(request, Slot(BANNER, campaign.pk), campaign.name, campaign.get_absolute_url())
