"""What a page asks before it posts."""

import pytest

from battles.turns.questions import seal
from tests.support import fights
from tests.support.cast import battle, facts, post, signed_in
from tests.support.pages import Page
from tests.support.turns import Hand

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", fights.SCENARIOS)
def test_a_surrender_asks_first_however_it_is_typed(cast, rules):
    thread = fights.begin(cast, rules)
    hand = Hand(cast.ada, thread, orders="- SURRENDER.")
    asked = Page(hand.post())
    assert "That cannot be undone" in asked.text
    assert battle(thread).phase == "running"
    assert hand.post(answered=asked.find("button", name="answered")[0]["value"]).status_code == 204
    assert battle(thread).winner


def test_a_page_with_no_script_is_asked_too_and_an_answer_covers_no_other_orders(cast):
    thread = cast.duel()
    form = {"orders": "surrender", "text": "Enough.", "answered": seal("raise shields")}
    page = Page(signed_in(cast.ada).post(f"/threads/{thread.pk}/post/", form))
    assert "Are you sure?" in page.text
    assert (page.textareas["orders"], page.textareas["text"]) == ("surrender", "Enough.")


@pytest.mark.parametrize(
    ("pacing", "orders", "is_asked"),
    [
        ("rounds", "raise shields", True),
        ("rounds", "hold", False),
        ("rounds", "ask gm is there a nebula?", False),
        ("rounds", "fire beam 4 at Raptor x3\nfire photon at Raptor x2", False),
        ("clock", "raise shields", False),
    ],
)
def test_a_power_turn_is_unused_only_if_it_would_lose_most_of_its_power(cast, pacing, orders, is_asked):
    response = Hand(cast.ada, cast.duel(pacing=pacing), orders=orders).post()
    assert ("Most of your turn is unused" in response.text) == is_asked
    assert response.status_code == (422 if is_asked else 204)


def test_a_tile_ship_that_locks_on_and_fires_nothing_is_asked(cast):
    thread = fights.begin(cast, "tiles")
    assert "could still fire" in Hand(cast.ada, thread, orders="lock on").post().text
    assert Hand(cast.ada, thread, orders="evasive action").post().status_code == 204


def test_a_ground_turn_that_is_left_open_can_be_ended_by_the_answer(cast):
    thread = fights.fight(fights.begin(cast, "ground"), 2)
    assert "Most of your turn is unused" in Hand(cast.ada, thread).press("done").post().text
    hand = Hand(cast.ada, thread).press("advance").tap("O8")
    assert "End your turn too?" in hand.post().text
    assert hand.post(ending="1").status_code == 204
    assert facts(thread)["turn"] == "Sith"


def test_a_post_that_is_sent_again_is_not_asked_about(cast):
    thread = cast.duel(pacing="rounds")
    post(cast.ada, thread, "fire beam 1 at Raptor", token="t")
    post(cast.kor, thread, "hold")
    assert Hand(cast.ada, thread, orders="fire beam 1 at Raptor").post(token="t").status_code == 204
    assert facts(thread)["Raptor.hull"] == 98
