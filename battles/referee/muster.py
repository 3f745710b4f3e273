"""Opening a battle, filling its seats, and starting it."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from battles.campaigns.members import enrol
from battles.engine import limits
from battles.engine.dice import commitment
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.engine.names import checked_name, fold
from battles.engine.protocol import DRAW, Seat, Step
from battles.forum import ledger
from battles.forum.draft import Writing, require_voice
from battles.games import STAKES, Game
from battles.models import Action, Battle, Campaign, Colour, Phase, Thread
from battles.prose.markup import render
from battles.referee import clock, door
from battles.referee.pace import Pace
from battles.referee.table import Table
from battles.visibility.access import Viewer, role_in
from battles.visibility.turnout import Turnout, turnouts

ANY_SEAT_OF = "side/"
ANNOUNCEMENTS = {Turnout.NOBODY: "has left the muster", Turnout.SHORT: "has a free seat", Turnout.READY: "has mustered"}


def open_battle(
    user_id: int,
    campaign_id: int,
    game: Game,
    *,
    title: str,
    sides: Sequence[str],
    setup: Mapping[str, Any],
    pace: Pace | None = None,
    text: str = "",
) -> Thread:
    campaign, role = role_in(user_id, campaign_id)
    require_voice(role.silenced)
    writing = Writing(author_id=user_id, prose=render(text))
    with transaction.atomic():
        ledger.require_room(None, user_id)
        enrol(campaign, user_id)
        table = set_table(campaign, game, title, coloured(campaign, sides), setup, user_id)
        (pace or Pace()).set_on(table.battle)
        table.note(Action.Kind.OPEN, Event("C2", "The muster is open"), writing)
        table.save()
    return table.thread


def set_table(
    campaign: Campaign,
    game: Game,
    title: str,
    sides: Sequence[Sequence[str]],
    setup: Mapping[str, Any] | None,
    opener_id: int | None,
) -> Table:
    """A new battle with an empty log; and with no setup, no seats yet. The caller holds a transaction, and saves it."""
    units = [identified(unit) for unit in (setup or {}).get(game.rules.units_field, ())]
    thread = Thread.objects.create(campaign=campaign, title=title, opener_id=opener_id)
    battle = Battle(thread=thread, rules_id=game.rules.id, sides=sides)
    battle.setup = {**(setup or {}), game.rules.units_field: units}
    battle.head = commitment(bytes.fromhex(battle.secret))
    battle.save(force_insert=True)
    provision(battle)
    table = Table(thread, battle, clock.read())
    if setup is not None:
        table.sync_seats()
    return table


def provision(battle: Battle) -> None:
    if linkage := battle.game.linkage:
        linkage.provision(battle)


def enlist(viewer: Viewer, unit: Mapping[str, Any], character: str = "", first_seat_only: bool = False) -> None:
    """Bring a unit, and take its seats. The character is for the first."""
    with mustering(viewer, Phase.MUSTER) as table:
        for stakes in STAKES:
            stakes.require_open_muster(table.battle, viewer.role)
        bring(table, viewer, identified(unit), character, first_seat_only)


def bring(
    table: Table, viewer: Viewer, unit: Mapping[str, Any], character: str = "", first_seat_only: bool = False
) -> None:
    """`enlist`, for a caller that is already `mustering`, and has `identified` the unit."""
    units = table.battle.setup[table.rules.units_field]
    if len(units) >= limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} {table.battle.game.unit_noun}s")
    if unit["side"] not in dict(table.battle.sides):
        raise Refusal("C2", f"There is no side called “{unit['side']}” in this battle")
    _require_loyalty(table, viewer, unit["side"])
    units.append(unit)
    provision(table.battle)
    try:
        table.sync_seats()
    except FormatError as error:
        raise Refusal("C10", str(error)) from None
    seats = [seat for seat in table.seats() if seat.unit == unit["id"]]
    news = _seat(table, viewer, seats[:1] if first_seat_only else seats, character)
    _tell(table, viewer, Action.Kind.MUSTER, seats, f"{seats[0].unit_name} musters for {seats[0].side}", news)


def withdraw(viewer: Viewer, unit_id: str) -> None:
    with mustering(viewer, Phase.MUSTER) as table:
        seats = [seat for seat in _known_seats(table, viewer) if seat.unit == unit_id]
        holders = {table.rows[seat.key].player_id for seat in seats}
        if not seats or not (viewer.runs_muster or holders - {None} == {viewer.user_id}):
            raise Refusal("C2", "Only its holder, the GM or whoever opened the battle can withdraw that")
        for stakes in STAKES:
            stakes.require_side(table.battle, viewer.role, seats[0].side)
            stakes.withdrawn(table.battle, unit_id)
        field = table.rules.units_field
        table.battle.setup[field] = [unit for unit in table.battle.setup[field] if unit["id"] != unit_id]
        table.sync_seats()
        _tell(table, viewer, Action.Kind.MUSTER, seats, f"{seats[0].unit_name} is withdrawn")


def take_seat(viewer: Viewer, key: str, character: str = "") -> None:
    """A seat by its key, every free seat of a unit by the unit's, or in a muster a side's first free seat."""
    with mustering(viewer, Phase.MUSTER, Phase.RUNNING) as table:
        # A GM may play both sides, and can have a hidden seat's key only from a page that showed it to them.
        within_reach = table.seats() if viewer.role.is_gm else _known_seats(table, viewer)
        named = [seat for seat in within_reach if key in (seat.key, seat.unit) and seat.active]
        if key.startswith(ANY_SEAT_OF) and table.battle.phase == Phase.MUSTER:
            of_side = [seat for seat in table.seats() if seat.side == key.removeprefix(ANY_SEAT_OF)]
            mine = [seat for seat in table.held_by(viewer.user_id) if seat in of_side]
            named = (mine or [seat for seat in of_side if table.rows[seat.key].is_free])[:1]
        seats = [seat for seat in named if table.rows[seat.key].is_free]
        if not seats:
            if any(table.rows[seat.key].player_id == viewer.user_id for seat in named):
                return  # a double click
            raise Refusal("C2", "That seat is not free")
        _require_loyalty(table, viewer, seats[0].side)
        what = (
            f"The seat of {seats[0].name} is" if len(seats) == 1 else f"{len(seats)} seats of {seats[0].unit_name} are"
        )
        _tell(table, viewer, Action.Kind.PLAYER, seats, f"{what} taken", _seat(table, viewer, seats, character))


def leave_seat(viewer: Viewer, seat_key: str) -> None:
    with mustering(viewer, Phase.MUSTER) as table:
        seats = [seat for seat in table.held_by(viewer.user_id) if seat.key == seat_key]
        if not seats:
            raise Refusal("C2", "You do not hold that seat")
        table.rows[seat_key].player, table.rows[seat_key].character = None, ""
        table.rows[seat_key].save()
        _tell(table, viewer, Action.Kind.PLAYER, seats, f"The seat of {seats[0].name} is free again")


def start(viewer: Viewer) -> None:
    with door.enter(viewer.thread.pk) as table:
        if not viewer.runs_muster:
            raise Refusal("C2", "Only the GM, or whoever opened the battle, can start it")
        door.require_phase(table, Phase.MUSTER)
        if any(row.is_free for row in table.rows.values()):
            raise Refusal("C2", "Every seat needs a player first. Wait for one, or withdraw what nobody has taken")
        begin(table)


def begin(table: Table) -> None:
    table.battle.setup = table.battle.game.personnel.setup(table.battle)
    step = table.rules.start(table.battle.setup, table.dice)
    table.set_clock(0)
    table.append(Action.Kind.START, step, detail={"setup": table.battle.setup})


def seat_computer(viewer: Viewer) -> None:
    """It takes every seat that is still free."""
    with mustering(viewer, Phase.MUSTER) as table:
        if not viewer.runs_muster:
            raise Refusal("C2", "Only the GM, or whoever opened the battle, can seat the computer")
        for stakes in STAKES:
            for side in {row.side for row in table.rows.values() if row.is_free}:
                stakes.require_side(table.battle, viewer.role, side)
        if table.give_free_seats_to_computer():
            ledger.require_room(table.thread, viewer.user_id)
            event = Event("C15", "The computer captain takes the free seats")
            table.note(Action.Kind.PLAYER, event, Writing(author_id=viewer.user_id))


def identified(unit: Mapping[str, Any]) -> dict[str, Any]:
    """Ids are random, since a gap in a series would give a hidden unit away."""
    return {**unit, "id": secrets.token_hex(4)}


@contextmanager
def mustering(viewer: Viewer, *phases: Phase) -> Iterator[Table]:
    """Where units muster unseen, the referee tells everyone what has changed of a side as a whole."""
    with door.enter(viewer.thread.pk) as table:
        door.require_phase(table, *phases)
        before = turnouts(table.battle, table.seats(), table.rows)
        yield table
        for side, turnout in turnouts(table.battle, table.seats(), table.rows).items():
            if turnout is not before[side]:
                table.note(Action.Kind.MUSTER, Event("C2", f"{side} {ANNOUNCEMENTS[turnout]}"))


def _require_loyalty(table: Table, viewer: Viewer, side: str) -> None:
    """It comes before any other check of a newcomer, whose refusal could tell an enemy of the side's units."""
    for stakes in STAKES:
        stakes.require_side(table.battle, viewer.role, side)
    if viewer.role.is_gm:
        return
    held = table.sides_of(viewer.user_id or 0)
    if others := held - {side}:
        raise Refusal("C2", f"You already fight for {min(others)}. Only a GM can hold seats on two sides")
    if table.battle.game.hidden_units and not held:
        joined = table.thread.posts.filter(author_id=viewer.user_id or 0).exclude(action__side__in=("", side))
        if other := joined.values_list("action__side", flat=True).first():
            raise Refusal("C2", f"You have seen what {other} is hiding, so only a GM can seat you on another side")


