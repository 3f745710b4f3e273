"""The fixed cast of the site's tests, and short ways to have them act through the services."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from types import SimpleNamespace

from django.db.models import F
from django.test import Client, TestCase

from battles.forum import characters, discussions, members
from battles.forum.draft import Draft
from battles.games import GAMES
from battles.models import Battle, Campaign, Character, Heartbeat, Thread
from battles.notices.models import Notice
from battles.referee import muster, posting, sweep
from battles.referee.pace import Pace
from battles.visibility.access import viewer_of
from spacewars.accounts.models import User

PASSWORD = "warp-factor-nine"
ENTERPRISE = {"name": "Enterprise", "side": "Earth", "hull": 100, "shields": 40, "power": 52, "battery": 15}
ENTERPRISE |= {"emitters": 3, "emitter_damage": 8, "forward_tubes": 2, "aft_tubes": 1, "torpedoes": ["photon"]}
ENTERPRISE |= {"crew": 1000, "min_crew": 100, "system_hp": 100}
RAPTOR = ENTERPRISE | {"name": "Raptor", "side": "Klingon", "crew": 500, "min_crew": 250}
VIGIL = {"name": "Vigil", "side": "Earth", "design": "IOLST.\nIOGRRD\nIRBNC.\n.E...."}


@dataclass
class Cast:
    """Gwen is the campaign's GM. Ada and Amy are of Earth, Kor is a Klingon, and Sam is in no campaign."""

    gwen: User
    ada: User
    amy: User
    kor: User
    sam: User
    campaign: Campaign

    @classmethod
    def make(cls):
        people = [
            User.objects.create_user(name, f"{name}@example.org", PASSWORD)
            for name in ("gwen", "ada", "amy", "kor", "sam")
        ]
        cast = cls(*people, members.found(Campaign(name="Altair War"), people[0].pk, ["Earth", "Klingon"]))
        earth, klingon = cast.campaign.factions.all()
        for user, faction in ((cast.ada, earth), (cast.amy, earth), (cast.kor, klingon)):
            members.choose_faction(cast.campaign, user.pk, faction)
        return cast

    def discussion(self, text="Hailing frequencies open.", faction=None):
        return discuss(self.ada, self.campaign, "Mess hall", text, faction)

    def board(self, name):
        return self.campaign.boards.get(name=name)

    def new_thread(self, board="Battles"):
        return f"{self.board(board).get_absolute_url()}new/"

    def character(self, user, name, **fields):
        return characters.store(Character(campaign=self.campaign, player=user, name=name, **fields))

    def scene(self, user=None, text="The doors open.", board="The story", speaker=None, **details):
        thread = Thread(campaign=self.campaign, board=board and self.board(board), **{"title": "Parley"} | details)
        draft = Draft(text=text, speaker=str(speaker.pk) if speaker else "")
        return discussions.open_discussion((user or self.ada).pk, thread, draft)

    def muster(self, rules="power", deadline_hours=None, sides=("Earth", "Klingon"), pace=None, **options):
        return muster.open_battle(
            self.ada.pk,
            self.campaign.pk,
            GAMES[rules],
            title="Battle of Altair",
            sides=sides,
            setup={"options": options},
            pace=pace or Pace(deadline_hours=deadline_hours),
        )

    def duel(self, enterprise=(), raptor=(), **options):
        """Ada's Enterprise against Kor's Raptor, under way. Every shot hits unless `accuracy` says otherwise."""
        thread = self.muster(**{"accuracy": "always"} | options)
        muster.enlist(viewer(self.ada, thread), ENTERPRISE | dict(enterprise))
        muster.enlist(viewer(self.kor, thread), RAPTOR | dict(raptor))
        muster.start(viewer(self.ada, thread))
        return thread


def discuss(user, campaign, title, text, faction=None):
    """Where anyone can answer, or in a faction's war room."""
    board = faction.boards.get() if faction else campaign.boards.get(takes_battles=True)
    return discussions.open_discussion(user.pk, Thread(campaign=campaign, board=board, title=title), Draft(text=text))


def seed_dice(monkeypatch, seed):
    """Battles' secrets and units' ids, from which every roll follows."""
    random = Random(seed)
    source = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    for module in ("battles.models.battles", "battles.referee.muster"):
        monkeypatch.setattr(f"{module}.secrets", source)


def viewer(user, thread):
    return viewer_of(user.pk if user else None, thread.pk)


def post(user, thread, orders="", text="", **more):
    draft = Draft(orders=orders, text=text, **{"token": secrets.token_hex(4)} | more)
    return posting.submit_post(viewer(user, thread), draft)


def battle(thread):
    return Battle.objects.get(pk=thread.pk)


def facts(thread):
    """As stored: time changes them only once a tick or a post has caught the battle up."""
    stored = battle(thread)
    return stored.rules.facts(stored.load_state())


def told(user, kind):
    return list(Notice.objects.filter(user=user, kind=kind).order_by("pk").values_list("text", flat=True))


def signed_in(user, **options):
    client = Client(**{"headers": {"Origin": "http://testserver"}} | options)
    if user:
        client.force_login(user)
    return client


class SiteClock:
    """Moves the wall clock."""

    def __init__(self, traveller):
        self.traveller = traveller

    def outage(self, **span):
        """Time passes with the site down."""
        self.traveller.shift(timedelta(**span))

    def wait(self, tick=True, **span):
        """Time passes with the site up; then beat ticks, unless told not to."""
        self.traveller.shift(timedelta(**span))
        Heartbeat.objects.update(seen_at=F("seen_at") + int(timedelta(**span).total_seconds()))
        if tick:
            sweep.run()
            sweep.play_computer()


def delete_as_operator(model, pk):
    """The admin deletes once its own transaction is over."""
    root = signed_in(User.objects.create_superuser("root"))
    with TestCase.captureOnCommitCallbacks(execute=True):
        assert root.post(f"/admin/{model}/{pk}/delete/", {"post": "yes"}).status_code == 302
