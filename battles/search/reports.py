"""Adding battles' reports to the index. Only what every reader is told goes in."""

from collections.abc import Iterable

from django.db.models import Max

from battles.engine.events import EVERYONE, Event, Weight
from battles.models import Post
from battles.search.models import ReportWords
from battles.search.words import spaced

BATCH = 500
LOOK_BACK = 1000  # ids, since transactions do not end in the order in which they began
MOST_CHARACTERS = 2000


def open_text(events: Iterable[Event]) -> str:
    told = (event.text for event in events if event.audience == EVERYONE and event.weight > Weight.DETAIL)
    return ". ".join(told)[:MOST_CHARACTERS]


def catch_up() -> None:
    last = ReportWords.objects.aggregate(last=Max("pk", default=0))["last"]
    posts = Post.objects.filter(pk__gt=last - LOOK_BACK, action__isnull=False, listed=True, reported=None)
    posts = posts.select_related("action").only("action__events").order_by("pk")[:BATCH]
    rows = [ReportWords(post=post, words=spaced(open_text(post.action.load_events()))) for post in posts if post.action]
    ReportWords.objects.bulk_create(rows, ignore_conflicts=True)
