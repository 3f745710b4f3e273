"""The leak test, for looking back: what a viewer may not know changes none of these answers."""

from itertools import chain

import pytest
from django.db import transaction

from tests.support.api import address, bot, preview, send
from tests.support.cast import post, signed_in
from tests.support.leaks import (
    SECRECY,
    forum_secrets,
)
from tests.support.pages import without_tokens
from tests.support.secrecy import Told

pytestmark = pytest.mark.usefixtures("ambush_is_registered")


def lookout(cast, thread):
    """Looks as a stranger, as Sam the spectator's bot, and as Ada the enemy."""
    stranger, sams_bot, ada, adas_bot = signed_in(None), bot(cast.sam), signed_in(cast.ada), bot(cast.ada)
    base = thread.get_absolute_url()

    def look():
        answers = {"feed": stranger.get(f"/campaigns/{cast.campaign.pk}/feed/"), "search": ada.get("/search/?q=mean")}
        answers |= {f"{part} to a stranger": stranger.get(base + part) for part in ("replay/?n=999", "after-action/")}
        answers |= {f"{part} to Ada": ada.get(base + part) for part in ("replay/?n=999", "after-action/")}
        answers |= {f"API {part} to Sam": sams_bot.get(address(thread, part)) for part in ("", "/posts?limit=2")}
        answers |= {f"API {part} to Ada": adas_bot.get(address(thread, part)) for part in ("", "/posts")}
        answers["mine"] = adas_bot.get("/api/v1/battles")
        answers["preview"] = preview(adas_bot, thread, orders="fire photon at Ghost")
        answers["refusal"] = send(adas_bot, thread, orders="nonsense")
        return {page: (answer.status_code, without_tokens(answer)) for page, answer in answers.items()}

    return look


@pytest.mark.parametrize("rules", SECRECY)
def test_what_a_viewer_may_not_know_changes_no_replay_report_search_feed_or_api_answer(cast, rules):
    thread = SECRECY[rules].begin(cast)
    look = lookout(cast, thread)
    before = look()
    assert {status for status, _ in before.values()} == {200, 422}
    # Whispers are the same in every game.
    for secret in chain(SECRECY[rules].secrets(cast, thread), forum_secrets(cast, thread) if rules == "ambush" else ()):
        after = look()
        if isinstance(secret, Told):
            assert secret.but_not not in "".join(text for _, text in after.values())
        else:
            assert after == before, secret
        before = after

    post(cast.amy, thread, text="I mean it, out loud.")
    changed = {page for page, answer in look().items() if answer != before[page]}
    assert {"search", "feed", "API /posts to Ada", "replay/?n=999 to Ada", "after-action/ to a stranger"} <= changed


def test_a_story_does_not_tell_that_a_hidden_ships_orders_came_with_it(cast):
    thread, seen = SECRECY["initiative"].begin(cast), []
    look = lookout(cast, thread)
    for orders in ("", "move to G15"):
        with transaction.atomic():
            key = post(cast.kor, thread, orders, "All quiet.", unit=b"wraith".hex()).key
            seen.append(str(look()).replace(key, ""))
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
