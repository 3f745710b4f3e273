"""Opening a battle, filling its seats, and starting it."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from battles import clock
from battles.engine import limits
from battles.engine.captaincy import VETERAN, captains_of, level_named
from battles.engine.dice import commitment
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event
from battles.engine.names import checked_name, fold
from battles.engine.protocol import DRAW, Seat, Step
from battles.forum import boards, scenes, thread_log
from battles.forum.draft import ValidatedPost, require_voice
from battles.forum.members import enrol
from battles.games import BATTLE_HOOKS, Game
from battles.models import Action, Battle, Campaign, Colour, Phase, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.notices.notifying import notify
from battles.prose.markup import render
from battles.referee import crewing, from_scene, locking
from battles.referee.locked_battle import LockedBattle
from battles.referee.pace import Pace
from battles.visibility.access import Role, Viewer, role_in, roles_of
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
    scene: Thread | None = None,
) -> Thread:
    """One that a scene leads to has the scene's readers, place and episode."""
    campaign, role = role_in(user_id, campaign_id)
    require_voice(role.silenced)
    validated = ValidatedPost(author_id=user_id, prose=render(text, campaign_id))
    with transaction.atomic():
        thread_log.require_room(None, user_id)
        enrol(campaign, user_id)
        locked = set_table(campaign, game, title, coloured(campaign, sides), setup, user_id)
        if scene:
            from_scene.follow(locked.thread, scene, user_id)
        require_voice(Viewer(role_in(user_id, campaign_id)[1], locked.thread).silenced)
        (pace or Pace()).set_on(locked.battle)
        locked.append_note(Action.Kind.OPEN, Event("C2", "The muster is open"), validated)
        locked.save()
        _call_factions(locked, role)
    return locked.thread


def _call_factions(locked: LockedBattle, opener: Role) -> None:
    """Those that a side is named for. The cast of its scene have been told already."""
    thread, sides = locked.thread, {fold(side) for side, _ in locked.battle.sides}
    told = scenes.players_of(thread.cast.all(), thread) | {opener.user_id}
    for faction in thread.campaign.factions.exclude(pk=opener.faction_id or 0):
        if fold(faction.name) in sides:
            user_ids = set(faction.members.filter(active=True).values_list("user_id", flat=True)) - told
            readers = [role.user_id or 0 for role in roles_of(thread.campaign_id, user_ids) if role.opens(thread)]
            notify(readers, NoticeKind.WAR, thread, f"{faction} is called to the muster.")


def set_table(
    campaign: Campaign,
    game: Game,
    title: str,
    sides: Sequence[Sequence[str]],
    setup: Mapping[str, Any] | None,
    opener_id: int | None,
) -> LockedBattle:
    """A new battle with an empty log; and with no setup, no seats yet. The caller holds a transaction, and saves it."""
    units = [identified(unit) for unit in (setup or {}).get(game.rules.units_field, ())]
    thread = Thread.objects.create(
        campaign=campaign, board=boards.for_battles(campaign), title=title, opener_id=opener_id
    )
    battle = Battle(thread=thread, rules_id=game.rules.id, sides=sides)
    battle.setup = {**(game.equipped(setup, campaign) if setup is not None else {}), game.rules.units_field: units}
    battle.head = commitment(bytes.fromhex(battle.secret))
    battle.save(force_insert=True)
    provision(battle)
    locked = LockedBattle(thread, battle, clock.read())
    if setup is not None:
        _sync_seats(locked)
    return locked


def _sync_seats(locked: LockedBattle) -> None:
    """A unit can be at fault, and so can a scenario that names a kind by a name that it no longer has."""
    try:
        locked.sync_seats()
    except FormatError as error:
        raise Refusal("C10", str(error)) from None


def provision(battle: Battle) -> None:
    if linked_rules := battle.game.linked_rules:
        linked_rules.provision(battle)


def enlist(viewer: Viewer, unit: Mapping[str, Any], character: str = "", first_seat_only: bool = False) -> None:
    """Bring a unit, and take its seats. The character is for the first."""
    with mustering(viewer, Phase.MUSTER) as locked:
        for hooks in BATTLE_HOOKS:
            hooks.require_open_muster(locked.battle, viewer.role)
        bring(locked, viewer, identified(unit), character, first_seat_only)


def bring(
    locked: LockedBattle, viewer: Viewer, unit: Mapping[str, Any], character: str = "", first_seat_only: bool = False
) -> None:
    """`enlist`, for a caller that is already `mustering`, and has `identified` the unit."""
    if unit["side"] in dict(locked.battle.sides):
        _require_loyalty(locked, viewer, unit["side"])
    seats = add_unit(locked, unit)
    news = _seat(locked, viewer, seats[:1] if first_seat_only else seats, character)
    _tell(locked, viewer, Action.Kind.MUSTER, seats, f"{seats[0].unit_name} musters for {seats[0].side}", news)


