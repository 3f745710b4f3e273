"""The ground game's tables, on a campaign's armoury pages."""

from battles.games import ArmouryTable
from battles.models import Campaign
from battles.war.models import Unit
from ground.maps.models import Garrison
from ground.rules.armoury import MOVEMENT_KINDS, STRUCTURE_KINDS, TERRAIN_KINDS
from ground.tables.forms import MovementForm, StructureForm, TerrainForm


def painted_with(campaign: Campaign, key: str) -> list[str]:
    """The maps that have this terrain, and the war's garrisons, each of which has its own copy of one."""
    maps = Garrison.objects.filter(campaign=campaign).order_by("name").values_list("name", "legend")
    garrisons = campaign.units.filter(kind_key="garrison", fate=Unit.Fate.SERVING).values_list("name", "figures")
    return [
        *(f"the map {name}" for name, legend in maps if key in legend.values()),
        *(f"the garrison {name}" for name, figures in garrisons if key in figures["terrain"].values()),
    ]


TERRAIN_TABLE = ArmouryTable(
    key="terrain",
    title="Terrain",
    about="Each kind of unit crosses it at a percentage of its move. At 50 a square costs two, and 0 bars the way.",
    rule="G4",
    kinds=TERRAIN_KINDS,
    form=TerrainForm,
    users=painted_with,
)
MOVEMENT_TABLE = ArmouryTable(
    key="movement",
    title="Movement",
    about="How far each kind of unit goes in a turn, on a planet or a deck. A unit can have a move of its own.",
    rule="G2",
    kinds=MOVEMENT_KINDS,
    form=MovementForm,
)
STRUCTURE_TABLE = ArmouryTable(
    key="structure",
    title="Structures",
    about="A structure does the same job under any name.",
    rule="G8",
    kinds=STRUCTURE_KINDS,
    form=StructureForm,
)
ARMOURY = (TERRAIN_TABLE, MOVEMENT_TABLE, STRUCTURE_TABLE)
