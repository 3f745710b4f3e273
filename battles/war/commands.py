"""What a faction's members can order between battles."""

from typing import Any

from battles.engine.errors import Refusal
from battles.visibility.access import Role
from battles.war.hooks import WAR_ORDERS, WarOrder
from battles.war.models import Unit
from battles.war.roster_editor import RosterEditor, edit_rosters
from battles.war.settings import settings_of


def commands(role: Role, faction_id: int | None) -> bool:
    """A faction's members do, and so does a GM who has joined none (W1)."""
    return faction_id is not None and role.reads_faction(faction_id)


def hindrances(unit: Unit) -> dict[type[WarOrder], str]:
    """The orders that suit a unit, each with what stands in its way, if anything does."""
    if not (unit.is_free and unit.faction_id):
        return {}
    figures = settings_of(unit.campaign_id)
    return {deed: deed.hindrance(unit, figures) for deed in WAR_ORDERS.values() if deed.offered(unit)}


def deeds_for(unit: Unit) -> list[type[WarOrder]]:
    return [deed for deed, hindrance in hindrances(unit).items() if not hindrance]


def order(role: Role, unit: Unit, deed: type[WarOrder], data: Any) -> Unit:
    """`data` is the order's form, which is checked afresh with the rosters locked."""
    with edit_rosters(unit.campaign_id, role.user_id) as editor:
        unit = _commanded(editor, role, unit)
        require_free(unit)
        if not deed.offered(unit):
            raise Refusal(deed.rule, f"{unit} cannot do that now")
        if hindrance := deed.hindrance(unit, editor.figures):
            raise Refusal(deed.rule, hindrance)
        form = deed(unit, editor.figures, data)
        if not form.is_valid():
            raise Refusal(
                deed.rule, " ".join(str(error) for errors in form.errors.values() for error in errors).rstrip(".")
            )
        form.carry_out(editor)
        return unit


def call_off(role: Role, unit: Unit) -> None:
    with edit_rosters(unit.campaign_id, role.user_id) as editor:
        unit = _commanded(editor, role, unit)
        if (errand := unit.errand) is None:
            return  # a double click
        if errand.destination_id:
            raise Refusal("W5", "A fleet cannot turn back")
        editor.call_off(unit)
        editor.record(unit, errand.deed.rule, f"{errand}: called off")


def require_free(unit: Unit) -> None:
    if not unit.serving:
        raise Refusal("W1", f"{unit} is no longer in service")
    if unit.posting:
        raise Refusal("W3", f"{unit} is in a battle until that is archived")
    if not unit.place_id:
        raise Refusal("W5", f"{unit} is on a journey")
    if unit.errand:
        raise Refusal("W1", f"{unit} is busy ({unit.errand}). Call that off first")


def _commanded(editor: RosterEditor, role: Role, unit: Unit) -> Unit:
    unit = editor.campaign.units.get(pk=unit.pk)
    if not commands(role, unit.faction_id):
        raise Refusal("W1", f"{unit} is not yours to command")
    return unit
