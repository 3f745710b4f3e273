"""A GM puts a unit right (W4)."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from battles.engine.errors import Refusal
from battles.engine.names import checked_name
from battles.forum import audit
from battles.models import Faction
from battles.war.checks import require_sound
from battles.war.hooks import Passenger, Stronghold
from battles.war.models import Unit
from battles.war.roster_editor import RosterEditor, edit_rosters
from battles.war.rulings import in_the_log


def require_amendable(unit: Unit) -> None:
    if unit.is_fighting:
        raise Refusal("W4", f"{unit} is in a battle. Correct it there, or wait until that is archived")


def heads_in_service(unit: Unit) -> int:
    """How many it has or, if it is to be restored, last had."""
    if unit.serving or unit.faction_id is None:
        return unit.heads
    last_loss = unit.record.filter(heads__lt=0).order_by("pk").last()
    return -last_loss.heads if last_loss else 0


def amend(gm_id: int, unit: Unit, values: Mapping[str, Any], reason: str) -> Unit:
    """`values` has only what the GM changed, so that a page left open undoes nothing that has happened since."""
    with edit_rosters(unit.campaign_id, gm_id) as editor:
        unit = editor.campaign.units.get(pk=unit.pk)
        require_amendable(unit)
        text = f"Amended by the GM: {reason}"
        if values.get("fate", unit.fate) == Unit.Fate.SERVING:
            _put_right(editor, unit, values, text)
        elif unit.serving:
            _relabel(unit, values)
            editor.lose(unit, "W4", text)
        elif values.keys() - {"name", "known", "fate"}:
            raise Refusal("W4", f"{unit} is out of service. Set its fate to “In service” to change more than its name")
        else:
            _relabel(unit, values)
            unit.fate = values.get("fate", unit.fate)
            editor.record(unit, "W4", text)
        audit.record(editor.campaign, gm_id, f"amended {in_the_log(unit)}", reason if unit.known else "")
        return unit


def _relabel(unit: Unit, values: Mapping[str, Any]) -> None:
    unit.name = checked_name(values.get("name", unit.name), "unit")
    unit.known = values.get("known", unit.known)


def _put_right(editor: RosterEditor, unit: Unit, values: Mapping[str, Any], text: str) -> None:
    was = copy(unit) if unit.serving else None
    faction, loyalty = values.get("faction", unit.faction), values.get("loyalty", unit.loyalty)
    heads = values.get("heads", heads_in_service(unit) if faction else 0)
    scars = {name: values.get(name, field.initial) for name, field in unit.kind.amendable(unit).items()}
    unit.fate = Unit.Fate.SERVING
    _relabel(unit, values)
    unit.kind.amend(unit, scars)
    if place := values.get("place"):
        editor.call_off(unit)
        unit.place, unit.carrier = place, None
        unit.cargo.update(place=place)
    if faction != unit.faction:
        unit.carrier = None
    if not unit.place_id and (faction != unit.faction or not (unit.errand_id or unit.carrier_id)):
        raise Refusal("W4", f"{unit} is between places. Say where it is now")

    proposed = copy(unit)
    proposed.faction, proposed.loyalty, proposed.heads = faction, loyalty, heads
    require_sound(editor, proposed, was)

    if heads != unit.heads and unit.kind.heads_noun:
        text += f" ({unit.heads:,} → {heads:,} {unit.kind.heads_noun})"
    editor.record(unit, "W4", text, heads=heads - unit.heads)
    if (faction, loyalty) != (unit.faction, unit.loyalty):
        _change_sides(editor, unit, faction, loyalty)
    elif isinstance(unit.kind, Stronghold) and unit.place:
        editor.give_place(unit.place, faction, "W4")


def _change_sides(editor: RosterEditor, unit: Unit, faction: Faction | None, loyalty: Faction | None) -> None:
    if loyalty in (None, faction):
        text = f"Given to {faction or 'nobody'} by the GM"
    else:
        text = f"Made prisoners of {faction} by the GM"
    if isinstance(unit.kind, Passenger):
        unit.loyalty = loyalty or faction  # they are prisoners only if the GM says so
    editor.hand_over(unit, faction, "W4", text)
