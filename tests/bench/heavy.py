"""The largest things that the limits allow, made and weighed inside Django."""

import re
import time
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from battles.engine import limits
from battles.forum import deletion, members
from battles.games import GAMES
from battles.models import Battle, Campaign, Membership, Post, Seat, Spending
from battles.referee import computer, locking, muster
from battles.spreadsheets import xlsx_files
from tests.bench.seed import begun, player, slugging_match
from tests.support.cast import ENTERPRISE, RAPTOR, Cast, seed_dice
from tests.support.full_maps import crowded
from tests.support.lists import Lists, copy_battle, grown

ENDLESS = {"emitter_type": "bolt", "hull": 1_000_000, "power": 5_000, "system_hp": 900_000, "crew": 900_000}


def sovereigns(count):
    return {"ship": [{"stock": "Sovereign", "name": f"Ship {n}", "side": "AB"[n % 2]} for n in range(count)]}


def mustered(campaign, rules_id, setup, opener):
    game = GAMES[rules_id]
    return muster.open_battle(opener.pk, campaign.pk, game, title="Large", sides=game.sides_of(setup), setup=setup).pk


def endless(campaign, opener):
    setup = {"options": {"pacing": "rounds"}, "ship": [ENTERPRISE | ENDLESS, RAPTOR | ENDLESS]}
    thread = begun(campaign, GAMES["power"], setup, [opener, opener])
    Seat.objects.filter(battle=thread.pk).update(player=None, computer=True)
    return thread.pk


def site(folder):
    call_command("migrate", verbosity=0)
    seed_dice(pytest.MonkeyPatch(), 0)
    others, heavy, rival = [player("tess"), player("tom")], player("heavy"), player("rival")
    campaign = members.found(Campaign(name="Heavy"), heavy.pk)
    duel = slugging_match(campaign, others, 10).pk
    fleets = {size: begun(campaign, GAMES["tiles"], sovereigns(size), [heavy, rival]).pk for size in (2, 20, 200)}
    campaigns = Campaign.objects.bulk_create(Campaign(name=f"War {number}") for number in range(200))
    Membership.objects.bulk_create(Membership(campaign=campaign, user=heavy, is_gm=True) for campaign in campaigns)
    copy_battle(slugging_match(campaign, [heavy, rival], 10).pk, 2_000)
    rows = [["Class", "Hull", "Power", "Crew"], *([f"Class {n}", 50, 30, 90] for n in range(480))]
    Path(folder, "classes.xlsx").write_bytes(xlsx_files.write("Classes", rows))
    found = {
        "sessions": {"other": others[0].session, "heavy": heavy.session},
        "campaign": campaign.pk,
        "new_thread": f"{campaign.boards.first().get_absolute_url()}new/",
        "duel": duel,
        "fleets": fleets,
        "flagship": Battle.objects.get(pk=fleets[200]).setup["ship"][0]["id"],
        "muster": mustered(campaign, "tiles", sovereigns(limits.UNITS - 1), heavy),
        "ground": [mustered(campaign, "ground", crowded(seed)[0], heavy) for seed in range(3)],
        "endless": [endless(campaign, player(f"opener{number}")) for number in range(8)],
    }
    Spending.objects.all().delete()
    return found


def last_unit(battle_id):
    return Battle.objects.get(pk=battle_id).setup["ship"][-1]["id"]


def wake(battle_ids):
    for battle_id in battle_ids:
        locking.bring_up_to_date(battle_id)


def stop(battle_ids):
    """How many moves the computer has made in them."""
    Battle.objects.filter(pk__in=battle_ids).update(paused=True, computer_due_at=None)
    return Post.objects.filter(thread__in=battle_ids, by_computer=True).count()


def long_lists():
    """The number of pages, and those that have grown."""
    with transaction.atomic():
        lists = Lists(Cast.make())
        lists.lengthen_to(105)
        before = lists.weigh()
        lists.lengthen_to(10_500)
        after = lists.weigh()
        transaction.set_rollback(True)
    return len(before), grown(before, after)


def large_campaign():
    """One battle in which a computer's long report stands 2,000 times. Its id, and the megabytes of its log."""
    campaign = members.found(Campaign(name="Doomed"), (opener := player("doomed")).pk)
    battle_id = endless(campaign, opener)
    locking.bring_up_to_date(battle_id)
    computer.take_turns(battle_id)
    stop([battle_id])
    post = Post.objects.filter(thread=battle_id, by_computer=True).earliest("place")
    action = post.action
    with transaction.atomic():
        for number in range(1_000, 3_000):
            action.pk, action.number, action._state.adding = None, number, True
            action.save()
            post.pk, post.action, post.place, post.key = None, action, number, f"{number:012}"
            post.save()
    return campaign.pk, 2_000 * len(str([action.events, action.rolls])) / 1e6


def delete(campaign_id):
    """In a fresh process: its seconds, and its greatest size in megabytes."""
    began = time.perf_counter()
    deletion.delete_campaign(Campaign.objects.get(pk=campaign_id))
    peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]
    return time.perf_counter() - began, int(peak) / 1024
