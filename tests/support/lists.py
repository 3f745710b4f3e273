"""Every list that a visitor can lengthen, filled to a given length, and what its page then costs."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.archive import indexing
from battles.models import AuditEntry, Battle, Campaign, Faction, Membership, Revision, Seat, Thread
from battles.referee import gm
from battles.threads import fragments
from ships.shipyard.models import Submission
from spacewars.accounts.models import User
from tests.support.cast import VIGIL, signed_in, viewer


class Lists:
    def __init__(self, cast):
        self.cast, self.length = cast, 0
        self.running, self.finished, self.muster = cast.duel(pacing="rounds"), cast.duel(), cast.muster()
        gm.end(viewer(cast.gwen, self.finished), "Earth", "Over.")
        self.talk = cast.discussion()
        Campaign.objects.filter(pk=cast.campaign.pk).update(vets_designs=True)

    def pages(self):
        cast, campaign = self.cast, self.cast.campaign.get_absolute_url()
        history = f"/posts/{self.talk.posts.get().key}/history/"
        as_gm = [
            "/gm/",
            "/archive/",
            *(campaign + page for page in ("settings/", "members/?silenced", "designs/", "audit/")),
        ]
        as_player = [
            "/",
            "/battles/",
            "/explore/",
            "/search/",
            campaign,
            f"{campaign}members/",
            self.talk.get_absolute_url(),
            history,
        ]
        as_player += [cast.ada.get_absolute_url()]
        return [(None, "/"), *((cast.gwen, page) for page in as_gm), *((cast.ada, page) for page in as_player)]

    def weigh(self):
        """Each page's queries and bytes."""
        found = []
        for user, page in self.pages():
            client = signed_in(user, SERVER_NAME="localhost")
            client.get(page)
            fragments.kept.clear()
            with CaptureQueriesContext(connection) as queries:
                response = client.get(page)
            assert response.status_code == 200, page
            found.append((page, len(queries), len(response.content)))
        return found

    def lengthen_to(self, length):
        names, cast = [f"n{number:05}" for number in range(self.length, length)], self.cast
        self.length, campaign, muted_until = length, cast.campaign, timezone.now() + timedelta(days=1)
        users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
        Membership.objects.bulk_create(
            Membership(campaign=campaign, user=user, muted_until=muted_until) for user in users
        )
        Submission.objects.bulk_create(
            Submission(campaign=campaign, owner=user, name="Vigil", text=VIGIL["design"]) for user in users
        )
        campaigns = Campaign.objects.bulk_create(Campaign(name=name) for name in names)
        Membership.objects.bulk_create(
            Membership(campaign=campaign, user=cast.gwen, is_gm=True) for campaign in campaigns
        )
        Faction.objects.bulk_create(Faction(campaign=campaign, name=campaign.name) for campaign in campaigns)
        AuditEntry.objects.bulk_create(AuditEntry(campaign=campaign, gm=cast.gwen, deed="looked in") for _ in names)
        post = self.talk.posts.get()
        Revision.objects.bulk_create(
            Revision(post=post, text=name, html=name, written_at=post.created_at) for name in names
        )
        for thread in (self.finished, self.muster, self.running):
            copy_battle(thread.pk, len(names))
        analyse()
        indexing.catch_up(seconds=600)
        analyse()


def analyse():
    """Autovacuum cannot see a test's rows. It takes the tables for empty, and the plans for that take minutes."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def copy_battle(battle_id, count):
    """With its seats, and none of its posts."""
    model = Battle.objects.get(pk=battle_id)
    threads = Thread.objects.bulk_create(Thread(campaign=model.thread.campaign, title="Copy") for _ in range(count))
    fields = {field.attname: getattr(model, field.attname) for field in Battle._meta.fields}
    Battle.objects.bulk_create(
        Battle(**fields | {"thread_id": thread.pk, "due_at": 2**40 + thread.pk}) for thread in threads
    )
    seats = list(model.seats.values("key", "side", "player_id", "awaited"))
    Seat.objects.bulk_create(Seat(battle_id=thread.pk, **seat) for thread in threads for seat in seats)


def grown(before, after):
    """A tenth more bytes allows for longer ids and page numbers."""
    return [
        (page, queries, more_queries, size, larger)
        for (page, queries, size), (_, more_queries, larger) in zip(before, after, strict=True)
        if more_queries > queries or larger > 1.1 * size
    ]
