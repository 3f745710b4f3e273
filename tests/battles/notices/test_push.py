"""Push, with a server that checks and answers as RFC 8030 and RFC 8292 say."""

import re
from base64 import urlsafe_b64decode

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from battles.notices import devices
from battles.notices.kinds import NoticeKind
from battles.notices.models import Delivery, Destination
from battles.notices.sending import http
from battles.notices.tasks import send_notices
from tests.support.cast import signed_in
from tests.support.notices import bell, nudge

DEVICE = "/notices/device/"


@pytest.fixture
def phone(cast, hooks):
    client = signed_in(cast.ada)
    assert client.post(DEVICE, {"endpoint": f"{hooks.origin}/wpush/v2/abc"}).status_code == 204
    return client


def pushed_after(clock, hooks, **span):
    before = len(hooks.requests)
    clock.wait(tick=False, **span)
    send_notices()
    return len(hooks.requests) - before


def test_a_push_is_signed_by_the_site_and_empty_and_the_device_then_asks_what_is_new(cast, talk, hooks, phone):
    nudge(cast.ada, talk)
    nudge(cast.ada, talk, "Hello.", NoticeKind.MENTION)
    send_notices()
    (request,) = hooks.requests
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", request.headers["Authorization"]).groups()
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{key}="))
    claims = jwt.decode(token, public, ["ES256"], audience=hooks.origin)
    assert 0 < claims["exp"] - timezone.now().timestamp() <= 24 * 60 * 60
    assert (request.body, int(request.headers["TTL"]) > 0, claims["sub"][:7]) == (b"", True, "mailto:")
    assert key in phone.get("/notices/preferences/").text
    assert [(one["title"], one["text"]) for one in phone.get(DEVICE).json()["notices"]] == [
        ("Mess hall", "It is your turn.")
    ]


def test_the_key_follows_from_the_sites_secret(settings):
    first = devices.public_key()
    settings.SECRET_KEY, secret = "another", settings.SECRET_KEY
    assert devices.public_key() != first
    devices._key_from.cache_clear()
    settings.SECRET_KEY = secret
    assert devices.public_key() == first


@pytest.mark.parametrize(
    ("endpoint", "status"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", 204),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", 204),
        ("https://web.push.apple.com/QGuQ", 204),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYA%2bx%3d", 204),
        ("http://fcm.googleapis.com/fcm/send/a", 422),
        ("https://fcm.googleapis.com:8443/a", 422),
        ("https://fcm.googleapis.com.example.org/a", 422),
        ("https://fcm.googleapis.com@example.org/a", 422),
        ("https://example.org/web.push.apple.com/", 422),
    ],
)
def test_only_a_known_push_service_is_kept(cast, endpoint, status):
    """Nothing is sent."""
    assert signed_in(cast.ada).post(DEVICE, {"endpoint": endpoint}).status_code == status
    assert Destination.objects.count() == (status == 204)


def test_signing_out_ends_it_on_that_device_alone(cast, talk, hooks, phone):
    signed_in(cast.ada).post(DEVICE, {"endpoint": f"{hooks.origin}/laptop"})
    phone.post("/accounts/logout/")
    nudge(cast.ada, talk)
    send_notices()
    assert ([request.path for request in hooks.requests], Destination.objects.count()) == (["/laptop"], 1)
    assert phone.get(DEVICE).status_code == 401


def test_a_browser_that_changes_hands_is_pushed_to_only_for_its_new_owner(cast, talk, hooks, phone):
    signed_in(cast.kor).post(DEVICE, {"endpoint": f"{hooks.origin}/wpush/v2/abc"})
    nudge(cast.ada, talk)
    send_notices()
    assert hooks.requests == []


@pytest.mark.parametrize("status", [404, 410, 403])
def test_a_subscription_that_has_ended_is_forgotten(cast, talk, hooks, phone, status):
    hooks.answers = [(status, {}, "")]
    nudge(cast.ada, talk)
    send_notices()
    assert (Destination.objects.count(), Delivery.objects.count(), bell(cast.ada)) == (0, 0, "1 unread")


@pytest.mark.parametrize("status", [429, 503])
def test_it_waits_as_long_as_it_is_asked_to(cast, talk, hooks, phone, clock, status):
    hooks.answers = [(status, {"Retry-After": "600"}, ""), (201, {}, "")]
    nudge(cast.ada, talk)
    assert [pushed_after(clock, hooks, minutes=minutes) for minutes in (0, 9, 2, 60)] == [1, 0, 1, 0]


def test_a_service_that_hangs_is_left_and_tried_again(cast, talk, hooks, phone, clock, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT", 0.3)
    hooks.answers = [lambda request: hooks.closing.wait()]
    nudge(cast.ada, talk)
    assert [pushed_after(clock, hooks, minutes=minutes) for minutes in (0, 0, 2, 60)] == [1, 0, 1, 0]
