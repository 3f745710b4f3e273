"""Pages, permalinks, unread marks and the poll."""

import pytest
from django.db import connection

from battles.forum import editing
from battles.forum.reading import mark_read
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import Page, read


@pytest.fixture
def long_talk(cast, clock):
    thread = cast.discussion()
    for number in range(2, 52):
        clock.outage(seconds=3)
        post(cast.ada, thread, text=f"Entry {number}.")
    return thread


def poll(user, thread, cursor, **more):
    return signed_in(user).get(f"/threads/{thread.pk}/poll/", {"cursor": cursor, **more})


def test_a_page_has_25_posts_and_any_page_number_finds_one(long_talk):
    asked = {"1": 25, "2": 25, "3": 1, "99": 1, "0": 25, "-1": 25, "x": 25, "9" * 30: 25}
    url = long_talk.get_absolute_url()
    assert {page: len(read(None, f"{url}?page={page}").find("article")) for page in asked} == asked


@pytest.mark.parametrize(("number", "page"), [(25, 1), (26, 2)])
def test_a_permalink_leads_to_its_post(long_talk, client, number, page):
    key = long_talk.posts.get(number=number).key
    url = client.get(f"/posts/{key}/").url
    assert url == f"{long_talk.get_absolute_url()}?page={page}#post-{key}"
    assert read(None, url).find("article", id=f"post-{key}")


def test_a_reader_comes_back_to_where_they_left_off(cast, long_talk):
    url, board = long_talk.get_absolute_url(), cast.campaign.get_absolute_url()
    for unread, first in ((51, "Hailing"), (26, "Entry 26."), (1, "Entry 51.")):
        assert f"{unread} new" in read(cast.kor, board).text
        assert first in read(cast.kor, url).text
    read(cast.kor, f"{url}?page=1")
    assert not read(cast.kor, board).find("span", **{"class": "badge new"})


def test_a_link_to_a_late_post_leaves_the_unseen_ones_before_it_unread(cast, long_talk):
    url, board = long_talk.get_absolute_url(), cast.campaign.get_absolute_url()
    for unread in (51, 26):
        page = read(cast.kor, f"{url}?page=3")
        assert "Earlier posts are still unread" in page.text
        assert "hx-vals" not in page.find("div", id="poll")[0]
        assert f"{unread} new" in read(cast.kor, board).text
        read(cast.kor, f"{url}?page=1")
    read(cast.kor, f"{url}?page=3&skip=1")
    assert not read(cast.kor, board).find("span", **{"class": "badge new"})


def test_the_unread_mark_stands_before_the_first_new_post_once(cast, thread):
    url = thread.get_absolute_url()
    read(cast.kor, url)
    post(cast.kor, thread, text="My own")
    post(cast.ada, thread, text="News")
    assert "1 new" in read(cast.kor, cast.campaign.get_absolute_url()).text
    text = read(cast.kor, url).text
    assert text.index("My own") < text.index("New since your last visit") < text.index("News")
    assert "New since your last visit" not in read(cast.kor, url).text


def test_the_poll_brings_each_change_once(cast, thread):
    cursor = read(cast.kor, thread.get_absolute_url()).value("cursor")
    assert poll(cast.kor, thread, cursor).status_code == 204
    posted = post(cast.ada, thread, text="News")
    for words in ("News", "Corrected"):
        editing.edit(viewer(cast.ada, thread), posted, words)
        page = Page(poll(cast.kor, thread, cursor))
        assert words in page.text
        assert [item["id"] for item in page.find("article") if "data-page" in item] == [f"post-{posted.key}"]
        cursor = page.value("cursor")
        assert poll(cast.kor, thread, cursor).status_code == 204


def test_the_poll_marks_posts_read_only_on_the_last_page(cast, thread):
    cursor, board = read(cast.kor, thread.get_absolute_url()).value("cursor"), cast.campaign.get_absolute_url()
    post(cast.ada, thread, text="News")
    poll(cast.kor, thread, cursor)
    assert "1 new" in read(cast.kor, board).text
    poll(cast.kor, thread, cursor, at_end=1)
    assert "1 new" not in read(cast.kor, board).text


@pytest.mark.parametrize("cursor", ["", "x", "1", "1-2-3", "9" * 40 + "-0", "\x00-0"])
def test_a_broken_cursor_is_a_bad_request(cast, cursor):
    assert poll(None, cast.discussion(), cursor).status_code == 400


def test_a_whisper_at_the_foot_of_a_page_is_not_skipped(cast):
    thread = cast.discussion()
    for number in range(24):
        post(cast.amy, thread, text=f"Post {number}")
    ada = signed_in(cast.ada)
    ada.get(thread.get_absolute_url())
    post(cast.kor, thread, text="Psst.", to=str(cast.ada.pk))
    post(cast.kor, thread, text="Over the page.")
    assert "Psst." in ada.get(thread.get_absolute_url()).text
    assert "Over the page." in ada.get(thread.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
def test_a_slow_tab_cannot_move_the_mark_back_and_posts_still_wait_for_the_disk(cast):
    def durability():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
            return cursor.fetchone()

    thread, before = cast.discussion(), durability()
    first_tab, slow_tab = viewer(cast.kor, thread), viewer(cast.kor, thread)
    mark_read(first_tab, 5)
    mark_read(slow_tab, 3)
    assert (viewer(cast.kor, thread).read_to, durability()) == (5, before)
