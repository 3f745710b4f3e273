"""Which addresses may be a webhook. These are only read: nothing here is stored, and nothing connects."""

import pytest
from django.core.exceptions import ValidationError

from battles.notices.hooks import read_hook

PATH = "/api/webhooks/12/s3cret-_x"
DISCORD = "https://discord.com/api/v10/webhooks/12/s3cret-_x?wait=true"
SLACK = "https://hooks.slack.com/services/T1/B1/s3cret"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (f"https://discord.com{PATH}", DISCORD),
        (f" <HTTPS://Discord.com:443{PATH}/>\n", DISCORD),
        (f"https://discord.com{PATH}/slack?wait=false&thread_id=7", f"{DISCORD}&thread_id=7"),
        (f"https://ptb.discordapp.com{PATH}", DISCORD.replace("discord", "ptb.discordapp")),
        (DISCORD, DISCORD),
        (f"{SLACK}/", SLACK),
    ],
)
def test_an_address_as_people_paste_it(typed, url):
    assert read_hook(typed).url == url
    assert read_hook(typed).is_discord == ("discord" in url)


@pytest.mark.parametrize(
    "typed",
    [
        *(f"{origin}{PATH}" for origin in ("http://discord.com", "https://discord.com:8443", "ftp://discord.com")),
        *(f"https://{host}{PATH}" for host in ("example.org", "discord.com.example.org", "notdiscord.com")),
        *(f"https://{host}{PATH}" for host in ("127.0.0.1", "localhost", "[::1]", "dıscord.com", "discord.com.")),
        *(f"https://discord.com{mark}@example.org{PATH}" for mark in ("", ":443", "\\", "#", "?", "\n")),
        *(f"https://ada@discord.com{PATH}", f"https://discord.com{PATH}/../../users", f"discord.com{PATH}"),
        *("https://discord.com/channels/1/2", "https://hooks.slack.com/triggers/T1/2/s3cret", f"{SLACK}\x00"),
    ],
)
def test_any_other_is_refused_without_being_repeated(typed):
    with pytest.raises(ValidationError) as refusal:
        read_hook(typed)
    assert "s3cret" not in str(refusal.value)


def test_the_operator_allows_exactly_what_they_name(settings):
    settings.WEBHOOK_HOSTS = ["Chat.example.org", "http://inside.example.org:8065/"]
    for url in ("https://chat.example.org/hooks/x?a=b", "http://inside.example.org:8065/hooks/x"):
        assert read_hook(url).url == url
    for origin in ("http://chat.example.org", "https://a.chat.example.org", "http://inside.example.org"):
        with pytest.raises(ValidationError, match="operator can allow"):
            read_hook(f"{origin}/hooks/x")
