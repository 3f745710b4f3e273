import pytest

from battles.gm import moderation
from tests.support.cast import signed_in
from tests.support.notices import listed
from tests.support.pages import Page, fill, read


@pytest.fixture
def scene(cast):
    for user, name in ((cast.ada, "Reyes"), (cast.kor, "Korrd")):
        cast.character(user, name)
    return cast.scene(cast.gwen)


@pytest.fixture
def url(cast, scene):
    people = [cast.kor.pk, cast.amy.pk]
    return fill(signed_in(cast.ada), f"{scene.get_absolute_url()}together/", people=people, text="One.").url


def agree(user, url, **changes):
    return fill(signed_in(user), url, **changes)


def test_it_is_posted_once_all_agree_to_the_same_words_and_credits_each(cast, scene, url):
    assert listed(cast.kor) == ["Reyes invites you to write a post together."]
    assert "A shared draft waits" in read(cast.kor, "/").text
    agree(cast.amy, url)
    agree(cast.kor, url, added="Two.")
    agree(cast.ada, url)
    assert scene.posts.count() == 1
    agree(cast.amy, url)
    agree(cast.amy, url)

    assert [said.text for said in scene.posts.order_by("place")[1:]] == ["One.\n\nTwo."]
    assert "Reyes ada & amy& Korrd" in read(None, scene.get_absolute_url()).text
    assert {character.name for character in scene.cast.all()} == {"Reyes", "Korrd"}
    assert (listed(cast.kor), "A shared draft waits" in read(cast.kor, "/").text) == ([], False)


def test_parts_added_at_once_both_stand_and_a_clashing_edit_is_shown_both_versions(cast, url):
    kors, amys, adas = (read(user, url).form() for user in (cast.kor, cast.amy, cast.ada))
    signed_in(cast.kor).post(url, kors | {"added": "Two."})
    signed_in(cast.amy).post(url, amys | {"added": "Three."})
    clash = Page(signed_in(cast.ada).post(url, adas | {"text": "Won."}))
    assert (clash.textareas["text"], "One. Two. Three." in clash.text) == ("Won.", True)
    assert read(cast.ada, url).textareas["text"] == "One.\n\nTwo.\n\nThree."


def test_nobody_agrees_to_words_that_they_have_not_seen(cast, scene, url):
    stale = read(cast.amy, url).form()
    agree(cast.kor, url, added="I surrender.")
    agree(cast.ada, url)
    assert "changed since you read it" in signed_in(cast.amy).post(url, stale).text
    assert scene.posts.count() == 1


def test_words_that_come_after_it_is_posted_are_handed_back(cast, url):
    late = read(cast.ada, url).form() | {"added": "Wait!"}
    agree(cast.amy, url)
    agree(cast.kor, url)
    assert "Wait!" in Page(signed_in(cast.ada).post(url, late)).textareas.values()


def test_a_muted_writer_holds_it_up_until_they_leave(cast, scene, url):
    agree(cast.kor, url)
    moderation.mute(cast.campaign, cast.gwen.pk, cast.kor.pk, 1, "Rude.")
    assert "Korrd can no longer write here" in agree(cast.amy, url).text
    agree(cast.kor, url, leave="")
    for user in (cast.ada, cast.amy):
        agree(user, url)
    assert scene.posts.latest("place").credits == [[cast.amy.pk, "amy"]]


def test_only_those_who_can_write_in_the_thread_can_be_invited(cast):
    plans = cast.scene(board="Earth’s war room")
    refused = fill(signed_in(cast.ada), f"{plans.get_absolute_url()}together/", people=[cast.kor.pk], text="At dawn.")
    assert ("cannot write in this thread" in refused.text, listed(cast.kor)) == (True, [])
