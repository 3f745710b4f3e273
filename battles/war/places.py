"""A GM charts a place, changes it or deletes it (W5)."""

from collections.abc import Sequence

from battles.engine.errors import Refusal
from battles.forum import audit
from battles.models import Faction
from battles.war.holding import stronghold_at
from battles.war.hooks import Stronghold
from battles.war.models import Engagement, Errand, Place, Unit
from battles.war.roster_editor import RosterEditor, edit_rosters


def chart_place(gm_id: int, place: Place, holder: Faction | None) -> Place:
    """A new place, or changes to one."""
    with edit_rosters(place.campaign_id, gm_id) as editor:
        charted = editor.campaign.places.charted()
        if place.pk and not charted.filter(pk=place.pk).exists():
            raise Refusal("W5", f"{place} is no longer on the chart")
        if other := charted.filter(column=place.column, row=place.row).exclude(pk=place.pk).first():
            raise Refusal("W5", f"{other} is already at {place.square}")
        if place.pk and (stronghold := stronghold_at(place)) and stronghold.faction != holder:
            raise Refusal("W4", f"{place} goes with {stronghold}. Amend that instead")
        audit.record(editor.campaign, gm_id, f"{'edited' if place.pk else 'charted'} the place “{place}”")
        if place.pk:
            place.save(update_fields=["name", "about", "column", "row"])
            editor.give_place(place, holder, "W4")
        else:
            place.holder = holder
            place.save()
        return place


def open_battles(place: Place) -> list[Engagement]:
    return list(place.engagements.filter(settled_at=None).select_related("battle__thread"))


def obstacle_to_deleting(place: Place) -> str:
    if open_battles(place):
        return f"{place} cannot be deleted until every battle there is archived"
    is_last = not place.campaign.places.charted().exclude(pk=place.pk).exists()
    if is_last and place.campaign.units.filter(fate=Unit.Fate.SERVING).exists():
        return f"{place} is the last place, and the units in service need somewhere to be. Chart another first"
    return ""


def refuge(place: Place, faction: Faction | None, others: Sequence[Place]) -> Place:
    """Where a faction's units go when a place is deleted. It rests only on what everyone knows."""
    own = [other for other in others if other.holder == faction]
    unheld = [other for other in others if other.holder is None]
    return min(own or unheld or others, key=place.distance_to)


def delete_place(gm_id: int, place: Place) -> None:
    with edit_rosters(place.campaign_id, gm_id) as editor:
        place = editor.campaign.places.get(pk=place.pk)
        if place.deleted:
            return  # a double click
        if obstacle := obstacle_to_deleting(place):
            raise Refusal("W5", obstacle)
        others = list(editor.campaign.places.charted().exclude(pk=place.pk))
        for unit in place.units.filter(fate=Unit.Fate.SERVING):
            _evacuate(editor, unit, place, others)
        for journey in editor.campaign.errands.filter(destination=place):
            _divert(editor, journey, place, refuge(place, journey.faction, others))
        editor.announce("W5", f"{place} is taken off the chart", place.holder)
        place.deleted, place.holder = True, None
        place.save()
        audit.record(editor.campaign, gm_id, f"deleted the place “{place}”")


def _evacuate(editor: RosterEditor, unit: Unit, place: Place, others: Sequence[Place]) -> None:
    """Passengers are of their ship's faction, so they go where it goes."""
    if isinstance(unit.kind, Stronghold):
        editor.lose(unit, "W5", f"Lost when {place} was taken off the chart", public=True)
        return
    if errand := unit.errand:
        editor.call_off(unit)
        editor.record(unit, errand.deed.rule, f"{errand}: called off")
    unit.place = refuge(place, unit.faction, others)
    editor.record(unit, "W5", f"Moved to {unit.place} when {place} was taken off the chart")
    editor.pool(unit, "W5")


def _divert(editor: RosterEditor, journey: Errand, place: Place, destination: Place) -> None:
    journey.destination = destination
    journey.summary = f"Diverted to {destination}"
    journey.save()
    for ship in journey.units.all():
        editor.record(ship, "W5", f"Diverted to {destination} when {place} was taken off the chart")
