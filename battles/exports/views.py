"""Taking a battle, a scene, an episode or a campaign away."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from battles.exports.formats import BOOK_FORMATS, FORMATS, Options, download, download_book
from battles.visibility import book as books
from battles.visibility.access import role_in, viewer_of
from battles.visibility.book import Book


@require_safe
def export(request: HttpRequest, thread_id: int) -> HttpResponseBase:
    viewer = viewer_of(request.user.pk, thread_id)
    if viewer.battle is None:
        return _book(request, books.of_thread(viewer), viewer.thread.get_absolute_url())
    if "format" not in request.GET:
        context = {"viewer": viewer, "thread": viewer.thread, "formats": FORMATS.values()}
        return render(request, "battles/exports/export.html", context)
    return download(viewer, request.GET["format"], _options(request))


@require_safe
@login_required
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    campaign, _ = role_in(request.user.pk, campaign_id)
    return _book(request, books.of_campaign(request.user.pk, campaign), campaign.get_absolute_url())


@require_safe
@login_required
def export_episode(request: HttpRequest, campaign_id: int, episode_id: int) -> HttpResponseBase:
    campaign, _ = role_in(request.user.pk, campaign_id)
    episode = get_object_or_404(campaign.episodes, pk=episode_id)
    return _book(request, books.of_episode(request.user.pk, episode), episode.get_absolute_url())


def _book(request: HttpRequest, book: Book, back: str) -> HttpResponseBase:
    if "format" in request.GET:
        return download_book(book, request.GET["format"], _options(request))
    context = {"book": book, "back": back, "formats": BOOK_FORMATS.values()}
    return render(request, "battles/exports/export_book.html", context)


def _options(request: HttpRequest) -> Options:
    return Options(out_of_character=request.GET.get("ooc") != "0", private=request.GET.get("private") == "1")
