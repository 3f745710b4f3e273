import json

import pytest

from battles.drafts import keeping
from tests.support.cast import signed_in
from tests.support.pages import read


def draft(key="a", version=1, text="Words.", **more):
    return {"id": key, "form": "/threads/1/", "title": "Parley", "savedAt": version, "fields": {"text": [text]}} | more


def send(user, *kept, **dropped):
    changes = json.dumps({"kept": kept, "dropped": dropped})
    return signed_in(user).post(f"/drafts/sync/?user={user.pk}", {"changes": changes})


def kept(user):
    drafts = signed_in(user).get("/drafts/sync/", {"user": user.pk, "form": "/threads/1/"}).json()["drafts"]
    return sorted(one["fields"]["text"][0] for one in drafts)


def test_a_draft_is_dropped_only_by_someone_who_has_seen_its_latest_words(cast):
    send(cast.ada, draft(version=1, text="First."))
    send(cast.ada, draft(version=3, text="First, and more."))
    send(cast.ada, draft(version=2, text="Late to arrive."))
    send(cast.ada, draft("b", text="First, elsewhere."), a=1)
    assert kept(cast.ada) == ["First, and more.", "First, elsewhere."]
    send(cast.ada, a=3)
    assert kept(cast.ada) == ["First, elsewhere."]


def test_drafts_are_their_writers_alone(cast):
    send(cast.ada, draft(text="A secret \\u0000 \x00."))
    send(cast.kor, a=9)
    assert (kept(cast.ada), kept(cast.kor)) == (["A secret \\u0000 ."], [])
    assert signed_in(cast.kor).get("/drafts/sync/", {"user": cast.ada.pk}).status_code == 401
    assert ["A secret" in read(user, "/drafts/").text for user in (cast.ada, cast.kor)] == [True, False]


@pytest.mark.parametrize("form", ["//example.org/", "/\\example.org", "javascript:alert(1)", "/a\nb"])
def test_a_draft_leads_only_to_a_page_of_this_site(cast, form):
    assert send(cast.ada, draft(form=form)).status_code == 422


def test_past_the_limit_a_draft_is_not_claimed_to_be_kept(cast, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BYTES", 1000)
    assert send(cast.ada, draft("a"), draft("b", text="Long. " * 200)).json() == {"kept": ["a"]}
