from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def paged(request: HttpRequest, rows: Any, a_page: int) -> Page[Any]:
    """The page that `?page=` names, or else the nearest that there is."""
    return Paginator(rows, a_page).get_page(request.GET.get("page"))
