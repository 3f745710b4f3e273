from django.urls import path

from battles.archive import after_action, feeds, replay, views

urlpatterns = [
    path("archive/", views.archive, name="archive"),
    path("threads/<int:thread_id>/replay/", replay.replay, name="replay"),
    path("threads/<int:thread_id>/after-action/", after_action.report, name="after-action"),
    path("campaigns/<int:campaign_id>/feed/", feeds.campaign_feed, name="campaign-feed"),
]
