"""A map is drafted, sent to a GM, and then approved or sent back."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.forum.approvals import for_dashboard, locked, require_seen
from battles.forum.members import enrol
from battles.games import Approval
from battles.models import Campaign
from battles.models.campaigns import lock_campaign
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify_gms, notify_in
from ground.maps.catalogue import is_stock_name
from ground.maps.layouts import Layout
from ground.maps.models import MODELS, Map, Status
from ground.rules.faults import Fault, require_none
from ground.rules.field_plan import name_key
from ground.tables.catalogue import armoury_of

MOST_OWNED = 100
STANDING: dict[str, str] = {
    Status.DRAFT: "a draft",
    Status.SUBMITTED: "waiting for a GM",
    Status.RETURNED: "back with its author",
    Status.APPROVED: "approved, and open to every side",
}
VERDICTS = {Status.APPROVED: "approved", Status.RETURNED: "sent back"}


def awaiting(campaigns: QuerySet[Campaign]) -> list[Approval]:
    waiting = Map.objects.filter(campaign__in=campaigns, status=Status.SUBMITTED)
    return for_dashboard(waiting, "map", "author", "since")


def faults_in(campaign: Campaign, layout: Layout) -> list[Fault]:
    return layout.faults(armoury_of(campaign))


@transaction.atomic
def draft(campaign: Campaign, user_id: int, name: str, about: str, layout: Layout) -> Map:
    enrol(campaign, user_id)
    if campaign.maps.filter(author=user_id).count() >= MOST_OWNED:
        raise Refusal("C10", f"A player can keep {MOST_OWNED} maps in a campaign. Delete one, then save this again")
    return MODELS[layout.kind].objects.create(
        campaign=campaign, author_id=user_id, name=name, about=about, **asdict(layout)
    )


def revise(saved: Map, revision: int, name: str, about: str, layout: Layout) -> None:
    """Any change to an approved map has to be approved in its turn."""
    with locked(saved) as current:
        if (current.name, current.about, current.drawing.layout) == (name, about, layout):
            return
        if current.revision != revision:
            raise Refusal("", f"{current} has been changed since you opened it. Save again to replace that version")
        changes = {"name": name, "about": about, "revision": revision + 1, **asdict(layout)}
        MODELS[layout.kind].objects.filter(pk=current.pk).update(**changes)
        if current.status in (Status.APPROVED, Status.SUBMITTED):
            _become(current, Status.DRAFT if faults_in(current.campaign, layout) else Status.SUBMITTED)


def submit(saved: Map) -> None:
    with locked(saved) as current:
        if current.status in (Status.DRAFT, Status.RETURNED):
            require_none(faults_in(current.campaign, current.drawing.layout))
            _require_own_name(current)
            _become(current, Status.SUBMITTED)


def approve(saved: Map, revision: int) -> None:
    with locked(saved) as current:
        require_seen(current, current.revision, revision)
        require_none(faults_in(current.campaign, current.drawing.layout))
        # So that two maps of one name cannot both be approved at once.
        lock_campaign(current.campaign_id)
        _require_own_name(current)
        _become(current, Status.APPROVED)


def send_back(saved: Map, revision: int, reason: str) -> None:
    with locked(saved) as current:
        require_seen(current, current.revision, revision)
        if not reason:
            raise Refusal("", "Say what should change, so that its author can mend it")
        _become(current, Status.RETURNED, reason)


def _require_own_name(current: Map) -> None:
    """A battle's options name their deck, so the maps in use must be told apart by name. Drafts are private."""
    approved = current.campaign.maps.filter(status=Status.APPROVED).exclude(pk=current.pk)
    taken = {name_key(name) for name in approved.values_list("name", flat=True)}
    if is_stock_name(current.name) or name_key(current.name) in taken:
        raise Refusal("", f"Another map in use is called “{current}”. Rename this one first")


def _become(current: Map, status: Status, reason: str = "") -> None:
    since = current.since if status == current.status else timezone.now()
    Map.objects.filter(pk=current.pk).update(status=status, since=since, reason=reason)
    address = current.get_absolute_url()
    if status == current.status:
        return
    if status == Status.SUBMITTED:
        notify_gms(current.campaign_id, f"The map “{current}” is sent in, to be approved.", address, current.author_id)
    elif status in VERDICTS:
        news = f"Your map “{current}” is {VERDICTS[status]}."
        notify_in(current.campaign_id, [current.author_id], NoticeKind.APPROVAL, news, address)
