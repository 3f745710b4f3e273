"""A battle's result comes back to the rosters, once (W4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.engine.protocol import Outcome
from battles.models import Battle, Faction
from battles.war.holding import guardships, stronghold_at
from battles.war.hooks import BATTLE_ADAPTERS, Vessel
from battles.war.models import Engagement, Posting, Unit
from battles.war.roster_editor import RosterEditor, edit_rosters


@dataclass
class Aftermath:
    editor: RosterEditor
    engagement: Engagement
    battle: Battle
    outcomes: dict[str, Outcome]

    @cached_property
    def postings(self) -> list[Posting]:
        """Their units are read as they are asked for, since one's fate can change another's."""
        return list(self.engagement.postings.all())

    @cached_property
    def _factions(self) -> dict[int, Faction]:
        return self.editor.campaign.factions.in_bulk()

    def faction(self, side: object) -> Faction | None:
        return self._factions.get(self.engagement.factions.get(side))

    @property
    def winner(self) -> Faction | None:
        return self.faction(self.battle.winner)

    def vessel(self, piece: str) -> Unit | None:
        """The rostered ship that a battle's unit is, as it now stands."""
        ids = [posting.unit_id for posting in self.postings if posting.piece == piece]
        return next((unit for unit in Unit.objects.filter(pk__in=ids) if isinstance(unit.kind, Vessel)), None)

    def put_aboard(self, unit: Unit, vessel: Unit | None, keeper: Faction | None, rule: str) -> None:
        """Survivors end up with whoever has their ship or, if nobody has, with `keeper`."""
        carrier = vessel if vessel and vessel.serving and vessel.faction else None
        keeper = carrier.faction if carrier else keeper
        unit.carrier = carrier
        unit.save()
        if keeper and keeper != unit.faction:
            self.editor.hand_over(unit, keeper, rule, f"Taken prisoner by {keeper}")


def number(outcome: Outcome, fact: str) -> int:
    value = outcome.facts.get(fact, 0)
    return value if isinstance(value, int) else 0


def words(outcome: Outcome, fact: str) -> list[str]:
    value = outcome.facts.get(fact)
    return value if isinstance(value, list) else []


def settle(battle: Battle, outcomes: Sequence[Outcome]) -> None:
    """A muster that never began only lets its units go."""
    unsettled = Engagement.objects.filter(pk=battle.pk, settled_at=None)
    if (engagement := unsettled.first()) is None:
        return
    with edit_rosters(battle.thread.campaign_id) as editor:
        # Of two that get this far, one claims the result and the other finds it gone.
        if not unsettled.update(settled_at=editor.at, needs_review=bool(outcomes)):
            return
        if not outcomes:
            engagement.postings.all().delete()
            return
        engagement.postings.update(is_open=False)
        editor.thread, place = battle.thread, engagement.place
        aftermath = Aftermath(editor, engagement, battle, {outcome.unit: outcome for outcome in outcomes})
        winner = aftermath.winner
        editor.announce("W4", f"{winner} wins at {place}" if winner else f"The battle at {place} is drawn", winner)
        BATTLE_ADAPTERS[battle.rules_id].settle(aftermath)
        if winner and not stronghold_at(place):
            _take_place(aftermath, winner)


def _take_place(aftermath: Aftermath, winner: Faction) -> None:
    """A victory says nothing of the holder's ships that had no part in it."""
    editor, place = aftermath.editor, aftermath.engagement.place
    fought = {posting.unit_id for posting in aftermath.postings}
    unfought = [ship for ship in guardships(place) if ship.pk not in fought]
    if unfought and place.holder != winner:
        editor.announce("W4", f"{place.holder} keeps {place}, where it has a ship that was not fought", place.holder)
    else:
        editor.give_place(place, winner, "W4")
