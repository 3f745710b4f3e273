"""A campaign's webhook, with a server that answers as Discord does."""

import pytest

from battles.models import Board, Circle
from battles.notices.sending import http
from battles.notices.tasks import send_notices
from battles.referee import gm, sweep
from tests.support.cast import post, signed_in, viewer
from tests.support.pages import read


@pytest.fixture
def page(cast, hooks):
    url = f"{cast.campaign.get_absolute_url()}announcements/"
    signed_in(cast.gwen).post(url, {"url": hooks.discord})
    return url


def announced(hooks):
    send_notices()
    return [line.partition(" <")[0].replace("\\", "") for text in hooks.texts for line in text.splitlines()]


def test_open_posts_and_results_are_announced_and_nothing_else(cast, hooks, page):
    duel = cast.duel()
    post(cast.ada, duel, "raise shields", "A secret.", to="gm", character="A spy")
    post(cast.kor, duel, text="Aloud. [private=ada]Hush.[/private]", character="@everyone")
    cast.scene(board="Earth’s war room")
    gm.end(viewer(cast.gwen, duel), "Earth", "Time.")
    sweep.run()
    lines = announced(hooks)
    assert (lines[0], lines[-1]) == (
        "Battle of Altair: @\u200beveryone has posted.",
        "Battle of Altair: Earth has won.",
    )
    assert not any(word in str(lines) for word in ("spy", "ada", "Hush", "Parley"))
    assert "s3cret" not in read(cast.gwen, page).html


@pytest.mark.parametrize("answer", [(500, {}, ""), (429, {}, '{"retry_after": 30}'), "hang"])
def test_it_is_tried_again_with_only_what_is_still_open(cast, hooks, page, clock, monkeypatch, answer):
    monkeypatch.setattr(http, "TIMEOUT", 0.3)
    hooks.answers = [(lambda request: hooks.closing.wait()) if answer == "hang" else answer]
    cast.scene()
    cast.discussion()
    send_notices()
    hooks.requests.clear()
    Board.objects.filter(name="The story").update(read_by=Circle.GMS)
    assert announced(hooks) == []
    clock.wait(minutes=2)
    assert announced(hooks) == ["Mess hall: ada has posted."]


def test_a_deleted_webhook_stops_it_and_the_gm_is_shown_why(cast, hooks, page, clock):
    hooks.answers = [(404, {}, "")]
    for _ in range(2):
        cast.scene()
        send_notices()
        clock.wait(hours=2)
    assert (len(hooks.requests), "no longer exists" in read(cast.gwen, page).text) == (1, True)
