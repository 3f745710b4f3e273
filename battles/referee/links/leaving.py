"""A unit leaves, and its battle opens: all in the transaction of the orders that caused it."""

import secrets

from battles.engine.dice import commitment
from battles.engine.events import Event
from battles.linked_rules import ChildBattleSpec, LinkedBattleRules
from battles.links.models import Link
from battles.models import Action, Battle, Colour, Seat, Thread
from battles.referee import news
from battles.referee.links.signposts import signpost
from battles.referee.locked_battle import LockedBattle
from battles.referee.pace import Pace

HELD = ("player_id", "computer", "character", "speaker_id", "owner_id", "back_at")
INHERITED = ("campaign_id", "opener_id", "board_id", "readers", "gms_read", "episode_id", "setting", "story_date")


def send_off(parent: LockedBattle, linked_rules: LinkedBattleRules) -> None:
    """All leave before any child is set up, since each may take something of another's with it."""
    departures = []
    while units := linked_rules.leaving(parent.state):
        unit = units[0]
        thread = Thread.objects.create(**{name: getattr(parent.thread, name) for name in INHERITED})
        step = parent.rules.leave(parent.state, unit, parent.dice, parent.now)
        validated = signpost(f"Go to the {linked_rules.noun}", thread)
        departures.append((unit, thread, parent.append(Action.Kind.LEAVE, step, validated, detail={"leave": unit})))
    for unit, thread, post in departures:
        name = next(seat.unit_name for seat in parent.seats() if seat.unit == unit)
        child = _open(parent, thread, linked_rules.rules_id, linked_rules.child_spec(parent.battle, parent.state, unit))
        Link.objects.create(parent=parent.battle, child=child, unit=unit, unit_name=name, place=post.place)


def _open(parent: LockedBattle, thread: Thread, rules_id: str, child_spec: ChildBattleSpec) -> Battle:
    """It has no muster. Nobody else can see it until the transaction ends, so it needs no lock."""
    colours = dict(parent.battle.sides)
    sides = [(side, colours.get(side, Colour.GREY)) for side in child_spec.commanders]
    battle, thread.title = Battle(thread=thread, rules_id=rules_id, sides=sides), child_spec.title
    field = battle.rules.units_field
    battle.setup = {
        **child_spec.setup,
        field: [unit | {"id": secrets.token_hex(4)} for unit in child_spec.setup[field]],
    }
    battle.head = commitment(bytes.fromhex(battle.secret))
    Pace.of(parent.battle).set_on(battle)
    battle.save(force_insert=True)
    thread.save()

    locked = LockedBattle(thread, battle, parent.clock)
    locked.sync_seats()
    for row in locked.rows.values():
        commander = _commander(parent, child_spec.commanders[row.side])
        for name in HELD:
            setattr(row, name, getattr(commander, name))
        row.save()
    before = news.Status.of(locked)
    opening = Event("C9", f"This battle arises from “{parent.thread.title}”, and its result goes back there")
    locked.append_note(Action.Kind.OPEN, opening, signpost("Go to the main battle", parent.thread))
    locked.set_clock(0)
    locked.append(Action.Kind.START, locked.rules.start(battle.setup, locked.dice), detail={"setup": battle.setup})
    news.announce(locked, before)
    locked.save()
    return battle


def _commander(parent: LockedBattle, unit: str) -> Seat:
    """Whoever holds the unit's first seat that is held at all. With nobody, the child's seat is free too."""
    rows = (parent.rows[seat.key] for seat in parent.seats() if seat.unit == unit and seat.active)
    return next((row for row in rows if not row.is_free), Seat())
