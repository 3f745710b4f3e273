"""A bare HTTP client, so that the measuring costs little beside what it measures."""

import gzip
import html
import re
import secrets
from urllib.parse import urlencode

from battles.turns.questions import seal

CSRF = "b" * 32


def request(path, session, form=None):
    body = urlencode(form).encode() if form else b""
    lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", "Accept-Encoding: gzip"]
    lines += [f"Cookie: sessionid={session}; csrftoken={CSRF}", f"Content-Length: {len(body)}"]
    if form:
        lines += [f"X-CSRFToken: {CSRF}", "HX-Request: true", "Content-Type: application/x-www-form-urlencoded"]
    return "\r\n".join([*lines, "", ""]).encode() + body


async def ask(connection, path, session, form=None):
    """The status, the body as it was sent, and its text."""
    reader, writer = connection
    writer.write(request(path, session, form))
    head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    length = re.search(r"content-length: (\d+)", head)
    body = await reader.readexactly(int(length[1])) if length else await _chunks(reader) if "chunked" in head else b""
    return int(head.split()[1]), body, lambda: (gzip.decompress(body) if "encoding: gzip" in head else body).decode()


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
