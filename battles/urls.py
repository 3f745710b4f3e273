from django.urls import include, path

from battles.campaigns import views
from battles.practice.views import sandbox, start_practice
from battles.rulebook.views import rules_page
from battles.threads import compose, opening, post, previously, seats, thread
from battles.turns import views as turn_views

campaign_routes = [
    path("", views.campaign_page, name="campaign"),
    path("members/", views.member_list, name="campaign-members"),
    path("join/", views.join, name="campaign-join"),
    path("leave/", views.leave, name="campaign-leave"),
    path("battles/new/", opening.new_battle, name="battle-new"),
]
thread_routes = [
    path("", thread.thread_page, name="thread"),
    path("poll/", thread.poll, name="thread-poll"),
    path("post/", compose.submit, name="thread-post"),
    path("preview/", compose.preview, name="thread-preview"),
    path("suggest/", compose.suggest, name="thread-suggest"),
    path("find-post/", compose.find_post, name="thread-find-post"),
    path("check/", turn_views.check_orders, name="orders-check"),
    path("previously/", previously.previously, name="thread-previously"),
    path("muster/", seats.muster_action, name="muster"),
    path("enlist/", seats.enlist, name="enlist"),
    path("standing-orders/", seats.standing_orders, name="standing-orders"),
    path("hand-over/", seats.hand_over, name="hand-over"),
    path("sandbox/", sandbox, name="sandbox"),
]
post_routes = [
    path("", post.permalink, name="post"),
    path("report/", post.report, name="post-report"),
    path("quote/", post.quote, name="post-quote"),
    path("edit/", post.edit, name="post-edit"),
    path("history/", post.history, name="post-history"),
]
urlpatterns = [
    path("", include("battles.home.urls")),
    path("", include("battles.drafts.urls")),
    path("campaigns/new/", views.new_campaign, name="campaign-new"),
    path("campaigns/invite/<slug:code>/", views.accept_invite, name="campaign-invite"),
    path("campaigns/<int:campaign_id>/", include(campaign_routes)),
    path("threads/<int:thread_id>/", include(thread_routes)),
    path("posts/<slug:key>/", include(post_routes)),
    path("", include("battles.armoury.urls")),
    path("", include("battles.boards.urls")),
    path("", include("battles.characters.urls")),
    path("", include("battles.lore.urls")),
    path("", include("battles.gm.urls")),
    path("", include("battles.exports.urls")),
    path("", include("battles.imports.urls")),
    path("practice/<slug:rules_id>/", start_practice, name="practice"),
    path("rules/", rules_page, name="rules"),
    path("rules/<slug:rules_id>/", rules_page, name="game-rules"),
]
