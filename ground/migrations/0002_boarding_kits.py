import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("ground", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BoardingKit",
            fields=[
                (
                    "battle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="battles.battle",
                    ),
                ),
                ("deck", models.JSONField(null=True)),
                ("units", models.JSONField()),
                ("movement", models.JSONField()),
            ],
        ),
    ]
