"""Apart from the last one, since PostgreSQL alters no table in a transaction that has checks pending."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ground", "0004_armoury")]

    operations = [migrations.DeleteModel("MovementRow")]
