from django.urls import path

from battles.notices import app_views, preference_views, views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("manifest.webmanifest", app_views.manifest, name="manifest"),
    path("worker.js", app_views.service_worker, name="service-worker"),
    path("notices/device/", app_views.device, name="notices-device"),
    path("notices/bell/", views.bell, name="notices-bell"),
    path("notices/read/", views.mark_read, name="notices-read"),
    path("notices/preferences/", preference_views.preferences, name="notices-preferences"),
    path("notices/test/", preference_views.send_test, name="notices-test"),
    path("notices/unsubscribe/<str:token>/", preference_views.unsubscribe, name="notices-unsubscribe"),
    path("notices/<slug:key>/", views.open_notice, name="notice"),
]
