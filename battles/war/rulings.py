"""What a GM does to the war. Every GM reads the audit log, so it names only what everyone knows."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from battles.engine.errors import Refusal
from battles.forum import audit
from battles.games import MOST_APPROVALS, Approval
from battles.models import Campaign, Faction
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify_faction
from battles.war.checks import require_sound
from battles.war.hooks import Stronghold, UnitKind, WarSetting
from battles.war.models import Engagement, Errand, Place, Terms, Unit
from battles.war.roster_editor import edit_rosters
from battles.war.settings import duration


def commission(
    gm_id: int, kind: UnitKind, form: Any, faction: Faction | None, place: Place, secret: bool = False
) -> Unit:
    with edit_rosters(place.campaign_id, gm_id) as editor:
        unit = Unit(campaign=editor.campaign, kind_key=kind.key, name=form.cleaned_data["name"])
        unit.faction, unit.place = faction, place
        kind.commission(unit, form)
        if faction is None:
            unit.heads = 0  # a derelict has no crew
        require_sound(editor, unit)
        unit.known = not (kind.can_be_secret and (secret or kind.is_stealthy(unit)))
        editor.enrol(unit, "W1", f"{'Commissioned' if faction else 'Adrift'} at {place}")
        if faction:
            editor.announce(
                "W1", f"{faction} commissions {unit} ({kind.describe(unit)})", faction, secret=not unit.known
            )
        elif unit.known:
            editor.announce("W1", f"The derelict {unit} is sighted at {place}", None)
        if isinstance(kind, Stronghold):
            editor.give_place(place, faction, "W1")
        audit.record(editor.campaign, gm_id, f"commissioned {in_the_log(unit)}")
        return unit


def in_the_log(unit: Unit) -> str:
    return f"“{unit}” ({unit.kind.noun})" if unit.known else "a secret unit"


def set_figures(gm_id: int, campaign: Campaign, figures: Mapping[WarSetting, int]) -> None:
    with edit_rosters(campaign.pk, gm_id) as editor:
        old = editor.figures
        if changes := [
            f"{setting.label}: {old[setting]} → {value}" for setting, value in figures.items() if value != old[setting]
        ]:
            kept = {setting.key: value for setting, value in {**old, **figures}.items() if value != setting.usual}
            Terms.objects.update_or_create(campaign=campaign, defaults={"figures": kept})
            audit.record(campaign, gm_id, "changed the war’s figures", "\n".join(changes))


def rule_on(gm_id: int, errand: Errand, minutes: int | None, heads: int | None = None, reason: str = "") -> None:
    """Approve a request, or set the time that an errand still needs. No minutes is a refusal."""
    with edit_rosters(errand.campaign_id, gm_id) as editor:
        if (current := editor.campaign.errands.filter(pk=errand.pk).first()) is None:
            raise Refusal("W1", "That is already over, or was called off")
        if minutes is None and current.destination_id:
            raise Refusal("W5", "A fleet cannot turn back. Amend its ships’ place instead")
        if current.due_at is None:
            verb = "refused" if minutes is None else "approved"
        else:
            verb = "stopped" if minutes is None else "retimed"
        verdict = f"{current}: {verb} by the GM" + (f", {duration(minutes)} to go" if minutes else "")
        units = list(current.units.all())
        for unit in units:
            editor.record(unit, current.deed.rule, f"{verdict}. {reason}" if reason else verdict)
        for unit in units[:1]:
            notify_faction(current.faction, NoticeKind.APPROVAL, f"{unit}: {verdict}.", unit.get_absolute_url())
        if minutes is None:
            current.delete()
        else:
            done = 0 if current.due_at is None else current.minutes - (current.due_at - editor.clock.now) // 60
            current.minutes, current.due_at = max(0, done) + minutes, editor.clock.now + 60 * minutes
            current.heads = current.heads if heads is None else heads
            current.save()
        audit.record(editor.campaign, gm_id, f"{verb} an errand of {errand.faction or 'a former faction'}")


def accept(gm_id: int, engagement: Engagement) -> None:
    if Engagement.objects.filter(pk=engagement.pk, needs_review=True).update(needs_review=False):
        thread = engagement.battle.thread
        audit.record(thread.campaign, gm_id, "reviewed the result", thread=thread)


def awaiting(campaigns: QuerySet[Campaign]) -> list[Approval]:
    """For the dashboard. A GM who competes reads it too, so a request names no unit and no place (W2)."""
    requests = Errand.objects.filter(campaign__in=campaigns, due_at=None).select_related("faction", "asked_by")
    results = Engagement.objects.filter(place__campaign__in=campaigns, needs_review=True)
    results = results.select_related("battle__thread", "place").defer("battle__state", "battle__setup")
    return [
        Approval(
            noun="request",
            name=f"{errand.faction}: {errand.deed.label}",
            author=str(errand.asked_by or "a former player"),
            since=errand.asked_at,
            url=errand.get_absolute_url(),
        )
        for errand in requests.order_by("asked_at")[:MOST_APPROVALS]
    ] + [
        Approval(
            noun="result",
            name=str(engagement.battle),
            author="the referee",
            since=engagement.settled_at,
            url=engagement.get_absolute_url(),
        )
        for engagement in results.order_by("settled_at")[:MOST_APPROVALS]
        if engagement.settled_at
    ]
