from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def url(route: str, *args: object) -> str:
    """Remembered, since reversing a page's links costs as much as drawing its posts."""
    return reverse(route, args=args)
