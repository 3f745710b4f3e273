"""The operator's tools. Posts and battles are left out: they hold secrets, and only the rules service changes them."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Sum
from django.http import HttpRequest

from battles.forum import deletion
from battles.lib.admin import DeletesInBatches, Doomed
from battles.models import Campaign, Membership, Thread


class MembershipInline(admin.TabularInline[Membership, Campaign]):
    model = Membership
    fields = ["user", "is_gm", "active"]
    raw_id_fields = ["user"]
    extra = 0


@admin.register(Campaign)
class CampaignAdmin(DeletesInBatches):
    list_display = ["name", "private", "created_at"]
    search_fields = ["name"]
    inlines = [MembershipInline]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Doomed:
        names, counts, _, _ = super().get_deleted_objects(objs, request)
        counts |= Thread.objects.filter(campaign__in=objs).aggregate(
            threads=Count("pk"), posts=Sum("listed", default=0)
        )
        return names, counts, set(), []

    def remove(self, obj: Campaign) -> None:
        deletion.delete_campaign(obj)
