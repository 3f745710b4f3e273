"""What was written outlives an expired login and an expired form, with nothing stored for it."""

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection

from battles.models import Post
from tests.support.cast import PASSWORD, signed_in
from tests.support.pages import HTMX, Page, all_rows

STORY = "“Captain’s log” </textarea><b>&\n\n" + "word " * 9_000 + "end"


@pytest.fixture
def browser(cast):
    return signed_in(cast.ada, enforce_csrf_checks=True)


def stored():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM cache")
        return all_rows(), Session.objects.count(), cursor.fetchone()


@pytest.mark.parametrize("lost", ["the login", "every cookie"])
def test_a_long_post_is_sent_by_signing_in(cast, thread, browser, clock, lost):
    url = thread.get_absolute_url()
    draft = {"text": STORY, "speaker": "new", "character": "Reyes", "to": "gm"}
    form = Page(browser.get(url)).form() | draft
    if lost == "the login":
        clock.outage(days=91)
    else:
        browser.cookies.clear()
    before = stored()
    assert browser.post(f"{url}post/", form, headers=HTMX).status_code == 401
    page = Page(browser.post(f"{url}post/", form))
    assert "Sign in to send it" in page.text
    assert stored() == before

    page = Page(browser.post(f"{url}post/", page.form() | {"owner_password": "mistyped"}))
    assert "not the right password" in page.text
    assert "mistyped" not in page.html
    assert browser.post(f"{url}post/", page.form() | {"owner_password": PASSWORD}).status_code == 302
    assert thread.posts.filter(text=STORY, to="gm", character="Reyes", author=cast.ada).count() == 1


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("{new_thread}", "text"),
        ("/campaigns/{campaign}/battles/new/?scenario=border-duel", "text"),
        ("/posts/{post}/edit/", "text"),
        ("/campaigns/new/", "about"),
        ("/accounts/profile/", "about"),
    ],
)
def test_any_form_is_sent_by_signing_in_and_not_before(cast, browser, clock, path, field):
    url = path.format(new_thread=cast.new_thread(), campaign=cast.campaign.pk, post=cast.discussion().posts.get().key)
    form = Page(browser.get(url)).form() | {"title": "Log", "name": "Log", field: STORY[:1999]}
    clock.outage(days=91)
    before = stored()
    page = Page(browser.post(url, form))
    assert (page.textareas[field], stored()) == (STORY[:1999], before)
    assert browser.post(url, page.form() | {"owner_password": PASSWORD}).status_code == 302
    assert "Captain’s log" in str(all_rows())


def test_guessing_a_password_here_meets_the_sign_in_limit(cast, browser):
    form = Page(browser.get("/campaigns/new/")).form()
    browser.cookies.pop("sessionid")
    answers = [browser.post("/campaigns/new/", form | {"owner_password": f"guess {n}"}).text for n in range(12)]
    assert "Too many failed" in answers[-1]
    cache.clear()


def test_a_form_never_acts_for_another_account(cast, thread, browser):
    url, before = thread.get_absolute_url(), Post.objects.count()
    form = Page(browser.get(url)).form() | {"text": "Ada’s words."}
    browser.force_login(cast.kor)
    assert "now signed in as kor" in Page(browser.post(f"{url}post/", form)).text
    assert Post.objects.count() == before


def test_a_stale_form_can_be_sent_again_unless_another_site_sent_it(cast, thread, browser):
    url, before = thread.get_absolute_url(), Post.objects.count()
    form = Page(browser.get(url)).form() | {"csrfmiddlewaretoken": "x" * 64, "text": STORY}
    foreign = Page(browser.post(f"{url}post/", form, headers={"Origin": "https://elsewhere.example"}))
    assert (list(foreign.textareas.values()), foreign.find("form")) == ([STORY], [])
    page = Page(browser.post(f"{url}post/", form))
    assert Post.objects.count() == before
    browser.post(f"{url}post/", page.form())
    assert Post.objects.count() == before + 1


def test_words_for_something_that_has_gone_are_handed_back(cast, browser):
    thread = cast.discussion()
    url = thread.get_absolute_url()
    form = Page(browser.get(url)).form() | {"text": STORY}
    thread.delete()
    assert list(Page(browser.post(f"{url}post/", form)).textareas.values()) == [STORY]


def test_a_form_makes_one_post_and_says_so_when_it_is_sent_again_later_or_changed(cast, thread, browser, clock):
    url, before = thread.get_absolute_url(), Post.objects.count()
    form = Page(browser.get(url)).form() | {"text": "Fier!"}
    assert browser.post(f"{url}post/", form).url == browser.post(f"{url}post/", form).url
    clock.wait(minutes=2)
    for text in ("Fier!", "Fire!"):
        page = Page(browser.post(f"{url}post/", form | {"text": text}))
        assert "has made a post already" in page.text
    assert (Post.objects.count(), page.textareas["text"]) == (before + 1, "Fire!")
    browser.post(f"{url}post/", page.form())
    assert Post.objects.count() == before + 2
