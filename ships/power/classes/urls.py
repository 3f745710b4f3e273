from django.urls import path

from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.views import routes
from ships.power.classes import art, views
from ships.power.classes.catalogue import classes_of
from ships.power.classes.fields import LAYOUT
from ships.power.classes.forms import ShipClassForm
from ships.power.classes.models import ShipClass

SHIP_CLASSES = Catalogue(
    title="Ship classes",
    route="ship-classes",
    layout=LAYOUT,
    entries=classes_of,
    blank=lambda campaign: ShipClass(campaign=campaign, figures={}),
    form=ShipClassForm,
)

urlpatterns = [
    path("", views.class_list, name="ship-classes"),
    path("edit/", views.edit_class, name="ship-class-edit"),
    path("picture/", art.class_art, name="ship-class-art"),
    *routes(SHIP_CLASSES),
]
