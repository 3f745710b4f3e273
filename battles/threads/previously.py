"""The posts since a player's last, with a picture of each move, to be played on the board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles import clock
from battles.visibility.access import battle_viewer
from battles.visibility.battles import BattleReader
from battles.visibility.post_queries import posts_for
from battles.visibility.posts import visible_post
from battles.visibility.recap import recap_for
from battles.web import boards

MOST_POSTS = 30
MOST_FRAMES = 8


@require_safe
@never_cache
def previously(request: HttpRequest, thread_id: int) -> HttpResponse:
    """With `?post=`, only those posts: the ones that have just reached an open page."""
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    if battle.set_aside:
        return HttpResponse(status=204)
    reader = BattleReader(viewer, battle, clock.read())
    posts, recap = posts_for(viewer).filter(struck=False), None
    if keys := [key for key in request.GET.getlist("post") if key.isalnum()]:
        posts = posts.filter(key__in=keys[-MOST_FRAMES:])
    else:
        recap = recap_for(viewer, battle, reader.visible.view)
        posts = posts.filter(place__gt=recap.after_place) if recap else posts.none()
    latest = [(post, visible_post(viewer, post)) for post in posts.order_by("-place")[:MOST_POSTS]][::-1]
    drawn = [(post, entry) for post, entry in latest if entry.is_drawn and battle.game.picture_template]
    frames = []
    for post, entry in drawn[-MOST_FRAMES:]:
        if visible := reader.visible_after(post):
            frames.append((entry, boards.draw_picture(battle.game, viewer, visible, post.key)))
    entries = [entry for _, entry in latest if entry.words or not entry.is_routine]
    return render(request, "battles/turn/previously.html", {"recap": recap, "entries": entries, "frames": frames})
