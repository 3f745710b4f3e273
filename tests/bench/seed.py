"""Battles to measure, made through the rules service."""

from copy import copy
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import F
from django.test import Client

from battles.engine.events import Knowledge
from battles.engine.protocol import Step
from battles.forum import members
from battles.forum.draft import ValidatedPost
from battles.games import GAMES
from battles.models import Action, Campaign, Phase, Post, Snapshot, Spending, Thread
from battles.models.threads import POSTS_A_PAGE, new_post_key
from battles.prose.markup import render
from battles.referee import locking, muster
from battles.referee.pace import Pace
from spacewars.accounts.models import User
from tests.support.cast import ENTERPRISE, RAPTOR, seed_dice

STORY = (
    "The deck plates shook as the second salvo went out. “Hold her steady,” said the captain, and *meant* it.\n\n"
    "Somewhere aft a pump had begun to scream. Nobody looked up from their boards: the enemy was turning, slowly, "
    "and for a few seconds there would be a gap in its shields that a **careful** gunner might use."
)
STURDY = {"emitter_type": "bolt", "hull": 900_000, "power": 900_000, "system_hp": 900_000, "crew": 900_000}
SHOTS = {"Earth": "fire bolt 1 at Raptor", "Klingon": "fire bolt 1 at Enterprise"}


def player(name):
    user = User.objects.create_user(name)
    client = Client()
    client.force_login(user)
    user.session = client.cookies["sessionid"].value
    return user


def begun(campaign, game, setup, players):
    """The players take the sides in order."""
    with transaction.atomic():
        sides = game.sides_of(setup)
        locked = muster.set_table(campaign, game, game.title, muster.coloured(campaign, sides), setup, players[0].pk)
        Pace(deadline_hours=48).set_on(locked.battle)
        for row in locked.rows.values():
            row.player = players[sides.index(row.side)]
            row.save()
        muster.begin(locked)
        locked.save()
    return locked.thread


def write(locked, seats, orders=""):
    writing = ValidatedPost(author_id=locked.rows[seats[0].key].player_id, prose=render(STORY))
    if not orders:
        return locked.append(Action.Kind.TALK, Step(locked.state), writing, seats=seats)
    step = locked.rules.play(locked.state, [seat.key for seat in seats], orders, locked.dice, locked.now)
    return locked.append(Action.Kind.ORDERS, step, writing, seats=seats, orders=orders)


def in_mid_fight(campaign, game, players):
    """Its first battle's scenario, with a full page of stories, orders and reports, and the first player to move."""
    thread = begun(campaign, game, game.scenarios[game.practice].setup, players)
    with locking.lock_battle(thread.pk) as locked:
        while locked.thread.listed < POSTS_A_PAGE:
            awaited = [seat for seat in locked.seats() if seat.awaited]
            if not awaited:
                break
            seats = locked.held_with(awaited[-1])
            is_first = locked.rows[seats[0].key].player_id == players[0].pk
            if is_first and locked.thread.listed > 6:  # any more could end the battle
                write(locked, seats)
                continue
            view = locked.rules.view(locked.state, Knowledge(frozenset({seats[0].side})))
            write(locked, seats, locked.rules.captain(view, [seat.key for seat in seats], locked.now, 0))
    # Lucky shots can end it early.
    return thread if locked.battle.phase == Phase.RUNNING else in_mid_fight(campaign, game, players)


def slugging_match(campaign, players, posts):
    """A power duel that can take any number of posts, each with a story and a shot."""
    setup = {"options": {"pacing": "clock"}, "ship": [ENTERPRISE | STURDY, RAPTOR | STURDY]}
    thread = begun(campaign, GAMES["power"], setup, players)
    with locking.lock_battle(thread.pk) as locked:
        while locked.thread.listed < posts:
            seat = locked.seats()[locked.thread.listed % 2]
            locked.move_to(locked.now + 3600)
            write(locked, [seat], SHOTS[seat.side])
        locked.set_clock(locked.now)
    return thread


def lengthened(thread, times):
    """Its rows are copied, since playing 100,000 posts would take minutes. Its chain no longer verifies."""
    thread.refresh_from_db()
    posts = list(thread.posts.select_related("action").order_by("place"))
    states = dict(Snapshot.objects.filter(action__battle_id=thread.pk).values_list("action__number", "compressed"))
    with transaction.atomic():
        for lap in range(1, times):
            on = lap * thread.length
            actions = Action.objects.bulk_create(copy_of(post.action, number=post.place + on) for post in posts)
            Snapshot.objects.bulk_create(
                Snapshot(action=action, compressed=states[action.number - on])
                for action in actions
                if action.number - on in states
            )
            Post.objects.bulk_create(
                copy_of(post, action=action, key=new_post_key(), place=action.number, number=post.number + on)
                for post, action in zip(posts, actions, strict=True)
            )
        Thread.objects.filter(pk=thread.pk).update(length=times * thread.length, listed=times * thread.listed)
    return thread


def copy_of(row, **changes):
    twin = copy(row)
    twin.pk = None
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin


def _begin():
    call_command("migrate", verbosity=0)
    seed_dice(pytest.MonkeyPatch(), 0)  # so that each run measures the same battles
    return members.found(Campaign(name="Bench"), player("gwen").pk)


def _settle():
    Post.objects.update(created_at=F("created_at") - timedelta(hours=1))
    Thread.objects.update(told=F("listed"))
    Spending.objects.all().delete()


def games():
    """A battle of each game, and its players' sessions."""
    campaign, players = _begin(), [player("ada"), player("kor")]
    battles = {game.rules.id: in_mid_fight(campaign, game, players).pk for game in GAMES.values()}
    _settle()
    return {"session": players[0].session, "opponent": players[1].session, "games": battles}


def lengths():
    """After `games`. The long one leaves room for the posts that are timed."""
    campaign, players = Campaign.objects.get(), [User.objects.get(username=name) for name in ("ada", "kor")]
    short, long = (slugging_match(campaign, players, 100) for _ in range(2))
    lengthened(long, 998)
    _settle()
    return {"short": short.pk, "long": long.pk}


def crowd(battles):
    """Each with the sessions of its two players and of eight spectators."""
    campaign, found = _begin(), []
    spectators = [player(f"spectator{number}") for number in range(8)]
    for number in range(battles):
        pair = [player(f"earth{number}"), player(f"klingon{number}")]
        sessions = [user.session for user in pair + spectators]
        found.append({"thread": slugging_match(campaign, pair, 10).pk, "sessions": sessions})
    _settle()
    return found
