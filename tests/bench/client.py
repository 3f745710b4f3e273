"""A bare HTTP client, so that the measuring costs little beside what it measures."""

import gzip
import html
import json
import re
import secrets
from urllib.parse import urlencode

from battles.turns.questions import seal

CSRF = "b" * 32


def request(path, session="", form=None, token="", data=None):
    """A page's, with a session and perhaps a form; or the API's, with a token and perhaps data."""
    headers, body = {"Host": "127.0.0.1", "Accept-Encoding": "gzip"}, ""
    if token:
        headers["Authorization"] = f"Bearer {token}"
    else:
        headers["Cookie"] = f"sessionid={session}; csrftoken={CSRF}"
    if form:
        headers |= {"X-CSRFToken": CSRF, "HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(form)
    if data:
        headers |= {"Idempotency-Key": secrets.token_hex(8), "Content-Type": "application/json"}
        body = json.dumps(data)
    headers["Content-Length"] = len(body)
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", body]).encode()


async def exchange(connection, *arguments, **options):
    """The status, the head, the body as it was sent, and its text."""
    reader, writer = connection
    writer.write(request(*arguments, **options))
    head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    length = re.search(r"content-length: (\d+)", head)
    body = await reader.readexactly(int(length[1])) if length else await _chunks(reader) if "chunked" in head else b""
    unpack = gzip.decompress if "encoding: gzip" in head else bytes
    return int(head.split()[1]), head, body, lambda: unpack(body).decode()


async def ask(connection, *arguments, **options):
    status, _, body, text = await exchange(connection, *arguments, **options)
    return status, body, text


async def _chunks(reader):
    body = b""
    while size := int(await reader.readline(), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readline()
    return body


def a_post(story, orders=""):
    return {"text": story, "orders": orders, "answered": seal(orders), "token": secrets.token_hex(8)}


def cursor_in(page):
    return html.unescape(re.search(r'name="cursor"[^>]*value="([^"]*)', page)[1])
