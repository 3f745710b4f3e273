"""The answer to a request that failed. It needs no database, and hands back whatever was written."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from battles.web.sent import SentForm
from spacewars.hosting.outages import Outage, note, outage_behind

STATUS = {Outage.DATABASE: 503, Outage.DISK: 507, None: 500}


def server_error(request: HttpRequest) -> HttpResponse:
    outage = outage_behind(sys.exception())
    note(outage)
    status, headers = STATUS[outage], {"Cache-Control": "no-store"} | ({"Retry-After": "30"} if outage else {})
    if outage and HtmxDetails(request):
        return HttpResponse(f"{outage.value}.", "text/plain; charset=utf-8", status, headers=headers)
    if request.path.startswith("/api/") and "Authorization" in request.headers:
        message = f"{outage.value if outage else 'The fault is the site’s, and is in its log'}."
        error = {"code": "unavailable", "message": message, "rule": None, "line": None}
        return JsonResponse({"error": error}, status=status, headers=headers)
    context = {
        "cause": outage and outage.value,
        "is_reading": request.method == "GET",
        "sent": SentForm.of(request),
        # Nothing in the page may look for the user, who is in the database.
        "request": None,
        "user": None,
        "messages": (),
    }
    return HttpResponse(render_to_string("500.html", context), status=status, headers=headers)
