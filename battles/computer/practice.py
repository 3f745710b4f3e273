"""A player's private battles against the computer. They have no deadlines, and count for nothing."""

import json

from django.db import transaction

from battles import removal
from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.engine.protocol import Step
from battles.engine.storage import dump_state
from battles.forum import ledger
from battles.forum.draft import Writing
from battles.games import Game
from battles.models import Action, Battle, Campaign, Membership, Phase, Seat, Thread
from battles.referee import clock, computer, muster
from battles.referee.table import Table
from battles.visibility.access import Viewer
from battles.visibility.sight import Lookout

MOST_KEPT = 50


def start(user_id: int, game: Game) -> Thread:
    scenario = game.scenarios[game.practice]
    with transaction.atomic():
        campaign = _own_campaign(user_id)
        sides = muster.coloured(campaign, game.sides_of(scenario.setup))
        table = muster.set_table(campaign, game, f"Practice: {scenario.title}", sides, scenario.setup, user_id)
        _seat(table, user_id, {row.key for row in table.rows.values() if row.side == sides[0][0]})
        table.note(Action.Kind.OPEN, Event("C15", f"You command {sides[0][0]}, against the computer"), _by(user_id))
        muster.begin(table)
        table.save()
    computer.answer(table)
    return table.thread


def fork(viewer: Viewer, original: Battle) -> Thread:
    """A sandbox: the battle as this player knows it, with dice of its own and the computer in every other seat."""
    user_id = viewer.user_id
    if user_id is None or not viewer.seats or original.phase != Phase.RUNNING:
        raise Refusal("C15", "A sandbox is made from a running battle in which you hold a seat")
    state, now = Lookout(viewer, original, clock.read()).fork()
    forked = json.loads(dump_state(original.rules, state))
    title = f"Sandbox: {viewer.thread.title.removeprefix('Sandbox: ')}"[:120]
    event = Event("C15", "A sandbox begins, with what you know and new dice. Nothing here counts", Weight.NOTABLE)
    with transaction.atomic():
        table = muster.set_table(_own_campaign(user_id), original.game, title, original.sides, None, user_id)
        table.battle.setup["options"] = original.setup.get("options", {})
        if linkage := original.game.linkage:
            linkage.copy_provisions(original, table.battle)
        table.set_clock(now)
        detail = {"setup": table.battle.setup, "fork": forked}
        table.append(Action.Kind.START, Step(state, [event]), _by(user_id), detail=detail)
        _seat(table, user_id, {row.key for row in viewer.seats})
        table.save()
    computer.answer(table)
    return table.thread


def discard(viewer: Viewer) -> None:
    if viewer.user_id is None or viewer.thread.campaign.practice_of_id != viewer.user_id:
        raise Refusal("C15", "Only a practice battle of your own can be deleted")
    removal.delete_thread(viewer.thread.pk)


def _own_campaign(user_id: int) -> Campaign:
    about = "Your own battles against the computer. Nobody else can see them, and they count for nothing."
    defaults = {"name": "Practice", "about": about, "private": True}
    campaign, _ = Campaign.objects.get_or_create(practice_of_id=user_id, defaults=defaults)
    Membership.objects.update_or_create(campaign=campaign, user_id=user_id, defaults={"active": True})
    ledger.require_room(None, user_id)
    if campaign.threads.count() >= MOST_KEPT:
        raise Refusal("C10", f"You can keep {MOST_KEPT} practice battles. Delete one from its page first")
    return campaign


def _seat(table: Table, user_id: int, keys: set[str]) -> None:
    for row in table.rows.values():
        row.player_id, row.computer = (user_id, False) if row.key in keys else (None, True)
    Seat.objects.bulk_update(table.rows.values(), ["player", "computer"])


def _by(user_id: int) -> Writing:
    return Writing(author_id=user_id)
