"""A unit leaves, and its battle opens: all in the transaction of the orders that caused it."""

import secrets
from typing import TYPE_CHECKING

from battles.engine.dice import commitment
from battles.engine.events import Event
from battles.links.models import Link
from battles.links.signposts import signpost
from battles.models import Action, Battle, Colour, Seat, Thread
from battles.referee import news
from battles.referee.pace import Pace
from battles.referee.table import Table

if TYPE_CHECKING:
    from battles.links.linkage import Linkage, Offshoot

HELD = ("player_id", "computer", "character", "owner_id", "back_at")


def send_off(parent: Table, linkage: "Linkage") -> None:
    """All leave before any child is set up, since each may take something of another's with it."""
    departures = []
    while units := linkage.leaving(parent.state):
        unit = units[0]
        thread = Thread.objects.create(campaign_id=parent.thread.campaign_id, opener_id=parent.thread.opener_id)
        step = parent.rules.leave(parent.state, unit, parent.dice, parent.now)
        writing = signpost(f"Go to the {linkage.noun}", thread)
        departures.append((unit, thread, parent.append(Action.Kind.LEAVE, step, writing, detail={"leave": unit})))
    for unit, thread, post in departures:
        name = next(seat.unit_name for seat in parent.seats() if seat.unit == unit)
        child = _open(parent, thread, linkage.rules_id, linkage.offshoot(parent.battle, parent.state, unit))
        Link.objects.create(parent=parent.battle, child=child, unit=unit, unit_name=name, place=post.place)


def _open(parent: Table, thread: Thread, rules_id: str, offshoot: "Offshoot") -> Battle:
    """It has no muster. Nobody else can see it until the transaction ends, so it needs no lock."""
    colours = dict(parent.battle.sides)
    sides = [(side, colours.get(side, Colour.GREY)) for side in offshoot.commanders]
    battle, thread.title = Battle(thread=thread, rules_id=rules_id, sides=sides), offshoot.title
    field = battle.rules.units_field
    battle.setup = {**offshoot.setup, field: [unit | {"id": secrets.token_hex(4)} for unit in offshoot.setup[field]]}
    battle.head = commitment(bytes.fromhex(battle.secret))
    Pace.of(parent.battle).set_on(battle)
    battle.save(force_insert=True)
    thread.save()

    table = Table(thread, battle, parent.clock)
    table.sync_seats()
    for row in table.rows.values():
        commander = _commander(parent, offshoot.commanders[row.side])
        for name in HELD:
            setattr(row, name, getattr(commander, name))
        row.save()
    before = news.Status.of(table)
    opening = Event("C9", f"This battle arises from “{parent.thread.title}”, and its result goes back there")
    table.note(Action.Kind.OPEN, opening, signpost("Go to the main battle", parent.thread))
    table.set_clock(0)
    table.append(Action.Kind.START, table.rules.start(battle.setup, table.dice), detail={"setup": battle.setup})
    news.announce(table, before)
    table.save()
    return battle


def _commander(parent: Table, unit: str) -> Seat:
    """Whoever holds the unit's first seat that is held at all. With nobody, the child's seat is free too."""
    rows = (parent.rows[seat.key] for seat in parent.seats() if seat.unit == unit and seat.active)
    return next((row for row in rows if not row.is_free), Seat())
