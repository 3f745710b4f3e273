from allauth.socialaccount import views as social
from django.urls import path

from spacewars.accounts import data_views, discord, views

urlpatterns = [
    path("players/<int:user_id>/", views.profile, name="profile"),
    path("accounts/profile/", views.preferences, name="preferences"),
    path("accounts/data/", data_views.download, name="account-data"),
    path("accounts/delete/", data_views.delete, name="account-delete"),
    path("accounts/first-run/<str:token>/", views.claim_site, name="first-run"),
    path("accounts/invitations/", views.invitations, name="invitations"),
    path("accounts/invitations/<slug:code>/", views.accept_invitation, name="invitation"),
    # allauth finds these by their names.
    path("accounts/discord/", discord.if_set_up(social.connections), name="socialaccount_connections"),
    path("accounts/discord/login/", discord.login, name="discord_login"),
    path("accounts/discord/login/callback/", discord.callback, name="discord_callback"),
    path(
        "accounts/discord/cancelled/", discord.if_set_up(social.login_cancelled), name="socialaccount_login_cancelled"
    ),
    path("accounts/discord/signup/", discord.if_set_up(social.signup), name="socialaccount_signup"),
]
