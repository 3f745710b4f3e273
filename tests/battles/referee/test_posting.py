"""A post's way through the rules service."""

import pytest

from battles.engine import limits
from battles.engine.dice import commitment, derive
from battles.engine.errors import Refusal
from battles.forum import editing
from battles.games import GAMES
from battles.models import Action, Phase, Post, Snapshot, Thread
from battles.models.actions import AppendOnlyError
from battles.referee import gm, muster
from ships.rules.power.armoury import TORPEDOES
from tests.support.cast import ENTERPRISE, RAPTOR, battle, facts, post, signed_in, viewer
from tests.support.turns import Hand


def refusal_of(*args, **options):
    with pytest.raises(Refusal) as raised:
        post(*args, **options)
    return raised.value


def test_orders_change_the_battle_and_leave_an_action_and_a_snapshot(cast):
    thread = cast.duel()
    action = post(cast.ada, thread, "fire beam 4 at rap x3", "Fire!").action

    assert (facts(thread)["Enterprise.power"], facts(thread)["Raptor.hull"]) == (40, 76)
    assert (action.kind, action.seat_name, action.orders) == ("orders", "Enterprise", "fire beam 4 at rap x3")
    assert action.snapshot.load_state(battle(thread)) == battle(thread).load_state()


def test_talk_is_an_action_that_costs_no_turn_and_stores_no_snapshot(cast):
    thread = cast.duel(pacing="rounds")
    snapshots = Snapshot.objects.count()
    assert post(cast.ada, thread, " \n- \n", "Stand down.").action.kind == "talk"
    assert Snapshot.objects.count() == snapshots
    assert post(cast.ada, thread, "hold").action.kind == "orders"


def test_a_refusal_names_line_rule_and_figures_and_stores_nothing(cast):
    thread = cast.duel({"power": 16})
    before = Action.objects.count(), bytes(battle(thread).state)
    refusal = refusal_of(cast.ada, thread, "raise shields\n\nrepair hull 0", "/roll d20")
    assert (refusal.rule, refusal.line) == ("P8", 3)
    refusal = refusal_of(cast.ada, thread, "fire beam 3 at Raptor\nfire beam 4 at Raptor x2\nfire photon at Raptor x2")
    assert (refusal.rule, str(refusal)) == ("P1", "Line 3: Enterprise needs 10 power, has 5.")
    assert (Action.objects.count(), bytes(battle(thread).state)) == before


@pytest.mark.parametrize("who", ["sam", "amy", "gwen"])
def test_c2_only_a_seats_holder_gives_its_orders(cast, who):
    thread = cast.duel()
    assert refusal_of(getattr(cast, who), thread, "hold").rule == "C2"


def test_c2_naming_the_enemys_unit_does_not_command_it(cast):
    thread = cast.duel()
    enterprise = battle(thread).load_state().named("Enterprise").id
    assert refusal_of(cast.kor, thread, "surrender", unit=enterprise).rule == "C2"


def test_a_player_with_two_ships_says_which(cast):
    thread = cast.muster()
    for user, ship in ((cast.ada, ENTERPRISE), (cast.ada, ENTERPRISE | {"name": "Columbia"}), (cast.kor, RAPTOR)):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    assert "which of your seats" in str(refusal_of(cast.ada, thread, "raise shields"))
    post(cast.ada, thread, "raise shields", unit=battle(thread).load_state().named("Columbia").id)
    assert (facts(thread)["Columbia.raised"], facts(thread)["Enterprise.raised"]) == (True, False)


def test_a_prize_gets_a_new_seat_held_by_its_captors_player(cast, clock):
    thread = cast.muster()
    for user, ship in ((cast.ada, ENTERPRISE), (cast.kor, RAPTOR), (cast.kor, RAPTOR | {"name": "Talon"})):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    raptor = battle(thread).load_state().named("Raptor").id
    post(cast.ada, thread, "board Raptor\ncrew Raptor 250")
    clock.wait(minutes=15)

    assert refusal_of(cast.kor, thread, "surrender", unit=raptor).rule == "C2"
    assert post(cast.ada, thread, "raise shields", unit=raptor).action.side == "Earth"
    assert facts(thread)["Raptor.power"] == 10


