from django.urls import include, path

from battles.imports import author_views, views

campaign_routes = [
    path("imports/", views.moving, name="imports"),
    path("imports/<int:import_id>/", views.import_page, name="import"),
    path("import/", views.upload, {"kind": "battle"}, name="battle-import"),
    path("import/posts/", views.upload, {"kind": "posts"}, name="posts-import"),
    path("import/pack/", views.upload, {"kind": "pack"}, name="pack"),
    path("pack.toml", views.export_pack, name="pack-export"),
    path("old-authors/", author_views.old_authors, name="old-authors"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/", include(campaign_routes))]
