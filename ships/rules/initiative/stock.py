"""The stock classes. `make balance` shows how they fight."""

from dataclasses import dataclass

from ships.rules.initiative.figures import Build


@dataclass(frozen=True)
class StockClass:
    name: str
    outline: str
    about: str
    figures: Build


STOCK = (
    StockClass(
        "Corvette",
        "corvette",
        "Quick and hard to hit. It has no rail, so it looses its missiles and closes.",
        Build(hull=45, agility=4, sensors=5, missiles=3, gunners=2, defence=40, endurance=70),
    ),
    StockClass(
        "Frigate",
        "frigate",
        "The ship of the line: a rail, a pair of missiles, and gunners for both.",
        Build(hull=70, agility=2, sensors=10, missiles=2, gunners=2, rail=True, registry=("Corvette", "Frigate")),
    ),
    StockClass(
        "Cruiser",
        "cruiser",
        "Slow to act and slow to die, with the best sensors and most classes on file.",
        Build(
            hull=110,
            sensors=20,
            missiles=4,
            gunners=3,
            rail=True,
            defence=20,
            engineering=60,
            registry=("Corvette", "Frigate", "Cruiser"),
        ),
    ),
    StockClass(
        "Stealth Ship",
        "stealth",
        "Unseen until it fires, and fragile afterwards. It picks its moment.",
        Build(hull=50, agility=3, sensors=10, stealth=50, missiles=3, gunners=2, rail=True, gunnery=65),
    ),
)
