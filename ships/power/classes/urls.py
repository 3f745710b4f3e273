from django.urls import path

from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.views import routes
from ships.catalogue.views import edit_class
from ships.power.classes import art, views
from ships.power.classes.catalogue import CLASSES
from ships.power.classes.fields import LAYOUT
from ships.power.classes.forms import ShipClassForm

SHIP_CLASSES = Catalogue(
    title="Ship classes",
    route="ship-classes",
    layout=LAYOUT,
    entries=CLASSES.of,
    blank=CLASSES.blank,
    form=ShipClassForm,
)
EDITING = {
    "classes": CLASSES,
    "form_class": ShipClassForm,
    "list_route": "ship-classes",
    "on_change": art.tidy_class_art,
}

urlpatterns = [
    path("", views.class_list, name="ship-classes"),
    path("edit/", edit_class, EDITING, name="ship-class-edit"),
    path("picture/", art.class_art, name="ship-class-art"),
    *routes(SHIP_CLASSES),
]
