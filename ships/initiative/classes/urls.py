from django.urls import include, path

from battles.spreadsheets.views import routes
from ships.catalogue.views import edit_class
from ships.initiative.classes import views
from ships.initiative.classes.catalogue import CLASSES
from ships.initiative.classes.forms import InitiativeClassForm
from ships.initiative.classes.spreadsheet import INITIATIVE_CLASSES

EDITING = {"classes": CLASSES, "form_class": InitiativeClassForm, "list_route": "initiative-classes"}

urlpatterns = [
    path("campaigns/<int:campaign_id>/initiative-classes/", views.class_list, name="initiative-classes"),
    path("campaigns/<int:campaign_id>/initiative-classes/edit/", edit_class, EDITING, name="initiative-class-edit"),
    path("campaigns/<int:campaign_id>/initiative-classes/", include(routes(INITIATIVE_CLASSES))),
]
