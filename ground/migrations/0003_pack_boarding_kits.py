"""Space battles that are already open copy what they would have boarded with at this moment."""

from typing import Any

from django.db import migrations

SPACE_GAMES = ("power", "tiles", "initiative")
SQUARES = [f"{column}{row}" for row in range(1, 21) for column in "ABCDEFGHIJKLMNOPQRST"]
MOVEMENT_COLUMNS = ("move", "clear", "light_forest", "heavy_forest", "hills", "water")


def pack(apps: Any, schema_editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects.filter(rules_id__in=SPACE_GAMES).exclude(phase="archived")
    for pk, campaign_id, setup in battles.values_list("pk", "thread__campaign_id", "setup").iterator():
        units = apps.get_model("ground", "UnitType").objects.filter(campaign_id=campaign_id).order_by("name")
        apps.get_model("ground", "BoardingKit").objects.create(
            battle_id=pk,
            deck=_deck(apps, campaign_id, setup.get("options", {}).get("boarding_deck", "")),
            units=list(units.values("name", "attack", "range", "hp", "kind")),
            movement=_movement(apps, campaign_id),
        )


def _deck(apps: Any, campaign_id: int, name: str) -> dict[str, Any] | None:
    approved = apps.get_model("ground", "Deck").objects.filter(campaign_id=campaign_id, status="approved")
    for deck in approved.order_by("-since", "-pk"):
        if deck.name.casefold() == name.casefold():
            rooms: dict[str, list[str]] = {}
            for square, letter in zip(SQUARES, deck.marks, strict=True):
                if letter in deck.rooms:
                    rooms.setdefault(deck.rooms[letter], []).append(square)
            return {"map": deck.name, "rooms": rooms, "doors": deck.doors}
    return None


def _movement(apps: Any, campaign_id: int) -> dict[str, dict[str, float]]:
    table = {}
    for row in apps.get_model("ground", "MovementRow").objects.filter(campaign_id=campaign_id):
        table[row.kind] = {column.replace("_", "-"): getattr(row, column) for column in MOVEMENT_COLUMNS}
    return table


class Migration(migrations.Migration):
    dependencies = [("ground", "0002_boarding_kits")]

    operations = [migrations.RunPython(pack, migrations.RunPython.noop)]
