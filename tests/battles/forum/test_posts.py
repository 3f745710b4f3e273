"""Writing, quoting, editing and deleting posts."""

import pytest

from battles.models import Post, Revision
from tests.support.cast import post, signed_in
from tests.support.pages import HTMX, Page, all_rows, read


def send(user, thread, headers=None, **fields):
    return signed_in(user).post(f"/threads/{thread.pk}/post/", fields, headers=headers)


def edit(user, posted, **fields):
    return signed_in(user).post(f"/posts/{posted.key}/edit/", fields)


def test_a_post_is_signed_by_its_character_and_its_player(cast, thread):
    response = send(cast.kor, thread, text="Today is a *good* day.", character="Kor, son of Rynar")
    posted = thread.posts.latest("place")
    assert response.url == posted.get_absolute_url()
    page = read(None, f"/posts/{posted.key}/report/")
    assert "<em>good</em>" in page.html
    assert "Kor, son of Rynar kor" in " ".join(page.text.split())


def test_an_out_of_character_post_is_marked_and_has_no_character(cast, thread):
    send(cast.kor, thread, text="Away this week.", character="Rynar", out_of_character="on")
    page = read(None, thread.get_absolute_url())
    assert "Out of character" in page.text
    assert "Rynar" not in page.text


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_preview_shows_the_post_and_stores_none(cast, thread, headers):
    before = Post.objects.count()
    previewed = signed_in(cast.ada).post(f"/threads/{thread.pk}/preview/", {"text": "[b]Fire[/b]"}, headers=headers)
    assert "<b>Fire</b>" in previewed.text
    assert Post.objects.count() == before


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "x" * 50_001}, "50,000 characters"),
        ({"text": "\n" + ">" * 11 + " x"}, "10 deep"),
        ({"text": "/roll lots"}, "is not a roll"),
        ({"text": " "}, "nothing to post"),
        ({"text": "x", "character": "x" * 61}, "60 characters"),
        ({"text": "x", "to": "987654"}, "cannot read it"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_draft(cast, thread, fields, reason):
    before = Post.objects.count()
    response = send(cast.ada, thread, **fields)
    assert response.status_code == 422
    assert reason in Page(response).text
    assert Page(response).form().items() >= fields.items()
    assert Post.objects.count() == before


def test_control_characters_are_left_out(cast, thread):
    send(cast.ada, thread, text="a\x00b\r\nc", character="d\x00e", token="\x00", unit="\x00")
    posted = thread.posts.latest("place")
    assert (posted.text, posted.character) == ("ab\nc", "d e")


def test_a_form_makes_one_post_for_each_account(cast, thread):
    form, before = read(cast.ada, thread.get_absolute_url()).form(), Post.objects.count()
    form = {"token": form["token"], "text": "Fire"}
    assert send(cast.ada, thread, **form).url == send(cast.ada, thread, **form).url
    assert send(cast.ada, thread, HTMX, **form).status_code == 204
    assert Post.objects.count() == before + 1
    send(cast.ada, thread, **form | {"text": "Fire again"})
    send(cast.kor, thread, **form)
    assert Post.objects.count() == before + 2


def test_an_account_posts_30_times_a_minute_in_all(cast, thread, clock):
    clock.wait(seconds=61)
    for number in range(30):
        post(cast.ada, thread, text=str(number))
    assert "30 times a minute" in Page(send(cast.ada, thread, text="More")).text
    opening = signed_in(cast.ada).post(cast.new_thread(), {"title": "a", "text": "b"})
    assert "30 times a minute" in Page(opening).text
    assert send(cast.kor, thread, text="Mine").status_code == 302
    clock.wait(seconds=61)
    assert send(cast.ada, thread, text="More").status_code == 302


def test_quoting_fills_the_draft_with_or_without_a_script(cast, thread):
    posted, expected = post(cast.ada, thread, text="Yield.", character="Reyes"), '[quote="Reyes"]\nYield.\n[/quote]\n\n'
    assert read(cast.kor, f"{thread.get_absolute_url()}?quote={posted.key}").textareas["text"] == expected
    assert signed_in(cast.kor).get(f"/posts/{posted.key}/quote/").json() == {"text": expected, "to": ""}


def test_an_edit_keeps_each_earlier_text_for_all_to_read(cast, thread):
    posted = post(cast.ada, thread, text="Draft one")
    assert read(cast.ada, f"/posts/{posted.key}/edit/").textareas["text"] == "Draft one"
    for text in ("Draft two", "Draft two", "Draft three"):
        assert edit(cast.ada, posted, text=text).url == posted.get_absolute_url()
    page = read(None, thread.get_absolute_url())
    assert ("Draft three" in page.text, "Draft two" in page.text) == (True, False)
    assert page.find("a", href=f"/posts/{posted.key}/history/")
    history = read(None, f"/posts/{posted.key}/history/").text
    assert history.index("Draft three") < history.index("Draft two") < history.index("Draft one")
    assert Revision.objects.count() == 2


@pytest.mark.parametrize("text", ["", "\x01", "x" * 50_001], ids=["empty", "invisible", "long"])
def test_a_bad_edit_changes_nothing(cast, text):
    posted = cast.discussion().posts.get()
    ada, before = signed_in(cast.ada), all_rows()
    assert ada.post(f"/posts/{posted.key}/edit/", {"text": text}).status_code == 200
    assert all_rows() == before


def test_deleted_words_are_kept_for_their_author_and_the_gm_alone(cast, thread):
    posted = post(cast.ada, thread, text="Regrettable")
    edit(cast.ada, posted, delete="")
    assert "Its author deleted these words" in read(cast.kor, thread.get_absolute_url()).text
    for path in ("history/", "report/", "quote/", ""):
        assert b"Regrettable" not in signed_in(cast.kor).get(f"/posts/{posted.key}/{path}", follow=True).content
    for user in (cast.ada, cast.gwen):
        assert "Regrettable" in read(user, f"/posts/{posted.key}/history/").text


def test_deleted_words_stay_hidden_when_the_post_is_written_again(cast):
    thread = cast.discussion()
    posted = post(cast.kor, thread, text="Regrettable.")
    for change in ({"delete": ""}, {"text": "Better."}, {"text": "Best."}):
        signed_in(cast.kor).post(f"/posts/{posted.key}/edit/", change)
    history = f"/posts/{posted.key}/history/"
    assert "Better." in signed_in(cast.ada).get(history).text
    assert "Regrettable" not in signed_in(cast.ada).get(history).text
    assert "Regrettable" in signed_in(cast.kor).get(history).text


def test_orders_and_their_report_outlive_the_story(cast):
    thread = cast.duel()
    posted = post(cast.ada, thread, "raise shields", "Shields up.")
    edit(cast.ada, posted, delete="")
    page = read(None, f"/posts/{posted.key}/report/")
    assert ("raise shields" in page.text, "Shields up." in page.text) == (True, False)
