from django.urls import include, path

from battles.war.views import fighting, ordering, reading, running

campaign_routes = [
    path("war/", reading.overview, name="war"),
    path("war/timeline/", reading.timeline, name="war-timeline"),
    path("war/figures/", running.figures, name="war-figures"),
    path("war/errands/<slug:key>/", running.errand, name="errand"),
    path("places/new/", running.edit_place, name="place-new"),
    path("places/<int:place_id>/", reading.place, name="place"),
    path("places/<int:place_id>/edit/", running.edit_place, name="place-edit"),
    path("places/<int:place_id>/delete/", running.delete_place, name="place-delete"),
    path("places/<int:place_id>/battle/<slug:rules_id>/", fighting.engage, name="engage"),
    path("rosters/<int:faction_id>/", reading.roster, name="roster"),
    path("units/new/", running.commission, name="commission"),
    path("units/<slug:key>/", reading.unit, name="unit"),
    path("units/<slug:key>/amend/", running.amend, name="unit-amend"),
    path("units/<slug:key>/call-off/", ordering.call_off, name="unit-call-off"),
    path("units/<slug:key>/orders/<slug:deed_key>/", ordering.deed, name="unit-deed"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(campaign_routes)),
    path("threads/<int:thread_id>/roster/", fighting.muster, name="war-muster"),
    path("threads/<int:thread_id>/result/", fighting.result, name="war-result"),
    path("rules/campaigns/", reading.rules, name="war-rules"),
]
