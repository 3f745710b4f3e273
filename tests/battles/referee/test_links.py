"""A boarding opens a deck battle, whose result comes back once."""

import json
from functools import partial

import pytest

from battles.engine.battle_file import read_battle_file
from battles.engine.errors import Refusal
from battles.engine.playback import play_file
from battles.forum.members import enrol
from battles.links.models import Link
from battles.models import Action, Seat, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.referee import gm, posting, sweep
from battles.referee.pace import Pace
from battles.referee.stand_ins import COMPUTER
from ground.tables.models import UnitType
from spacewars.commands.referee import RULE_SETS
from tests.support.boarding import SPACE_GAMES, board, breach, from_outcome, standoff, storm
from tests.support.cast import battle, facts, post, signed_in, told, viewer
from tests.support.concurrency import at_once

every_game = pytest.mark.parametrize("rules", SPACE_GAMES)
racing = pytest.mark.django_db(transaction=True)


def kinds(thread):
    return list(Action.objects.filter(battle=thread.pk).order_by("number").values_list("kind", flat=True))


def page(user, thread):
    return signed_in(user).get(thread.get_absolute_url()).text


def refusal(deed, *arguments):
    with pytest.raises(Refusal) as caught:
        deed(*arguments)
    return f"{caught.value.rule} {caught.value}"


def replayed(thread):
    """The facts that the site's log gives, as a battle file."""
    log = Action.objects.filter(battle=thread.pk).order_by("number")
    start, stored = log.get(kind="start"), battle(thread)
    names = {outcome.unit: outcome.name for outcome in stored.rules.outcomes(stored.load_state())}

    def dice(action):
        return {roll[0]: [other[-1] for other in action.rolls if other[0] == roll[0]] for roll in action.rolls}

    deeds = {
        "orders": lambda action: {"by": action.seat_name, "orders": action.orders},
        "leave": lambda action: {"leave": names[action.detail["leave"]]},
        "back": lambda action: {"back": names[action.detail["back"]], "set": dict(action.detail["set"])},
        "aftermath": lambda action: {"end": True},
    }
    posts = [deeds[action.kind](action) | {"dice": dice(action)} for action in log.filter(number__gt=start.number)]
    file = {"rules": stored.rules_id, **start.detail["setup"], "dice": dice(start), "post": posts}
    played = list(play_file(read_battle_file(json.dumps(file).encode(), RULE_SETS)))
    assert [item.refusal for item in played if item.refusal] == []
    return played[-1].facts


@every_game
def test_a_ship_is_boarded_taken_and_comes_back_once(cast, clock, rules):
    pace = Pace(deadline_hours=24, grace_minutes=30)
    space = standoff(cast, rules, pace=pace)
    deck = board(cast, space)

    assert (facts(space)["Raptor.status"], facts(space)["Hunter.troops"]) == ("away", 0)
    assert battle(space).deadline is None
    assert not Seat.objects.filter(battle=space.pk, awaited=True).exists()
    assert {seat.side: seat.player for seat in battle(deck).seats.all()} == {"Earth": cast.ada, "Klingon": cast.kor}
    assert (Pace.of(battle(deck)), battle(deck).sides) == (pace, battle(space).sides)
    counts = {name: count for name, count in facts(deck).items() if name.endswith(".count")}
    crew = 7 if rules == "tiles" else 10
    assert counts == {"Boarders 1.count": 10, "Boarders 2.count": 30, "Guards.count": 6, "Crew.count": crew}
    assert Notice.objects.filter(user=cast.kor, thread=deck, kind=NoticeKind.TURN).exists()
    for item, other in ((space, deck), (deck, space)):
        assert page(None, item).count(f'href="{other.get_absolute_url()}"') == 2  # in the banner, and in a post

    storm(cast, deck)
    for _ in range(3):
        clock.wait(seconds=5)
    assert kinds(space).count("back") == 1
    stored = battle(space)
    _, prize = stored.rules.outcomes(stored.load_state())
    assert (stored.winner, prize.holder) == ("Earth", "Earth")
    troops = {"Sith Warrior": 10, "Standard Infantry": 30}
    assert from_outcome(prize, ["Earth", "Klingon"]) == (troops, {}, {("Klingon", "Droid Infantry"): 6})
    assert replayed(space) == facts(space)
    assert replayed(deck) == facts(deck)


