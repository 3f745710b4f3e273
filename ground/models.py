from ground.boarding.models import BoardingKit
from ground.maps.models import Deck, Garrison, Map
from ground.tables.models import UnitType

__all__ = ["BoardingKit", "Deck", "Garrison", "Map", "UnitType"]
