"""A campaign's changes to the ground game's tables, for tests."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from battles.armoury import editing
from battles.games import GAMES


def equip(campaign, table_key, key, **figures):
    game = GAMES["ground"]
    (table,) = (table for table in game.armoury if table.key == table_key)
    editing.save(campaign.pk, game, table, key, figures)
    vars(campaign).pop("armoury", None)


def models_with_movement_rows(*migrations):
    """The models as these migrations left them. The table that a later one drops is back until the test ends."""
    models = MigrationLoader(connection).project_state(list(migrations)).apps
    editor = connection.schema_editor()
    editor.deferred_sql = []
    sql, params = editor.table_sql(models.get_model("ground", "MovementRow"))
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
    return models
