from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.models import Thread
from battles.search.forms import SearchForm
from battles.search.index import matching
from battles.search.snippets import snippet
from battles.visibility.access import threads_for
from battles.visibility.search import found, readable_posts

A_PAGE = 20
MOST_FOUND = 1000
FILTERS = {"campaign": "thread__campaign_id", "thread": "thread_id", "author": "author__folded_name"}


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    form = SearchForm(user_id, request.GET)
    context: dict[str, Any] = {"form": form, "within": None, "page": None, "results": []}
    asked = form.cleaned_data if form.is_valid() else {}
    if asked.get("thread"):
        context["within"] = threads_for(user_id).filter(pk=asked["thread"]).values_list("title", flat=True).first()
    if terms := asked.get("q"):
        narrowed = {lookup: asked[name] for name, lookup in FILTERS.items() if asked[name]}
        if asked["lore"]:
            narrowed["thread__kind"] = Thread.Kind.LORE
        posts = readable_posts(user_id).filter(matching(terms), **narrowed)
        ids = list(posts.values_list("pk", flat=True)[: MOST_FOUND + 1])
        page = Paginator(ids[:MOST_FOUND], A_PAGE).get_page(request.GET.get("page"))
        results = [
            (shown_post, snippet(words.html, words.text, terms))
            for shown_post in found(user_id, page)
            if (words := shown_post.entry.words)
        ]
        context |= {"page": page, "results": results, "there_are_more": len(ids) > MOST_FOUND}
    return render(request, "search/search.html", context)
