"""What the released sample lacks: signed posts, a faction's thread, and an officer's portrait."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from battles.models import Character, Post, Thread
from battles.pictures.models import Picture
from battles.visibility.access import threads_for
from battles.visibility.characters import characters_for


def migrate(*targets):
    executor = MigrationExecutor(connection)
    executor.migrate(list(targets) or executor.loader.graph.leaf_nodes())
    return MigrationExecutor(connection)._create_project_state(with_applied_migrations=True).apps


@pytest.fixture
def before(transactional_db):
    graph = MigrationExecutor(connection).loader.graph
    yield migrate(*(node for node in graph.nodes if (node[0], node[1][:4]) in (("battles", "0005"), ("ships", "0002"))))
    migrate()


def test_names_become_characters_and_nothing_secret_comes_out(before):
    def make(model, **fields):
        return before.get_model(model).objects.create(**fields)

    ada, kor = (make("accounts.User", username=name, folded_name=name) for name in ("ada", "kor"))
    campaign = make("battles.Campaign", name="Old")
    earth = make("battles.Faction", campaign=campaign, name="Earth")
    make("battles.Membership", campaign=campaign, user=ada, faction=earth)
    talk, plans = (make("battles.Thread", campaign=campaign, title="T", faction=faction) for faction in (None, earth))
    signed = [(talk, ada, "Reyes", "all"), (talk, ada, "REYES", "all"), (talk, kor, "Reyes", "all")]
    signed += [(talk, ada, "A spy", "gm"), (plans, ada, "A mole", "all")]
    times = dict.fromkeys(("created_at", "changed_at"), timezone.now())
    for place, (thread, author, name, to) in enumerate(signed, 1):
        where = {"thread": thread, "place": place, "number": place, "listed": to == "all", "to": to}
        make("battles.Post", author=author, character=name, text="Words.", **where, **times)
    officer = make("ships.Officer", campaign=campaign, player=kor, job="pilot", name="Lt. Ro", first_skill=7)
    make("pictures.Picture", kind="officer", subject=officer.pk, width=1, height=1, size=1, loose_since=None)

    migrate()
    posts = list(Post.objects.order_by("place"))
    assert [(post.character, post.speaker.player_id) for post in posts] == [(name, by.pk) for _, by, name, _ in signed]
    assert posts[0].speaker == posts[1].speaker != posts[2].speaker
    assert {character.folded_name for character in characters_for(kor.pk)} == {"reyes", "lt. ro"}
    assert [thread.pk for thread in threads_for(kor.pk)] == [talk.pk]
    assert Thread.objects.get(pk=plans.pk) in threads_for(ada.pk)
    ro = Character.objects.get(officers__first_skill=7)
    assert (ro.name, ro.player_id, Picture.objects.get(kind="character").subject) == ("Lt. Ro", kor.pk, ro.pk)