def add_unit(locked: LockedBattle, unit: Mapping[str, Any]) -> list[Seat]:
    """Returns its seats, which are free."""
    units = locked.battle.setup[locked.rules.units_field]
    if len(units) >= limits.UNITS:
        raise Refusal("C10", f"A battle can have {limits.UNITS} {locked.battle.game.unit_noun}s")
    if unit["side"] not in dict(locked.battle.sides):
        raise Refusal("C2", f"There is no side called “{unit['side']}” in this battle")
    units.append(unit)
    provision(locked.battle)
    _sync_seats(locked)
    return [seat for seat in locked.seats() if seat.unit == unit["id"]]


def withdraw(viewer: Viewer, unit_id: str) -> None:
    with mustering(viewer, Phase.MUSTER) as locked:
        seats = [seat for seat in _known_seats(locked, viewer) if seat.unit == unit_id]
        holders = {locked.rows[seat.key].player_id for seat in seats}
        if not seats or not (viewer.runs_muster or holders - {None} == {viewer.user_id}):
            raise Refusal("C2", "Only its holder, the GM or whoever opened the battle can withdraw that")
        for hooks in BATTLE_HOOKS:
            hooks.require_side(locked.battle, viewer.role, seats[0].side)
            hooks.withdrawn(locked.battle, unit_id)
        field = locked.rules.units_field
        locked.battle.setup[field] = [unit for unit in locked.battle.setup[field] if unit["id"] != unit_id]
        locked.sync_seats()
        _tell(locked, viewer, Action.Kind.MUSTER, seats, f"{seats[0].unit_name} is withdrawn")


def take_seat(viewer: Viewer, key: str, character: str = "") -> None:
    """A seat by its key, every free seat of a unit by the unit's, or in a muster a side's first free seat."""
    with mustering(viewer, Phase.MUSTER, Phase.RUNNING) as locked:
        # A GM may play both sides, and can have a hidden seat's key only from a page that showed it to them.
        within_reach = locked.seats() if viewer.role.is_gm else _known_seats(locked, viewer)
        named = [seat for seat in within_reach if key in (seat.key, seat.unit) and seat.active]
        if key.startswith(ANY_SEAT_OF) and locked.battle.phase == Phase.MUSTER:
            of_side = [seat for seat in locked.seats() if seat.side == key.removeprefix(ANY_SEAT_OF)]
            mine = [seat for seat in locked.held_by(viewer.user_id) if seat in of_side]
            named = (mine or [seat for seat in of_side if locked.rows[seat.key].is_free])[:1]
        seats = [seat for seat in named if locked.rows[seat.key].is_free]
        if not seats:
            if any(locked.rows[seat.key].player_id == viewer.user_id for seat in named):
                return  # a double click
            raise Refusal("C2", "That seat is not free")
        _require_loyalty(locked, viewer, seats[0].side)
        what = (
            f"The seat of {seats[0].name} is" if len(seats) == 1 else f"{len(seats)} seats of {seats[0].unit_name} are"
        )
        _tell(locked, viewer, Action.Kind.PLAYER, seats, f"{what} taken", _seat(locked, viewer, seats, character))


def leave_seat(viewer: Viewer, seat_key: str) -> None:
    with mustering(viewer, Phase.MUSTER) as locked:
        seats = [seat for seat in locked.held_by(viewer.user_id) if seat.key == seat_key]
        if not seats:
            raise Refusal("C2", "You do not hold that seat")
        row = locked.rows[seat_key]
        row.player, row.speaker, row.character = None, None, ""
        row.save()
        _tell(locked, viewer, Action.Kind.PLAYER, seats, f"The seat of {seats[0].name} is free again")


def start(viewer: Viewer) -> None:
    with locking.lock_battle(viewer.thread.pk) as locked:
        if not viewer.runs_muster:
            raise Refusal("C2", "Only the GM, or whoever opened the battle, can start it")
        locking.require_phase(locked, Phase.MUSTER)
        if any(row.is_free for row in locked.rows.values()):
            raise Refusal("C2", "Every seat needs a player first. Wait for one, or withdraw what nobody has taken")
        begin(locked)


def begin(locked: LockedBattle) -> None:
    locked.battle.setup = locked.battle.game.personnel.setup(locked.battle)
    step = locked.rules.start(locked.battle.setup, locked.dice)
    locked.set_clock(0)
    Notice.objects.filter(thread=locked.thread, kind=NoticeKind.WAR).update(over=True)  # the calls to its muster
    locked.append(Action.Kind.START, step, detail={"setup": locked.battle.setup})


