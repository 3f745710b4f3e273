"""Removing accounts with all that they made."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.forum import deletion
from battles.models import Campaign, Character, Membership, Post, Thread
from ground.models import Map
from ships.shipyard.models import Submission
from spacewars.accounts.deletion import delete_account
from spacewars.accounts.models import User


@dataclass(frozen=True)
class Spammers:
    ids: list[int]

    def campaigns(self) -> QuerySet[Campaign]:
        """Those that have no other GM. `shared` says whether anyone else has written there."""
        gms = Membership.objects.filter(campaign=OuterRef("pk"), is_gm=True, active=True)
        found = Campaign.objects.filter(Exists(gms.filter(user__in=self.ids)), ~Exists(gms.exclude(user__in=self.ids)))
        return found.annotate(shared=Exists(self._by_others().filter(thread__campaign=OuterRef("pk"))))

    def threads(self) -> QuerySet[Thread]:
        found = Thread.objects.filter(opener__in=self.ids)
        return found.annotate(shared=Exists(self._by_others().filter(thread=OuterRef("pk"))))

    def posts(self) -> QuerySet[Post]:
        return Post.objects.filter(author__in=self.ids)

    def remove(self, shared_too: bool) -> None:
        """They are shut out first. If this is cut short, it can be run again."""
        users, doomed = User.objects.filter(pk__in=self.ids), Q() if shared_too else Q(shared=False)
        users.update(is_active=False)
        for campaign in list(self.campaigns().filter(doomed)):
            deletion.delete_campaign(campaign)
        for thread_id in list(self.threads().filter(doomed).values_list("pk", flat=True)):
            deletion.delete_thread(thread_id)
        Character.objects.filter(player__in=self.ids, seats=None, officers=None).delete()
        Map.objects.filter(author__in=self.ids).delete()
        Submission.objects.filter(owner__in=self.ids).delete()
        for user in users:
            delete_account(user, erase_prose=True)

    def _by_others(self) -> QuerySet[Post]:
        return Post.objects.filter(author__isnull=False).exclude(author__in=self.ids)
