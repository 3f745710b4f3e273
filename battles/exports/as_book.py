"""One HTML file that holds a story with its portraits and pictures, and needs no site."""

import base64
import re
from collections.abc import Iterator
from dataclasses import replace

from django.template.loader import get_template
from django.utils.safestring import SafeString

from battles.exports import inlining, portable
from battles.exports.options import Options
from battles.lib.macros import macro
from battles.pictures.models import PictureFile
from battles.prose.pictures import NAME
from battles.visibility.book import Book
from battles.visibility.posts import VisiblePost

CUT = "<!-- cut -->"
ADDRESS = re.compile(f"/pictures/{NAME}")
SHOWN = re.compile(f'<img src="/pictures/{NAME}"')


def pieces(book: Book, options: Options) -> Iterator[str]:
    styles = inlining.styles()
    context = {"book": book, "styles": SafeString(styles), "allowed": inlining.allowed(styles)}
    top, middle, end, bottom = get_template("battles/exports/book.html").render(context).split(CUT)
    contents_line = macro("battles/exports/book_parts.html", "contents_line")
    chapter_heading = macro("battles/exports/book_parts.html", "chapter_heading")
    post_article = macro("battles/post/article.html", "post_article")
    yield top
    for number, chapter in enumerate(book.chapters(options.private), 1):
        yield str(contents_line(chapter, number))
    yield middle
    portraits: dict[str, None] = {}
    for number, chapter in enumerate(book.chapters(options.private), 1):
        yield str(chapter_heading(chapter, number, portable.about(chapter.viewer)))
        for entry in portable.story(chapter.posts(options.private), options):
            yield str(post_article(chapter.viewer, _with_pictures(entry, portraits), offline=True))
    yield end
    for key in portraits:
        yield f'<image id="face-{key}" width="36" height="36" href="{_inlined(key)}"/>'
    yield bottom


def _with_pictures(entry: VisiblePost, portraits: dict[str, None]) -> VisiblePost:
    """Each portrait is in the file once, at its end."""
    if face := ADDRESS.fullmatch(entry.portrait):
        portraits[face["key"]] = None
        entry = replace(entry, portrait=f"#face-{face['key']}")
    if entry.words is None:
        return entry
    # A picture's address can be pasted into any post, but only its own post's readers may have it.
    html = SHOWN.sub(
        lambda shown: f'<img src="{_inlined(shown["key"], picture__post__key=entry.key)}"', entry.words.html
    )
    return replace(entry, words=replace(entry.words, html=portable.with_whole_links(html)))


def _inlined(key: str, **belonging: str) -> str:
    data = PictureFile.objects.filter(picture__key=key, **belonging).values_list("data", flat=True).first()
    return f"data:image/webp;base64,{base64.b64encode(data or b'').decode()}"