def _known_seats(table: Table, viewer: Viewer) -> list[Seat]:
    return [seat for seat in table.seats() if viewer.knowledge.admits(seat.audience)]


def _seat(table: Table, viewer: Viewer, seats: Sequence[Seat], character: str) -> list[Event]:
    if viewer.user_id is None:
        raise Refusal("C2", "Sign in to take a seat")
    enrol(viewer.thread.campaign, viewer.user_id)
    name, news = checked_name(character, "character") if character.strip() else "", []
    for seat in seats:
        row = table.rows[seat.key]
        row.player_id = viewer.user_id
        row.clear_orders()
        if table.battle.phase == Phase.MUSTER:
            row.character, events = table.battle.game.personnel.seated(
                table.battle, seat, viewer.user_id, name, table.dice
            )
            news += events
        row.character = row.character or name
        row.save()
        name = ""
    return news


def _tell(
    table: Table, viewer: Viewer, kind: Action.Kind, seats: Sequence[Seat], text: str, news: Sequence[Event] = ()
) -> None:
    ledger.require_room(table.thread, viewer.user_id)
    step = Step(table.state, [Event("C2", text, audience=seats[0].audience), *news])
    table.append(kind, step, Writing(author_id=viewer.user_id), seats=seats)


def coloured(campaign: Campaign, names: Sequence[str]) -> list[tuple[str, str]]:
    """A side named for a faction wears its colour; the others take what is left."""
    sides = {fold(name): checked_name(name, "side") for name in names}
    if not 2 <= len(sides) <= len(Colour) or DRAW in sides:
        raise Refusal("C6", f"A battle has 2 to {len(Colour)} sides, with different names, and none is called “{DRAW}”")
    worn = {fold(faction.name): faction.colour for faction in campaign.factions.all() if fold(faction.name) in sides}
    spare = (colour for colour in Colour.values if colour not in worn.values())
    return [(name, worn.get(key) or next(spare)) for key, name in sides.items()]
