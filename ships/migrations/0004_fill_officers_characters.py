"""Each officer's name, player and portrait pass to a character."""

from django.db import migrations
from django.db.migrations.state import StateApps

from battles.engine.names import fold


def fill(apps: StateApps, schema_editor: object) -> None:
    Character = apps.get_model("battles", "Character")
    Seat = apps.get_model("battles", "Seat")
    Picture = apps.get_model("pictures", "Picture")
    for officer in apps.get_model("ships", "Officer").objects.order_by("pk"):
        names = {"folded_name": fold(officer.name), "folded_signature": fold(officer.name)}
        same = {"campaign_id": officer.campaign_id, "player_id": officer.player_id, **names}
        # Namesakes stay apart, each with their own record and portrait.
        character = Character.objects.filter(**same, officers=None).first() or Character(**same)
        is_dead = officer.tours.filter(fate="dead", battle__phase__in=("finished", "archived")).exists()
        character.name, character.status = officer.name, "dead" if is_dead else "active"
        character.save()
        officer.character = character
        officer.save()
        Picture.objects.filter(kind="officer", subject=officer.pk).update(kind="character", subject=character.pk)
        for tour in officer.tours.all():
            seats = Seat.objects.filter(battle_id=tour.battle_id, key=tour.seat, player_id=officer.player_id)
            seats.update(speaker=character, unit_name=tour.ship)


class Migration(migrations.Migration):
    dependencies = [
        ("ships", "0003_officers_characters"),
        ("battles", "0007_fill_boards_and_cast"),
        ("pictures", "0001_initial"),
    ]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
