"""Beat's round of the errands: arrivals, repairs and the rest."""

import logging

from battles import clock
from battles.war.models import Errand
from battles.war.roster_editor import edit_rosters

logger = logging.getLogger(__name__)


def run() -> None:
    now = clock.read()
    for campaign_id in set(Errand.objects.filter(due_at__lte=now.now).values_list("campaign_id", flat=True)):
        try:
            with edit_rosters(campaign_id, now=now):
                pass  # opening is what catches the rosters up
        except Exception:
            # One broken campaign must not hold up the others. It stays due, and is tried again.
            logger.exception("The errands of campaign %s could not be finished", campaign_id)
