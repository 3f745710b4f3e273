"""A player's private battles against the computer. They have no deadlines, and count for nothing."""

import json

from django.db import transaction

from battles import clock
from battles.engine.captaincy import CADET
from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.engine.protocol import Step
from battles.engine.storage import dump_state
from battles.forum import deletion, thread_log
from battles.forum.draft import ValidatedPost
from battles.games import Game
from battles.models import Action, Battle, Campaign, Membership, Phase, Seat, Thread
from battles.referee import computer, muster
from battles.referee.locked_battle import LockedBattle
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader

MOST_KEPT = 50


def start(user_id: int, game: Game, level: str = CADET) -> Thread:
    scenario = game.scenarios[game.practice]
    with transaction.atomic():
        campaign = _own_campaign(user_id)
        sides = muster.coloured(campaign, game.sides_of(scenario.setup))
        locked = muster.set_table(campaign, game, f"Practice: {scenario.title}", sides, scenario.setup, user_id)
        locked.battle.computer_level = level
        _seat(locked, user_id, {row.key for row in locked.rows.values() if row.side == sides[0][0]})
        locked.append_note(
            Action.Kind.OPEN, Event("C15", f"You command {sides[0][0]}, against the computer"), _by(user_id)
        )
        muster.begin(locked)
        locked.save()
    computer.answer(locked)
    return locked.thread


def fork(viewer: Viewer, original: Battle) -> Thread:
    """A sandbox: the battle as this player knows it, with dice of its own and the computer in every other seat."""
    user_id = viewer.user_id
    if user_id is None or not viewer.seats or original.phase != Phase.RUNNING:
        raise Refusal("C15", "A sandbox is made from a running battle in which you hold a seat")
    state, now = BattleReader(viewer, original, clock.read()).fork()
    forked = json.loads(dump_state(original.rules, state))
    title = f"Sandbox: {viewer.thread.title.removeprefix('Sandbox: ')}"[:120]
    event = Event("C15", "A sandbox begins, with what you know and new dice. Nothing here counts", Weight.NOTABLE)
    with transaction.atomic():
        locked = muster.set_table(_own_campaign(user_id), original.game, title, original.sides, None, user_id)
        locked.battle.setup["options"] = original.setup.get("options", {})
        if "armoury" in original.setup:
            locked.battle.setup["armoury"] = original.setup["armoury"]
        if linked_rules := original.game.linked_rules:
            linked_rules.copy_provisions(original, locked.battle)
        locked.set_clock(now)
        detail = {"setup": locked.battle.setup, "fork": forked}
        locked.append(Action.Kind.START, Step(state, [event]), _by(user_id), detail=detail)
        _seat(locked, user_id, {row.key for row in viewer.seats})
        locked.save()
    computer.answer(locked)
    return locked.thread


def discard(viewer: Viewer) -> None:
    if viewer.user_id is None or viewer.thread.campaign.practice_of_id != viewer.user_id:
        raise Refusal("C15", "Only a practice battle of your own can be deleted")
    deletion.delete_thread(viewer.thread.pk)


def _own_campaign(user_id: int) -> Campaign:
    about = "Your own battles against the computer. Nobody else can see them, and they count for nothing."
    defaults = {"name": "Practice", "about": about, "private": True}
    campaign, _ = Campaign.objects.get_or_create(practice_of_id=user_id, defaults=defaults)
    Membership.objects.update_or_create(campaign=campaign, user_id=user_id, defaults={"active": True})
    thread_log.require_room(None, user_id)
    if campaign.threads.count() >= MOST_KEPT:
        raise Refusal("C10", f"You can keep {MOST_KEPT} practice battles. Delete one from its page first")
    return campaign


def _seat(locked: LockedBattle, user_id: int, keys: set[str]) -> None:
    for row in locked.rows.values():
        row.player_id, row.computer = (user_id, False) if row.key in keys else (None, True)
    Seat.objects.bulk_update(locked.rows.values(), ["player", "computer"])


def _by(user_id: int) -> ValidatedPost:
    return ValidatedPost(author_id=user_id)
