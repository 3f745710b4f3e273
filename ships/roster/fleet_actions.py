"""Ships go to battle from a roster, and come back (W8, W11)."""

from collections.abc import Sequence
from typing import Any

from battles.engine.errors import Refusal
from battles.engine.protocol import Outcome
from battles.models import Battle, Faction
from battles.war.hooks import KINDS, Passenger, WarBattleAdapter, WarSettings
from battles.war.models import Posting, Unit
from battles.war.mustering import MusterContext
from battles.war.results import Aftermath, number
from ships.roster.ship import Ship


class FleetAction(WarBattleAdapter):
    about = "Each ship goes in as it stands, with all that it carries, and you take its seats."

    def __init__(self, kind: Ship) -> None:
        self.kind, self.rules_id = kind, kind.key

    def role(self, unit: Unit, figures: WarSettings) -> str:
        if unit.kind is not self.kind or not self.kind.can_fight(unit):
            return ""
        return f"{self.kind.describe(unit)}, {self.kind.condition(unit)}"

    def rehearse(self, battle: Battle, state: Any, side: str, units: Sequence[Unit], figures: WarSettings) -> None:
        if not units:
            raise Refusal("W3", "Choose at least one ship")
        newcomers = [self.kind.table(ship) | {"side": side, "id": ship.key} for ship in units]
        battle.rules.muster(battle.setup | {"ship": [*battle.setup["ship"], *newcomers]})

    def muster(self, context: MusterContext, units: Sequence[Unit]) -> None:
        for ship in units:
            piece = context.piece(self.kind.table(ship) | self.kind.stance(ship))
            cargo = [unit for unit in ship.cargo.all() if not unit.posting]  # the others have landed elsewhere
            fighting: dict[Unit, int] = {}
            for kind in _passengers():
                fighting |= kind.embark(
                    context,
                    [passenger for passenger in cargo if passenger.kind is kind and not passenger.loyalty_id],
                    piece,
                )
            context.post(ship, piece["id"], ship.heads)
            for unit in cargo:
                context.post(unit, piece["id"], fighting.get(unit, 0))
            context.bring(piece)

    def settle(self, aftermath: Aftermath) -> None:
        kinds = dict(Unit.objects.filter(postings__engagement=aftermath.engagement).values_list("pk", "kind_key"))
        ships = [posting for posting in aftermath.postings if kinds[posting.unit_id] == self.kind.key]
        fighting = [posting for posting in aftermath.postings if posting.heads and posting not in ships]
        Unit.objects.filter(pk__in=[posting.unit_id for posting in fighting]).update(carrier=None)
        for posting in ships:
            self._come_home(aftermath, posting, aftermath.outcomes[posting.piece])
        for posting in ships:
            _count_heads(aftermath, posting, aftermath.outcomes[posting.piece], ships)
        for kind in _passengers():
            kind.disembark(aftermath, [posting for posting in fighting if kinds[posting.unit_id] == kind.key])

    def _come_home(self, aftermath: Aftermath, posting: Posting, outcome: Outcome) -> None:
        editor, place, ship = aftermath.editor, aftermath.engagement.place, Unit.objects.get(pk=posting.unit_id)
        owner, holder = ship.faction, self._holder(aftermath, outcome)
        ship.known = True
        if outcome.status == "destroyed" or holder != owner:
            ship.cargo.filter(postings__is_open=True).update(carrier=None)  # they are fighting on the ground
        if outcome.status == "destroyed":
            editor.lose(ship, "W8", f"Destroyed at {place}", public=True)
            editor.announce("W8", f"{ship} is destroyed at {place}", owner)
            return
        ship.scars = self.kind.scars_from(ship, outcome)
        self.kind.tidy(ship)
        heads = number(outcome, "crew") - ship.heads if self.kind.heads_noun else 0
        crew = f"; crew {ship.heads:,} → {ship.heads + heads:,}" if heads else ""
        editor.record(ship, "W8", f"Fought at {place}: {self.kind.condition(ship)}{crew}", heads=heads, public=True)
        if holder is None:
            if captor := aftermath.faction(outcome.facts.get("captor")):
                editor.hand_over(ship, captor, "W11", f"Taken by {captor}")
            editor.hand_over(ship, None, "W11", f"Left adrift at {place}")
            editor.announce("W11", f"{ship} is left adrift at {place}", owner)
        elif holder != owner:
            editor.hand_over(ship, holder, "W11", f"Taken by {holder}")
            editor.announce("W11", f"{holder} takes {ship} as a prize", holder)

    def _holder(self, aftermath: Aftermath, outcome: Outcome) -> Faction | None:
        yielded = outcome.status == "surrendered" and self.kind.is_taken_on_surrender
        return (aftermath.winner if yielded else None) or aftermath.faction(outcome.holder)


def _count_heads(aftermath: Aftermath, posting: Posting, outcome: Outcome, ships: Sequence[Posting]) -> None:
    """Guards and prisoners stay aboard. From a hull that is left adrift they go to one of their keeper's ships."""
    sides = aftermath.engagement.factions
    counts = [(number(outcome, f"prisoners.{side}"), aftermath.faction(side)) for side in sides]
    keeper = aftermath.faction(outcome.facts.get("captor") or outcome.facts.get("side"))
    for heads, loyalty in [(number(outcome, "guards"), keeper), *counts]:
        if heads and keeper:
            kept = Unit.objects.filter(pk__in=[ship.unit_id for ship in ships], faction=keeper, fate=Unit.Fate.SERVING)
            spot = kept.filter(pk=posting.unit_id).first() or kept.first() or aftermath.engagement.place
            text = f"{heads:,} {'guards' if loyalty == keeper else 'prisoners'} from the battle, aboard {outcome.name}"
            aftermath.editor.add_hands(heads, keeper, loyalty, spot, "W11", text)


def _passengers() -> list[Passenger]:
    return [kind for kind in KINDS.values() if isinstance(kind, Passenger)]
