from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def name_gm_readers(apps: Apps, _: object) -> None:
    """A whisper is for the GMs who are neutral today. One to “the GM” that has none keeps those who could read it."""
    whispers = (
        apps.get_model("battles", "Post").objects.exclude(to="all").exclude(text="", free_rolls=[], deleted=False)
    )
    members, seats = (apps.get_model("battles", name).objects for name in ("Membership", "Seat"))
    threads = apps.get_model("battles", "Thread").objects.filter(pk__in=whispers.values("thread"))
    for thread_id, campaign_id, opened in list(threads.values_list("pk", "campaign", "battle__gm_views")):
        seated = {user for pair in seats.filter(battle=thread_id).values_list("player", "owner") for user in pair}
        gms = dict(members.filter(campaign=campaign_id, is_gm=True, active=True).values_list("user", "faction"))
        able = [gm for gm in gms if gm not in seated or gm in (opened or ())]
        neutral = [gm for gm in able if gms[gm] is None or gm in (opened or ())]
        whispers.filter(thread=thread_id, to="player").update(gm_readers="".join(f"[{gm}]" for gm in neutral))
        whispers.filter(thread=thread_id, to="gm").update(gm_readers="".join(f"[{gm}]" for gm in neutral or able))


def forget_withdrawn_characters(apps: Apps, _: object) -> None:
    """A seat took the name that its player first wrote under, and kept it when that post was hidden or erased."""
    posts = apps.get_model("battles", "Post").objects.filter(thread=OuterRef("battle"))
    hidden = Exists(posts.filter(hidden=True, character=OuterRef("character")))
    erased = Exists(posts.filter(deleted=True, author=None, author_name="")) & Q(player=None, computer=False)
    still_shown = Exists(posts.filter(hidden=False, to="all", character=OuterRef("character")))
    apps.get_model("battles", "Seat").objects.filter(hidden | erased, ~still_shown).update(character="")


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_whisper_readers")]

    operations = [
        migrations.RunPython(name_gm_readers, migrations.RunPython.noop),
        migrations.RunPython(forget_withdrawn_characters, migrations.RunPython.noop),
    ]
