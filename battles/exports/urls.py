from django.urls import path

from battles.exports import views

urlpatterns = [
    path("threads/<int:thread_id>/export/", views.export, name="export"),
    path("campaigns/<int:campaign_id>/export/", views.export_campaign, name="book"),
    path("campaigns/<int:campaign_id>/episodes/<int:episode_id>/export/", views.export_episode, name="episode-book"),
]
