import unicodedata
from collections import Counter

from django.apps.registry import Apps
from django.db import migrations, models

import spacewars.accounts.models


def fold_names(apps: Apps, _: object) -> None:
    seen: Counter[str] = Counter()
    users = apps.get_model("accounts", "User").objects
    for pk, username in list(users.order_by("pk").values_list("pk", "username")):
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())
        users.filter(pk=pk).update(folded_name=folded, namesake=seen[folded])
        seen[folded] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_cache_table")]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=150, unique=True, validators=[spacewars.accounts.models.validate_username]
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="folded_name",
            field=models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="namesake",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(fields=("folded_name", "namesake"), name="one_account_a_name"),
        ),
    ]
