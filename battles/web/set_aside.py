"""A page that meets a broken battle sets it aside (C16)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes

from battles.lib.faults import BrokenBattleError
from battles.referee import halting
from battles.web.sent import SentForm


class SetAsideMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, BrokenBattleError):
            return None
        if halting.set_aside(exception) and request.method == "GET":
            return redirect(escape_leading_slashes(request.get_full_path()))  # the thread, at least, can now be shown
        context = {"battle_id": exception.battle_id, "sent": SentForm.of(request)}
        return render(request, "battles/set_aside.html", context, status=503)
