from django.urls import path

from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.views import routes
from ships.catalogue.views import class_art, edit_class
from ships.power.classes import views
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
LISTED = {"classes": CLASSES, "list_route": "ship-classes"}

urlpatterns = [
    path("", views.class_list, name="ship-classes"),
    path("edit/", edit_class, LISTED | {"form_class": ShipClassForm}, name="ship-class-edit"),
    path("picture/", class_art, LISTED, name="ship-class-art"),
    *routes(SHIP_CLASSES),
]
