"""Announcing a campaign's open posts and results on its webhook."""

import time
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from battles.engine.protocol import DRAW
from battles.models import Action, Post, Thread
from battles.notices.models import Announcement, Herald
from battles.notices.sending import webhook
from battles.notices.sending.chat import Line
from battles.notices.sending.outcome import Outcome, back_off
from battles.visibility.access import Role

CLAIM = timedelta(minutes=5)  # after which a worker is taken to have died
MOST_AT_ONCE = 30


def run(seconds: float) -> None:
    stop_at = time.monotonic() + seconds
    due = Herald.objects.filter(stopped=False, held_until__lte=timezone.now())
    for herald in due.filter(pk__in=Announcement.objects.values("herald")).order_by("failures", "held_until"):
        if time.monotonic() < stop_at and due.filter(pk=herald.pk).update(held_until=timezone.now() + CLAIM):
            _send(herald)


def _send(herald: Herald) -> None:
    waiting = herald.announcements.select_related("post__thread__board__parent", "post__action__battle", "post__author")
    lines = {one: _line(one.post) for one in waiting.order_by("pk")[:MOST_AT_ONCE]}
    wanted = {one: line for one, line in lines.items() if line}
    outcome = webhook.send_lines(herald.url, list(wanted.values()), list(wanted)) if wanted else Outcome()
    done = [*outcome.sent, *outcome.refused, *(lines.keys() - wanted.keys())]
    Announcement.objects.filter(pk__in=[one.pk for one in done]).delete()
    wait = max(timedelta(seconds=outcome.wait), back_off(herald.failures) if outcome.trouble else timedelta())
    this = Herald.objects.filter(pk=herald.pk, url=herald.url)
    this.update(held_until=timezone.now() + wait, stopped=outcome.stop)
    if outcome.trouble or outcome.sent:
        this.update(trouble=outcome.trouble, failures=F("failures") + 1 if outcome.trouble else 0)


def _line(post: Post) -> Line | None:
    """Only what everyone who can see the campaign may read, as things now stand. It has none of a post's words."""
    thread = post.thread
    if thread.removed or thread.kind != Thread.Kind.TALK or not Role(None).opens(thread) or post.struck:
        return None
    link = settings.SITE_URL + reverse("post", args=[post.key])
    if post.action and post.action.kind == Action.Kind.AFTERMATH:
        winner = post.action.battle.winner
        return Line(f"{thread}: {'a draw' if winner == DRAW else f'{winner} has won'}.", link)
    if post.to != Post.To.ALL or not post.text or post.hidden:
        return None
    return Line(f"{thread}: {post.character or post.author or 'The referee'} has posted.", link)
