"""A rostered officer's skill, and those that were stored below their battles' least."""

from importlib import import_module

from django.apps import apps

from ships.officers.models import Officer, Tour
from tests.support.cast import facts, post
from tests.support.war import fresh, tile_ships


def gunner_in_battle(war):
    ours, theirs = tile_ships(war)
    gunner = war.commission("officer", "Lt. Reyes", war.earth, war.altair, job="gunnery", skill=2)
    war.order(gunner, "transfer", to=ours.key, heads=1)
    return gunner, lambda: war.fight("tiles", [ours], [theirs])


def test_the_roster_shows_the_skill_that_an_officer_fights_at(war):
    gunner, fight = gunner_in_battle(war)
    thread = fight()
    assert fresh(gunner).figures["skill"] == facts(thread)["Vigil.skill.gunnery"] == 4
    post(war.cast.kor, thread, "surrender")
    war.close(thread)
    assert fresh(gunner).figures["skill"] == 5


def test_the_migration_counts_stored_victories_from_the_least_skill(war):
    gunner, fight = gunner_in_battle(war)
    for _ in range(2):
        war.close(fight(), winner="Earth")
    right = {officer.pk: officer.skill for officer in Officer.objects.all()}
    assert right[gunner.figures["officer"]] == 6

    Officer.objects.filter(first_skill=4).update(first_skill=1)
    Tour.objects.update(skill_gain=0)
    gunner = fresh(gunner)
    gunner.figures["skill"] = 3
    gunner.save()
    import_module("ships.migrations.0002_skill_gains").raise_to_least_skills(apps, None)
    assert {officer.pk: officer.skill for officer in Officer.objects.all()} == right
    assert fresh(gunner).figures["skill"] == 6
