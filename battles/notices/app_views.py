"""The site as an app on a phone: its manifest, its service worker, and push."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from battles.engine.errors import Refusal
from battles.notices import destinations, devices, reading
from battles.notices.models import Destination, Preferences

MOST_SHOWN = 4
MOST_LOOKED_AT = 30
ICON_SIZES = (192, 512)
GROUND = "#0a0f1a"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    app = {"id": "/", "name": "Space Wars", "start_url": "/", "display": "standalone", "icons": icons}
    colours = {"background_color": GROUND, "theme_color": GROUND}
    return JsonResponse(app | colours, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so it cannot be among the static files."""
    return HttpResponse(Path(str(finders.find("js/worker.js"))).read_bytes(), "text/javascript")


@require_http_methods(["GET", "POST"])
@never_cache
def device(request: HttpRequest) -> HttpResponse:
    """A browser gives its push address, or an empty one to stop. It asks here what a push was about."""
    user_id, session_key = request.user.pk, request.session.session_key
    if user_id is None or session_key is None:
        return HttpResponse(status=401)
    if request.method == "GET":
        return JsonResponse({"notices": _to_show(user_id), "icon": static("icon-192.png")})
    if not (endpoint := request.POST.get("endpoint")):
        devices.unsubscribe(user_id, session_key)
        return HttpResponse(status=204)
    try:
        devices.subscribe(user_id, session_key, endpoint)
    except Refusal as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=422)
    if "test" in request.POST:
        destinations.queue_test(Destination.objects.get(user_id=user_id, session_key=session_key))
    return HttpResponse(status=204)


def _to_show(user_id: int) -> list[dict[str, str]]:
    preferences = Preferences.of(user_id)
    unread = reading.visible(user_id, reading.notices_of(user_id).filter(reading.UNREAD)[:MOST_LOOKED_AT])
    latest = {notice.title: notice for notice in reversed(unread) if preferences.ways(notice.kind)["push"]}
    newest = sorted(latest.values(), key=lambda notice: notice.created_at)[-MOST_SHOWN:]
    return [{"title": one.title, "text": one.text, "url": reverse("notice", args=[one.key])} for one in newest]
