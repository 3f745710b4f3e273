"""All that time does to a battle. Beat and a post run the same function, so a late or doubled tick changes nothing."""

from battles.engine.events import Event, Knowledge, Weight
from battles.forum.draft import ValidatedPost
from battles.games import BATTLE_HOOKS
from battles.models import Action, Phase, Seat
from battles.referee import crewing, from_scene, halting, stand_ins, standing_orders
from battles.referee.locked_battle import ARCHIVE_AFTER, REFEREE, LockedBattle
from battles.referee.moves import append_move
from battles.referee.pace import earliest, expiry


def catch_up(locked: LockedBattle) -> None:
    battle, rules, clock = locked.battle, locked.rules, locked.clock
    now = clock.battle_time(battle)
    clock_has_run = battle.epoch is not None and not battle.paused and clock.now >= battle.epoch + battle.at
    if not battle.paused:
        battle.deadline = clock.graced(battle)
    while locked.is_running and _take_next_step(locked, now):
        pass
    if battle.phase == Phase.FINISHED and battle.finished_at is not None:
        if not rules.standing(locked.state).settled:
            locked.append(Action.Kind.AFTERMATH, rules.settle(locked.state, locked.dice))
            battle.game.personnel.settled(battle, rules.outcomes(locked.state))
            crewing.write_up(locked)
            from_scene.send_result(locked)
        if now >= battle.finished_at + ARCHIVE_AFTER:
            locked.move_to(battle.finished_at + ARCHIVE_AFTER)
            archive(locked)
    if not battle.paused:
        locked.move_to(now)
    if clock_has_run:
        locked.set_clock(locked.now)  # which puts the nights so far behind it
    stand_ins.end_those_due(locked)


def archive(locked: LockedBattle, validated: ValidatedPost = REFEREE) -> None:
    text = "The battle is archived, and the secret behind its dice is shown"
    locked.append_note(Action.Kind.ARCHIVE, Event("C6", text, Weight.DECISIVE), validated)
    locked.battle.phase = Phase.ARCHIVED
    has_result = locked.state is not None and locked.rules.standing(locked.state).settled
    for hooks in BATTLE_HOOKS:
        hooks.archived(locked.battle, locked.rules.outcomes(locked.state) if has_result else ())


def _take_next_step(locked: LockedBattle, now: int) -> bool:
    """Do the first thing that has fallen due by `now`, if anything has."""
    rules, watched = locked.rules, standing_orders.power_is_watched(locked)
    recharge = rules.next_change(locked.state, Knowledge(everything=True), locked.now) if watched else None
    due, missed = rules.next_due(locked.state), expiry(locked.battle)
    first = earliest(due, missed, recharge)
    if first is None or first > now:
        return False
    before = standing_orders.watched_powers(locked)
    locked.move_to(first)
    if halting.pause_if_unpaid(locked):
        return False
    if first == due:
        append_move(locked, Action.Kind.TIME, rules.fall_due(locked.state, locked.dice, locked.now))
    elif first == missed:
        _miss_deadline(locked)
    standing_orders.follow_power(locked, before)
    return True


def _miss_deadline(locked: LockedBattle) -> None:
    """C7: standing orders if they are still legal, and otherwise whatever the game calls holding."""
    turn, late = locked.battle.turn, [seat for seat in locked.seats() if seat.awaited]
    for seat in late:
        locked.rows[seat.key].missed += 1
    Seat.objects.bulk_update([locked.rows[seat.key] for seat in late], ["missed"])
    for seat in late:
        if locked.battle.turn == turn and locked.rows[seat.key].awaited:
            standing_orders.follow(locked, seat, Action.Kind.DEADLINE, "misses the deadline")
    if locked.battle.turn == turn:
        append_move(locked, Action.Kind.DEADLINE, locked.rules.expire(locked.state, locked.dice, locked.now))
