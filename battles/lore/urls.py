from django.urls import include, path

from battles.lore import views

campaign_routes = [
    path("lore/", views.index, name="lore"),
    path("lore/new/", views.new_page, name="lore-new"),
    path("lore/<int:page_id>/", views.lore_page, name="lore-page"),
    path("lore/<int:page_id>/edit/", views.edit_page, name="lore-edit"),
    path("lore/<int:page_id>/history/", views.history, name="lore-history"),
    # Posts store this address, and battles/prose/wiki_links.py writes it.
    path("link/", views.follow_link, name="lore-link"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(campaign_routes))]
