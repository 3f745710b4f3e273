from django.urls import include, path

from battles.spreadsheets.views import routes
from ships.catalogue.views import class_art, edit_class
from ships.initiative.classes import views
from ships.initiative.classes.catalogue import CLASSES
from ships.initiative.classes.forms import InitiativeClassForm
from ships.initiative.classes.spreadsheet import INITIATIVE_CLASSES

LISTED = {"classes": CLASSES, "list_route": "initiative-classes"}
PAGES = [
    path("", views.class_list, name="initiative-classes"),
    path("edit/", edit_class, LISTED | {"form_class": InitiativeClassForm}, name="initiative-class-edit"),
    path("picture/", class_art, LISTED, name="initiative-class-art"),
    *routes(INITIATIVE_CLASSES),
]

urlpatterns = [path("campaigns/<int:campaign_id>/initiative-classes/", include(PAGES))]
