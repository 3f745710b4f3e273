from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ships", "0004_fill_officers_characters")]
    operations = [
        migrations.RemoveField("officer", "name"),
        migrations.RemoveField("officer", "player"),
        migrations.AlterField(
            "officer",
            "character",
            models.ForeignKey(on_delete=models.CASCADE, related_name="officers", to="battles.character"),
        ),
    ]
