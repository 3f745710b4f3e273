from django.urls import path

from battles.pictures import views

urlpatterns = [
    path("pictures/", views.my_pictures, name="pictures"),
    path("pictures/new/", views.upload, name="picture-upload"),
    path("pictures/portrait/", views.portrait, name="portrait"),
    # Posts store this address, and battles/prose/pictures.py reads it.
    path("pictures/<slug:key>-<int:width>x<int:height>.webp", views.picture_file, name="picture"),
    path("campaigns/<int:campaign_id>/factions/<int:faction_id>/emblem/", views.emblem, name="faction-emblem"),
    path("campaigns/<int:campaign_id>/banner/", views.banner, name="campaign-banner"),
]
