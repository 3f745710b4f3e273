import csv
import io

from battles.models import Import, Post
from tests.support.cast import signed_in
from tests.support.played import upload

HEADINGS = ("board", "thread", "author", "character", "date", "text")
ROWS = [
    ("Bridge", "First contact", "Zoë", "Lt. Vance", "2014-03-28 19:10", "[i]Second[/i], said @ada."),
    ("Bridge", "First contact", "kirk_fan", "", "2014-03-28 19:05", 'First, "at last",\n\non [b]two[/b] lines; yes.'),
    ("Lounge", "Introductions", "Zoë", "", "2013-01-02 08:00", "=1+1 <script>alert(1)</script>"),
]


def as_csv(rows=ROWS, headings=HEADINGS, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([headings, *rows])
    return text.getvalue().encode(encoding)


def move_in(cast, data=None, name="posts.csv", **fields):
    upload(signed_in(cast.gwen), cast.campaign, data or as_csv(), name, "posts/", {"read_by": "all"} | fields)
    return Import.objects.latest("pk")


def old_posts():
    posts = Post.objects.exclude(imported_by=None).order_by("thread__title", "number")
    return [
        (post.thread.board.name, post.thread.title, post.author_name, post.character, when, post.text)
        for post in posts
        for when in [f"{post.created_at:%Y-%m-%d %H:%M}"]
    ]
