"""A mail server, and a server for webhooks, push and signing in, on loopback, that keep what they are sent."""

import json
import socket
import threading
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller


class MailServer:
    """The site's own, for as long as it is entered. Its port refuses connections until `start`."""

    def __init__(self, settings):
        self.inbox, self.raw, self.refusals = [], [], {}
        self._running, self._held = None, socket.socket()
        self._held.bind(("127.0.0.1", 0))
        self.port = self._held.getsockname()[1]
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", self.port, False
        settings.EMAIL_BACKEND = "spacewars.accounts.mail.OutboxBackend"

    def start(self):
        self._held.close()
        self._running = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        self._running.start()

    def hang(self):
        """Take connections, and never say a word."""
        self._held.listen()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._held.close()
        if self._running:
            self._running.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802 - the library's name
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.raw.append(envelope.content)
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class HookServer(ThreadingHTTPServer):
    """Allowed by the site for as long as it is entered. It gives its `answers` in turn, and then 200s.

    An answer is a status, headers and a body; or a function, which is given the request to answer as it likes.
    """

    def __init__(self, settings):
        super().__init__(("127.0.0.1", 0), _HookHandler)
        self.answers, self.requests, self.closing = [], [], threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.discord, self.slack = f"{self.origin}/api/webhooks/1/s3cret", f"{self.origin}/services/T1/B1/s3cret"
        settings.WEBHOOK_HOSTS = settings.PUSH_SERVERS = [self.origin]

    @property
    def texts(self):
        return [request.payload.get("content") or request.payload["text"] for request in self.requests]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _HookHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.payload = json.loads(self.body) if self.headers.get("Content-Type") == "application/json" else None
        self.server.requests.append(self)
        answer = self.server.answers.pop(0) if self.server.answers else (200, {}, "ok")
        with suppress(ConnectionError):
            answer(self) if callable(answer) else self.answer(*answer)

    do_GET = do_POST  # noqa: N815 - the library's name

    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *line):
        pass
