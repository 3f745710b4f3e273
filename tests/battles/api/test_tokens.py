import pytest
from django.test import Client

from battles.api.models import Token
from battles.api.tokens import MOST_TOKENS
from spacewars.accounts.models import User
from tests.support.api import bot, failure, preview, send
from tests.support.cast import signed_in
from tests.support.pages import Page, all_rows, fill

PAGE = "/accounts/tokens/"


def status_with(header):
    return Client(headers={"Authorization": header}).get("/api/v1/battles").status_code


def test_a_token_is_shown_once_stored_hashed_and_dead_once_revoked(cast):
    client = signed_in(cast.ada)
    made = fill(client, PAGE, name="Night watch")
    secret = Page(made).find("input", id="secret")[0]["value"]
    assert "no-store" in made["Cache-Control"]
    assert secret[3:] not in client.get(PAGE).text + str(all_rows())
    assert "never used" in client.get(PAGE).text
    assert status_with(f"Bearer {secret}") == 200
    assert "last used" in client.get(PAGE).text

    signed_in(cast.kor).post(PAGE, {"revoke": Token.objects.get().pk})
    assert status_with(f"Bearer {secret}") == 200
    client.post(PAGE, {"revoke": Token.objects.get().pk})
    assert status_with(f"Bearer {secret}") == 401


def test_a_resent_form_makes_no_second_token_and_there_is_a_limit(cast):
    client = signed_in(cast.ada)
    fill(client, PAGE, name="Bot")
    assert "You have a token of that name" in fill(client, PAGE, name="Bot").text
    for _ in range(MOST_TOKENS - 1):
        bot(cast.ada)
    assert f"can have {MOST_TOKENS} tokens" in fill(client, PAGE, name="Another").text
    assert Token.objects.count() == MOST_TOKENS


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Bearer sw_é\x00", "Basic YWRhOg==", "Bearer {digest}"])
def test_nothing_but_the_secret_opens_the_api(cast, header):
    bot(cast.ada)
    assert status_with(header.format(digest=Token.objects.get().digest)) == 401


def test_a_closed_accounts_tokens_stop_working(cast):
    client = bot(cast.ada)
    User.objects.filter(pk=cast.ada.pk).update(is_active=False)
    response = client.get("/api/v1/battles")
    assert failure(response) == (401, "unauthorized", None, None)
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_that_only_reads_can_preview_but_not_post(cast):
    thread, client = cast.duel(), bot(cast.ada, may_post=False)
    assert preview(client, thread, orders="raise shields").status_code == 200
    assert failure(send(client, thread, orders="raise shields")) == (403, "forbidden", None, None)
