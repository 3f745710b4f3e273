from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q


def mark_what_is_over(apps: Apps, _: object) -> None:
    notices = apps.get_model("notices", "Notice").objects
    notices.filter(Q(post__deleted=True) | Q(post__hidden=True), kind="mention").update(over=True)
    awaited = apps.get_model("battles", "Seat").objects.filter(
        battle=OuterRef("thread"),
        player=OuterRef("user"),
        awaited=True,
        battle__turn_began_at__lte=OuterRef("created_at"),
    )
    notices.filter(~Exists(awaited), kind__in=["turn", "deadline"]).update(over=True)


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="over",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_what_is_over, migrations.RunPython.noop),
    ]
