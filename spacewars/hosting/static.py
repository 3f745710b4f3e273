"""Static files, compressed as they are sent, so that no step has to come before serving."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_cache_control
from whitenoise.middleware import WhiteNoiseMiddleware

from battles.web.assets import joined_styles, styles_url


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> Any:
        if request.path != styles_url():
            return super().__call__(request)
        response = HttpResponse(joined_styles(), "text/css; charset=utf-8")
        patch_cache_control(response, max_age=self.FOREVER, public=True, immutable=True)
        return self._compressed(request, response)

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        # Compressing weakens an ETag, and WhiteNoise would not know its own when it came back.
        if known := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")
        response: HttpResponseBase = super().serve(static_file, request)
        if response.status_code != 200 or request.method != "GET":
            return response
        return self._compressed(request, response)

    def _compressed(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return GZipMiddleware(self.get_response).process_response(request, response)
