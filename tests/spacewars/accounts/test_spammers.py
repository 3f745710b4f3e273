"""The administrator sees what each account stores, and removes a spammer with all that they made."""

import re

import pytest

from battles.forum import editing, members
from battles.models import Campaign, Post, Thread
from spacewars.accounts.models import User
from spacewars.accounts.storage import with_storage
from tests.support.cast import discuss, post, signed_in, viewer
from tests.support.pages import Page, all_rows

USERS = "/admin/accounts/user/"


@pytest.fixture
def root(cast):
    return signed_in(User.objects.create_superuser("root"))


def test_accounts_are_listed_by_what_they_store(cast, root):
    talk, duel = cast.discussion(), cast.duel(pacing="rounds")
    spam = post(cast.sam, talk, text="é" * 5_000)
    editing.edit(viewer(cast.sam, talk), spam, "y" * 20_000)
    post(cast.kor, duel, "fire photon at Enterprise")
    stored = {user.username: user for user in with_storage(User.objects.all())}
    markup = len("<p></p>\n")
    assert abs(stored["sam"].stored_bytes - 60_000) < 10 * markup
    assert (stored["sam"].post_count, stored["amy"].stored_bytes, stored["kor"].move_bytes > 500) == (1, 0, True)
    link = re.search(r'href="([^"]*)">who stores the most', root.get("/accounts/invitations/").text)[1]
    assert re.findall(r'field-username"><a[^>]*>(\w+)', root.get(link).text)[0] == "sam"


@pytest.mark.parametrize("shared_too", [False, True])
def test_a_spammer_goes_with_all_that_they_made(cast, root, shared_too):
    talk = cast.discussion()
    post(cast.sam, talk, text="Cheap dilithium.")
    for name in ("Cheap dilithium", "Answered"):
        campaign = members.found(Campaign(name=name), cast.sam.pk, ["Ferengi"])
        answered = discuss(cast.sam, campaign, name, "Cheap dilithium.")
    discuss(cast.sam, cast.campaign, "Cheap dilithium", "Cheap dilithium.")
    signed_in(cast.sam).post("/practice/power/")
    post(cast.kor, answered, text="Go away.")

    page = Page(root.post(USERS, {"action": "remove_spammers", "_selected_action": cast.sam.pk}))
    assert ("2 campaigns" in page.text, "also written in Answered" in page.text) == (True, True)
    assert User.objects.filter(pk=cast.sam.pk).exists()
    root.post(USERS, page.form() | ({"shared_too": "on"} if shared_too else {}))
    assert "dilithium" not in str(all_rows())
    assert not User.objects.filter(pk=cast.sam.pk).exists()
    assert set(Thread.objects.all()) == ({talk} if shared_too else {talk, answered})
    assert Post.objects.filter(text="Go away.").exists() is not shared_too


def test_an_administrator_is_not_removed_as_one(cast, root):
    chosen = {"action": "remove_spammers", "_selected_action": list(User.objects.values_list("pk", flat=True))}
    assert "cannot be removed" in root.post(USERS, chosen | {"sure": ""}, follow=True).text
    assert User.objects.count() == 6