def test_a_resent_form_is_one_action_one_cost_and_one_set_of_rolls(cast):
    thread = cast.duel(accuracy="dice")
    first, again = (post(cast.ada, thread, "fire beam 4 at Raptor", "/roll d20", token="once") for _ in range(2))
    assert first == again
    assert facts(thread)["Enterprise.power"] == 48
    assert Action.objects.filter(kind="orders").count() == 1


def test_a_resent_form_is_answered_even_though_it_ended_the_battle(cast):
    thread = cast.duel(raptor={"hull": 5})
    first, again = (post(cast.ada, thread, "fire photon at Raptor", token="once") for _ in range(2))
    assert first == again


def test_an_old_form_with_new_words_is_refused(cast):
    thread = cast.duel()
    post(cast.ada, thread, text="One.", token="back")
    with pytest.raises(Refusal, match="has made a post already"):
        post(cast.ada, thread, text="Two.", token="back")


def test_a_stale_tab_is_accepted_if_still_legal_and_otherwise_told_what_changed(cast):
    thread = cast.duel()
    ada = signed_in(cast.ada)
    cursor = str(ada.get(thread.get_absolute_url()).context["cursor"])
    post(cast.kor, thread, "raise shields")

    form = {"cursor": cursor, "text": "Away teams, go!"}
    page = ada.post(f"/threads/{thread.pk}/post/", form | {"orders": "board Raptor"})
    assert page.status_code == 422
    for words in (
        "Line 1: Raptor’s shields are up",
        "Raptor raises shields at 40",
        "Away teams, go!",
        "\nboard Raptor<",
    ):
        assert words in page.text
    assert ada.post(f"/threads/{thread.pk}/post/", form | {"orders": "fire photon at Raptor"}).status_code == 302


def test_a_roll_stands_after_its_post_is_edited_and_deleted(cast):
    thread = cast.duel(accuracy="dice")
    shot = post(cast.ada, thread, "fire photon at Raptor", "This cannot miss.")
    before = facts(thread), Action.objects.get(pk=shot.action_id).rolls
    editing.edit(viewer(cast.ada, thread), shot, "A warning shot.")
    editing.delete(viewer(cast.ada, thread), shot)

    assert (facts(thread), Action.objects.get(pk=shot.action_id).rolls) == before
    assert f"<b>{before[1][0][4]}</b> <small>needs ≤ 14" in signed_in(cast.kor).get(thread.get_absolute_url()).text


def test_checking_orders_shows_cost_and_odds_and_rolls_nothing(cast):
    thread = cast.duel(accuracy="dice")
    before = Action.objects.count()
    hand = Hand(cast.ada, thread, orders="fire beam 4 at Raptor x3")
    assert "3 beams at Raptor Enterprise · 12 power · 85% a shot · 0–24 damage" in hand.page.text
    assert "12 of 52 power" in hand.page.text
    assert ("Beam" in hand.offered, "Torpedo" in hand.offered) == (False, True)
    assert Action.objects.count() == before


def test_every_roll_and_hash_follows_from_the_secret_which_only_the_archive_shows(cast, clock):
    thread = cast.duel(accuracy="dice")
    post(cast.ada, thread, "fire beam 4 at Raptor x3", "/roll 2d6")
    post(cast.kor, thread, "fire photon at Enterprise x2")
    gm.end(viewer(cast.gwen, thread), "", "Time.")
    secret = battle(thread).secret
    page = signed_in(cast.gwen).get(thread.get_absolute_url()).text
    assert commitment(bytes.fromhex(secret)) in page
    assert secret not in page

    clock.wait(hours=72)
    head, rolls = commitment(bytes.fromhex(secret)), 0
    for number, action in enumerate(Action.objects.order_by("number"), 1):
        head = action.chained_to(head)
        assert (action.number, action.hash) == (number, head)
        for purpose, roller, index, sides, value in action.rolls:
            assert derive(bytes.fromhex(secret), number, purpose, roller, index, sides) == value
            rolls += 1
    assert rolls >= 7
    page = signed_in(None).get(thread.get_absolute_url()).text
    assert secret in page
    assert head in page


