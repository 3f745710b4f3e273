import io
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from openpyxl import Workbook

from battles.engine import limits
from battles.forum import editing
from battles.imports import runner
from battles.imports.posts import writing
from battles.models import Import, ImportPiece, Post, Thread
from battles.notices.models import Notice
from tests.support.cast import post, signed_in, told, viewer
from tests.support.old_posts import HEADINGS, ROWS, as_csv, move_in, old_posts
from tests.support.pages import Page, all_rows, read
from tests.support.played import run_imports
from tests.support.running import ROOT

pytestmark = pytest.mark.database
IN_ORDER = [ROWS[1], ROWS[0], ROWS[2]]


def as_xlsx():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Our old forum"])
    book.active.append(HEADINGS)
    for row in ROWS:
        book.active.append([*row[:4], datetime.fromisoformat(row[4]), row[5]])
        book.active.cell(book.active.max_row, 6).data_type = "s"
    book.save(file)
    return file.getvalue()


def dated(*dates):
    return as_csv([("B", "T", "a", "", date, f"Post {number}") for number, date in enumerate(dates)])


def press(cast, job, button):
    signed_in(cast.gwen).post(job.get_absolute_url(), {button: ""})
    run_imports()


def test_old_threads_keep_their_dates_order_and_formatting_and_tell_nobody(cast, clock):
    job = move_in(cast)
    assert (job.status, job.notes, old_posts()) == ("done", ["3 posts in 2 threads."], IN_ORDER)
    page = read(cast.ada, Thread.objects.get(title="First contact").get_absolute_url())
    assert "<b>two</b>" in page.html
    assert all(words in page.text for words in ("Lt. Vance", "kirk_fan", "Imported"))
    assert "<script>alert" not in read(None, Thread.objects.get(title="Introductions").get_absolute_url()).html
    assert "First contact" in read(cast.ada, "/search/?q=Second").text
    assert "First contact" in read(cast.ada, "/search/?q=Second&author=Zoë").text
    assert "First contact" not in read(cast.ada, "/search/?q=Second&author=kirk_fan").text
    listed = read(cast.ada, cast.campaign.get_absolute_url()).text
    assert [words in listed for words in ("Zoë", "Referee", "2 new")] == [True, False, False]
    clock.wait(minutes=10)
    assert not Post.objects.exclude(author=None).exists()
    assert (Notice.objects.count(), ImportPiece.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    "make",
    [
        as_xlsx,
        lambda: as_csv(encoding="utf-8-sig", delimiter=";"),
        lambda: as_csv(encoding="utf-16", delimiter="\t"),
        lambda: as_csv(encoding="cp1252"),
        lambda: as_csv([(), *ROWS, ("",) * 6], ("Forum ", "TOPIC", "User name", "Character", "post_time", "Message")),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_posts(cast, make):
    move_in(cast, make())
    assert old_posts() == IN_ORDER


@pytest.mark.parametrize(
    ("date", "fields", "utc"),
    [
        ("1396033500", {"zone": "Asia/Tokyo"}, "2014-03-28 19:05"),
        ("41726.7951388889", {}, "2014-03-28 19:05"),
        ("1396033500000", {}, "2014-03-28 19:05"),
        ("2014-03-28T21:05:00+02:00", {"zone": "Asia/Tokyo"}, "2014-03-28 19:05"),
        ("Fri Mar 28, 2014 7:05 pm", {"zone": "Asia/Tokyo"}, "2014-03-28 10:05"),
        ("03/04/2014 19:05", {"date_order": "day"}, "2014-04-03 19:05"),
        ("03/04/2014 19:05", {"date_order": "month"}, "2014-03-04 19:05"),
        ("03.04.2014 19:05", {}, "2014-04-03 19:05"),
    ],
)
def test_dates_are_read_as_forums_write_them(cast, date, fields, utc):
    move_in(cast, dated(date), **fields)
    assert old_posts()[0][4] == utc


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (dated("2014-03-28", "03/04/2014"), "Row 3, date: “03/04/2014” could be two days"),
        (dated("2014-03-28", "19:05"), "Row 3, date: “19:05” is not a whole date"),
        (dated("2014-03-28", "2914-03-28"), "still to come"),
        (as_csv([*ROWS, ("B", "", "a", "", "2014-03-28", "x")]), "Row 5, thread: it is empty"),
        (as_csv() + b"B,T,a,,2014-03-28,one, two", "Row 5 has 7 cells under 6 headings"),
        (as_csv() + b'B,T,a,,2014-03-28,"never closed', "Row 5 opens a quotation mark"),
        (as_csv(headings=(*HEADINGS[:5], "words")), "the text column is missing"),
        (as_csv([]), "no posts under the headings"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_by_row_and_imports_nothing(cast, data, words):
    signed_in(cast.gwen)
    before = all_rows()
    job = move_in(cast, data)
    assert words in read(cast.gwen, job.get_absolute_url()).text
    assert all_rows() | {"Import": []} == before


@pytest.mark.parametrize(
    "stored",
    [
        "[quote=&quot;Zoë&quot;:1x2y3z4a]A &amp; B[/quote:1x2y3z4a][b:1x2y3z4a]Go[/b:1x2y3z4a] <!-- s:) --><img "
        'src="{SMILIES_PATH}/icon_e_smile.gif" alt=":)" title="Smile" /><!-- s:) --> <!-- m --><a class="postlink" '
        'href="http://example.org/a">http://exa ... g/a</a><!-- m -->',
        '<r><QUOTE author="Zoë"><s>[quote="Zoë"]</s>A &amp; B<e>[/quote]</e></QUOTE><B><s>[b]</s>Go<e>[/b]</e></B> '
        '<E>:)</E> <URL url="http://example.org/a">http://example.org/a</URL></r>',
    ],
    ids=["3.0", "3.2"],
)
def test_phpbb_s_stored_text_becomes_what_its_author_typed(cast, stored):
    headings = "forum_name", "topic_id", "topic_title", "post_id", "username", "post_time", "post_text", "bbcode_uid"
    move_in(cast, as_csv([("Q &amp; A", 7, "Them &amp; us", 1, "a", 1396033500, stored, "")], headings))
    typed = '[quote="Zoë"]A & B[/quote][b]Go[/b] :) http://example.org/a'
    assert old_posts() == [("Q & A", "Them & us", "a", "", "2014-03-28 19:05", typed)]
    assert "<blockquote" in Post.objects.get().html


def test_what_the_old_forum_kept_from_readers_is_kept_from_them_here(cast):
    move_in(cast, as_csv([("Staff", "Plot", "a", "", "2014-03-28", "The twist")]), read_by="gms")
    move_in(cast, as_csv([("Open", "Tale", "a", "", "2014-03-28", "Aloud [hide]the twist[/hide]")]))
    plot, tale = Thread.objects.order_by("pk")
    assert signed_in(cast.ada).get(plot.get_absolute_url()).status_code == 404
    assert "twist" not in read(cast.ada, tale.get_absolute_url()).html
    assert "twist" in read(cast.gwen, tale.get_absolute_url()).html


def test_a_text_too_long_for_a_post_loses_no_word(cast):
    lines = [f"Line {number} of it." for number in range(limits.PROSE_CHARACTERS // 10)]
    move_in(cast, as_csv([("B", "T", "a", "", "2014-03-28", "\n".join(lines))]))
    assert len(old_posts()) == 2
    assert "\n".join(row[5] for row in old_posts()).splitlines() == lines


def test_a_second_run_adds_only_what_is_new(cast):
    twice = [ROWS[0], *ROWS]
    move_in(cast, as_csv(twice))
    job = move_in(cast, as_csv([*twice, (*ROWS[0][:4], "2015-01-01 00:00", "Later")], delimiter=";"))
    assert job.notes == ["1 post in 1 thread.", "4 posts were here already, and not added again."]
    assert [row[5] for row in old_posts()] == [ROWS[1][5], ROWS[0][5], ROWS[0][5], "Later", ROWS[2][5]]


def test_undoing_takes_out_its_posts_and_keeps_what_was_written_here(cast):
    job = move_in(cast)
    thread = Thread.objects.get(title="First contact")
    post(cast.ada, thread, text="I remember this.")
    press(cast, job, "undo")
    assert list(Post.objects.values_list("thread", "number", "text")) == [(thread.pk, 1, "I remember this.")]
    assert "I remember this." in read(cast.ada, thread.get_absolute_url()).text
    assert not cast.campaign.boards.filter(name="Lounge").exists()
    assert not cast.campaign.old_authors.exists()
    move_in(cast)
    assert old_posts() == IN_ORDER
    assert thread.posts.count() == 1


def test_undoing_keeps_a_post_that_its_owner_has_edited(cast):
    job = move_in(cast)
    Post.objects.filter(author_name="kirk_fan").update(author=cast.ada)
    mine = Post.objects.get(author=cast.ada)
    editing.edit(viewer(cast.ada, mine.thread), mine, "Better words.")
    press(cast, job, "undo")
    assert Post.objects.get().text == "Better words."
    assert "Imported, as kirk_fan" in read(cast.kor, mine.thread.get_absolute_url()).text


@pytest.mark.parametrize("board", ["Bridge", "Renamed since"])
def test_a_later_import_never_gains_readers_unasked(cast, board):
    move_in(cast)
    cast.campaign.boards.filter(name="Bridge").update(name=board)
    later = as_csv([(*ROWS[0][:4], "2015-01-01", "For staff")])
    assert f"would join {board}, where more people read" in move_in(cast, later, read_by="gms").notes[0]
    assert old_posts()[2:] == [ROWS[2]]
    move_in(cast, later, read_by="gms", joins_open_boards="on")
    assert old_posts()[2][5] == "For staff"


def test_nothing_in_phpbb_s_text_is_read_as_markdown(cast):
    lines = ["# 1 fan *sighs* 2*3*4 _so_ `it` a_b", "- Yamada", "1984. A year", "http://example.org/~a_b"]
    stored = "<t>" + "\n".join(lines) + "\n[list][*]One[/list][code]a *b*[/code]</t>"
    move_in(cast, as_csv([("B", "T", "a", "", "2014-03-28", stored)]))
    page = Page(Post.objects.get().html)
    assert page.text == " ".join(lines) + "Onea *b*"
    assert len(page.find("li")) == 1


def test_an_import_shows_its_progress_and_outlives_its_worker(cast, clock, monkeypatch):
    monkeypatch.setattr(writing, "BATCH", 1)
    with monkeypatch.context() as patch:
        patch.setattr("tests.support.played.run_imports", lambda: None)
        job = move_in(cast)
    while not Post.objects.exists():
        runner._advance(runner._claim(), until=0)
    assert "Writing the posts" in read(cast.gwen, job.get_absolute_url()).text

    runner.paused.popitem()[1].close()
    monkeypatch.setattr(runner, "RUN", "another")
    assert runner._claim() is None
    clock.outage(minutes=3)
    run_imports()
    assert (Import.objects.get().status, old_posts()) == ("done", IN_ORDER)


def test_an_author_passes_to_a_player_only_when_a_gm_agrees(cast):
    move_in(cast)
    url, zoe = f"/campaigns/{cast.campaign.pk}/old-authors/", cast.campaign.old_authors.get(name="Zoë")
    for user in (cast.sam, cast.ada, cast.kor):
        signed_in(user).post(url, {"claim": zoe.pk})
    assert sorted(zoe.claims.values_list("user__username", flat=True)) == ["ada", "kor"]
    agree = {"agree": zoe.claims.get(user=cast.ada).pk}
    signed_in(cast.ada).post(url, agree)
    assert not Post.objects.exclude(author=None).exists()

    signed_in(cast.gwen).post(url, agree)
    move_in(cast, as_csv([(*ROWS[0][:4], "2015-01-01", "Later")]))
    assert list(Post.objects.exclude(author=None).values_list("author_name", "author")) == [("Zoë", cast.ada.pk)] * 3
    assert not zoe.claims.exists()
    assert told(cast.gwen, "approval") == ["A member has claimed some old posts."]
    assert told(cast.ada, "story") == ["The old posts of Zoë are now yours."]
    signed_in(cast.gwen).post(url, {"take_back": zoe.pk})
    assert not Post.objects.exclude(author=None).exists()


def test_an_author_s_name_is_shown_only_to_those_who_can_read_their_posts(cast):
    move_in(cast, read_by="gms")
    url = f"/campaigns/{cast.campaign.pk}/old-authors/"
    assert ["kirk_fan" in read(user, url).text for user in (cast.gwen, cast.ada)] == [True, False]


def test_the_query_in_the_docs_gives_a_file_that_imports(cast):
    """The tables and columns are those of phpBB 3.3's schema."""
    query = (ROOT / "docs/moving.md").read_text().split("```sql")[1].split("```")[0]
    with closing(sqlite3.connect(":memory:")) as phpbb:
        phpbb.executescript("""
            CREATE TABLE phpbb_forums (forum_id, forum_name);
            CREATE TABLE phpbb_topics (topic_id, forum_id, topic_title, topic_visibility);
            CREATE TABLE phpbb_users (user_id, username);
            CREATE TABLE phpbb_posts
                (post_id, topic_id, poster_id, post_username, post_time, post_text, bbcode_uid, post_visibility);
            INSERT INTO phpbb_forums VALUES (2, 'Bridge');
            INSERT INTO phpbb_topics VALUES (7, 2, 'Contact', 1);
            INSERT INTO phpbb_users VALUES (1, 'Anonymous'), (2, 'Zoë');
            INSERT INTO phpbb_posts VALUES (1, 7, 2, '', 1396033500, '<t>One<br/>\nTwo</t>', '', 1),
                (2, 7, 1, 'Passer-by', 1396033500, '<t>Three</t>', '', 1), (3, 7, 2, '', 1396033600, 'Deleted', '', 2);
        """)
        rows = phpbb.execute(query)
        move_in(cast, as_csv(rows.fetchall(), [column[0] for column in rows.description]))
    assert [(row[2], row[5]) for row in old_posts()] == [("Zoë", "One\nTwo"), ("Passer-by", "Three")]