def seat_computer(viewer: Viewer, level: str = VETERAN) -> None:
    """It takes every seat that is still free."""
    with mustering(viewer, Phase.MUSTER) as locked:
        if not viewer.runs_muster:
            raise Refusal("C2", "Only the GM, or whoever opened the battle, can seat the computer")
        for hooks in BATTLE_HOOKS:
            for side in {row.side for row in locked.rows.values() if row.is_free}:
                hooks.require_side(locked.battle, viewer.role, side)
        if locked.give_free_seats_to_computer():
            thread_log.require_room(locked.thread, viewer.user_id)
            locked.battle.computer_level = level_named(level, VETERAN)
            rank = f", as a {locked.battle.computer_level}" if captains_of(locked.rules) else ""
            event = Event("C15", f"The computer captain takes the free seats{rank}")
            locked.append_note(Action.Kind.PLAYER, event, ValidatedPost(author_id=viewer.user_id))


def identified(unit: Mapping[str, Any]) -> dict[str, Any]:
    """Ids are random, since a gap in a series would give a hidden unit away."""
    return {**unit, "id": secrets.token_hex(4)}


@contextmanager
def mustering(viewer: Viewer, *phases: Phase) -> Iterator[LockedBattle]:
    """Where units muster unseen, the referee tells everyone what has changed of a side as a whole."""
    with locking.lock_battle(viewer.thread.pk) as locked:
        locking.require_phase(locked, *phases)
        before = turnouts(locked.battle, locked.seats(), locked.rows)
        yield locked
        for side, turnout in turnouts(locked.battle, locked.seats(), locked.rows).items():
            if turnout is not before[side]:
                locked.append_note(Action.Kind.MUSTER, Event("C2", f"{side} {ANNOUNCEMENTS[turnout]}"))


def _require_loyalty(locked: LockedBattle, viewer: Viewer, side: str) -> None:
    """It comes before any other check of a newcomer, whose refusal could tell an enemy of the side's units."""
    for hooks in BATTLE_HOOKS:
        hooks.require_side(locked.battle, viewer.role, side)
    if viewer.role.is_gm:
        return
    held = locked.sides_of(viewer.user_id or 0)
    if others := held - {side}:
        raise Refusal("C2", f"You already fight for {min(others)}. Only a GM can hold seats on two sides")
    if locked.battle.game.hidden_units and not held:
        joined = locked.thread.posts.filter(author_id=viewer.user_id or 0).exclude(action__side__in=("", side))
        if other := joined.values_list("action__side", flat=True).first():
            raise Refusal("C2", f"You have seen what {other} is hiding, so only a GM can seat you on another side")


def _known_seats(locked: LockedBattle, viewer: Viewer) -> list[Seat]:
    return [seat for seat in locked.seats() if viewer.knowledge.admits(seat.audience)]


def _seat(locked: LockedBattle, viewer: Viewer, seats: Sequence[Seat], character: str) -> list[Event]:
    if viewer.user_id is None:
        raise Refusal("C2", "Sign in to take a seat")
    thread = viewer.thread
    enrol(thread.campaign, viewer.user_id)
    is_secret = locked.battle.game.hidden_units or thread.is_secret
    first = crewing.chosen(viewer.role, thread.campaign_id, character, is_secret)
    news = crewing.fill(locked, viewer.role, seats[0], first)
    for seat in seats[1:]:
        news += crewing.fill(locked, viewer.role, seat, None)
    return news


def _tell(
    locked: LockedBattle,
    viewer: Viewer,
    kind: Action.Kind,
    seats: Sequence[Seat],
    text: str,
    news: Sequence[Event] = (),
) -> None:
    thread_log.require_room(locked.thread, viewer.user_id)
    step = Step(locked.state, [Event("C2", text, audience=seats[0].audience), *news])
    locked.append(kind, step, ValidatedPost(author_id=viewer.user_id), seats=seats)


def coloured(campaign: Campaign, names: Sequence[str]) -> list[tuple[str, str]]:
    """A side named for a faction wears its colour; the others take what is left."""
    sides = {fold(name): checked_name(name, "side") for name in names}
    if not 2 <= len(sides) <= len(Colour) or DRAW in sides:
        raise Refusal("C6", f"A battle has 2 to {len(Colour)} sides, with different names, and none is called “{DRAW}”")
    worn = {fold(faction.name): faction.colour for faction in campaign.factions.all() if fold(faction.name) in sides}
    spare = (colour for colour in Colour.values if colour not in worn.values())
    return [(name, worn.get(key) or next(spare)) for key, name in sides.items()]
