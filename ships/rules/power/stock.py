"""The stock ship classes.

The source's list is lost. It gives the NX's 3 emitters, the Daedalus's 150 crew, the Raptor's 40 hull, who carries
which torpedo, and the names of the Borg classes. Every other figure is ours, tuned so that even duels in rounds
last 5 to 15 of them: `make balance` prints the table.
"""

from msgspec import Struct

from ships.rules.power.figures import Borg, Figures


class StockClass(Struct, frozen=True):
    name: str
    outline: str
    about: str
    figures: Figures


# fmt: off
STOCK = (
    StockClass("NX", "saucer", "An early Earth explorer: three phase cannons behind polarized plating.", Figures(
        hull=120, shields=60, shield_type="plating", power=36, battery=10, emitters=3, emitter_damage=6,
        forward_tubes=2, aft_tubes=1, torpedoes=("spatial",), crew=85, min_crew=20, system_hp=20,
    )),
    StockClass("Daedalus", "globe", "A sturdy old Earth cruiser with a large crew.", Figures(
        hull=140, shields=70, shield_type="plating", power=40, battery=12, emitters=3, emitter_damage=8,
        forward_tubes=2, aft_tubes=1, torpedoes=("spatial",), crew=150, min_crew=30, system_hp=24,
    )),
    StockClass("Federation Cruiser", "saucer", "A ship of the line, with deflectors and photonic torpedoes.", Figures(
        hull=190, shields=110, power=52, battery=15, emitters=4, emitter_damage=8,
        forward_tubes=2, aft_tubes=1, torpedoes=("photonic",), crew=400, min_crew=80, system_hp=28,
    )),
    StockClass("Raptor", "raptor", "A Klingon scout: strong shields, a thin hull and one photon tube.", Figures(
        hull=40, shields=120, power=30, battery=8, emitters=2, emitter_damage=8,
        forward_tubes=1, aft_tubes=1, torpedoes=("photon",), crew=40, min_crew=8, system_hp=16,
    )),
    StockClass("Klingon Battlecruiser", "raptor", "Disruptor bolts for as long as the power lasts.", Figures(
        hull=220, shields=130, power=36, battery=10, emitters=2, emitter_damage=8, emitter_type="bolt",
        forward_tubes=1, aft_tubes=1, torpedoes=("photon",), crew=380, min_crew=70, system_hp=28,
    )),
    StockClass("Shuttlepod", "shuttle", "A small craft. Its captain declares its casualties.", Figures(
        hull=28, shields=14, shield_type="plating", power=8, battery=2, emitters=2, emitter_damage=4,
        crew=4, min_crew=1, system_hp=6, small_craft=True,
    )),
    StockClass("Assimilated Cruiser", "saucer", "A cruiser in Borg hands. It can be retaken, at a price.", Figures(
        hull=200, shields=110, power=56, battery=15, emitters=4, emitter_damage=10,
        forward_tubes=2, aft_tubes=1, torpedoes=("photonic",), crew=250, min_crew=60, system_hp=30,
        borg=Borg.ASSIMILATED,
    )),
    StockClass("Borg Scout", "cube", "The smallest of the original Borg ships.", Figures(
        hull=110, shields=70, power=36, battery=10, emitters=4, emitter_damage=10,
        crew=30, min_crew=5, system_hp=20, borg=Borg.ORIGINAL,
    )),
    StockClass("Borg Sphere", "sphere", "More than a match for one cruiser.", Figures(
        hull=290, shields=150, power=64, battery=20, emitters=5, emitter_damage=12,
        forward_tubes=1, aft_tubes=1, torpedoes=("photon",), crew=900, min_crew=100, system_hp=40,
        borg=Borg.ORIGINAL,
    )),
    StockClass("Borg Diamond", "diamond", "A command ship, with heavy shields.", Figures(
        hull=300, shields=200, power=80, battery=25, emitters=5, emitter_damage=12,
        forward_tubes=2, aft_tubes=1, torpedoes=("photon",), crew=1200, min_crew=150, system_hp=46,
        borg=Borg.ORIGINAL,
    )),
    StockClass("Borg Tactical Cube", "cube", "Bring a squadron.", Figures(
        hull=440, shields=220, power=100, battery=30, emitters=6, emitter_damage=14,
        forward_tubes=2, aft_tubes=2, torpedoes=("photon",), crew=3000, min_crew=300, system_hp=70,
        borg=Borg.ORIGINAL,
    )),
    StockClass("Borg Command Cube", "cube", "Bring a fleet.", Figures(
        hull=600, shields=300, power=130, battery=40, emitters=8, emitter_damage=14,
        forward_tubes=3, aft_tubes=2, torpedoes=("photon",), crew=5000, min_crew=500, system_hp=90,
        borg=Borg.ORIGINAL,
    )),
)
# fmt: on
