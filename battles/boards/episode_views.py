from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from battles.boards.forms import EpisodeForm
from battles.lib.paging import paged
from battles.models import Episode
from battles.threads.fragments import drawn_posts
from battles.visibility import episodes, listings
from battles.visibility.access import campaign_run_by, role_in
from battles.visibility.post_queries import story_posts


@require_safe
def episode_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    page = paged(request, campaign.episodes.order_by("-pk"), listings.SHOWN)
    return render(request, "battles/boards/episodes.html", {"campaign": campaign, "role": role, "page": page})


@require_safe
def episode_page(request: HttpRequest, campaign_id: int, episode_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    episode = get_object_or_404(campaign.episodes, pk=episode_id)
    viewers = episodes.viewers_of(role.user_id, episode)
    page = paged(request, range(episodes.length_of(viewers)), episodes.POSTS_A_PAGE)
    parts = [
        (stretch, drawn_posts(stretch.viewer, story_posts(stretch.viewer, stretch.numbers)))
        for stretch in episodes.stretches_on(viewers, page.number)
    ]
    context = {"campaign": campaign, "role": role, "episode": episode, "page": page}
    context |= {"threads": [viewer.thread for viewer in viewers], "parts": parts}
    return render(request, "battles/boards/episode.html", context)


@login_required
def edit_episode(request: HttpRequest, campaign_id: int, episode_id: int | None = None) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    episode = Episode(campaign=campaign) if episode_id is None else get_object_or_404(campaign.episodes, pk=episode_id)
    if episode_id and "remove" in request.POST:
        episode.delete()
        return redirect("episodes", campaign_id)
    form = EpisodeForm(request.POST or None, instance=episode)
    if form.is_valid():
        return redirect(form.save())
    title, remove = ("Edit episode", "Delete it, and keep its threads") if episode_id else ("New episode", "")
    context = {"campaign": campaign, "form": form, "title": title, "remove": remove}
    return render(request, "battles/campaigns/edit.html", context)
