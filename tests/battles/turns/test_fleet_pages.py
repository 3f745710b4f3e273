"""What a battle's page tells someone who holds several ships."""

import pytest

from battles.games import GAMES
from battles.referee import muster
from battles.visibility.post_queries import MOVES, posts_for
from battles.visibility.posts import last_marks, visible_post
from tests.battles.turns.test_fleet_posts import SHIPS, fleet, unit
from tests.support import boarding
from tests.support.cast import post, viewer
from tests.support.pages import read
from tests.support.turns import Hand

pytestmark = pytest.mark.django_db


def latest(user, thread):
    reader = viewer(user, thread)
    return visible_post(reader, posts_for(reader).filter(action__kind__in=MOVES).latest("place"))


def banner(user, thread):
    text = read(user, thread.get_absolute_url()).text
    return text[text.index("Skip to the board") : text.index("Show Story")]


def after_a_round(cast, rules):
    thread = fleet(cast, rules)
    Hand(cast.ada, thread).send("fleet", "suggest").post()
    assert not latest(cast.ada, thread).ends_round
    post(cast.amy, thread, "hold")
    post(cast.kor, thread, "hold")
    return thread


@pytest.mark.parametrize("rules", SHIPS)
def test_a_rounds_result_is_not_the_last_posters_own(cast, rules):
    thread = after_a_round(cast, rules)
    assert latest(cast.ada, thread).ends_round
    assert "The round’s result, for all sides" in read(cast.ada, thread.get_absolute_url()).text


def test_a_round_stays_drawn_while_the_next_is_sealed(cast):
    thread = after_a_round(cast, "power")
    marks = last_marks(viewer(cast.ada, thread))
    for _ in range(6):
        post(cast.ada, thread, "Columbia: hold")
    assert marks == last_marks(viewer(cast.ada, thread)) != []


def test_the_cost_line_and_the_picker_say_which_ship_they_mean(cast):
    thread = fleet(cast)
    hand = Hand(cast.ada, thread, unit=unit(thread, "Columbia"), orders="Enterprise: hold\nColumbia: fire at will")
    assert [choice.label for choice in hand.turn.units] == ["Enterprise ✓", "Columbia (refused)"]
    assert "2 orders in all" in hand.page.text
    assert "Columbia: 0 of" in hand.page.text

    post(cast.ada, thread, "Columbia: hold")
    text = Hand(cast.ada, thread, unit=unit(thread, "Columbia")).page.text
    assert "Sealed orders for Columbia" in text
    assert "Orders sealed 1 of yours still to move" in text


@pytest.mark.parametrize("typed", ["fire at Raptor", "fire blot 1 at Raptor", "fire 1 Raptor"])
def test_a_refusal_suggests_no_weapon_that_the_ship_lacks(cast, typed):
    refusal = Hand(cast.ada, cast.duel(), orders=typed).turn.preview.refusal
    assert "bolt" not in refusal.reason


def test_suggested_orders_are_not_questioned_until_they_are_changed(cast, monkeypatch):
    monkeypatch.setattr("battles.visibility.battles.BattleReader.suggestion", lambda *_: "fire beam 1 at Raptor")
    hand = Hand(cast.ada, fleet(cast)).send("fleet", "suggest").send("")
    assert hand.turn.preview.unused
    assert hand.state["answered"]
    hand.selection["orders"] += " x2"
    assert "Most of your turn is unused" in hand.send("").post().text


def test_the_banner_says_who_is_awaited_and_lets_a_loss_go(cast):
    thread = fleet(cast)
    assert "Waiting on Atlantis, Raptor." in banner(cast.ada, thread)
    assert "power" not in banner(cast.ada, thread)
    post(cast.ada, thread, "Columbia: surrender")
    assert "Columbia" not in banner(cast.ada, thread)


def test_the_way_to_a_deck_battle_leads_the_banner(cast):
    thread = boarding.standoff(cast)
    boarding.board(cast, thread)
    assert banner(cast.ada, thread).startswith("Skip to the board The ")


def test_a_boarder_is_told_the_goal_the_systems_left_and_what_shields_do(cast):
    form = read(cast.ada, f"/campaigns/{cast.campaign.pk}/battles/new/?rules=power&scenario=cutting-out")
    assert "Destroying it also wins" in form.textareas["text"]

    setup = GAMES["power"].scenarios["cutting-out"].setup
    thread = cast.muster(**setup["options"])
    for user, ship in zip((cast.ada, cast.amy, cast.kor), setup["ship"], strict=True):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    hand = Hand(cast.ada, thread)
    assert "Kolos: systems 100%. Boarders can go at 20%." in hand.page.text
    assert "shields absorb the first 80 damage" in hand.send("more").choose("Aim").page.text
