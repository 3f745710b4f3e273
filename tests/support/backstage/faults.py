"""What the fault tests do on a running site's own database: set the stage, and read what became of it."""

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F

from battles import clock
from battles.engine.dice import commitment
from battles.forum import members
from battles.models import Action, Battle, Campaign, Heartbeat, Phase, Post, Thread
from battles.referee import gm, muster
from battles.referee.locked_battle import ARCHIVE_AFTER
from battles.war.models import Entry
from spacewars.accounts.models import Mail, User
from tests.support.cast import ENTERPRISE, Cast, facts, post, signed_in, viewer
from tests.support.war import War

SHIP = ENTERPRISE | {"power": 400, "battery": 0, "emitter_type": "bolt", "hull": 100_000, "system_hp": 100_000}
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # nobody here signs in by password


def seat_players(battles, ships):
    """A session, a battle, a ship and a target for each."""
    cast, players = Cast.make(), []
    for number in range(battles):
        thread = cast.muster(accuracy="always")
        names = [f"Ship{number}{chr(ord('a') + index)}" for index in range(ships)]
        for index, name in enumerate(names):
            user = User.objects.create_user(name.lower())
            muster.enlist(viewer(user, thread), SHIP | {"name": name, "side": ("Earth", "Klingon")[index % 2]})
            session = signed_in(user).cookies["sessionid"].value
            players.append({"session": session, "thread": thread.pk, "ship": name, "target": names[index ^ 1]})
        muster.start(viewer(cast.ada, thread))
    return players


def end_a_duel(label):
    """Its survival rolls are left to beat, and so is its campaign result: its 72 hours are up as well."""
    people = [User.objects.create_user(f"{label}-{name}") for name in ("gwen", "ada", "amy", "kor", "sam")]
    cast = Cast(*people, members.found(Campaign(name=label), people[0].pk, ["Earth", "Klingon"]))
    war = War(cast)
    members.choose_faction(cast.campaign, cast.ada.pk, war.earth)
    members.choose_faction(cast.campaign, cast.kor.pk, war.klingon)
    ours, theirs = war.ship("Enterprise", war.earth), war.ship("Raptor", war.klingon)
    thread = war.fight("power", [ours], [theirs], accuracy="always", pacing="clock")  # so the shot lands at once
    war.correct(thread, {"Raptor.raised": False})
    post(cast.ada, thread, "fire photonic at Raptor x2")
    gm.end(viewer(cast.gwen, thread), "Earth", "Time.")
    return thread.pk


def end_duels(label, count):
    """All fall due at one moment, so that a worker has a run of them to be killed in."""
    with transaction.atomic():
        ended = [end_a_duel(f"{label}{number}") for number in range(count)]
        Battle.objects.filter(pk__in=ended).update(epoch=F("epoch") - ARCHIVE_AFTER)
    return ended


def archived(ids):
    return Battle.objects.filter(pk__in=ids, phase=Phase.ARCHIVED).count()


def endings(ids):
    """For each battle, how many times it was settled, had its survival rolled, was archived, and won its place."""
    found = []
    for pk in ids:
        actions = list(Action.objects.filter(battle_id=pk))
        kinds = [action.kind for action in actions]
        rolled = [action for action in actions if "for survival" in str(action.events) and action.rolls]
        won = Entry.objects.filter(thread_id=pk, text="Earth wins at Altair").count()
        found.append([kinds.count(Action.Kind.AFTERMATH), len(rolled), kinds.count(Action.Kind.ARCHIVE), won])
    return found


def pass_a_turn():
    Heartbeat.objects.update(lost=F("lost") - 15 * 60)


def is_caught_up():
    return not Battle.objects.filter(due_at__lte=clock.read().now).exists()


def power(thread_id):
    found = facts(Thread.objects.get(pk=thread_id))
    return {name.removesuffix(".power"): value for name, value in found.items() if name.endswith(".power")}


def stories():
    return list(Post.objects.filter(text__startswith="Shot ").values_list("text", "key"))


def broken_logs():
    """The battles with a gap in their numbers, a post astray or a break in their chain."""
    broken = []
    for battle in Battle.objects.select_related("thread"):
        actions, posts = list(battle.actions.order_by("number")), list(battle.thread.posts.order_by("place"))
        head = commitment(bytes.fromhex(battle.secret))
        for action in actions:
            head = action.chained_to(head)
        counted = list(range(1, battle.thread.length + 1))
        if not (
            [action.number for action in actions] == [post.place for post in posts] == counted
            and [post.action_id for post in posts] == [action.pk for action in actions]
            and [post.number for post in posts if post.listed] == list(range(1, battle.thread.listed + 1))
            and head == battle.head
        ):
            broken.append(battle.pk)
    return broken


def queue_mail():
    Mail.objects.create(to=["a@example.org"], subject="", body="")


def mail_was_tried():
    return Mail.objects.filter(tries__gt=0).exists()


def stalled_workers():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
        return cursor.fetchone()[0]


def stall_archiving(stalled):
    """A worker then stops with the dice rolled, the result half written, and nothing committed."""
    with connection.cursor() as cursor:
        if not stalled:
            cursor.execute("DELETE FROM stalls")
            return
        cursor.execute("""
            CREATE TABLE stalls AS SELECT 1;
            CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                WHILE EXISTS (SELECT FROM stalls) LOOP PERFORM pg_sleep(0.1); END LOOP;
                RETURN new;
            END $$;
            CREATE TRIGGER stall AFTER INSERT ON war_entry
                FOR EACH ROW WHEN (new.text LIKE '% wins at %') EXECUTE FUNCTION stall();
        """)
