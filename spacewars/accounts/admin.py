from typing import Any

from allauth.account import admin as allauth_admin
from allauth.account.models import EmailAddress
from allauth.socialaccount import admin as social_admin
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.template.response import TemplateResponse

from battles.lib.admin import CheckedFilters, DeletesInBatches
from spacewars.accounts import deletion
from spacewars.accounts.models import User
from spacewars.accounts.spammers import Spammers
from spacewars.accounts.storage import with_storage

admin.site.unregister(
    [Group, EmailAddress, social_admin.SocialAccount, social_admin.SocialApp, social_admin.SocialToken]
)
apps.get_app_config("account").verbose_name = "Email"  # allauth too calls its section “Accounts”


@admin.register(User)
class UserAdmin(DeletesInBatches, auth_admin.UserAdmin[User]):
    list_display = ("username", "in_all", "words", "moves", "pictures", "posts", "email", "date_joined", "is_active")
    actions = ["remove_spammers"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return with_storage(super().get_queryset(request))

    @admin.display(ordering="post_count")
    def posts(self, user: Any) -> str:
        return intcomma(user.post_count)

    @admin.display(ordering="word_bytes")
    def words(self, user: Any) -> str:
        return filesizeformat(user.word_bytes)

    @admin.display(ordering="move_bytes")
    def moves(self, user: Any) -> str:
        return filesizeformat(user.move_bytes)

    @admin.display(ordering="picture_bytes")
    def pictures(self, user: Any) -> str:
        return filesizeformat(user.picture_bytes)

    @admin.display(ordering="stored_bytes")
    def in_all(self, user: Any) -> str:
        return filesizeformat(user.stored_bytes)

    @admin.action(description="Remove selected spammers, with all that they made", permissions=["delete"])
    def remove_spammers(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        if queryset.filter(is_superuser=True).exists():
            self.message_user(request, "An administrator cannot be removed in this way.", messages.ERROR)
            return None
        names = dict(queryset.values_list("pk", "username"))
        spammers = Spammers(list(names))
        if "sure" in request.POST:
            spammers.remove(shared_too="shared_too" in request.POST)
            self.message_user(request, f"Removed, with what they made: {', '.join(names.values())}.")
            return None
        context = self.admin_site.each_context(request) | {
            "title": "Remove spammers",
            "names": names,
            "spammers": spammers,
            "shared_campaigns": spammers.campaigns().filter(Q(shared=True)),
            "shared_threads": spammers.threads().filter(Q(shared=True)).count(),
        }
        return TemplateResponse(request, "admin/accounts/remove_spammers.html", context)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and deletion.is_only_administrator(obj))

    def remove(self, obj: User) -> None:
        if not deletion.is_only_administrator(obj):
            deletion.delete_account(obj)


@admin.register(Group)
class GroupAdmin(CheckedFilters, auth_admin.GroupAdmin):
    pass


@admin.register(EmailAddress)
class EmailAddressAdmin(CheckedFilters, allauth_admin.EmailAddressAdmin):  # type: ignore[misc]
    pass
