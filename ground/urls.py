from django.urls import include, path, re_path

from battles.spreadsheets.views import routes
from ground.maps import editor, views
from ground.reference import table_page
from ground.tables import views as tables
from ground.tables.spreadsheet import UNIT_TYPES

in_a_campaign = [
    path("ground-units/", table_page, name="ground-tables"),
    path("ground-units/edit/", tables.edit_unit, name="ground-unit-edit"),
    path("maps/", views.map_list, name="maps"),
    path("maps/new/", editor.new_map, name="map-new"),
    path("maps/generate/", views.generate, name="map-generate"),
    path("maps/<slug:key>/", views.map_page, name="map"),
    path("maps/<slug:key>.png", views.download, {"ending": "png"}, name="map-image"),
    path("maps/<slug:key>.txt", views.download, {"ending": "txt"}, name="map-text"),
    path("maps/<slug:key>/edit/", editor.edit_map, name="map-edit"),
    path("maps/<slug:key>/review/", views.review, name="map-review"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
    path("campaigns/<int:campaign_id>/ground-units/", include(routes(UNIT_TYPES))),
    re_path(r"^maps/survey/(?P<kind>ground|deck)/$", editor.live_survey, name="map-survey"),
]
