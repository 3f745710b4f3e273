"""Browsers that have asked for push, and the key by which their push services know this site (RFC 8292)."""

import re
from base64 import urlsafe_b64encode
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from battles.engine.errors import Refusal
from battles.notices.hooks import ADDRESS
from battles.notices.models import Destination

# Chrome's, Firefox's, Safari's and Edge's.
SERVICES = re.compile(
    r"fcm\.googleapis\.com|[a-z0-9-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com)"
)
LONGEST_ADDRESS = 2000
MOST_DEVICES = 10
PUSH = Destination.Channel.PUSH


def private_key() -> ec.EllipticCurvePrivateKey:
    return _key_from(settings.SECRET_KEY)


@cache
def _key_from(secret: str) -> ec.EllipticCurvePrivateKey:
    """It follows from the site's secret key, and so is in each backup."""
    curve, number = ec.SECP256R1(), salted_hmac("push", "key", secret, algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(number) % (curve.group_order - 1) + 1, curve)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def origin_of(endpoint: str) -> str:
    """The site makes requests there, so only a known push service's address gets through."""
    address = ADDRESS.fullmatch(endpoint) if len(endpoint) <= LONGEST_ADDRESS else None
    origin = endpoint[: address.start("path")] if address else ""
    if origin in settings.PUSH_SERVERS or (origin.startswith("https://") and SERVICES.fullmatch(origin[8:])):
        return origin
    raise Refusal("", "This browser’s push service is not one that the site knows")


@transaction.atomic
def subscribe(user_id: int, session_key: str, endpoint: str) -> None:
    """A browser has one address, which passes to whoever has signed in there."""
    host = origin_of(endpoint).partition("//")[2]
    this = {"user_id": user_id, "channel": PUSH, "session_key": session_key}
    Destination.objects.filter(channel=PUSH, host=host, url=endpoint).exclude(**this).delete()
    Destination.objects.filter(**this).exclude(url=endpoint).delete()
    Destination.objects.get_or_create(defaults={"url": endpoint, "host": host}, **this)
    older = Destination.objects.filter(user_id=user_id, channel=PUSH).order_by("-pk")[MOST_DEVICES:]
    Destination.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()


def unsubscribe(user_id: int, session_key: str) -> None:
    Destination.objects.filter(user_id=user_id, channel=PUSH, session_key=session_key).delete()


def is_signed_in(device: Destination) -> bool:
    return Session.objects.filter(pk=device.session_key, expire_date__gt=timezone.now()).exists()
