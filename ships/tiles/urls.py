from django.urls import path

from ships.tiles import views

urlpatterns = [path("threads/<int:thread_id>/ships/", views.ships_in_detail, name="tile-ships")]
