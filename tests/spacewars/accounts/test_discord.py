"""Signing in with Discord, against a server that answers as its OAuth2 pages say."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.account.models import EmailAddress

from spacewars.accounts.discord import Discord
from spacewars.accounts.models import SitePolicy, User
from tests.support.cast import signed_in
from tests.support.listeners import HookServer
from tests.support.notices import confirm
from tests.support.pages import Page, fill

JSON = {"Content-Type": "application/json"}
TOKEN = (200, JSON, json.dumps({"access_token": "t0ken", "token_type": "Bearer", "expires_in": 604800}))


@pytest.fixture
def discord(cast, settings, monkeypatch):
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "1", "secret": "s3cret"}}}
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.5
    monkeypatch.setenv("no_proxy", "*")
    with HookServer(settings) as server:
        monkeypatch.setattr(Discord, "access_token_url", f"{server.origin}/api/oauth2/token")
        monkeypatch.setattr(Discord, "profile_url", f"{server.origin}/api/users/@me")
        yield server


def profile(**more):
    return 200, JSON, json.dumps({"id": "80351110224678912", "username": "nelly", "verified": True} | more)


def come_back(client, discord, *answers, process="login", **query):
    """From Discord's own page, with what it gives."""
    discord.answers = list(answers)
    sent_to = urlsplit(client.post("/accounts/discord/login/", {"process": process}).url)
    assert sent_to.netloc == "discord.com"
    query = {"code": "c0de", "state": parse_qs(sent_to.query)["state"][0]} | query
    return client.get("/accounts/discord/login/callback/", query, follow=True)


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_a_newcomer_chooses_a_name_and_later_signs_straight_in(client, discord):
    assert "Sign in with Discord" in client.get("/accounts/login/").text
    assert Page(come_back(client, discord, TOKEN, profile())).value("username") == "nelly"
    assert "already exists" in fill(client, "/accounts/discord/signup/", username="ADA").text
    fill(client, "/accounts/discord/signup/", username="Nell")
    token, asking = discord.requests
    assert (parse_qs(token.body.decode())["code"], asking.headers["Authorization"]) == (["c0de"], "Bearer t0ken")
    again = signed_in(None)
    come_back(again, discord, TOKEN, profile(username="renamed"))
    assert who(client).username == who(again).username == "Nell"
    assert client.get("/accounts/delete/").url.startswith("/accounts/password/set/")


@pytest.mark.parametrize("verified", [True, False])
def test_an_address_never_leads_into_an_account(cast, client, discord, verified):
    confirm(cast.ada)
    come_back(client, discord, TOKEN, profile(email=cast.ada.email, verified=verified))
    fill(client, "/accounts/discord/signup/", username="Nell", email=cast.ada.email)
    assert who(client) != cast.ada
    assert list(EmailAddress.objects.filter(verified=True).values_list("user", flat=True)) == [cast.ada.pk]


def test_someone_who_is_signed_in_connects_it(cast, client, discord):
    assert "You can sign in as" in come_back(signed_in(cast.ada), discord, TOKEN, profile(), process="connect").text
    come_back(client, discord, TOKEN, profile())
    assert who(client) == cast.ada


def test_it_is_no_way_past_sign_up_by_invitation(client, discord):
    SitePolicy.objects.update_or_create(pk=1, defaults={"invitation_only": True})
    come_back(client, discord, TOKEN, profile())
    client.post("/accounts/discord/signup/", {"username": "Nell"})
    assert User.objects.count() == 5


@pytest.mark.parametrize("fault", ["refused", "failed", "hangs", "no profile", "not json", "forged", "cancelled"])
def test_a_fault_signs_nobody_in_and_says_so(client, discord, fault):
    answers = {
        "refused": [(400, JSON, '{"error": "invalid_grant"}')],
        "failed": [(502, {}, "Bad gateway")],
        "hangs": [lambda request: discord.closing.wait()],
        "no profile": [TOKEN, (401, JSON, '{"message": "401: Unauthorized", "code": 0}')],
        "not json": [TOKEN, (200, {}, "<html>")],
    }.get(fault, [TOKEN, profile()])
    query = {"forged": {"state": "another"}, "cancelled": {"error": "access_denied"}}.get(fault, {})
    assert "Not signed in" in come_back(client, discord, *answers, **query).text
    assert who(client) is None
