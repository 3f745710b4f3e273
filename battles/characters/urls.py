from django.urls import include, path

from battles.characters import application_views, cast, views

campaign_routes = [
    path("cast/", cast.cast, name="cast"),
    path("apply/", application_views.apply, name="campaign-apply"),
    path("characters/new/", views.new_character, name="character-new"),
    path("characters/<int:character_id>/", views.character_page, name="character"),
    path("characters/<int:character_id>/edit/", views.edit_character, name="character-edit"),
    path("characters/<int:character_id>/portrait/", views.portrait, name="character-portrait"),
    path("characters/<int:character_id>/pass-on/", views.pass_on, name="character-pass-on"),
    path("positions/new/", views.edit_position, name="position-new"),
    path("positions/<int:position_id>/", views.edit_position, name="position-edit"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(campaign_routes)),
    path("threads/<int:thread_id>/application/", application_views.answer, name="application-answer"),
]
