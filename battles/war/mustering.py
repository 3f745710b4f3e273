"""Battles at a place, and mustering for them from the rosters (W3)."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.forum.draft import Writing
from battles.games import Game
from battles.models import Action, Faction, Phase, Post, Thread
from battles.referee import door, muster
from battles.referee.table import Table
from battles.visibility.access import Role, Viewer, viewer_of
from battles.war.book import Book, open_book
from battles.war.commands import commands, require_free
from battles.war.deeds.fields import in_full
from battles.war.hooks import THEATRES, Figures, Theatre
from battles.war.models import Engagement, Place, Unit


class Call:
    """One side's call to arms, with both the battle and the book locked."""

    def __init__(self, table: Table, viewer: Viewer, book: Book, engagement: Engagement, side: str) -> None:
        self.table, self.viewer, self.book, self.engagement, self.side = table, viewer, book, engagement, side
        self._arrival: Post | None = None

    def piece(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """A unit for the battle, with its side and its id."""
        return muster.identified({**table, "side": self.side})

    def post(self, unit: Unit, piece: str = "", heads: int = 0) -> None:
        self.engagement.postings.create(unit=unit, side=self.side, piece=piece, heads=heads, post=self._arrival)

    def bring(self, piece: Mapping[str, Any]) -> None:
        """The caller takes its seats."""
        muster.bring(self.table, self.viewer, piece)

    def changed(self, rule: str, text: str) -> None:
        """A unit in the setup has been added to."""
        self.table.sync_seats()
        self.table.note(Action.Kind.MUSTER, Event(rule, text), Writing(author_id=self.viewer.user_id))

    def join(self, piece: Mapping[str, Any]) -> None:
        """Into a running battle. What is posted after this goes home if a rewind takes it back."""
        table = self.table
        step = table.rules.join(table.state, piece, table.dice, table.now)
        writing = Writing(author_id=self.viewer.user_id)
        self._arrival = table.append(Action.Kind.JOIN, step, writing, detail={"join": piece})


def engage(role: Role, place: Place, game: Game, factions: Sequence[Faction], **opening: Any) -> Thread:
    """Open a battle. The first faction attacks. Nothing is asked of the others, since the answer would tell of them."""
    theatre, attacker, user_id = THEATRES[game.rules.id], factions[0], role.user_id
    if user_id is None or not commands(role, attacker.pk):
        raise Refusal("W3", f"Only a member of {attacker} can open a battle for it")
    with transaction.atomic():
        thread = muster.open_battle(user_id, place.campaign_id, game, sides=[one.name for one in factions], **opening)
        sides = {side: faction.pk for (side, _), faction in zip(thread.battle.sides, factions, strict=True)}
        with door.enter(thread.pk) as table, open_book(place.campaign_id, user_id, table.clock) as book:
            if not can_attack(theatre, place, attacker, book.figures):
                raise Refusal("W3", f"{attacker} has nothing at {place} that is free to fight such a battle")
            engagement = Engagement.objects.create(battle=table.battle, place=place, factions=sides)
            book.thread = thread
            book.announce("W3", f"{attacker} offers battle at {place}", attacker)
            theatre.opened(Call(table, viewer_of(user_id, thread.pk), book, engagement, thread.battle.sides[1][0]))
    return thread


def available(theatre: Theatre, place: Place, faction_id: int | None, figures: Figures) -> list[Unit]:
    here = in_full(place.units.filter(faction_id=faction_id or 0, loyalty=None))
    return [unit for unit in here if unit.is_free and theatre.role(unit, figures)]


def can_attack(theatre: Theatre, place: Place, faction: Faction, figures: Figures) -> bool:
    return any(theatre.can_attack(unit, figures) for unit in available(theatre, place, faction.pk, figures))


def acts_for(role: Role, engagement: Engagement, side: str) -> bool:
    """Whether someone may take a side's seats, or withdraw its units."""
    return role.is_gm or engagement.factions.get(side, 0) == role.faction_id


def sides_for(role: Role, engagement: Engagement) -> list[str]:
    return [side for side, _ in engagement.battle.sides if commands(role, engagement.factions[side])]


def phases(theatre: Theatre) -> tuple[Phase, ...]:
    return (Phase.MUSTER, Phase.RUNNING) if theatre.takes_latecomers else (Phase.MUSTER,)


def send(viewer: Viewer, side: str, units: Sequence[Unit]) -> Engagement:
    """Muster units, or land them in a battle that is under way."""
    engagement = Engagement.objects.get(pk=viewer.thread.pk)
    theatre = THEATRES[engagement.battle.rules_id]
    if side not in sides_for(viewer.role, engagement):
        raise Refusal("W3", f"Only a member of {side} can muster its forces")
    with (
        muster.mustering(viewer, *phases(theatre)) as table,
        open_book(viewer.thread.campaign_id, viewer.user_id, table.clock) as book,
    ):
        chosen = list(book.campaign.units.filter(pk__in=[unit.pk for unit in units]))
        for unit in chosen:
            if unit.faction_id != engagement.factions[side] or unit.loyalty_id:
                raise Refusal("W3", f"Only {side}’s own forces can muster for it")
            require_free(unit)
            if unit.place_id != engagement.place_id or not theatre.role(unit, book.figures):
                raise Refusal("W3", f"{unit} cannot fight this battle at {engagement.place}")
        try:
            theatre.rehearse(table.battle, table.state, side, chosen, book.figures)
            theatre.muster(Call(table, viewer, book, engagement, side), chosen)
        except FormatError as error:
            raise Refusal("C10", str(error)) from None
    return engagement
