from django.urls import include, path

from battles.spreadsheets.views import routes
from ships.initiative.classes import views
from ships.initiative.classes.spreadsheet import INITIATIVE_CLASSES

urlpatterns = [
    path("campaigns/<int:campaign_id>/initiative-classes/", views.class_list, name="initiative-classes"),
    path("campaigns/<int:campaign_id>/initiative-classes/edit/", views.edit_class, name="initiative-class-edit"),
    path("campaigns/<int:campaign_id>/initiative-classes/", include(routes(INITIATIVE_CLASSES))),
]
