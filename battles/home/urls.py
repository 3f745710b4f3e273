from django.urls import path

from battles.home import away, following, views

urlpatterns = [
    path("", views.home, name="home"),
    path("explore/", views.explore, name="explore"),
    path("battles/", views.my_battles, name="my-battles"),
    path("next/", views.next_wait, name="next"),
    path("following/", following.following, name="following"),
    path("following/read/", views.mark_all_read, name="following-read"),
    path("threads/<int:thread_id>/follow/", following.follow_thread, name="thread-follow"),
    path("campaigns/<int:campaign_id>/follow/", following.follow_campaign, name="campaign-follow"),
    path("campaigns/<int:campaign_id>/boards/<int:board_id>/follow/", following.follow_board, name="board-follow"),
    path("accounts/away/", away.away, name="away"),
]
