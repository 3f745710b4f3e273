"""All that time does to a battle. Beat and a post run the same function, so a late or doubled tick changes nothing."""

from battles.engine.events import Event, Knowledge, Weight
from battles.forum.draft import Writing
from battles.games import STAKES
from battles.models import Action, Phase, Seat
from battles.referee import halting, stand_ins, standing_orders
from battles.referee.pace import earliest, expiry
from battles.referee.table import ARCHIVE_AFTER, REFEREE, Table


def catch_up(table: Table) -> None:
    battle, rules, clock = table.battle, table.rules, table.clock
    now = clock.battle_time(battle)
    clock_has_run = battle.epoch is not None and not battle.paused and clock.now >= battle.epoch + battle.at
    if not battle.paused:
        battle.deadline = clock.graced(battle)
    while table.is_running and _take_next_step(table, now):
        pass
    if battle.phase == Phase.FINISHED and battle.finished_at is not None:
        if not rules.standing(table.state).settled:
            table.append(Action.Kind.AFTERMATH, rules.settle(table.state, table.dice))
            battle.game.personnel.settled(battle, rules.outcomes(table.state))
        if now >= battle.finished_at + ARCHIVE_AFTER:
            table.move_to(battle.finished_at + ARCHIVE_AFTER)
            archive(table)
    if not battle.paused:
        table.move_to(now)
    if clock_has_run:
        table.set_clock(table.now)  # which puts the nights so far behind it
    stand_ins.end_those_due(table)


def archive(table: Table, writing: Writing = REFEREE) -> None:
    text = "The battle is archived, and the secret behind its dice is shown"
    table.note(Action.Kind.ARCHIVE, Event("C6", text, Weight.DECISIVE), writing)
    table.battle.phase = Phase.ARCHIVED
    for stakes in STAKES:
        stakes.archived(table.battle, () if table.state is None else table.rules.outcomes(table.state))


def _take_next_step(table: Table, now: int) -> bool:
    """Do the first thing that has fallen due by `now`, if anything has."""
    rules, watched = table.rules, standing_orders.power_is_watched(table)
    recharge = rules.next_change(table.state, Knowledge(everything=True), table.now) if watched else None
    due, missed = rules.next_due(table.state), expiry(table.battle)
    first = earliest(due, missed, recharge)
    if first is None or first > now:
        return False
    before = standing_orders.watched_powers(table)
    table.move_to(first)
    if halting.pause_if_unpaid(table):
        return False
    if first == due:
        table.append(Action.Kind.TIME, rules.fall_due(table.state, table.dice, table.now))
    elif first == missed:
        _miss_deadline(table)
    standing_orders.follow_power(table, before)
    return True


def _miss_deadline(table: Table) -> None:
    """C7: standing orders if they are still legal, and otherwise whatever the game calls holding."""
    turn, late = table.battle.turn, [seat for seat in table.seats() if seat.awaited]
    for seat in late:
        table.rows[seat.key].missed += 1
    Seat.objects.bulk_update([table.rows[seat.key] for seat in late], ["missed"])
    for seat in late:
        if table.battle.turn == turn and table.rows[seat.key].awaited:
            standing_orders.follow(table, seat, Action.Kind.DEADLINE, "misses the deadline")
    if table.battle.turn == turn:
        table.append(Action.Kind.DEADLINE, table.rules.expire(table.state, table.dice, table.now))
