"""Each campaign gets its boards, and each name that a player has signed with becomes a character of theirs."""

from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Exists, OuterRef, Q

from battles.engine.names import fold


def add_boards(apps: StateApps, campaign: Any) -> None:
    boards, posts = campaign.boards, apps.get_model("battles", "Post").objects
    story = boards.create(name="The story", position=1, write_by="all")
    battles = boards.create(name="Battles", position=2, write_by="all", takes_battles=True)
    talk = boards.create(name="Out of character", position=3, write_by="all", in_character=False)
    for place, faction in enumerate(campaign.factions.order_by("pk"), 4):
        room = boards.create(
            name=f"{faction.name}’s war room", position=place, read_by="faction", write_by="faction", faction=faction
        )
        campaign.threads.filter(faction=faction).update(board=room)
    left = campaign.threads.filter(board=None)
    left.filter(battle__isnull=False).update(board=battles)
    left.filter(Exists(posts.filter(thread=OuterRef("pk")).exclude(character=""))).update(board=story)
    left.update(board=talk)


def add_cast(apps: StateApps, campaign: Any) -> None:
    """A name that has never been shown openly is a character who is not yet introduced."""
    all_posts, seats = apps.get_model("battles", "Post").objects, apps.get_model("battles", "Seat").objects
    signed = all_posts.filter(thread__campaign=campaign, author__isnull=False).exclude(character="")
    seated = seats.filter(battle__thread__campaign=campaign, player__isnull=False).exclude(character="")
    is_open = Q(to="all", listed=True, hidden=False, deleted=False, thread__faction=None)
    shown = set(signed.filter(is_open).values_list("author_id", "character"))
    shown |= set(seated.exclude(battle__rules_id="initiative").values_list("player_id", "character"))
    names = {*signed.values_list("author_id", "character"), *seated.values_list("player_id", "character")}
    factions = dict(campaign.memberships.values_list("user_id", "faction_id"))
    cast = {}
    for user_id, name in sorted(names, key=lambda pair: (pair not in shown, pair)):
        if (user_id, fold(name)) not in cast:
            cast[user_id, fold(name)] = campaign.characters.create(
                player_id=user_id,
                name=name,
                folded_name=fold(name),
                folded_signature=fold(name),
                faction_id=factions.get(user_id),
                status="active" if (user_id, name) in shown else "hidden",
            )
        character, posts = cast[user_id, fold(name)], signed.filter(author_id=user_id, character=name)
        posts.update(speaker=character)
        seated.filter(player_id=user_id, character=name).update(speaker=character)
        scenes = posts.filter(to="all", hidden=False, deleted=False, thread__battle=None)
        character.scenes.add(*set(scenes.values_list("thread_id", flat=True)))


def fill(apps: StateApps, schema_editor: object) -> None:
    campaigns = apps.get_model("battles", "Campaign").objects
    campaigns.filter(private=True).update(joining="invitation")
    for campaign in campaigns.filter(practice_of=None):
        add_boards(apps, campaign)
        add_cast(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("battles", "0006_characters_and_boards")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
