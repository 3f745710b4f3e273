from django.urls import path

from ships.officers import art, views

urlpatterns = [
    path("campaigns/<int:campaign_id>/officers/", views.officer_list, name="officers"),
    path("campaigns/<int:campaign_id>/officers/<int:officer_id>/", views.rename, name="officer-rename"),
    path("campaigns/<int:campaign_id>/officers/<int:officer_id>/portrait/", art.officer_portrait, name="officer-art"),
]
