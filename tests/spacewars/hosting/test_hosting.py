"""The health check, the page for a failed request, a TLS proxy, and the log."""

import gzip
import logging
import threading
from contextlib import contextmanager

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection, connections
from django.templatetags.static import static
from django.test import Client

from battles.models import Heartbeat, Post
from spacewars.accounts.models import Invitation
from spacewars.hosting import environment, health
from spacewars.hosting.logs import Formatter
from tests.support.api import address, bot
from tests.support.cast import PASSWORD, signed_in
from tests.support.pages import HTMX, Page
from tests.support.pictures import upload

HOSTILE = '\n</textarea><script>alert("é")</script>'


def test_the_health_check_gives_the_age_of_the_last_tick_and_is_no_sign_of_life(db, clock):
    def ask(query=""):
        response = Client().get(f"/healthz{query}", headers={"Host": "web:8000"})
        return response.status_code, response.json().get("clock")

    assert ask() == (503, {"ok": False, "seconds_since_tick": None})
    clock.wait(seconds=5)
    clock.outage(seconds=119)
    before = Heartbeat.objects.values().get()
    assert ask() == (200, {"ok": True, "seconds_since_tick": 119})
    clock.outage(seconds=1)
    assert ask() == (503, {"ok": False, "seconds_since_tick": 120})
    assert (ask("?only=database"), ask("?only=warp")) == ((200, None), (400, None))
    assert Heartbeat.objects.values().get() == before


def test_the_health_check_fails_on_a_disk_that_is_nearly_full(monkeypatch):
    assert Client().get("/healthz?only=disk,broker").json()["disk"]["ok"]
    monkeypatch.setattr(health, "SPARE_BYTES", 10**18)
    assert Client().get("/healthz?only=disk,broker").status_code == 503


@pytest.mark.django_db(transaction=True)
def test_the_connection_of_a_thread_that_has_ended_is_closed():
    opened = []

    def work():
        Heartbeat.objects.exists()
        opened.append((connections["default"], connection.connection))  # which no collector can then reach

    for _ in range(2):
        worker = threading.Thread(target=work)
        worker.start()
        worker.join()
    opened[1][1].close()
    with pytest.raises(connection.Database.Error, match="closed"):
        opened[0][1].execute("SELECT 1")


@contextmanager
def disk_full():
    """The database's own error, each time that it is asked for a post's row. tests/faults has a full disk itself."""

    def fail(execute, sql, params, many, context):
        if not sql.startswith('INSERT INTO "battles_post"'):
            return execute(sql, params, many, context)
        if connection.vendor == "postgresql":
            return execute("DO $$ BEGIN RAISE disk_full; END $$", None, many, context)
        execute("PRAGMA max_page_count = 1", None, many, context)  # which holds it at its present size
        try:
            return execute("INSERT INTO cache VALUES ('filler', zeroblob(100000000), '')", None, many, context)
        finally:
            execute("PRAGMA max_page_count = 1000000000", None, many, context)

    with connection.execute_wrapper(fail):
        yield


def test_a_full_disk_hands_the_whole_form_back_to_be_sent_again(transactional_db, cast):
    thread, ada = cast.duel(), signed_in(cast.ada, raise_request_exception=False)
    url = f"{thread.get_absolute_url()}post/"
    form = {"token": "t", "text": HOSTILE, "orders": "raise shields", "to": "gm", "character": '"><b>'}
    with disk_full():
        by_script, response = ada.post(url, form, headers=HTMX), ada.post(url, form | {"picture": upload()})
        program = bot(cast.ada)
        program.raise_request_exception = False
        options = {"content_type": "application/json", "headers": {"Idempotency-Key": "k"}}
        by_api = program.post(address(thread, "/posts"), {"orders": "raise shields"}, **options)
    assert (by_script.status_code, response.status_code, by_api.status_code) == (507, 507, 507)
    assert Client().get("/healthz?only=disk").status_code == 503
    assert by_api.json()["error"] == {"code": "unavailable", "message": by_script.text, "rule": None, "line": None}
    page = Page(response)
    assert (page.form(), page.unsafe(), page.find("form")[0]["action"]) == (form | {"picture": ""}, [], url)
    assert all(words in page.text for words in (by_script.text, "disk", "Choose your file again"))
    for _ in range(2):
        assert ada.post(url, page.form()).status_code == 302
    assert Post.objects.filter(to="gm").count() == 1


def test_a_fault_in_the_code_is_not_called_an_outage_and_no_password_is_handed_back(cast):
    def broken(execute, sql, params, many, context):
        return execute("SELECT no_such_column", None, many, context)

    with connection.execute_wrapper(broken):
        response = Client(raise_request_exception=False).post("/accounts/login/", {"login": "a", "password": PASSWORD})
    assert (response.status_code, "Something broke" in response.text, PASSWORD in response.text) == (500, True, False)


def test_behind_tls_only_what_the_proxy_calls_plain_is_redirected(db, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_PROXY_SSL_HEADER = True, ("HTTP_X_FORWARDED_PROTO", "https")
    said = [{"X-Forwarded-Proto": "http"}, {"X-Forwarded-Proto": "https"}, {}]
    assert [Client().get("/rules/", headers=headers).status_code for headers in said] == [301, 200, 200]
    assert Client().get("/healthz?only=database", headers=said[0]).status_code == 200


def test_the_log_names_each_request_and_no_key(cast, caplog, settings):
    caplog.set_level(logging.INFO, "spacewars")
    caplog.handler.setFormatter(Formatter())
    code, client = Invitation.objects.create().code, Client(enforce_csrf_checks=True)
    client.get(f"/accounts/invitations/{code}/?next={code}")
    client.get(f"/accounts/invitation/{code}\n")
    client.post(f"/campaigns/invite/{cast.campaign.invite_code}/")
    client.get(f"/players/{cast.ada.pk}/")
    logging.getLogger("celery").error("No answer from redis://:hunter2@redis/0 with %s", settings.SECRET_KEY)
    assert [
        secret for secret in (code, cast.campaign.invite_code, "hunter2", settings.SECRET_KEY) if secret in caplog.text
    ] == []
    lines = (
        "GET /accounts/invitations/***/ 302",
        "Forbidden (CSRF",
        f"GET /players/{cast.ada.pk}/ 200",
        "redis://:***@",
    )
    assert [line for line in lines if line not in caplog.text] == []


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "postgres://me:hunter2/x@host/name", environment.database),
        ("DATABASE_URL", "mysql://me:hunter2@host/name", environment.database),
        ("REDIS_URL", "hunter2@host:6379", lambda _: environment.broker()),
        ("SPACEWARS_PROXIES", "yes", lambda _: environment.number("SPACEWARS_PROXIES", 0)),
        ("SPACEWARS_LOG", "loud", lambda _: environment.choice("SPACEWARS_LOG", "warning", "info")),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(monkeypatch, tmp_path, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        read(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_static_files_are_compressed_and_not_sent_twice(client):
    first = client.get(static("css/base.css"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(first.getvalue()) == client.get(static("css/base.css")).getvalue()
    assert client.get(static("css/base.css"), headers={"If-None-Match": first["ETag"]}).status_code == 304
