from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from battles.pictures.models import Picture
from battles.visibility.access import role_in
from ships.officers.forms import OfficerForm
from ships.officers.personnel import officers_of, rename_in_seats

A_PAGE = 60


@require_safe
def officer_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, _ = role_in(request.user.pk, campaign_id)
    officers = officers_of(campaign.pk).select_related("player").order_by("-pk")
    page = Paginator(officers, A_PAGE).get_page(request.GET.get("page"))
    pictures = Picture.objects.filter(kind="officer", subject__in=[officer.pk for officer in page])
    portraits = {picture.subject: picture for picture in pictures}
    listed = [(officer, portraits.get(officer.pk)) for officer in page]
    return render(request, "ships/tiles/officers.html", {"campaign": campaign, "page": page, "officers": listed})


@login_required
def rename(request: HttpRequest, campaign_id: int, officer_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    officer = get_object_or_404(officers_of(campaign.pk), pk=officer_id, player_id=role.user_id)
    form = OfficerForm(request.POST or None, instance=officer)
    if request.method == "POST" and form.is_valid():
        rename_in_seats(form.save())
        return redirect("officers", campaign.pk)
    context = {"campaign": campaign, "form": form, "title": "Rename your officer"}
    return render(request, "battles/campaigns/edit.html", context)
