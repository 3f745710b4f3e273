"""The page on which a GM answers a question (C12), with a roll or a correction if need be."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles import clock
from battles.gm import answers
from battles.gm.facts_form import FactsForm
from battles.gm.forms import AnswerForm
from battles.models import Post
from battles.referee.ruling import Reason
from battles.visibility import gm_facts
from battles.visibility.posts import post_by_key, visible_post
from battles.web.refusals import shown_on


@login_required
def answer(request: HttpRequest, key: str) -> HttpResponse:
    viewer, post = post_by_key(request.user.pk, key)
    entry = visible_post(viewer, post)
    if not viewer.role.is_gm or not entry.words or entry.words.asking not in (Post.Asking.OPEN, Post.Asking.ANSWERED):
        raise Http404
    all_seeing = viewer.battle and viewer.knowledge.everything
    groups = gm_facts.grouped_facts(viewer, viewer.battle, clock.read()) if viewer.battle and all_seeing else {}
    group = asked if (asked := request.GET.get("unit", "")) in groups else ""
    data, whispered = request.POST or None, post.to != Post.To.ALL
    form, facts = AnswerForm(whispered, data), FactsForm(group, groups.get(group, {}), data)
    if form.is_valid() and facts.is_valid():
        in_private = whispered and not form.cleaned_data["for_all"]
        with shown_on(form):
            reason = Reason(form.cleaned_data["reason"], post, in_private)
            answers.answer(viewer, reason, facts.corrections())
            return redirect("dashboard")
    context = {"viewer": viewer, "thread": viewer.thread, "entry": entry, "form": form, "facts": facts}
    return render(request, "battles/gm/answer.html", context | {"groups": groups, "group": group})
