from django.urls import include, path

from battles.boards import episode_views, gm_views, thread_views, views

campaign_routes = [
    path("boards/", gm_views.arrange, name="boards"),
    path("boards/new/", gm_views.edit_board, name="board-new"),
    path("boards/<int:board_id>/", views.board_page, name="board"),
    path("boards/<int:board_id>/edit/", gm_views.edit_board, name="board-edit"),
    path("boards/<int:board_id>/new/", thread_views.new_thread, name="thread-new"),
    path("private/", views.private_scenes, name="private-scenes"),
    path("private/new/", thread_views.new_thread, name="private-scene-new"),
    path("episodes/", episode_views.episode_list, name="episodes"),
    path("episodes/new/", episode_views.edit_episode, name="episode-new"),
    path("episodes/<int:episode_id>/", episode_views.episode_page, name="episode"),
    path("episodes/<int:episode_id>/edit/", episode_views.edit_episode, name="episode-edit"),
]
urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(campaign_routes)),
    path("threads/<int:thread_id>/settings/", thread_views.thread_settings, name="thread-settings"),
]
