"""What any unit must be, whether a GM commissions it or amends it (W1)."""

from battles.engine.errors import Refusal
from battles.engine.names import QUOTES, checked_name, fold
from battles.war.hands import HANDS
from battles.war.holding import stronghold_at
from battles.war.hooks import Passenger, Stronghold, Vessel
from battles.war.models import Unit
from battles.war.roster_editor import RosterEditor
from battles.war.visibility import VisibleWar


def require_sound(editor: RosterEditor, unit: Unit, was: Unit | None = None) -> None:
    """`unit` is as the GM would have it, and `was` as it stands, if it is in service.

    A name or a number that the GM leaves alone is not judged: a battle can leave a prize with too large a crew.
    """
    if unit.faction is None and not isinstance(unit.kind, Vessel):
        raise Refusal("W1", "Only a ship can belong to nobody")
    # Asked afresh, since the place was read before the rosters were locked.
    if editor.campaign.places.filter(pk=unit.place_id or 0, deleted=True).exists():
        raise Refusal("W5", f"{unit.place} is no longer on the chart. Say where {unit} is now")
    if was is None or was.faction_id != unit.faction_id:
        editor.require_room(unit.faction)
    if was is None or was.name != unit.name:
        _require_own_name(editor, unit)
    if was is None or was.heads != unit.heads:
        _require_numbers(editor, unit)
    if isinstance(unit.kind, Stronghold) and (other := stronghold_at(unit.place)) and other.pk != unit.pk:
        raise Refusal("W1", f"{unit.place} already has {other}")
    unit.kind.require_sound(unit)


def _require_own_name(editor: RosterEditor, unit: Unit) -> None:
    """Among the units that this GM knows of, since a refusal would tell of any other."""
    checked_name(unit.name, "unit")
    if unit.kind is HANDS:
        return
    for seen in VisibleWar.of(editor.user_id, editor.campaign.pk).units:
        is_another = seen.kind.section == unit.kind.section and seen.url != unit.get_absolute_url()
        if is_another and _in_orders(seen.name) == _in_orders(unit.name):
            raise Refusal("W1", f"“{unit}” is already in service")


def _in_orders(name: str) -> str:
    """Orders may put quotes round any name (C1)."""
    return fold(fold(name).strip(QUOTES))


def _require_numbers(editor: RosterEditor, unit: Unit) -> None:
    kind = unit.kind
    if isinstance(kind, Vessel):
        if unit.heads and unit.faction is None:
            raise Refusal("W11", "A derelict has no crew")
        if unit.heads > kind.complement(unit):
            raise Refusal("W10", f"{unit} has room for a crew of {kind.complement(unit):,}, not {unit.heads:,}")
    elif isinstance(kind, Passenger):
        if not unit.heads:
            raise Refusal("W4", f"Say how many {unit} has, or strike it off as lost")
        if unit.carrier:
            kind.require_room(unit, unit.heads, unit.carrier, editor.figures)
