"""A small site with something of everything: a battle of every game in mid fight, a war, and a story.

`python -m tests.hosting.sample_site FILE` writes its backup. Each release adds one to `releases`, for good.
"""

import io
import sys
import tempfile
from pathlib import Path

from spacewars.hosting.backups import file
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
    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    cast = Cast.make()
    for add in (_awkward_values, _every_game, _a_war, _belongings, _a_story, _keeping_up, _moving_in):
        add(cast)
    User.objects.create_user("gone").delete()
    _chores()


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
        running = fights.fight(fights.begin(cast, rules), 5, STORIES)
        Thread.objects.filter(pk=running.pk).update(title=f"{game.title}, under way")
    fights.finish(cast, fights.fight(fights.begin(cast, "tiles"), 4, STORIES))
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


def _a_story(cast):
    from battles.forum import applications, boards, lore
    from battles.models import Board, Character, Circle, Thread
    from battles.models.threads import id_marks
    from battles.visibility.access import role_in
    from tests.support.cast import post
    from tests.support.pictures import upload

    campaign, (earth, klingon) = cast.campaign, cast.campaign.factions.all()
    reyes = cast.character(cast.ada, "Reyes", faction=earth, ship="Resolute", gm_notes="She knows.")
    korrd = cast.character(cast.kor, "Korrd", faction=klingon, ship="Somraw")
    cast.character(None, "The Envoy")
    _send(cast.ada, f"{reyes.get_absolute_url()}portrait/", picture=upload())

    scene = cast.scene(speaker=reyes, setting="Altair", episode=campaign.episodes.create(title="One"))
    post(cast.kor, scene, text="We come from [[Altair]]. [private=ada]Trust nobody.[/private]", speaker=str(korrd.pk))
    post(cast.ada, scene, text="Keep him talking.", to="side", speaker=str(reyes.pk))
    _send(cast.ada, f"{campaign.get_absolute_url()}battles/new/?scene={scene.pk}&rules=power")
    _send(cast.ada, f"{scene.get_absolute_url()}together/", people=[cast.kor.pk], text="They both spoke at once.")

    pair = id_marks([cast.ada.pk, cast.kor.pk])
    boards.add(Board(campaign=campaign, name="Back channel", read_by=Circle.CHOSEN, people=pair, write_by="all"))
    cast.scene(title="In the airlock", board=None, readers=pair, speaker=reyes)

    gm, amy = (role_in(user.pk, campaign.pk)[1] for user in (cast.gwen, cast.amy))
    lore.save(gm, Thread(campaign=campaign, title="Altair"), "A star. [private=GM]It is dying.[/private]", None)
    helm = campaign.positions.create(title="Helm")
    applications.apply(amy, Character(campaign=campaign, name="Vey"), helm, {"Why?": "I can fly."})


def _keeping_up(cast):
    import json

    from battles.models import Thread
    from tests.support.cast import post, signed_in
    from tests.support.notices import choose

    scene = Thread.objects.get(title="Parley")
    _send(cast.amy, f"{scene.board.get_absolute_url()}follow/", level="watch")
    post(cast.kor, scene, text="Well, @ada?")
    choose(cast.kor, result_site=None)
    draft = {"id": "a", "form": scene.get_absolute_url(), "title": scene.title, "savedAt": 1}
    draft["fields"] = {"text": ["Reyes took her time."]}
    changes = json.dumps({"kept": [draft], "dropped": {}})
    signed_in(cast.ada).post(f"/drafts/sync/?user={cast.ada.pk}", {"changes": changes})


def _moving_in(cast):
    from battles.models import Thread
    from battles.referee import muster
    from tests.support import fights
    from tests.support.cast import battle, signed_in, viewer
    from tests.support.old_posts import move_in
    from tests.support.packs import STOCK_PACK, bring_in

    home = cast.campaign.get_absolute_url()
    move_in(cast)
    signed_in(cast.ada).post(f"{home}old-authors/", {"claim": cast.campaign.old_authors.get(name="Zoë").pk})

    # The pack's own weapons, in a round for which one side has sealed its orders.
    bring_in(cast.gwen, cast.campaign, STOCK_PACK.read_bytes())
    scenario = cast.campaign.scenarios.get(rules_id="power")
    _send(cast.gwen, f"{home}battles/new/?rules=power&scenario=saved-{scenario.pk}")
    thread = Thread.objects.get(title=scenario.title)
    for user, seat in zip((cast.ada, cast.kor), battle(thread).seats.all(), strict=True):
        muster.take_seat(viewer(user, thread), seat.key)
    muster.start(viewer(cast.gwen, thread))
    fights.fight(thread, 3, STORIES)


def _chores():
    """Which beat would have done."""
    from battles.archive.tasks import file_battles
    from battles.notices.tasks import send_notices
    from battles.search.tasks import index_reports

    file_battles()
    index_reports()
    send_notices()


def _send(user, address, **changes):
    from tests.support import pages
    from tests.support.cast import signed_in

    answer = pages.fill(signed_in(user), address, **changes)
    assert answer.status_code == 302, (address, answer.status_code)


def main(path):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        with site.backstage("tests.hosting.sample_site") as call:
            call("fill")
        made = io.BytesIO(site.command("backup", "-", text=False, check=True).stdout)
    header = file.read_header(made)
    header.source = "SQLite"  # without its maker's folder
    with path.open("xb") as out:  # a released sample is never made again
        file.write(out, [header, *file.read_body(made)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
