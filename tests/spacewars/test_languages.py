"""Names in every alphabet mean the same on every database."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from battles.engine.names import fold, tidy
from battles.notices.kinds import NoticeKind
from spacewars.accounts.models import User
from tests.support.cast import PASSWORD, post, signed_in, told
from tests.support.pages import Page, fill, read, sign_in


def sign_up(name):
    return fill(Client(), "/accounts/signup/", username=name, password1=PASSWORD)


def signs_in_as(name, password=PASSWORD):
    client = Client()
    sign_in(client, name, password=password)
    return User.objects.filter(pk=client.session.get("_auth_user_id")).values_list("username", flat=True).first()


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Ольга", "ольга"), ("Émile", "e\u0301MILE"), ("Straße", "STRASSE"), ("कीमा", "कीमा"), ("_moth_", "_Moth_")],
)
def test_a_name_is_one_name_however_it_is_typed(cast, name, typed):
    assert sign_up(name).status_code == 302
    assert "already exists" in Page(sign_up(typed)).text
    assert signs_in_as(typed) == name
    thread = cast.discussion()
    post(cast.kor, thread, text=f"Is @{typed}, or @{typed}’s ship, there?")
    assert told(User.objects.get(username=name), NoticeKind.MENTION) == ["kor mentions you."]
    assert f"@{tidy(typed)}," in tidy(read(None, thread.get_absolute_url()).text)


def test_accounts_that_already_clash_keep_working(transactional_db):
    executor = MigrationExecutor(connection)
    released = [("accounts", "0002_cache_table")]
    old_user = executor.migrate(released).apps.get_model("accounts", "User")
    for name in ("Émile", "émile"):
        old_user.objects.create(username=name)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    for user in User.objects.all():
        user.set_password(f"{PASSWORD}-{user.username}")
        user.save()
    assert [signs_in_as(name, f"{PASSWORD}-{name}") for name in ("Émile", "émile")] == ["Émile", "émile"]
    assert signs_in_as("ÉMILE", f"{PASSWORD}-émile") == "émile"
    assert "already exists" in Page(sign_up("ÉMILE")).text


def test_of_two_accounts_that_clash_a_mention_reaches_the_one_that_it_spells(cast):
    User.objects.bulk_create(
        User(username=name, folded_name="émile", namesake=n) for n, name in enumerate(["Émile", "émile"])
    )
    post(cast.kor, cast.discussion(), text="@émile")
    assert [
        len(told(user, NoticeKind.MENTION)) for user in User.objects.filter(folded_name="émile").order_by("pk")
    ] == [0, 1]


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize("name", ["👩\u200d🚀 Crew", "🏳️\u200d🌈", "می\u200cخواهم", "അവന്\u200d", SCOTLAND])
def test_titles_and_names_keep_their_joiners(cast, name):
    client = signed_in(cast.ada)
    url = fill(client, cast.new_thread(), title=name, text="Hello.").url
    assert name in Page(client.get(url)).text


def test_a_joiner_that_joins_nothing_goes_and_never_tells_two_names_apart():
    assert tidy("\u200dRap\u200dtor\u200b \u202e") == "Raptor"
    assert fold("👩\u200d🚀") == fold("👩🚀")


def test_a_persian_name_keeps_its_joiner_and_is_one_name_without_it(db):
    def sign_up(name):
        return fill(signed_in(None), "/accounts/signup/", username=name, password1=PASSWORD).status_code

    assert [sign_up(name) for name in ("نور\u200cالدین", "نورالدین", "\u200c")] == [302, 200, 200]
    assert User.objects.get().username == "نور\u200cالدین"
