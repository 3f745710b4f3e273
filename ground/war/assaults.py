"""Ships land their troops on a garrison, and bombard it (W14 to W16)."""

from collections.abc import Sequence
from typing import Any

from django import forms

from battles.engine.dice import Dice
from battles.engine.errors import Refusal
from battles.engine.protocol import Outcome
from battles.models import Battle, Faction
from battles.war.holding import stronghold_at
from battles.war.hooks import WarBattleAdapter, WarSettings
from battles.war.models import Place, Posting, Unit
from battles.war.mustering import MusterContext
from battles.war.results import Aftermath, number, words
from battles.war.settings import shares
from ground.rules.field_plan import crew_name, name_key
from ground.rules.tables import CREW, SQUADRON, Kind
from ground.tables.catalogue import armoury_of
from ground.war.conversions import turbolasers
from ground.war.garrisons import GARRISON, battlefield, ruins, set_ruins
from ground.war.troops import TROOPS


def group_sizes(troops: Unit) -> list[int]:
    """Only whole squadrons fly (G6)."""
    return [SQUADRON] * (troops.heads // SQUADRON) if troops.figures["kind"] == Kind.AIR else [troops.heads]


class Assault(WarBattleAdapter):
    rules_id = "ground"
    about = "Whoever has the side’s seat is its one ground commander, and all that is landed comes under them."
    takes_latecomers = True

    def can_be_fought_at(self, place: Place) -> bool:
        garrison = stronghold_at(place)
        return garrison is not None and not garrison.posting

    def defender(self, place: Place) -> Faction | None:
        return place.holder

    def needed_sides(self, battle: Battle) -> list[str]:
        return [battle.setup["attacker"], battle.setup["defender"]]

    def scenario(self, place: Place) -> dict[str, Any]:
        if (garrison := stronghold_at(place)) is None:
            raise Refusal("W14", f"{place} has no garrison to assault")
        field = battlefield(garrison)
        standing = [site["type"] for site in field["structure"] if site["name"] not in field["ruined"]]
        kinds = armoury_of(place.campaign).structures
        manned = garrison.faction and any(kinds[kind].crew for kind in standing)
        return field | {"force": [{"side": str(garrison.faction)}] if manned else []}

    def fit(self, options: forms.Form) -> None:
        for name in ("map", "seed"):
            options.fields[name].disabled, options.fields[name].widget = True, forms.HiddenInput()

    def opened(self, context: MusterContext) -> None:
        garrison = stronghold_at(context.engagement.place)
        if garrison is None or garrison.faction_id != context.engagement.factions[context.side]:
            raise Refusal(
                "W14", f"An assault on {context.engagement.place} is fought against whoever holds its garrison"
            )
        if garrison.posting:
            raise Refusal("W3", f"{garrison} is already under assault")
        if garrison.errand:
            context.editor.call_off(garrison)
            context.editor.record(garrison, "W16", "An assault stops the rebuilding")
        context.locked.battle.setup |= battlefield(garrison)
        context.post(garrison)

    def role(self, unit: Unit, figures: WarSettings) -> str:
        if unit.kind is TROOPS and (heads := sum(group_sizes(unit))):
            return f"{heads:,} {TROOPS.describe(unit)}, {f'from {unit.carrier}' if unit.carrier else 'on the ground'}"
        strength = turbolasers(unit, figures)
        return f"bombards from orbit, with turbolasers of {strength:,}" if strength else ""

    def can_attack(self, unit: Unit, figures: WarSettings) -> bool:
        return unit.kind is TROOPS and unit.figures["kind"] != Kind.AIR

    def rehearse(self, battle: Battle, state: Any, side: str, units: Sequence[Unit], figures: WarSettings) -> None:
        piece, force = _force(battle, state, units, figures) | {"side": side}, _force_of(battle, side)
        if not units and (force or state is not None):
            raise Refusal("W14", "Choose troops to land, or a ship to bombard")
        if state is not None:
            battle.rules.join(state, piece, Dice(b"", 0), battle.at)  # a landing rolls nothing
        else:
            others = [other for other in battle.setup["force"] if other is not force]
            battle.rules.muster(battle.setup | {"force": [*others, _joined(force, piece) if force else piece]})

    def muster(self, context: MusterContext, units: Sequence[Unit]) -> None:
        """A side has one force, and so one commander (G1). Whoever lands more puts it under them."""
        battle, state = context.locked.battle, context.locked.state
        piece, force = (
            context.piece(_force(battle, state, units, context.editor.figures)),
            _force_of(battle, context.side),
        )
        if state is not None:
            context.join(piece)
        elif force is None:
            context.bring(piece)
        else:
            force |= _joined(force, piece)
            context.changed("G1", f"{context.side} musters {', '.join(unit.name for unit in units)}")
        for unit in units:
            context.post(unit, (force or piece)["id"], sum(group_sizes(unit)) if unit.kind is TROOPS else 0)

    def settle(self, aftermath: Aftermath) -> None:
        by_side = {str(outcome.facts["side"]): outcome for outcome in aftermath.outcomes.values()}
        alike: dict[tuple[str, str], dict[Posting, int]] = {}
        for posting in aftermath.postings:
            unit = posting.unit
            if unit.kind is GARRISON:
                _change_hands(aftermath, unit, by_side[posting.side])
            elif unit.kind is TROOPS:
                alike.setdefault((posting.side, unit.figures["name"]), {})[posting] = posting.heads
            else:
                unit.known = True
                aftermath.editor.record(unit, "W15", f"In orbit over {unit.place} for the assault", public=True)
        for (side, type_name), sent in alike.items():
            outcome = by_side[side]
            left = number(outcome, f"survivors.{type_name}") + number(outcome, f"prisoners.{type_name}")
            if type_name == CREW:
                left -= number(outcome, "crews")  # they are the garrison's, and on no roster
            for posting, survivors in shares(max(0, left), sent).items():
                _come_back(aftermath, posting, survivors, outcome)


def _force_of(battle: Battle, side: str) -> dict[str, Any] | None:
    return next((force for force in battle.setup["force"] if force["side"] == side), None)


def _joined(force: dict[str, Any], piece: dict[str, Any]) -> dict[str, Any]:
    return force | {field: [*force.get(field, ()), *piece[field]] for field in ("group", "ship", "unit")}


def _force(battle: Battle, state: Any, units: Sequence[Unit], figures: WarSettings) -> dict[str, Any]:
    """A unit's name goes with it, unless the battle already has that name. Then the referee makes one up."""
    taken = {name_key(name) for name in _names_in(battle, state)}

    def named(name: str) -> dict[str, str]:
        free = name_key(name) and name_key(name) not in taken
        taken.add(name_key(name))
        return {"name": name} if free else {}

    troops = [unit for unit in units if unit.kind is TROOPS]
    sizes = [(unit, size) for unit in troops for size in group_sizes(unit)]
    groups = [named(unit.name) | {"type": unit.figures["name"], "count": size} for unit, size in sizes]
    in_orbit = [unit for unit in units if unit not in troops]
    ships = [named(ship.name) | {"turbolasers": turbolasers(ship, figures)} for ship in in_orbit]
    return {
        "group": groups,
        "ship": ships,
        "unit": list({group.figures["name"]: group.figures for group in troops}.values()),
    }


def _names_in(battle: Battle, state: Any) -> list[str]:
    if state is not None:
        return [*state.groups, *state.structures, *state.ships]
    sites = [site["name"] for site in battle.setup["structure"]]
    pieces = [group for force in battle.setup["force"] for group in (*force.get("group", ()), *force.get("ship", ()))]
    return [*sites, *map(crew_name, sites), *(piece["name"] for piece in pieces if "name" in piece)]


def _change_hands(aftermath: Aftermath, garrison: Unit, outcome: Outcome) -> None:
    on_the_map = {site["name"] for site in aftermath.battle.setup["structure"]}
    set_ruins(garrison, [*words(outcome, "ruined"), *(name for name in ruins(garrison) if name not in on_the_map)])
    aftermath.editor.record(
        garrison, "W16", f"Assaulted. In ruins: {', '.join(ruins(garrison)) or 'nothing'}", public=True
    )
    if (owner := aftermath.faction(outcome.facts["owner"])) and owner != garrison.faction:
        aftermath.editor.hand_over(garrison, owner, "W16", f"Taken by {owner}")


def _come_back(aftermath: Aftermath, posting: Posting, survivors: int, outcome: Outcome) -> None:
    """Victors stay on the ground, and the beaten who are free go back to their ships."""
    editor, place, troops = aftermath.editor, aftermath.engagement.place, Unit.objects.get(pk=posting.unit_id)
    dead, troops.known = posting.heads - survivors, True
    if dead == troops.heads:
        editor.lose(troops, "W14", f"Wiped out at {place}", public=True)
        return
    if outcome.facts["won"]:
        troops.carrier = None
    editor.record(troops, "W14", f"Fought at {place}: {dead:,} of {posting.heads:,} fell", heads=-dead, public=True)
    if survivors and outcome.holder != posting.side:
        aftermath.put_aboard(editor.detach(troops, survivors, "W14"), None, aftermath.faction(outcome.holder), "W14")
