"""A request's body: how large it may be, and reading one that comes in chunks, which Django would take as empty."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

MOST_BYTES = 51 * 1024 * 1024  # the largest file, and its form
PIECE = 64 * 1024


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "chunked" not in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
            return application(environ, start_response)
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            while body.tell() <= MOST_BYTES and (piece := environ["wsgi.input"].read(PIECE)):
                body.write(piece)
            whole = environ | {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(whole, start_response)

    return serve
