"""Django finds an app's models here. Each is defined beside its game."""

from ships.initiative.classes.models import InitiativeClass
from ships.officers.models import Officer, Tour
from ships.power.classes.models import ShipClass
from ships.shipyard.models import ShipDesign, Submission

__all__ = ["InitiativeClass", "Officer", "ShipClass", "ShipDesign", "Submission", "Tour"]
