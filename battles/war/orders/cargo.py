"""Passengers go aboard, ashore, or from ship to ship (W6)."""

from battles.war.hooks import Passenger, Vessel, WarOrder, WarSettings
from battles.war.models import Unit
from battles.war.orders.fields import alongside, how_many, one_of
from battles.war.roster_editor import RosterEditor

ASHORE = "ashore"


def _ships(unit: Unit) -> list[Unit]:
    return [ship for ship in alongside(unit) if isinstance(ship.kind, Vessel) and ship != unit.carrier]


def _rooms(unit: Unit, figures: WarSettings) -> dict[Unit, int]:
    """The ships that could take some of it, and how many."""
    assert isinstance(unit.kind, Passenger)
    rooms = {ship: min(unit.heads, unit.kind.room(unit, ship, figures)) for ship in _ships(unit)}
    return {ship: room for ship, room in rooms.items() if room}


def _can_land(unit: Unit) -> bool:
    return bool(unit.carrier_id and unit.place and unit.place.holder_id in (None, unit.faction_id))


class Transfer(WarOrder):
    key, label, rule, icon = "transfer", "Transfer", "W6", "transporters"

    @classmethod
    def offered(cls, unit: Unit) -> bool:
        return isinstance(unit.kind, Passenger) and (_can_land(unit) or bool(_ships(unit)))

    @classmethod
    def hindrance(cls, unit: Unit, figures: WarSettings) -> str:
        return "" if _can_land(unit) or _rooms(unit, figures) else f"No other ship here has room for {unit}"

    def prepare(self) -> None:
        unit, rooms = self.unit, _rooms(self.unit, self.figures)

        def worded(ship: Unit) -> str:
            return f"Aboard {ship}" if rooms[ship] == unit.heads else f"Aboard {ship} (room for {rooms[ship]:,})"

        ashore = [(ASHORE, f"Ashore at {unit.place}")] if _can_land(unit) else []
        self.fields["to"] = one_of(rooms, worded, *ashore, label="Where to")
        self.fields["heads"] = how_many(unit.heads)
        if not ashore:
            self.fields["heads"].initial = max(rooms.values())

    def about(self) -> str:
        return "It takes no time. Whoever is aboard a ship travels with it, and shares its fate."

    def carry_out(self, editor: RosterEditor) -> None:
        unit, carrier, heads = self.unit, self.cleaned_data["to"], self.cleaned_data["heads"]
        if carrier and isinstance(unit.kind, Passenger):
            unit.kind.require_room(unit, heads, carrier, self.figures)
        if heads < unit.heads:
            editor.require_room(unit.faction)
        party = editor.detach(unit, heads, "W6")
        party.carrier = carrier
        editor.record(
            party, "W6", f"Went aboard {carrier} at {unit.place}" if carrier else f"Went ashore at {unit.place}"
        )
        editor.pool(party, "W6")
