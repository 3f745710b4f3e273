from django.urls import include, path

urlpatterns = [
    path("campaigns/<int:campaign_id>/ship-classes/", include("ships.power.classes.urls")),
    path("", include("ships.initiative.classes.urls")),
    path("", include("ships.officers.urls")),
    path("", include("ships.shipyard.urls")),
    path("", include("ships.tiles.urls")),
]
