"""The computer captain in a seat, practice battles, sandboxes and the sample campaign (C15)."""

import json

import pytest
from django.db import connection, transaction

from battles.engine.errors import Refusal
from battles.games import GAMES
from battles.models import Action, Battle, Campaign, Phase, Post, Seat, Snapshot, Thread
from battles.notices.models import Notice
from battles.practice import practice_battles, sample
from battles.referee import computer, gm, locking, muster, sweep
from battles.referee.stand_ins import COMPUTER
from tests.support.cast import ENTERPRISE, RAPTOR, VIGIL, battle, facts, post, seed_dice, signed_in, viewer
from tests.support.pages import HTMX, Page, read

PRACTISED = [rules_id for rules_id, game in GAMES.items() if game.practice]


def give_to_computer(cast, thread, user, **more):
    gm.replace_player(viewer(cast.gwen, thread), Seat.objects.get(player=user).key, COMPUTER, "Away.", **more)


def computers_posts():
    return list(Post.objects.filter(by_computer=True).order_by("place").select_related("action"))


def suggested(user, thread, **draft):
    return Page(signed_in(user).post(f"/threads/{thread.pk}/suggest/", draft)).textareas["orders"]


def test_the_computer_answers_within_the_players_own_post_and_signs_its_orders(cast):
    thread = cast.duel(pacing="rounds")
    give_to_computer(cast, thread, cast.kor)
    post(cast.ada, thread, "raise shields")
    assert (facts(thread)["round"], [post.action.seat_name for post in computers_posts()]) == (2, ["Raptor"] * 2)
    assert all("fire" in post.action.orders for post in computers_posts())
    assert "Computer captain" in read(None, thread.get_absolute_url()).text


