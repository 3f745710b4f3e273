from django.urls import path

from battles.drafts import views

urlpatterns = [
    path("drafts/", views.my_drafts, name="drafts"),
    path("drafts/sync/", views.sync, name="drafts-sync"),
    path("drafts/shared/<slug:key>/", views.shared_draft, name="shared-draft"),
    path("threads/<int:thread_id>/together/", views.invite, name="shared-draft-new"),
]
