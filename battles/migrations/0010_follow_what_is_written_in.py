"""Everyone follows the threads that they have written in, and is told nothing of what is there already."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F


def fill(apps: StateApps, schema_editor: object) -> None:
    Follow = apps.get_model("battles", "Follow")
    apps.get_model("battles", "Thread").objects.update(told=F("listed"))
    posts = apps.get_model("battles", "Post").objects.filter(author__isnull=False, listed=True).exclude(text="")
    posts = posts.filter(thread__kind="talk", thread__campaign__practice_of=None)
    pairs = posts.values_list("author_id", "thread_id").distinct()
    Follow.objects.bulk_create([Follow(user_id=user_id, thread_id=thread_id) for user_id, thread_id in pairs])


class Migration(migrations.Migration):
    dependencies = [("battles", "0009_keeping_up")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
