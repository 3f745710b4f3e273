"""The page that every ruling on a battle shares: its own forms, then a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from battles.gm.forms import ReasonForm
from battles.models import Battle
from battles.referee.ruling import Reason
from battles.visibility.access import Viewer, gm_viewer
from battles.web.refusals import shown_on


@dataclass(frozen=True)
class RulingPage:
    request: HttpRequest
    viewer: Viewer
    battle: Battle
    data: QueryDict | None

    def ask(
        self,
        title: str,
        about: str,
        rule: Callable[[Reason], None],
        own: Sequence[forms.BaseForm] = (),
        then: str = "",
        **more: Any,
    ) -> HttpResponse:
        reason = ReasonForm(self.data)
        every = [*own, reason]
        if self.request.method == "POST" and all(form.is_valid() for form in every):
            with shown_on(every[0]):
                rule(Reason(reason.cleaned_data["reason"]))
                return redirect(then or f"{self.viewer.thread.get_absolute_url()}#composer")
        context = {"viewer": self.viewer, "thread": self.viewer.thread, "forms": every, "title": title, "about": about}
        return render(self.request, "battles/gm/ruling.html", context | more)


def ruling_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_required
    @wraps(view)
    def page(request: HttpRequest, thread_id: int, **route: Any) -> HttpResponse:
        viewer, battle = gm_viewer(request.user.pk, thread_id)
        return view(RulingPage(request, viewer, battle, request.POST or None), **route)

    return page
