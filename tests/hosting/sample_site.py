"""A small site with something of everything: running, finished and archived battles of every game, and a war.

`python -m tests.hosting.sample_site FILE` writes its backup. Each release adds one to `releases`, for good.
"""

import sys
import tempfile
from pathlib import Path

from tests.support.running import Site

STORIES = ("“Hold her steady,” said the captain, and *meant* it.", "", "Somewhere aft, a pump began to scream.")


def fill():
    from django.conf import settings
    from django.core.management import call_command

    from battles.engine import limits
    from spacewars.accounts.models import User
    from tests.support.cast import Cast

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    limits.POSTS_A_MINUTE = limits.POSTS
    call_command("migrate", verbosity=0)
    cast = Cast.make()
    for add in (_awkward_values, _every_game, _a_war, _belongings):
        add(cast)
    User.objects.create_user("gone").delete()


def _awkward_values(cast):
    """Those that are most easily spoilt on the way."""
    from django.contrib.auth.models import Permission

    from battles.forum import editing
    from battles.gm import moderation
    from tests.support.cast import post, viewer
    from tests.support.pictures import uploaded

    duel, (_, picture) = cast.duel(accuracy="dice"), uploaded(cast.ada)
    shot = post(cast.ada, duel, "fire photon at Raptor x2", f'Qapla’ 🖖 \\n "é"\n\n{picture}\n/roll 2d6')
    editing.edit(viewer(cast.ada, duel), shot, f"{shot.text}\nFire at will, @kor.")
    post(cast.kor, duel, text="Psst.", to="gm")
    question = post(cast.kor, duel, text="ask gm can I hide behind the moon?")
    moderation.complain(viewer(cast.ada, duel), question, "He knows that there is no moon.")
    cast.discussion()
    cast.gwen.user_permissions.add(Permission.objects.get(codename="view_user"))


def _every_game(cast):
    from battles.games import GAMES
    from battles.models import Thread
    from tests.support import fights
    from tests.support.boarding import board, standoff

    for rules, game in GAMES.items():
        running, finished = (fights.fight(fights.begin(cast, rules), moves, STORIES) for moves in (5, 500))
        fights.finish(cast, finished)
        for thread, title in ((running, "under way"), (finished, "fought out")):
            Thread.objects.filter(pk=thread.pk).update(title=f"{game.title}, {title}")
    fights.archive(cast, fights.fight(fights.begin(cast, "tiles"), 4, STORIES))
    board(cast, standoff(cast))


def _a_war(cast):
    from tests.support.cast import post
    from tests.support.war import War

    war = War(cast)
    war.garrison(war.klingon, war.kronos)
    ours, theirs = war.ship("Intrepid", war.earth), war.ship("Talon", war.klingon)
    war.troops("Marines", war.earth, 60, aboard=ours)
    thread = war.fight("power", [ours], [theirs], accuracy="always")
    war.correct(thread, {"Talon.raised": False})
    post(cast.ada, thread, "fire photonic at Talon x2")
    war.close(thread, "Earth")
    war.sail(war.kronos, war.ship("Columbia", war.earth, war.sol))
    war.order(war.commission("tiles", "Vigil", war.earth, war.place("Wolf 359", 10, 1), fighters=2), "claim")
    war.engage()


def _belongings(cast):
    from battles.api.models import Token
    from battles.games import GAMES
    from battles.practice import practice_battles
    from ground.maps import approvals
    from ground.maps.stock import STOCK
    from ships.shipyard.models import ShipDesign
    from tests.support.cast import VIGIL

    approvals.draft(cast.campaign, cast.ada.pk, "The Keep", "", STOCK["three-fords"].layout)
    ShipDesign.objects.create(owner=cast.ada, name="Sentinel", text=VIGIL["design"], shared=True)
    Token.issue(cast.ada.pk, "My bot", may_post=True)
    practice_battles.start(cast.ada.pk, GAMES["initiative"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        with site.backstage("tests.hosting.sample_site") as call:
            call("fill")
        sys.exit(site.command("backup", Path(sys.argv[1]).resolve(), capture_output=False).returncode)
