"""What the backup tests ask of a site’s own database."""

import hashlib
import json
import re
from datetime import UTC, datetime
from pathlib import Path

import time_machine


def contents():
    """Each table's rows, through today's models, as a digest."""
    from django.apps import apps

    def plain(value):
        return bytes(value).hex() if isinstance(value, bytes | memoryview) else value.isoformat()

    found = {}
    for model in apps.get_models(include_auto_created=True):
        # A restore asks each battle for a salt, at once.
        names = [field.attname for field in model._meta.concrete_fields]
        names = [name for name in names if model.__name__ != "Battle" or name not in ("needs_salt", "due_at")]
        rows = sorted(json.dumps(row, default=plain, sort_keys=True) for row in model._base_manager.values_list(*names))
        found[model._meta.db_table] = [len(rows), hashlib.sha256(str(rows).encode()).hexdigest()]
    return found


def tables():
    from django.db import connection

    return connection.introspection.table_names()


def carries_on():
    """That a restored site’s chains hold, and that its words, pictures and counters are as they were."""
    from django.conf import settings

    from battles.models import Thread
    from battles.pictures.models import Picture
    from spacewars.accounts.models import User
    from tests.support.backstage.faults import broken_logs
    from tests.support.cast import facts, post, signed_in
    from tests.support.fights import unhurried

    ada, duel = User.objects.get(username="ada"), Thread.objects.earliest("pk")
    client = signed_in(ada, SERVER_NAME="localhost")
    with unhurried:  # the sample may be less than a minute old
        post(ada, duel, "fire beam 1 at Raptor")
    return {
        "broken": broken_logs(),
        "story": "Fire at will" in client.get(duel.get_absolute_url()).text,
        "found": "Qapla" in client.get("/search/", {"q": "fire will"}).text,
        "picture": client.get(Picture.objects.earliest("pk").get_absolute_url()).content[8:12].decode(),
        "ships": sorted(name for name in facts(duel) if name.endswith(".hull")),
        "next account": User.objects.create_user("newcomer").pk,
        "key on file": (settings.DATA / "secret-key").read_text() == settings.SECRET_KEY,
        "salted": duel.posts.order_by("place").reverse()[1].action.kind == "restore",
    }


def column(table, name):
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {name} FROM {table} ORDER BY id")
        return [value for (value,) in cursor.fetchall()]


def as_first_released(path):
    from spacewars.hosting.backups import restoring

    with Path(path).open("rb") as file:
        restoring.load(file, restoring.examine(file))


def migrate_twice():
    from spacewars.hosting.migrating import migrate

    migrate()
    migrate()


def back_up_twice_a_day(days):
    """What the administrator is then told, three days after the last."""
    from spacewars.accounts.models import User
    from spacewars.hosting.tasks import back_up
    from tests.support.cast import signed_in
    from tests.support.pages import Page

    for day in range(1, days + 1):
        for hour in (1, 13):
            with time_machine.travel(datetime(2030, 3, day, hour, tzinfo=UTC)):
                back_up()
    with time_machine.travel(datetime(2030, 3, days + 3, 2, tzinfo=UTC)):
        root = signed_in(User.objects.create_superuser("root"), SERVER_NAME="localhost")
        told = Page(root.get("/accounts/invitations/")).text
    assert "It is overdue" in told
    return re.search(r"made .* ago", told)[0].replace("\xa0", " ")
