from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BEST_SKILL = 10
OVER = ("finished", "archived")


def raise_to_least_skills(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Officers fought at their battles' least skill, while their victories were added to the roll beneath it."""
    tours = apps.get_model("ships", "Tour").objects
    tours.filter(victory=True, officer__first_skill__isnull=False).update(skill_gain=1)
    battles = apps.get_model("battles", "Battle").objects.filter(pk__in=tours.values("battle"))
    floors = {
        battle_id: setup.get("options", {}).get("skill_floor", 1)
        for battle_id, setup in battles.values_list("pk", "setup").iterator()
    }
    skills = {}
    for officer in apps.get_model("ships", "Officer").objects.exclude(first_skill=None):
        gained = 0
        served = tours.filter(officer=officer).order_by("pk")
        for battle_id, phase, gain in served.values_list("battle_id", "battle__phase", "skill_gain"):
            officer.first_skill = max(officer.first_skill, floors[battle_id] - gained)
            if phase in OVER:
                gained += gain
        officer.save(update_fields=["first_skill"])
        skills[officer.pk] = min(BEST_SKILL, officer.first_skill + gained)

    for unit in apps.get_model("war", "Unit").objects.filter(kind_key="officer"):
        unit.figures["skill"] = skills.get(unit.figures["officer"])
        unit.save(update_fields=["figures"])


class Migration(migrations.Migration):
    dependencies = [("ships", "0001_initial"), ("war", "0001_initial")]

    operations = [
        migrations.AddField("tour", "skill_gain", models.SmallIntegerField(default=0)),
        migrations.RunPython(raise_to_least_skills, migrations.RunPython.noop),
    ]
