"""What the operator's pages share."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

# Names, counts, the permissions that are lacking, and what is protected.
Doomed = tuple[list[str], dict[str, int], set[str], list[str]]


class CheckedFilters(admin.ModelAdmin[Any]):
    """A list's filters and searches go from the address straight into a query, and PostgreSQL fails on a NUL."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return "\x00" not in value and super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, search_term.replace("\x00", ""))


class DeletesInBatches(CheckedFilters):
    """Django would load everything that goes with a thing, to list it, and then delete it all under one lock."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Doomed:
        names = [str(row) for row in objs]
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        transaction.on_commit(partial(self.remove, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.remove(row)

    def remove(self, obj: Any) -> None:
        raise NotImplementedError
