from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.http import require_safe

from battles.lib.paging import paged
from battles.lib.users import fold_username
from battles.models import Post, Thread
from battles.search import names, ranking
from battles.search.forms import SearchForm
from battles.search.index import REPORTS, STORIES, Index, matching
from battles.search.reports import open_text
from battles.search.snippets import snippet
from battles.search.terms import Term
from battles.visibility.access import threads_for
from battles.visibility.posts import VisiblePost
from battles.visibility.search import found, readable_posts, reported_posts

A_PAGE = 20
MOST_FOUND = 1000
REPORT_WEIGHT = 0.6  # they are short and many, and would bury what people wrote
FILTERS = {"campaign": "thread__campaign_id", "thread": "thread_id"}


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    form = SearchForm(user_id, request.GET)
    context: dict[str, Any] = {"form": form, "within": None, "page": None, "results": [], "named": []}
    asked = form.cleaned_data if form.is_valid() else {}
    if asked.get("thread"):
        context["within"] = threads_for(user_id).filter(pk=asked["thread"]).values_list("title", flat=True).first()
    if terms := asked.get("q"):
        ranked = _ranked(user_id, terms, asked)
        page = paged(request, list(ranked)[:MOST_FOUND], A_PAGE)
        results = [(shown, _snippet(shown.entry, ranked[shown.post_id], terms)) for shown in found(user_id, page)]
        context |= {"page": page, "results": results, "there_are_more": len(ranked) > MOST_FOUND}
        if page.number == 1 and not (asked["thread"] or asked["author"]):
            context["named"] = names.find(user_id, terms, asked["campaign"], asked["lore"])
    return render(request, "search/search.html", context)


def _ranked(user_id: int | None, terms: Sequence[Term], asked: dict[str, Any]) -> dict[int, Index]:
    """The ids of the newest that match, best first, each with the index that found it."""
    narrowed = {lookup: asked[name] for name, lookup in FILTERS.items() if asked[name]}
    if asked["lore"]:
        narrowed["thread__kind"] = Thread.Kind.LORE
    sources = [(STORIES, readable_posts(user_id).filter(_written_by(asked["author"])), 1.0)]
    if not asked["author"]:  # a move can be unsigned
        sources.append((REPORTS, reported_posts(user_id), REPORT_WEIGHT))
    scored = []
    for index, posts, weight in sources:
        newest = posts.filter(matching(index, terms), **narrowed).values("pk")[: MOST_FOUND + 1]
        rows = Post.objects.filter(pk__in=newest).values_list(ranking.score(index.words, terms), "created_at", "pk")
        scored += [(weight * score, created_at, post_id, index) for score, created_at, post_id in rows]
    ranked: dict[int, Index] = {}
    for *_, post_id, index in sorted(scored, reverse=True):
        ranked.setdefault(post_id, index)
    return ranked


def _written_by(name: str) -> Q:
    """An account's name, or one from another forum."""
    if not name:
        return Q()
    return Q(author__folded_name=fold_username(name)) | Q(imported_by__isnull=False, author_name__iexact=name)


def _snippet(entry: VisiblePost, index: Index, terms: Sequence[Term]) -> str:
    if index is STORIES and entry.words:
        return snippet(entry.words.html, entry.words.text, terms)
    report = open_text(entry.events)
    return snippet(escape(report), report, terms)
