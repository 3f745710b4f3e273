"""Battles at a place, and mustering for them from the rosters (W3)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.forum.draft import ValidatedPost
from battles.games import Game
from battles.models import Action, Faction, Phase, Post, Thread
from battles.referee import locking, muster
from battles.referee.locked_battle import LockedBattle
from battles.visibility.access import Role, Viewer, viewer_of
from battles.war.commands import commands, require_free
from battles.war.hooks import BATTLE_ADAPTERS, WarBattleAdapter, WarSettings
from battles.war.models import Engagement, Place, Unit
from battles.war.orders.fields import in_full
from battles.war.roster_editor import RosterEditor, edit_rosters


class MusterContext:
    """One side's call to arms, with both the battle and the rosters locked."""

    def __init__(
        self, locked: LockedBattle, viewer: Viewer, editor: RosterEditor, engagement: Engagement, side: str
    ) -> None:
        self.locked, self.viewer, self.editor, self.engagement, self.side = locked, viewer, editor, engagement, side
        self._arrival: Post | None = None

    def piece(self, spec: Mapping[str, Any]) -> dict[str, Any]:
        """A unit for the battle, with its side and its id."""
        return muster.identified({**spec, "side": self.side})

    def post(self, unit: Unit, piece: str = "", heads: int = 0) -> None:
        self.engagement.postings.create(unit=unit, side=self.side, piece=piece, heads=heads, post=self._arrival)

    def bring(self, piece: Mapping[str, Any]) -> None:
        """The caller takes its seats."""
        muster.bring(self.locked, self.viewer, piece)

    def changed(self, rule: str, text: str) -> None:
        """A unit in the setup has been added to."""
        self.locked.sync_seats()
        self.locked.append_note(Action.Kind.MUSTER, Event(rule, text), ValidatedPost(author_id=self.viewer.user_id))

    def join(self, piece: Mapping[str, Any]) -> None:
        """Into a running battle. What is posted after this goes home if a rewind takes it back."""
        locked = self.locked
        step = locked.rules.join(locked.state, piece, locked.dice, locked.now)
        writing = ValidatedPost(author_id=self.viewer.user_id)
        self._arrival = locked.append(Action.Kind.JOIN, step, writing, detail={"join": piece})


def engage(role: Role, place: Place, game: Game, factions: Sequence[Faction], **opening: Any) -> Thread:
    """Open a battle. The first faction attacks. Nothing is asked of the others, since the answer would tell of them."""
    adapter, attacker, user_id = BATTLE_ADAPTERS[game.rules.id], factions[0], role.user_id
    if user_id is None or not commands(role, attacker.pk):
        raise Refusal("W3", f"Only a member of {attacker} can open a battle for it")
    with transaction.atomic():
        thread = muster.open_battle(
            user_id, place.campaign_id, game, sides=[faction.name for faction in factions], **opening
        )
        sides = {side: faction.pk for (side, _), faction in zip(thread.battle.sides, factions, strict=True)}
        with locking.lock_battle(thread.pk) as locked, edit_rosters(place.campaign_id, user_id, locked.clock) as editor:
            if not can_attack(adapter, in_full(place.units.filter(faction=attacker)), editor.figures):
                raise Refusal("W3", f"{attacker} has nothing at {place} that is free to fight such a battle")
            engagement = Engagement.objects.create(battle=locked.battle, place=place, factions=sides)
            editor.thread = thread
            editor.announce("W3", f"{attacker} offers battle at {place}", attacker)
            adapter.opened(
                MusterContext(locked, viewer_of(user_id, thread.pk), editor, engagement, thread.battle.sides[1][0])
            )
    return thread


def available(adapter: WarBattleAdapter, place: Place, faction_id: int | None, figures: WarSettings) -> list[Unit]:
    here = in_full(place.units.filter(faction_id=faction_id or 0))
    return [unit for unit in here if _is_ready(adapter, unit, figures)]


def _is_ready(adapter: WarBattleAdapter, unit: Unit, figures: WarSettings) -> bool:
    return unit.loyalty_id is None and unit.is_free and bool(adapter.role(unit, figures))


def can_attack(adapter: WarBattleAdapter, forces: Iterable[Unit], figures: WarSettings) -> bool:
    return any(_is_ready(adapter, unit, figures) and adapter.can_attack(unit, figures) for unit in forces)


def acts_for(role: Role, engagement: Engagement, side: str) -> bool:
    """Whether someone may take a side's seats, or withdraw its units."""
    return role.is_gm or engagement.factions.get(side, 0) == role.faction_id


def sides_for(role: Role, engagement: Engagement) -> list[str]:
    return [side for side, _ in engagement.battle.sides if commands(role, engagement.factions[side])]


def phases(adapter: WarBattleAdapter) -> tuple[Phase, ...]:
    return (Phase.MUSTER, Phase.RUNNING) if adapter.takes_latecomers else (Phase.MUSTER,)


def send(viewer: Viewer, side: str, units: Sequence[Unit]) -> Engagement:
    """Muster units, or land them in a battle that is under way."""
    engagement = Engagement.objects.get(pk=viewer.thread.pk)
    adapter = BATTLE_ADAPTERS[engagement.battle.rules_id]
    if side not in sides_for(viewer.role, engagement):
        raise Refusal("W3", f"Only a member of {side} can muster its forces")
    with (
        muster.mustering(viewer, *phases(adapter)) as locked,
        edit_rosters(viewer.thread.campaign_id, viewer.user_id, locked.clock) as editor,
    ):
        chosen = list(editor.campaign.units.filter(pk__in=[unit.pk for unit in units]))
        for unit in chosen:
            if unit.faction_id != engagement.factions[side] or unit.loyalty_id:
                raise Refusal("W3", f"Only {side}’s own forces can muster for it")
            require_free(unit)
            if unit.place_id != engagement.place_id or not adapter.role(unit, editor.figures):
                raise Refusal("W3", f"{unit} cannot fight this battle at {engagement.place}")
        try:
            adapter.rehearse(locked.battle, locked.state, side, chosen, editor.figures)
            adapter.muster(MusterContext(locked, viewer, editor, engagement, side), chosen)
        except FormatError as error:
            raise Refusal("C10", str(error)) from None
    return engagement
