from django.urls import path

from ships.shipyard import art, trying, vetting, views

urlpatterns = [
    path("shipyard/", views.design_list, name="shipyard"),
    path("shipyard/new/", views.new_design, name="design-new"),
    path("shipyard/survey/", views.live_survey, name="design-survey"),
    path("shipyard/<slug:key>/", views.design_page, name="design"),
    path("shipyard/<slug:key>/edit/", views.edit_design, name="design-edit"),
    path("shipyard/<slug:key>/picture/", art.design_art, name="design-art"),
    path("shipyard/<slug:key>/trial/", trying.try_design, name="design-trial"),
    path("campaigns/<int:campaign_id>/designs/", vetting.campaign_designs, name="campaign-designs"),
    path("campaigns/<int:campaign_id>/designs/picture/", art.campaign_design_art, name="campaign-design-art"),
    path("campaigns/<int:campaign_id>/designs/<int:submission_id>/", vetting.judge, name="design-judge"),
]
