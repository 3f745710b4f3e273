"""Which addresses may be a webhook. The site makes requests to them, so nothing else gets through."""

import re
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ValidationError

DISCORD_HOSTS = {f"{edition}{name}.com" for edition in ("", "ptb.", "canary.") for name in ("discord", "discordapp")}
SLACK_HOSTS = {"hooks.slack.com", "hooks.slack-gov.com"}
# Narrower than a URL may be, so that no two parsers could differ about its host.
ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]{1,253})(?::(?P<port>\d{1,5}))?"
    r"(?P<path>/[\w./~%:@+=-]*)(?:\?(?P<query>[\w.~%&=+-]*))?",
    re.ASCII | re.IGNORECASE,
)
DISCORD_PATH = re.compile(r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)(?:/slack|/github)?/?")
SLACK_PATH = re.compile(r"(/services/\w+/\w+/\w+)/?")


@dataclass(frozen=True, repr=False)
class Hook:
    url: str
    host: str
    is_discord: bool  # any other is sent Slack's format, which Mattermost and Rocket.Chat also read


def read_hook(typed: str) -> Hook:
    """No refusal repeats the address, which is a secret."""
    address = ADDRESS.fullmatch(typed.strip().removeprefix("<").removesuffix(">"))
    if address is None:
        raise ValidationError("That is not a webhook’s address. Copy the whole of it, from https:// on.")
    scheme, host, path = address["scheme"].lower(), address["host"].lower(), address["path"]
    query, origin = address["query"] or "", _origin(scheme, host, address["port"])
    discord, slack = DISCORD_PATH.fullmatch(path), SLACK_PATH.fullmatch(path)

    if host in DISCORD_HOSTS | SLACK_HOSTS:
        if origin != f"https://{host}":
            raise ValidationError("A webhook’s address starts with https://, and names no port.")
        if host in DISCORD_HOSTS and not discord:
            raise ValidationError("That is on Discord, but is no webhook. Use “Copy Webhook URL” in the channel.")
        if host in SLACK_HOSTS and not slack:
            raise ValidationError("That is on Slack, but is no incoming webhook: those have /services/ in them.")
    elif origin not in other_origins():
        others = "".join(f", or to {other}" for other in other_origins())
        raise ValidationError(f"This site sends only to Discord and Slack{others}. Its operator can allow other hosts.")

    if discord:
        # Older versions give waits in other units; without `wait`, a message that was lost is still a success.
        thread = re.search(r"(?:^|&)(thread_id=\d+)", query)
        return Hook(f"{origin}/api/v10/webhooks/{discord[1]}?wait=true{f'&{thread[1]}' if thread else ''}", host, True)
    if slack:
        return Hook(origin + slack[1], host, False)
    return Hook(f"{origin}{path}?{query}" if query else origin + path, host, False)


def other_origins() -> list[str]:
    """Those that the operator allows. A bare host means https."""
    entries = (entry if "://" in entry else f"https://{entry}" for entry in settings.WEBHOOK_HOSTS)
    addresses = (ADDRESS.fullmatch(entry.lower().rstrip("/") + "/") for entry in entries)
    return [_origin(address["scheme"], address["host"], address["port"]) for address in addresses if address]


def service_name(host: str) -> str:
    if host in DISCORD_HOSTS:
        return "Discord"
    return "Slack" if host in SLACK_HOSTS else host


def _origin(scheme: str, host: str, port: str | None) -> str:
    usual = port is None or int(port) == (443 if scheme == "https" else 80)
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"
