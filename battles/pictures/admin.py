from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.lib.admin import CheckedFilters
from battles.pictures.models import Picture


@admin.register(Picture)
class PictureAdmin(CheckedFilters):
    """For taking down a portrait, an emblem or ship art. A post's pictures are as private as its words."""

    list_display = fields = readonly_fields = ("alt", "kind", "owner")
    list_select_related = ("owner",)
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Picture]:
        return super().get_queryset(request).exclude(kind="")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