@pytest.mark.parametrize(
    ("winner", "expected"),
    [
        ("draw", {"Raptor.status": "engaged", "Hunter.troops": 35}),
        ("Klingon", {"Raptor.status": "engaged", "Hunter.troops": 35}),
        ("Earth", {"Raptor.status": "taken", "Raptor.troops": 35, "Raptor.prisoners": 40}),
    ],
)
def test_the_gm_ends_the_deck_battle_first(cast, clock, winner, expected):
    space = standoff(cast, pace=Pace(deadline_hours=1))
    deck = board(cast, space)
    breach(cast, deck)
    post(cast.ada, deck, "done")
    post(cast.kor, deck, "fire Crew at Boarders 2")
    assert refusal(gm.end, viewer(cast.gwen, space), "", "Enough.").startswith("B7")
    gm.end(viewer(cast.gwen, deck), winner, "Enough.")
    clock.wait(hours=5)
    assert {name: facts(space)[name] for name in expected} == expected
    assert battle(space).deadline == battle(space).at + 3600  # the wait cost nobody their turn


def test_boarders_who_surrender_are_prisoners_and_those_a_gm_added_are_not(cast, clock):
    space = standoff(cast)
    deck = board(cast, space)
    gm.reinforce(viewer(cast.gwen, deck), {"side": "Earth", "type": "Sith Warrior", "count": 5}, "Stowaways.")
    post(cast.ada, deck, "surrender")
    clock.wait(seconds=5)
    assert (facts(space)["Raptor.captives.Earth.Sith Warrior"], facts(space)["Hunter.troops"]) == (10, 0)


def test_the_options_and_the_campaigns_table_make_the_deck_battle(cast):
    UnitType.objects.create(campaign=cast.campaign, name="Standard Infantry", kind="infantry", attack=3, range=1, hp=2)
    space = standoff(cast, boarding_deck="Ring Station", boarding_crew=50, boarding_systems=40)
    gm.correct(viewer(cast.gwen, space), {"Raptor.system.engines": 100}, "Mended.")
    deck = board(cast, space, "send 4 boarders to Raptor")
    assert (battle(deck).setup["map"], battle(deck).setup["systems"]) == ("Ring Station", 40)
    assert (facts(deck)["Crew.attack"], facts(deck)["Boarders 2.attack"], facts(space)["Hunter.troops"]) == (60, 9, 36)


def test_a_rewind_past_the_launch_voids_the_deck_battle(cast, clock):
    space = standoff(cast)
    kept = post(cast.kor, space, "hold")
    deck = board(cast, space)
    gm.rewind(viewer(cast.gwen, space), kept.key, "A slip.")
    clock.wait(seconds=5)

    assert (facts(space)["Raptor.status"], facts(space)["Hunter.troops"]) == ("engaged", 40)
    assert (Link.objects.get().status, "back" in kinds(space)) == ("void", False)
    assert "<b>Void.</b>" in page(cast.ada, deck)
    assert "void" in told(cast.kor, NoticeKind.RESULT)[-1]
    assert refusal(post, cast.ada, deck, "launch").startswith("C6")
    assert board(cast, space) != deck


def test_a_rewind_to_the_order_opens_a_new_deck_battle_and_a_later_one_keeps_it(cast):
    space = standoff(cast)
    order = post(cast.ada, space, "send boarders to Raptor")
    gm.rewind(viewer(cast.gwen, space), order.key, "Start it again.")
    gm.rewind(viewer(cast.gwen, space), post(cast.kor, space, text="Repel them!").key, "No change.")
    assert list(Link.objects.order_by("pk").values_list("status", flat=True)) == ["void", "open"]
    assert (facts(space)["Raptor.status"], facts(space)["Hunter.troops"]) == ("away", 0)


def test_a_result_that_is_back_stands_in_both_battles(cast, clock):
    space = standoff(cast)
    before = post(cast.kor, space, "hold")
    deck = board(cast, space)
    during, launch = post(cast.kor, space, text="Repel them!"), post(cast.ada, deck, "launch")
    post(cast.ada, deck, "surrender")
    clock.wait(seconds=5)
    after = post(cast.kor, space, "hold")

    for kept in (before, during):
        assert "came back in post" in refusal(gm.rewind, viewer(cast.gwen, space), kept.key, "No.")
    assert "has gone back" in refusal(gm.rewind, viewer(cast.gwen, deck), launch.key, "No.")
    assert "has gone back" in refusal(gm.correct, viewer(cast.gwen, deck), {"Crew.count": 1}, "No.")
    gm.rewind(viewer(cast.gwen, space), after.key, "This is allowed.")


