"""Posting to a webhook, by the rules that Discord and Slack publish.

https://docs.discord.com/developers/topics/rate-limits
https://docs.slack.dev/apis/web-api/rate-limits
"""

from collections.abc import Sequence
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Model

from battles.notices.hooks import read_hook, service_name
from battles.notices.models import Delivery, Destination
from battles.notices.sending import chat, http
from battles.notices.sending.outcome import Outcome

SECONDS_BETWEEN = 1  # Slack's limit. Discord gives its own in headers.
ABOUT_ONE_MESSAGE = (400, 413)
FOR_GOOD = {
    401: "no longer accepts that address",
    403: "does not let that webhook post",
    404: "says that the webhook, or its channel, no longer exists",
    410: "says that the channel has been archived",
}


def send(destination: Destination, deliveries: Sequence[Delivery]) -> Outcome:
    return send_lines(destination.url, chat.lines_for(destination.user.username, deliveries), deliveries)


def send_lines(url: str, lines: Sequence[chat.Line], deliveries: Sequence[Model]) -> Outcome:
    """There is a line for each of the deliveries."""
    try:
        hook = read_hook(url)
    except ValidationError:
        return Outcome(trouble="This site’s operator no longer allows webhooks to that host.", stop=True)
    service = service_name(hook.host)[:100]
    payload, count = chat.message(lines, hook.is_discord)
    # Discord may block a client that does not name itself in this form.
    agent = {"User-Agent": f"DiscordBot ({settings.SITE_URL}, {version('spacewars')})"}
    try:
        response, body = http.post(hook.url, agent, payload)
    except http.NoAnswerError as error:
        return Outcome(trouble=f"{service} {error}.")

    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = max(SECONDS_BETWEEN, http.seconds_in(headers.get("X-RateLimit-Reset-After")) if spent else 0)
    asked = http.seconds_in(headers.get("Retry-After")) or http.seconds_in(body.get("retry_after"))
    if response.is_success:
        return Outcome(sent=deliveries[:count], wait=wait)
    if status == 429:
        is_global = body.get("global") is True or "X-RateLimit-Global" in headers
        return Outcome(wait=max(wait, asked or http.UNNAMED_WAIT), whole_service=is_global)
    if status >= 500 or status == 408:
        return Outcome(trouble=f"{service} is having trouble (error {status}).", wait=max(wait, asked))
    if status in ABOUT_ONE_MESSAGE:
        return Outcome(trouble=f"{service} refused a message (error {status}).", refused=deliveries[:count], wait=wait)
    reason = "points to another address" if 300 <= status < 400 else FOR_GOOD.get(status, "refused the message")
    return Outcome(trouble=f"{service} {reason} (error {status}).", stop=True)
