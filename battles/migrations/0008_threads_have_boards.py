from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battles", "0007_fill_boards_and_cast")]
    operations = [migrations.RemoveField("thread", "faction")]