@pytest.mark.parametrize(("ticks", "times"), [(8, [0, 3600, 7200]), (1, [0, 7200])], ids=["on time", "one late tick"])
def test_on_the_clock_it_posts_whenever_it_finds_its_power_full(cast, clock, ticks, times):
    thread = cast.duel({"hull": 5000, "crew": 100_000, "system_hp": 5000}, {"power": 20, "battery": 0})
    give_to_computer(cast, thread, cast.kor)
    for _ in range(ticks):
        clock.wait(minutes=120 // ticks)
    assert [post.action.at for post in computers_posts()] == times


def test_two_computers_fight_on_by_beat_a_few_posts_at_a_time(cast, clock):
    thread = cast.muster(pacing="rounds", repair_cap=25)
    for unit in (ENTERPRISE | {"hull": 300}, RAPTOR | {"hull": 300, "crew": 1000}):
        muster.enlist(viewer(cast.gwen, thread), unit)
        muster.leave_seat(viewer(cast.gwen, thread), Seat.objects.get(player=cast.gwen).key)
    with pytest.raises(Refusal, match="can seat the computer"):
        muster.seat_computer(viewer(cast.kor, thread))
    muster.seat_computer(viewer(cast.ada, thread))
    muster.start(viewer(cast.ada, thread))
    assert computers_posts() == []
    sweep.play_computer()
    assert 0 < len(computers_posts()) <= 8
    for _ in range(15):
        clock.wait(seconds=5)
    assert Action.objects.filter(kind="aftermath").count() == 1


@pytest.mark.django_db(transaction=True)
def test_it_thinks_with_no_lock_held_and_a_player_who_posts_meanwhile_goes_first(cast, monkeypatch):
    thread, rules = cast.duel({"hull": 900}, pacing="rounds"), GAMES["power"].rules
    captain, locked = rules.captain, []

    def interrupted(*arguments):
        locked.append(connection.in_atomic_block)
        if len(locked) == 1:
            post(cast.sam, thread, text="Me first.")
        return captain(*arguments)

    monkeypatch.setattr(computer, "captain_of", lambda *_: interrupted)
    monkeypatch.setattr(computer, "SMALL_STATE", 0)
    give_to_computer(cast, thread, cast.kor)
    assert locked == []  # a large battle is left to beat
    sweep.play_computer()
    (move,) = computers_posts()
    assert (locked, move.place) == ([False, False], thread.posts.get(text="Me first.").place + 1)


def test_when_time_is_short_a_battle_with_a_player_in_it_comes_first(cast, clock, monkeypatch):
    monkeypatch.setattr(computer, "SMALL_STATE", 0)
    monkeypatch.setattr(sweep, "COMPUTER_SECONDS", 0)
    unmanned, manned = cast.duel(pacing="rounds"), cast.duel(pacing="rounds")
    Seat.objects.exclude(battle=manned.pk, player=cast.ada).update(player=None, computer=True)
    for thread in (unmanned, manned):
        locking.bring_up_to_date(thread.pk)
        clock.wait(seconds=1, tick=False)
    sweep.play_computer()
    assert {post.thread for post in computers_posts()} == {manned}
    sweep.play_computer()
    assert {post.thread for post in computers_posts()} == {manned, unmanned}


def test_it_stands_in_for_a_holiday_or_for_one_turn(cast, clock):
    thread = cast.duel({"hull": 900}, {"hull": 900}, pacing="rounds")
    gm.cover(viewer(cast.gwen, thread), Seat.objects.get(player=cast.kor).key, "Late.")
    with pytest.raises(Refusal, match="not waiting"):
        gm.cover(viewer(cast.gwen, thread), Seat.objects.get(player=cast.kor).key, "Again.")
    post(cast.ada, thread, "hold")
    assert len(computers_posts()) == 1
    give_to_computer(cast, thread, cast.kor, days=1)
    clock.wait(days=1)
    post(cast.ada, thread, "hold")
    assert (len(computers_posts()), Seat.objects.get(side="Klingon").player) == (2, cast.kor)


def test_computer_officers_serve_beside_a_player(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL, first_seat_only=True)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Hulk", "side": "Klingon"})
    muster.seat_computer(viewer(cast.ada, thread))
    muster.start(viewer(cast.ada, thread))
    assert set(Seat.objects.filter(awaited=True).values_list("computer", flat=True)) == {False}
    sealed = computers_posts()[0].action.orders.splitlines()[0]
    assert sealed in read(cast.ada, thread.get_absolute_url()).text
    assert computers_posts()[0].action.sealed


def test_a_suggestion_only_fills_the_draft_and_never_over_the_players_orders(cast):
    thread, ada = cast.duel(), signed_in(cast.ada)
    log = Action.objects.count()
    orders = suggested(cast.ada, thread)
    assert orders == "board Raptor"
    assert suggested(cast.ada, thread, orders="hold") == "hold"
    assert orders in Page(ada.post(f"/threads/{thread.pk}/suggest/", headers=HTMX)).text
    assert "no orders to suggest" in signed_in(cast.sam).post(f"/threads/{thread.pk}/suggest/").text
    assert Action.objects.count() == log
    post(cast.ada, thread, orders)


@pytest.mark.parametrize("rules_id", PRACTISED)
def test_a_practice_battle_is_private_waits_for_its_player_and_hints(cast, rules_id):
    url = signed_in(cast.sam).post(f"/practice/{rules_id}/").url
    thread = Thread.objects.get()
    assert {signed_in(user).get(url).status_code for user in (None, cast.gwen)} == {404}
    for hints in GAMES[rules_id].controls.hints[:2]:
        assert any(hint.text in read(cast.sam, url).text for hint in hints)
        assert Seat.objects.filter(awaited=True, player=cast.sam).exists()
        post(cast.sam, thread, suggested(cast.sam, thread))
    assert (battle(thread).deadline, Notice.objects.count()) == (None, 0)
    assert "Nobody else can see" not in read(cast.sam, "/").text
    signed_in(cast.sam).post(f"{url}sandbox/", {"discard": ""})
    assert not Thread.objects.exists()


def test_every_game_can_be_practised():
    assert PRACTISED == ["power", "tiles", "initiative", "ground", "deck"]


def test_a_real_battle_cannot_be_discarded_or_forked_by_a_spectator(cast):
    thread = cast.duel()
    with pytest.raises(Refusal, match="Only a practice battle"):
        practice_battles.discard(viewer(cast.gwen, thread))
    with pytest.raises(Refusal, match="hold a seat"):
        practice_battles.fork(viewer(cast.sam, thread), battle(thread))


def test_a_sandbox_has_the_same_facts_its_own_dice_and_no_effect(cast):
    thread = cast.duel(pacing="rounds")
    post(cast.kor, thread, "fire photon at Enterprise")
    before = facts(thread)
    sandbox = practice_battles.fork(viewer(cast.ada, thread), battle(thread))
    assert (facts(sandbox), battle(sandbox).secret == battle(thread).secret) == (before, False)
    post(cast.ada, sandbox, "fire photon at Raptor")
    assert (facts(sandbox)["round"], facts(thread)) == (2, before)


def test_a_sandbox_stores_nothing_of_a_hidden_ship(cast):
    game = GAMES["initiative"]
    setup = game.scenarios["ambush"].setup
    thread = muster.open_battle(
        cast.gwen.pk, cast.campaign.pk, game, title="A", sides=game.sides_of(setup), setup=setup
    )
    hunters, bait, hidden = setup["ship"][0]["side"], setup["ship"][1]["name"], setup["ship"][2]["name"]
    Seat.objects.filter(side=hunters).update(player=cast.ada)
    Seat.objects.exclude(side=hunters).update(player=cast.kor)
    for secret in range(50):  # until the dice leave it hidden
        Battle.objects.update(secret=f"{secret:064x}")
        with transaction.atomic():
            muster.start(viewer(cast.gwen, thread))
            page = read(cast.ada, thread.get_absolute_url()).text
            if hidden not in page and bait in page:
                break
            transaction.set_rollback(True)
    copy = battle(practice_battles.fork(viewer(cast.ada, thread), battle(thread)))
    stored = [copy.setup, list(copy.actions.values()), list(copy.seats.values()), bytes(copy.state).decode()]
    stored += [repr(item.load_state(copy)) for item in Snapshot.objects.filter(action__battle=copy)]
    assert hidden in bytes(battle(thread).state).decode()
    assert hidden not in json.dumps(stored, default=str)


def test_the_sample_campaign_has_a_finished_and_a_running_battle_of_each_game_and_can_be_removed(cast):
    for _ in range(2):
        campaign = sample.make([cast.gwen.pk])
    sample.fight_out(campaign)
    sweep.run()
    found = sorted(Battle.objects.values_list("rules_id", "phase"))
    assert found == sorted((item, phase) for item in PRACTISED for phase in (Phase.FINISHED, Phase.RUNNING))
    assert not Post.objects.filter(action__kind="orders", by_computer=False).exists()
    for running in Battle.objects.filter(phase=Phase.RUNNING):
        assert running.actions.filter(kind="orders", side=running.sides[0][0]).exists()
        muster.take_seat(viewer(cast.sam, running.thread), running.seats.filter(computer=False, awaited=True)[0].key)
    assert sample.remove()
    assert (list(Campaign.objects.all()), Battle.objects.count(), sample.remove()) == ([cast.campaign], 0, False)


def test_a_sample_battle_that_a_lucky_shot_ends_in_its_opening_is_played_again(cast, monkeypatch):
    seed_dice(monkeypatch, 2)
    monkeypatch.setattr(sample, "GAMES", {"tiles": GAMES["tiles"]})
    sample.make([cast.gwen.pk])
    assert list(Battle.objects.values_list("phase", flat=True)) == [Phase.RUNNING] * 2
