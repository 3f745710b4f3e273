from django.urls import path

from battles.armoury import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/armoury/", views.armoury, name="armoury"),
    path("campaigns/<int:campaign_id>/armoury/<slug:rules_id>/", views.game_armoury, name="game-armoury"),
    path("campaigns/<int:campaign_id>/armoury/<slug:rules_id>/edit/", views.edit_kind, name="kind-edit"),
]
