"""What a release's sample site is put through once it is restored: every page is opened, and every battle played on."""

import html
import re
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import resolve, reverse

from battles.drafts.models import SharedDraft
from battles.models import Battle, Phase, Thread
from battles.notices.models import Notice
from battles.notices.tasks import send_notices
from spacewars.accounts.models import User
from tests.support.cast import signed_in
from tests.support.fights import unhurried
from tests.support.pages import HTMX, Page, fill

LINK = re.compile(r'(?:href|hx-get)="([/?][^"#]*)')
# Opened by everyone, since they offer each viewer different links.
HUBS = ("home", "campaign", "board", "thread", "private-scenes", "drafts", "preferences", "shipyard")
ONE_OF_A_KIND = ("unit", "character", "lore-page", "import")


def _kind(address, thread_id):
    """Two pages of one kind, from one thread or about one unit, are drawn from the same stored data."""
    parts = urlsplit(address)
    route, query = resolve(parts.path), dict(parse_qsl(parts.query))
    about = route.kwargs.get("thread_id") or (route.view_name.startswith("post") and thread_id)
    chosen = [query.get(name) for name in ("page", "rules", "format")]
    return route.view_name, about or (route.view_name in ONE_OF_A_KIND and parts.path), *chosen


def pages(user, seen):
    """Each kind of page that links lead to and that is not yet `seen`: its route, its address and the response."""
    client, waiting = signed_in(user, SERVER_NAME="localhost"), [("/", None)]
    hubs = set()
    while waiting:
        address, thread_id = waiting.pop(0)
        route, about, *_ = kind = _kind(address, thread_id)
        known = hubs if route in HUBS else seen
        key = (kind, address) if route in ("campaign", "board") else kind
        if key in known:
            continue
        known.add(key)
        response = client.get(address)
        yield route, address, response
        links = [response.url] if response.status_code == 302 else []
        if "text/html" in response.get("Content-Type", "") and "Content-Disposition" not in response:
            links += map(html.unescape, LINK.findall(response.text))
        links = [link for link in links if not link.startswith(("/static/", "/styles/"))]
        waiting += [(urljoin(address, link.partition("#")[0]), about) for link in links]


def _address_of(thread):
    if thread.kind == Thread.Kind.LORE:
        return reverse("lore-page", args=[thread.campaign_id, thread.pk])
    return thread.get_absolute_url()


def open_every_page():
    seen, routes, threads, failed = set(), set(), set(), []
    for user in User.objects.filter(username__in=["gwen", "ada"]).order_by("pk"):
        for route, address, response in pages(user, seen):
            routes.add(route)
            threads.add(address)
            if response.status_code not in (200, 302) and route != "thread-poll":
                failed.append([address, response.status_code])
    unopened = [item.title for item in Thread.objects.all() if _address_of(item) not in threads]
    return {"failed": failed, "unopened": unopened, "routes": sorted(routes)}


def battles():
    return sorted(set(Battle.objects.values_list("rules_id", "phase")))


@unhurried
def play_on():
    """Each awaited player posts what the page suggests, twice round. Gives the games in which a battle moved."""
    moved = set()
    for _ in range(2):
        for battle in Battle.objects.filter(phase=Phase.RUNNING):
            for row in battle.seats.filter(awaited=True).exclude(player=None)[:1]:
                client, address = signed_in(row.player, SERVER_NAME="localhost"), f"/threads/{battle.pk}/post/"
                orders = Page(client.post(f"/threads/{battle.pk}/suggest/")).textareas["orders"]
                answer = client.post(address, {"orders": orders}, headers=HTMX)
                assert answer.status_code == 204, answer.text
                assert Battle.objects.get(pk=battle.pk).state != battle.state
                moved.add(battle.rules_id)
    return sorted(moved)


def _client(name):
    return signed_in(User.objects.get(username=name), SERVER_NAME="localhost")


def readers(title, words):
    """Who finds these words in the thread of that title, or with no title among their drafts."""
    address = _address_of(Thread.objects.get(title=title)) if title else "/drafts/"
    names = User.objects.order_by("pk").values_list("username", flat=True)
    return " ".join(name for name in names if words in _client(name).get(address, follow=True).text)


@unhurried
def write_on():
    """Kor agrees to the draft that he shares with Ada. Gives the post that it becomes, and who is told of it."""
    draft = SharedDraft.objects.get()
    Notice.objects.all().delete()
    fill(_client("kor"), draft.get_absolute_url())
    send_notices()
    said = draft.thread.posts.latest("place")
    return [said.character, said.text, sorted(Notice.objects.values_list("user__username", flat=True))]
