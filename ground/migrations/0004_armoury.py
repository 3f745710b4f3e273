"""Units have a move, and maps a legend. A campaign's movement table becomes entries in its armoury."""

from typing import Any

from django.db import migrations, models

TERRAINS = ("clear", "light-forest", "heavy-forest", "hills", "water")
STOCK = {
    "infantry": (2, 100, 100, 50, 50, 0),
    "walker": (3, 100, 75, 50, 75, 0),
    "wheeled": (4, 100, 50, 0, 50, 0),
    "repulsor": (5, 100, 50, 0, 75, 100),
    "air": (2, 100, 100, 100, 100, 100),
}


def fold_movement(apps: Any, schema_editor: Any) -> None:
    changes: dict[tuple[int, str, str], dict[str, float]] = {}
    for row in apps.get_model("ground", "MovementRow").objects.order_by("pk"):
        move, *percents = STOCK[row.kind]
        if row.move != move:
            changes[row.campaign_id, "movement", row.kind] = {"move": row.move}
        for terrain, usual in zip(TERRAINS, percents, strict=True):
            percent = getattr(row, terrain.replace("-", "_"))
            if percent != usual:
                changes.setdefault((row.campaign_id, "terrain", terrain), {})[row.kind] = percent
    for (campaign_id, table, key), figures in changes.items():
        apps.get_model("battles", "ArmouryEntry").objects.create(
            campaign_id=campaign_id, rules_id="ground", table=table, key=key, figures=figures
        )


class Migration(migrations.Migration):
    dependencies = [("battles", "0012_armoury"), ("ground", "0003_pack_boarding_kits")]

    operations = [
        migrations.AddField("garrison", "legend", models.JSONField(blank=True, default=dict)),
        migrations.AddField("unittype", "move", models.FloatField(blank=True, null=True)),
        migrations.RunPython(fold_movement, migrations.RunPython.noop),
    ]
