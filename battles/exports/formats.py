"""The forms in which a battle or a story can be taken away."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from battles.exports import as_book, as_file, as_page, as_rolls, as_story
from battles.exports.dialects import BBCODE, MARKDOWN
from battles.exports.options import Options
from battles.visibility.access import Viewer
from battles.visibility.book import Book
from battles.visibility.export import BattleExport

__all__ = ["BOOK_FORMATS", "FORMATS", "Format", "Options", "download", "download_book", "write"]

CHUNK_CHARACTERS = 64_000


@dataclass(frozen=True, kw_only=True)
class Format:
    key: str
    label: str
    about: str
    content_type: str
    suffix: str
    pieces: Callable[[Any, Options], Iterable[str]]  # of a BattleExport, or of a Book


FORMATS: dict[str, Format] = {
    export_format.key: export_format
    for export_format in (
        Format(
            key="html",
            label="Offline replay",
            about="One web page with the board and the story. It needs no site.",
            content_type="text/html; charset=utf-8",
            suffix=".html",
            pieces=as_page.pieces,
        ),
        Format(
            key="json",
            label="Battle file",
            about="The whole record, to verify or to import on another site.",
            content_type="application/json",
            suffix=".json",
            pieces=lambda export, options: as_file.pieces(export),
        ),
        Format(
            key="bbcode",
            label="Story in BBCode",
            about="To paste into phpBB, XenForo or the like.",
            content_type="text/plain; charset=utf-8",
            suffix=".txt",
            pieces=lambda export, options: as_story.pieces(export, options, BBCODE),
        ),
        Format(
            key="markdown",
            label="Story in Markdown",
            about="To paste into Discourse, a wiki or a blog.",
            content_type="text/markdown; charset=utf-8",
            suffix=".md",
            pieces=lambda export, options: as_story.pieces(export, options, MARKDOWN),
        ),
        Format(
            key="csv",
            label="Rolls in CSV",
            about="Every die and its target number, for a spreadsheet.",
            content_type="text/csv; charset=utf-8",
            suffix="-rolls.csv",
            pieces=as_rolls.pieces,
        ),
    )
}
BOOK_FORMATS: dict[str, Format] = {
    "html": replace(
        FORMATS["html"],
        label="A book",
        about="One web page, with portraits, pictures and battle reports. It needs no site.",
        pieces=as_book.pieces,
    ),
    "bbcode": replace(FORMATS["bbcode"], pieces=partial(as_story.book_pieces, dialect=BBCODE)),
    "markdown": replace(FORMATS["markdown"], pieces=partial(as_story.book_pieces, dialect=MARKDOWN)),
}


def write(viewer: Viewer, key: str, options: Options) -> Iterator[bytes]:
    return _chunks(FORMATS[key].pieces(BattleExport(viewer, options.private), options))


def download(viewer: Viewer, key: str, options: Options) -> StreamingHttpResponse:
    if key not in FORMATS:
        raise Http404
    return _attachment(FORMATS[key], viewer.thread.title, write(viewer, key, options))


def download_book(book: Book, key: str, options: Options) -> StreamingHttpResponse:
    if key not in BOOK_FORMATS:
        raise Http404
    return _attachment(BOOK_FORMATS[key], book.title, _chunks(BOOK_FORMATS[key].pieces(book, options)))


def _attachment(form: Format, title: str, content: Iterator[bytes]) -> StreamingHttpResponse:
    name = (slugify(title, allow_unicode=True)[:60] or "story") + form.suffix
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}
    return StreamingHttpResponse(content, content_type=form.content_type, headers=headers)


def _chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    held, size = [], 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size >= CHUNK_CHARACTERS:
            yield "".join(held).encode()
            held, size = [], 0
    yield "".join(held).encode()
