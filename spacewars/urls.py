from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# The admin's own sign-in page has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Space Wars operator"

handler500 = "spacewars.hosting.error_pages.server_error"

urlpatterns = [
    path("", include("battles.war.urls")),  # first, since its rules page is not a game's
    path("", include("battles.urls")),
    path("", include("battles.api.urls")),
    path("", include("battles.archive.urls")),
    path("", include("battles.notices.urls")),
    path("", include("battles.pictures.urls")),
    path("", include("battles.search.urls")),
    path("", include("battles.trials.urls")),
    path("", include("ships.urls")),
    path("", include("ground.urls")),
    path("", include("spacewars.accounts.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
]
