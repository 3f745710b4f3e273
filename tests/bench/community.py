"""A site with something for every route to point to, and every list in it as long as its scale says."""

import secrets
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from battles.api.models import Token
from battles.engine import limits
from battles.exports.formats import Options, download
from battles.forum import lore, members
from battles.models import Campaign, Character, Episode, Follow, Post, Spending, Thread
from battles.notices.models import Notice
from battles.prose.markup import render
from battles.referee import gm
from battles.visibility.access import role_in
from battles.war.models import Entry, Unit
from ground.maps import approvals
from ground.maps.stock import STOCK
from ships.officers.models import Officer
from ships.shipyard.models import ShipDesign
from spacewars.accounts.models import User
from tests.bench.seed import STORY, copy_of, slugging_match
from tests.support.cast import Cast, seed_dice, viewer
from tests.support.lists import Lists
from tests.support.routes import ROUTES
from tests.support.routes.route import VISITORS
from tests.support.world import World

# Of each, at a scale of 1. Members come with as many campaigns and audit entries, and three times as many battles.
MEMBERS, THREADS, CHARACTERS, UNITS, NOTICES, DESIGNS, LORE, MAPS = 10, 100, 5, 4, 10, 5, 3, 1
POSTS_A_THREAD, POSTS_A_BATTLE = 10, 100
SHOT = "fire bolt 1 at Raptor"
ASKED = {"search": "?q=salvo"}  # which most posts have


def site(scale):
    """Each request to time: its kind, address, credentials and body."""
    call_command("migrate", verbosity=0)
    patch = pytest.MonkeyPatch()
    seed_dice(patch, 0)
    patch.setattr(limits, "POSTS_A_MINUTE", 1_000)
    cast = Cast.make()
    world = World(cast)
    battle = slugging_match(cast.campaign, [cast.ada, cast.kor], POSTS_A_BATTLE)
    with transaction.atomic():
        scene = _write_story(cast, scale)
        _stock_up(cast, scale)
        Lists(cast).lengthen_to(MEMBERS * scale)
    Spending.objects.all().delete()
    sessions = {name: world.clients[name].cookies["sessionid"].value for name in ("owner", "gm")}
    world.targets["thread"] = [([battle.pk], None, None)]
    requests = _pages(world, sessions)
    requests["scene"] = {"path": scene.get_absolute_url(), "session": sessions["owner"]}
    return requests | _calls(cast, battle, scene)


def _pages(world, sessions):
    """As a player, or else as the GM, or else signed out."""
    pages = {}
    for name, route in ROUTES.items():
        outcomes = dict(zip(VISITORS, route.get, strict=True))
        if visitors := [visitor for visitor in ("owner", "gm", "stranger") if outcomes[visitor] == "o"]:
            path = reverse(name, args=world.targets[route.of][0][0]) + ASKED.get(name, route.query)
            pages[name] = {"path": path, "session": sessions.get(visitors[0], "")}
    return pages


def _calls(cast, battle, scene):
    token = Token.issue(cast.ada.pk, "Bench", True, True)
    calls = {}
    for name in ROUTES:
        if name.startswith("api:") and "_" in name:
            thread = scene if "scene" in name else battle
            args = [] if name in ("api:list_battles", "api:list_scenes") else [thread.pk]
            calls[name] = {"path": reverse(name, args=args), "token": token}
    calls["api:preview_orders"]["data"] = {"orders": SHOT}
    calls["api:make_post"]["data"] = {"orders": SHOT, "text": STORY}
    calls["api:make_scene_post"]["data"] = {"text": STORY}
    return calls


def _write_story(cast, scale):
    """Returns a scene of a full page."""
    campaign, players = cast.campaign, [cast.ada, cast.amy, cast.kor]
    officers = Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Officer {n}", player=players[n % 3] if n < 6 else cast.sam)
        for n in range(CHARACTERS * scale)
    )
    episodes = Episode.objects.bulk_create(Episode(campaign=campaign, title=f"Part {n}") for n in range(scale))
    board, now = cast.board("The story"), timezone.now() - timedelta(days=1)
    lengths = [25, *[POSTS_A_THREAD] * (THREADS * scale - 1)]
    scenes = Thread.objects.bulk_create(
        Thread(campaign=campaign, board=board, title="A scene", episode=episodes[n % scale], length=size, listed=size)
        for n, size in enumerate(lengths)
    )
    words = {"text": STORY, "html": render(STORY).html, "listed": True, "created_at": now, "changed_at": now}
    for scene in scenes:
        speakers = [officers[(scene.pk + n) % len(officers)] for n in range(scene.length)]
        Post.objects.bulk_create(
            Post(thread=scene, place=n, number=n, author=speaker.player, speaker=speaker, character=speaker, **words)
            for n, speaker in enumerate(speakers, 1)
        )
    Follow.objects.bulk_create(Follow(user=cast.ada, thread=scene) for scene in scenes[: 5 * scale])
    Thread.objects.update(told=F("listed"))
    role = role_in(cast.gwen.pk, campaign.pk)[1]
    for number in range(LORE * scale):
        lore.save(role, Thread(campaign=campaign, title=f"World {number}"), STORY, None)
    Officer.objects.bulk_create(Officer(campaign=campaign, character=officer, job="pilot") for officer in officers)
    return scenes[0]


def _stock_up(cast, scale):
    campaign = Campaign.objects.get(pk=cast.campaign.pk)
    _copy(Unit.objects.get(name="Enterprise"), UNITS * scale)
    _copy(ShipDesign.objects.get(shared=True), DESIGNS * scale)
    _copy(Notice.objects.filter(user=cast.ada, post=None).earliest("pk"), NOTICES * scale)
    _copy(Entry.objects.filter(campaign=campaign).earliest("pk"), NOTICES * scale)
    for number in range(MAPS * scale):
        Spending.objects.all().delete()
        approvals.approve(approvals.draft(campaign, cast.gwen.pk, f"Ford {number}", "", STOCK["three-fords"].layout), 1)


def _copy(row, count):
    copies = [copy_of(row) for _ in range(count)]
    for number, copy in enumerate(copies):
        if hasattr(row, "key"):
            copy.key = secrets.token_hex(len(row.key) // 2)
        if "name" in vars(row):
            copy.name = f"{row.name} {number}"
    type(row).objects.bulk_create(copies)


def export_a_battle(posts, path):
    """For the commands that read one. Returns a campaign that it can be imported into."""
    campaign, (ada, kor, gwen) = Campaign.objects.earliest("pk"), map(_user, ("ada", "kor", "gwen"))
    thread = slugging_match(campaign, [ada, kor], posts)
    gm.end(viewer(gwen, thread), "", "Time is up.")
    gm.archive(viewer(gwen, thread), "Well fought.")
    response = download(viewer(gwen, thread), "json", Options())
    Path(path).write_bytes(response.getvalue())
    return members.found(Campaign(name="Imports"), gwen.pk).pk


def _user(name):
    return User.objects.get(username=name)