def test_standing_orders_board_at_a_deadline_however_late_the_tick(cast, clock):
    space = standoff(cast, "tiles", pace=Pace(deadline_hours=1))
    posting.set_standing_orders(
        viewer(cast.ada, space), viewer(cast.ada, space).seats[0].key, "send boarders to Raptor"
    )
    clock.wait(hours=5)
    assert (facts(space)["Raptor.status"], facts(space)["round"], kinds(space)[-1]) == ("away", 2, "leave")


def test_two_ships_board_each_other(cast, clock):
    space = standoff(cast, "initiative", boarding_systems=100)
    post(cast.ada, space, "send 20 boarders to Raptor")
    post(cast.kor, space, "send 2 boarders to Hunter")
    hunter, raptor = (link.child.thread for link in Link.objects.order_by("unit_name"))
    assert (facts(hunter)["Guards 2.count"], facts(raptor)["Guards.count"]) == (15, 4)
    gm.end(viewer(cast.gwen, hunter), "Klingon", "Taken.")
    gm.end(viewer(cast.gwen, raptor), "draw", "Held.")
    clock.wait(seconds=5)
    assert (facts(space)["Hunter.captor"], battle(space).winner) == ("Klingon", "Klingon")


def test_the_computer_defends_its_own_ship(cast):
    space = standoff(cast)
    gm.replace_player(viewer(cast.gwen, space), viewer(cast.kor, space).seats[0].key, COMPUTER, "Gone.")
    gm.correct(
        viewer(cast.gwen, space), {f"Raptor.system.{engine}": 0 for engine in ("emitters", "tubes", "engines")}, "So."
    )
    gm.correct(viewer(cast.gwen, space), {"Raptor.system.generators": 0}, "So.")
    deck = board(cast, space)
    sweep.play_computer()
    assert facts(deck)["Crew.at"]


def test_a_ship_whose_deck_battle_is_deleted_comes_back(cast):
    space = standoff(cast)
    Thread.objects.filter(pk=board(cast, space).pk).delete()
    post(cast.kor, space, "hold")
    assert (facts(space)["Raptor.status"], facts(space)["Hunter.troops"]) == ("engaged", 40)


def test_a_boarding_tells_nothing_of_a_hidden_ship(cast, clock):
    space = standoff(cast, "initiative")
    enrol(cast.campaign, cast.sam.pk)
    shade = {"name": "Shade", "side": "Klingon", "class": "Stealth Ship", "troops": {"Night Guard": 9}}
    gm.reinforce(viewer(cast.gwen, space), shade, "A ruling.", cast.sam.pk)
    post(cast.sam, space, "hold")
    deck = board(cast, space)
    seen = [page(user, thread) for user in (cast.ada, None) for thread in (space, deck)]
    assert "The fight stands still" in seen[0]
    storm(cast, deck)
    clock.wait(seconds=5)
    seen += [page(cast.ada, space), page(cast.ada, cast.campaign), json.dumps(battle(deck).setup)]
    seen += Notice.objects.filter(user=cast.ada).values_list("text", flat=True)
    assert [word for word in ("Shade", "Night Guard") if word in " ".join(seen)] == []
    assert "Night Guard" in page(cast.kor, space)


@racing
def test_racing_ticks_and_posts_bring_the_result_back_once(cast):
    space = standoff(cast)
    deck = board(cast, space)
    storm(cast, deck)
    post(cast.kor, deck, text="Well fought.")  # which runs the after-battle step
    at_once(sweep.run, sweep.run, sweep.run, partial(post, cast.ada, space, text="Ours."))
    assert (kinds(space).count("back"), facts(space)["Raptor.troops"]) == (1, 40)


@racing
@pytest.mark.parametrize("rewound", ["space", "deck"])
def test_a_rewind_races_the_result_and_just_one_of_them_happens(cast, rewound):
    space = standoff(cast)
    kept = {"space": post(cast.kor, space, "hold")}
    deck = board(cast, space)
    kept["deck"] = post(cast.ada, deck, "launch")
    rewind = partial(gm.rewind, viewer(cast.gwen, kept[rewound].thread), kept[rewound].key, "Again.")
    post(cast.ada, deck, "surrender")
    refused, *_ = at_once(rewind, sweep.run, sweep.run)
    sweep.run()
    expected = ("back", 1) if refused else ({"space": "void", "deck": "open"}[rewound], 0)
    assert (Link.objects.get().status, kinds(space).count("back")) == expected
