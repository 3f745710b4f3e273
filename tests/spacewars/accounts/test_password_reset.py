"""A forgotten password, with a mail server, with a dead one, and with none."""

import re

import pytest
from django.test import Client

from spacewars.accounts import mail
from spacewars.accounts.models import Mail
from spacewars.accounts.tasks import send_mail
from spacewars.cli import main
from tests.support.listeners import MailServer
from tests.support.pages import Page, fill, sign_in

RESET, NEW = "/accounts/password/reset/", "a-wholly-new-one"


@pytest.fixture(autouse=True)
def _outbox(settings):
    settings.EMAIL_BACKEND = "spacewars.accounts.mail.OutboxBackend"


@pytest.fixture
def server(settings):
    with MailServer(settings) as server:
        yield server


def assert_resets_once(link, name):
    client = Client()
    fill(client, client.get(link).url, password1=NEW, password2=NEW)
    assert sign_in(Client(), name).status_code == 200
    assert sign_in(Client(), name, password=NEW).status_code == 302
    used = Page(Client().get(link, follow=True))
    assert not used.find("input", name="password1")
    assert "token" not in used.text.lower()


def test_a_reset_link_arrives_by_mail_and_works_once(cast, client, server):
    server.start()
    fill(client, RESET, email="ada@example.org")
    assert (Mail.objects.count(), server.inbox) == (1, [])
    send_mail()
    send_mail()
    (message,) = server.inbox
    assert message["To"] == "ada@example.org"
    assert message.get_content().startswith("Hello from Space Wars!")
    assert not Mail.objects.exists()
    assert_resets_once(re.search(r"http\S+/reset/key/\S+", message.get_content())[0], "ada")


def test_an_unknown_address_gets_the_same_page_and_no_mail(cast, client, server):
    known, unknown = (fill(client, RESET, email=f"{name}@example.org") for name in ("ada", "nobody"))
    assert known.url == unknown.url
    assert [item.to for item in Mail.objects.all()] == [["ada@example.org"]]


def test_mail_waits_for_a_dead_server(cast, client, clock, server):
    assert fill(client, RESET, email="ada@example.org").status_code == 302
    send_mail()
    server.start()
    send_mail()
    assert (Mail.objects.get().tries, server.inbox) == (1, [])
    clock.wait(minutes=1)
    send_mail()
    assert (Mail.objects.count(), len(server.inbox)) == (0, 1)


def test_mail_is_given_up_in_the_end(cast, client, clock, server, caplog):
    fill(client, RESET, email="ada@example.org")
    for _ in range(mail.MOST_TRIES):
        assert Mail.objects.exists()
        send_mail()
        clock.wait(hours=3)
    assert not Mail.objects.exists()
    assert "try 8 of 8" in caplog.text
    assert "/reset/key/" not in caplog.text


def test_a_site_with_no_mail_says_whom_to_ask(cast, client):
    page = Page(client.get(RESET))
    assert "spacewars reset-link" in page.text
    assert not page.find("input", name="email")
    assert "spacewars reset-link" in Page(client.post(RESET, {"email": "ada@example.org"}, follow=True)).text
    assert not Mail.objects.exists()


@pytest.mark.usefixtures("_django_is_set_up")
def test_the_operator_can_print_a_reset_link(cast, capsys):
    assert main(["reset-link", "ADA"]) == 0
    assert_resets_once(capsys.readouterr().out.strip(), "ada")


@pytest.mark.usefixtures("_django_is_set_up")
def test_the_operator_is_told_of_an_unknown_name(cast, capsys):
    assert main(["reset-link", "nobody"]) == 1
    assert capsys.readouterr() == ("", "spacewars reset-link: there is no account called 'nobody'\n")


@pytest.fixture
def _django_is_set_up(monkeypatch):
    """A second set-up would point the log at this test's captured stream for good."""
    monkeypatch.setattr("django.setup", lambda: None)


@pytest.mark.parametrize("has_mail", [True, False])
def test_a_link_is_said_to_be_sent_only_if_the_site_sends_mail(cast, client, settings, has_mail):
    settings.EMAIL_HOST = "127.0.0.1" if has_mail else ""
    client.force_login(cast.ada)
    page = client.post("/accounts/email/", {"email": "ada2@example.org", "action_add": ""}, follow=True)
    assert ("Confirmation email sent" in Page(page).text) == has_mail