def test_actions_are_append_only(cast):
    action = post(cast.ada, cast.duel(), "hold").action
    for change in (action.save, action.delete, Action.objects.all().delete, lambda: Action.objects.update(orders="")):
        with pytest.raises(AppendOnlyError):
            change()


def test_the_operator_can_still_delete_a_whole_campaign(cast):
    post(cast.ada, cast.duel(), "hold")
    cast.discussion(faction=cast.campaign.factions.first())
    cast.campaign.delete()
    assert not Action.objects.exists()
    assert not Post.objects.exists()


def test_history_is_read_and_not_recomputed(cast, monkeypatch):
    thread = cast.duel()
    post(cast.ada, thread, "fire photon at Raptor")
    monkeypatch.setitem(TORPEDOES.stock, "photon", TORPEDOES.stock["spatial"])
    assert "hull 100 → 75" in signed_in(None).get(thread.get_absolute_url()).text


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ("hold\n" * 501, "500 order lines, and this has 501"),
        ("fire beam 1 at Raptor x1001", "from 1 to 1,000"),
        ("x" * 200_000, "500 order lines"),
        ("hold\n/roll d6", "Line 2: Free dice go in the story"),
        ("hold\x00 on", "is not an order"),
    ],
    ids=["lines", "count", "size", "dice", "nul"],
)
def test_bad_orders_are_refused_by_name(cast, orders, words):
    assert words in str(refusal_of(cast.ada, cast.duel(), orders))


def test_a_very_long_report_has_a_page_of_its_own(cast):
    thread = cast.duel({"emitter_type": "bolt", "power": 2000}, {"hull": 100_000}, accuracy="dice")
    volley = post(cast.ada, thread, "fire bolt 1 at Raptor x1000")
    assert "needs ≤ 12" not in signed_in(None).get(thread.get_absolute_url()).text
    assert signed_in(None).get(f"/posts/{volley.key}/report/").text.count("needs ≤ 12") == 1000


def test_a_full_thread_takes_no_more_posts_but_can_be_ended(cast):
    thread = cast.duel()
    Thread.objects.update(length=limits.POSTS)
    assert "100,000 posts" in str(refusal_of(cast.ada, thread, "hold"))
    gm.end(viewer(cast.gwen, thread), "", "Enough.")
    assert battle(thread).phase == Phase.FINISHED


def test_the_form_offers_whoever_last_spoke_openly_for_the_seat(cast):
    thread = cast.duel()
    reyes, spy = cast.character(cast.ada, "Reyes"), cast.character(cast.ada, "A spy")
    post(cast.ada, thread, text="Ahead full.", character="reyes")
    post(cast.ada, thread, text="Psst.", speaker=str(spy.pk), to="gm")
    assert signed_in(cast.ada).get(thread.get_absolute_url()).context["voices"].speaker == str(reyes.pk)


def test_a_battle_opened_on_the_site_holds_a_post_to_5000_shots(cast):
    chosen = {"pacing": "clock", "step_minutes": 15, "repairs": "table", "accuracy": "dice", "stalemate_rounds": 0}
    form = GAMES["power"].options_form(cast.campaign, chosen, scenario={})
    assert form.is_valid()
    thread = cast.duel({"emitter_type": "bolt", "power": 9000}, {"hull": 100_000}, **form.cleaned_data)
    at_the_limit = "fire bolt 1 at Raptor x1000\n" * 5
    refusal = refusal_of(cast.ada, thread, at_the_limit + "fire photon at Raptor")
    assert (refusal.rule, str(refusal)) == ("C10", "Line 6: A post can fire 5,000 shots, and this comes to 5,001.")
    post(cast.ada, thread, at_the_limit)
    assert facts(thread)["Enterprise.power"] == 4000
