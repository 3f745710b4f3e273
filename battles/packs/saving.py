"""Saving a pack, all or nothing.

New pages of lore, which are most of a large pack, wait in a dock. All else is a row or so for each change, and is
saved in the one transaction that brings those pages in.
"""

from collections.abc import Sequence

from django.db import transaction

from battles.forum import audit, docks
from battles.lib.progress import Progress, Work
from battles.models import Campaign
from battles.models.campaigns import lock_campaign
from battles.packs import lore
from battles.packs.lore import NewPage
from battles.packs.sections import Change

PAGES_AT_ONCE = 10


def save(campaign: Campaign, gm_id: int, changes: Sequence[Change]) -> Work[None]:
    pages = [change for change in changes if isinstance(change, NewPage)]
    others = [change.save for change in changes if change.save and not isinstance(change, NewPage)]
    with docks.opened() as dock:
        for first in range(0, len(pages), PAGES_AT_ONCE):
            yield Progress("Writing its lore", first, len(pages))
            with transaction.atomic():
                for page in pages[first : first + PAGES_AT_ONCE]:
                    page.save_in(dock)
        with transaction.atomic():
            lock_campaign(campaign.pk)
            for save_one in others:
                save_one()
            lore.move_in(dock, campaign)
            audit.record(campaign, gm_id, "imported a pack")
