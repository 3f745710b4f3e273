"""Reading notices."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.lib.macros import macro
from battles.lib.paging import paged
from battles.lib.users import signed_in
from battles.notices import pruning, reading
from battles.notices.destinations import destinations_of
from battles.notices.models import Notice

NOTICES_A_PAGE = 30


@require_safe
@login_required
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    drawn_at = timezone.now()
    mine = reading.notices_of(user.pk).filter(on_site=True)
    page = paged(request, mine, NOTICES_A_PAGE)
    shown = reading.shown(user.pk, page)
    vars(user)["unread_notices"] = mine.filter(reading.UNREAD).count()  # `shown` may have settled some
    context = {
        "page": page,
        "drawn_at": drawn_at.isoformat(),
        "notices": shown,
        "failing": [destination for destination in destinations_of(user.pk).values() if destination.failures],
        "kept_days": pruning.KEPT_DAYS,
    }
    return render(request, "notices/list.html", context)


@require_safe
@login_required
def open_notice(request: HttpRequest, key: str) -> HttpResponse:
    user = signed_in(request)
    for notice in reading.visible(user.pk, Notice.objects.filter(user=user, key=key)):
        Notice.objects.filter(pk=notice.pk).update(read=True)
        return redirect(notice.address or notice.post or notice.path)
    raise Http404


@require_POST
@login_required
def mark_read(request: HttpRequest) -> HttpResponse:
    try:
        drawn_at = forms.DateTimeField().clean(request.POST.get("drawn_at"))
    except ValidationError:
        raise BadRequest("That is not a time") from None
    reading.mark_all_read(signed_in(request).pk, drawn_at)
    return redirect("notices")


@require_safe
@never_cache
def bell(request: HttpRequest) -> HttpResponse:
    """For an open page, to keep its bell and its title up to date."""
    if not request.user.is_authenticated:
        return HttpResponse(status=401)
    user = request.user
    if getattr(user, "unread_notices", 0):
        # The header's count cannot ask who sees what, so those that lead nowhere are settled here.
        unread = reading.notices_of(user.pk).filter(reading.UNREAD, on_site=True)
        reading.shown(user.pk, unread[:NOTICES_A_PAGE])
        vars(user)["unread_notices"] = unread.count()
    html = macro("notices/bell.html", "bell")(request)
    return JsonResponse({"unread": getattr(user, "unread_notices", 0), "html": html})
