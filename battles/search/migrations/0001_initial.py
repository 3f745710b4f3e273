import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

OLD_INDEX = {
    "sqlite": [
        "DROP TRIGGER IF EXISTS post_words_insert",
        "DROP TRIGGER IF EXISTS post_words_delete",
        "DROP TRIGGER IF EXISTS post_words_update",
        "DROP TABLE IF EXISTS post_words",
    ],
    "postgresql": ["ALTER TABLE battles_post DROP COLUMN IF EXISTS words", "DROP FUNCTION IF EXISTS post_fold"],
}


def drop_old_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """`index.install` fills the new one, after the migrations."""
    for statement in OLD_INDEX[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    initial = True

    dependencies = [("battles", "0001_initial")]

    operations = [
        migrations.RunPython(drop_old_index, migrations.RunPython.noop),
        migrations.CreateModel(
            name="PostWords",
            fields=[
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="indexed",
                        serialize=False,
                        to="battles.post",
                    ),
                ),
                ("words", models.TextField()),
            ],
            options={"verbose_name_plural": "post words"},
        ),
    ]
