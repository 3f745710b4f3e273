from django.http import HttpRequest

from battles.lib.ids import is_id


def page_asked_for(request: HttpRequest, last: int) -> int:
    """For a list that is not counted, and so has no Paginator."""
    asked = request.GET.get("page", "")
    return min(max(1, int(asked)), last) if is_id(asked) else 1
