"""A site with something for every route to point to."""

import re
from contextlib import contextmanager

from django.db import connection, transaction

from battles.forum import editing, members
from battles.models import Campaign
from spacewars.accounts import first_run
from spacewars.accounts.models import Invitation, SitePolicy, User
from tests.support.cast import PASSWORD, discuss, post, signed_in, viewer
from tests.support.routes import FEATURES
from tests.support.routes.route import AUDIENCES, MISSING, VISITORS

PASSING = ("django_session", "cache", "battles_heartbeat", "battles_spending")


class World:
    """One campaign, public or private, with a secret of each kind in it."""

    def __init__(self, cast, private=False):
        SitePolicy.current()
        rival = User.objects.create_user("otto", password=PASSWORD)
        members.found(Campaign(name="Another War"), rival.pk)
        people = (None, cast.sam, cast.kor, cast.amy, cast.ada, cast.gwen, rival)
        self.clients = {name: signed_in(user) for name, user in zip(VISITORS, people, strict=True)}
        campaign, earth = cast.campaign, cast.campaign.factions.first()
        muster, battle, talk = cast.muster(), cast.duel(), cast.discussion()
        plans = discuss(cast.ada, campaign, "faction-secret", "faction-secret", earth)
        whispers = [post(cast.ada, thread, text="whisper-secret one", to="gm") for thread in (battle, talk)]
        editing.edit(viewer(cast.ada, talk), whispers[1], "whisper-secret two")
        order = post(cast.ada, battle, "raise shields", "Shields up.")
        Campaign.objects.filter(pk=campaign.pk).update(private=private)
        invitation = Invitation.objects.create()

        self.secrets = {"faction-secret": AUDIENCES["faction"], "whisper-secret": AUDIENCES["whisper"]}
        self.secrets |= {campaign.invite_code: {"gm"}, invitation.code: set(), battle.battle.secret: set()}
        self.secrets |= {"ada@example.org": {"owner"}} | {whisper.key: AUDIENCES["whisper"] for whisper in whispers}
        if private:
            self.secrets |= dict.fromkeys([campaign.name, battle.title, "Shields up."], AUDIENCES["private"])
        kind = "private" if private else "public"
        # For each kind of address: its arguments, who may know of it, and the arguments of one that is missing.
        self.targets = {
            "site": [([], "public", None)],
            "game": [(["power"], "public", None)],
            "player": [([cast.ada.pk], "public", None)],
            "first-run": [([first_run.first_run_link().split("/")[-2]], "public", None)],
            "invitation": [([invitation.code], "public", None)],
            "invite": [([campaign.invite_code], "public", None)],
            "email-key": [(["forged"], "public", None)],
            "reset-key": [(["1", "forged"], "public", None)],
            "campaign": [([campaign.pk], kind, [MISSING])],
            "faction": [([campaign.pk, earth.pk], kind, [MISSING, MISSING])],
            "member": [([campaign.pk, cast.amy.pk], kind, [MISSING, MISSING])],
            "muster": [([muster.pk], kind, [MISSING])],
            "battle": [([battle.pk], kind, [MISSING])],
            "thread": [
                ([battle.pk], kind, [MISSING]),
                ([talk.pk], kind, [MISSING]),
                ([plans.pk], "faction", [MISSING]),
            ],
            "post": [
                ([order.key], kind, ["0" * 12]),
                ([plans.posts.get().key], "faction", ["0" * 12]),
                *(([whisper.key], "whisper", ["0" * 12]) for whisper in whispers),
            ],
        }
        for feature in FEATURES:
            self.targets |= feature.targets(cast, kind) if hasattr(feature, "targets") else {}
            self.secrets |= {
                secret: AUDIENCES[audience] for secret, audience in getattr(feature, "SECRETS", {}).items()
            }
        self.targets["thread"] += self.targets.pop("story-thread")

    def ask(self, visitor, method, url, data):
        """The response and whether it wrote anything, which is then undone."""
        client, writes = self.clients[visitor], []
        cookies = client.cookies.output(header="", attrs=[], sep=";")

        def watch(execute, sql, *more):
            written = re.match(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"', sql)
            if written and written[1] not in PASSING:
                writes.append(sql)
            return execute(sql, *more)

        with undone(), connection.execute_wrapper(watch):
            response = client.post(url, data) if method == "post" else client.get(url)
        client.cookies.clear()
        client.cookies.load(cookies)
        return response, writes


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
