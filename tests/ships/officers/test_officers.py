"""Tile ships on the site: shared seats, sealed orders, and officers who outlast a battle."""

import pytest

from battles.engine.errors import Refusal
from battles.forum.stock_names import SURNAMES, unused_name
from battles.models import Action, Character, Post, Seat
from battles.referee import gm, muster, posting, sweep
from ships.officers.models import Officer
from ships.shipyard.catalogue import designs_for
from tests.support.cast import VIGIL, battle, facts, post, signed_in, viewer
from tests.support.pages import fill
from tests.support.turns import Hand

HULK = {"name": "Hulk", "side": "Klingon", "design": "HHHHHHH\n" * 5 + "HHBRNHH\nHHHEHHH"}


def key(thread, job, ship=0):
    return f"{battle(thread).setup['ship'][ship]['id']}/{job}"


def crewed(cast, **options):
    """Ada is the Vigil's captain, Amy its gunner, and Sam holds its other seats."""
    thread = cast.muster("tiles", **options)
    muster.enlist(viewer(cast.ada, thread), VIGIL, "Capt. Reyes", first_seat_only=True)
    muster.take_seat(viewer(cast.amy, thread), key(thread, "gunnery"))
    muster.take_seat(viewer(cast.sam, thread), battle(thread).setup["ship"][0]["id"])
    muster.enlist(viewer(cast.kor, thread), HULK)
    return thread


def started(cast, **options):
    thread = crewed(cast, **options)
    muster.start(viewer(cast.ada, thread))
    return thread


def page(user, thread):
    return signed_in(user).get(thread.get_absolute_url()).text


def gunners(cast):
    return list(Officer.objects.filter(character__player=cast.amy, job="gunnery").order_by("pk"))


def test_a_skill_is_rolled_once_however_often_its_player_leaves_and_rejoins(cast):
    thread = crewed(cast)
    (gunner,) = gunners(cast)
    rolls = sum(len(action.rolls) for action in Action.objects.all())
    for _ in range(3):
        muster.leave_seat(viewer(cast.amy, thread), key(thread, "gunnery"))
        muster.take_seat(viewer(cast.amy, thread), key(thread, "gunnery"))
    muster.start(viewer(cast.ada, thread))

    assert gunners(cast) == [gunner]
    assert sum(len(action.rolls) for action in Action.objects.all()) == rolls == 10
    assert facts(thread)["Vigil.skill.gunnery"] == gunner.first_skill
    assert Seat.objects.get(key=key(thread, "gunnery")).character == str(gunner)


def test_a_seat_that_changes_hands_in_the_muster_brings_its_new_players_officer(cast):
    thread = crewed(cast)
    muster.leave_seat(viewer(cast.amy, thread), key(thread, "gunnery"))
    muster.take_seat(viewer(cast.ada, thread), key(thread, "gunnery"))
    Officer.objects.filter(job="gunnery").update(first_skill=2)
    Officer.objects.filter(job="gunnery", character__player=cast.ada).update(first_skill=9)
    muster.start(viewer(cast.ada, thread))
    assert facts(thread)["Vigil.skill.gunnery"] == 9
    assert not gunners(cast)[0].tours.exists()


def test_each_officer_gets_their_own_console_and_orders_only_their_own_job(cast):
    thread = started(cast)
    consoles = {user: Hand(user, thread).send("more").menu for user in (cast.ada, cast.amy, cast.sam)}
    for order, owner in (("Lock on", cast.ada), ("Laser C1…", cast.amy), ("Repair automatically", cast.sam)):
        assert [user for user, menu in consoles.items() if order in menu] == [owner]
    with pytest.raises(Refusal, match="an order for Vigil’s captain"):
        post(cast.amy, thread, "lock on")


def test_crewmates_see_each_others_orders_and_an_officer_is_told_of_an_override(cast):
    thread = started(cast)
    post(cast.amy, thread, "fire C1 at Hulk lane D")
    assert "<code>fire C1 at Hulk lane D</code>" in page(cast.sam, thread)
    assert "overridden" not in page(cast.amy, thread)
    post(cast.ada, thread, "evasive action")

    assert "An order of yours is overridden" in page(cast.amy, thread)
    assert "which forbids firing" in page(cast.amy, thread)
    for outsider in (cast.kor, None):
        assert "Hulk lane D" not in page(outsider, thread)
        assert "forbids firing" not in page(outsider, thread)


def test_a_rounds_report_is_drawn_from_its_own_snapshot(cast):
    thread = started(cast, skill_floor=10)
    reports = []
    for _ in range(2):
        for user, orders in ((cast.kor, "hold"), (cast.ada, "hold"), (cast.sam, "hold")):
            post(user, thread, orders)
        reports.append(post(cast.amy, thread, "fire C1 at Hulk lane D"))
    drawn = [signed_in(None).get(f"/posts/{report.key}/report/").text for report in reports]
    assert [text.count('class="cell part-H lost') for text in drawn] == [1, 2]
    assert all('class="trace tint-blue laser"' in text for text in drawn)


def test_a_victory_goes_on_the_record_and_into_the_next_battle_and_a_rewind_takes_it_back(cast):
    thread = crewed(cast)
    Officer.objects.exclude(first_skill=None).update(first_skill=5)
    muster.start(viewer(cast.ada, thread))
    post(cast.kor, thread, "surrender")
    sweep.run()
    assert (gunners(cast)[0].skill, Officer.objects.get(character__player=cast.kor, job="gunnery").skill) == (6, 5)
    assert "Victory" in signed_in(None).get(f"/campaigns/{cast.campaign.pk}/officers/").text
    assert facts(started(cast))["Vigil.skill.gunnery"] == 6

    start = Post.objects.get(thread=thread, action__kind="start")
    gm.rewind(viewer(cast.gwen, thread), start.key, "A slip of the thumb.")
    assert gunners(cast)[0].skill == 5


def win(cast, thread):
    post(cast.kor, thread, "surrender")
    sweep.run()
    return page(None, thread)


def test_a_roll_under_the_least_skill_is_recorded_as_the_least(cast):
    thread = crewed(cast, skill_floor=4)
    rolls = [roll[-1] for action in Action.objects.order_by("number") for roll in action.rolls]
    skilled = Officer.objects.exclude(job="captain").order_by("pk")
    assert min(rolls) < 4
    assert [officer.skill for officer in skilled] == [max(4, roll) for roll in rolls]
    muster.start(viewer(cast.ada, thread))
    win(cast, thread)
    for officer in skilled.all():
        assert officer.skill == facts(thread)[f"{officer.tours.get().ship}.skill.{officer.job}"]


def test_an_older_officer_rises_to_the_least_skill_as_the_battle_begins_and_gains_from_there(cast):
    Officer.objects.create(
        campaign=cast.campaign, character=cast.character(cast.amy, "Lt. Ro"), job="gunnery", first_skill=2
    )
    thread = crewed(cast, skill_floor=4)
    assert "with skill 2, which rises to 4 when the battle begins" in page(None, thread)
    assert gunners(cast)[0].skill == 2
    muster.start(viewer(cast.ada, thread))
    assert "gunnery 4 → 5" in win(cast, thread)
    assert gunners(cast)[0].skill == facts(started(cast, skill_floor=4))["Vigil.skill.gunnery"] == 5


@pytest.mark.parametrize("corrected", [1, 8])
def test_a_corrected_skill_goes_on_the_record_as_the_report_gives_it(cast, corrected):
    thread = started(cast, skill_floor=4)
    gm.correct(viewer(cast.gwen, thread), {"Vigil.skill.gunnery": corrected}, "As we agreed.")
    assert f"gunnery {corrected} → {corrected + 1}" in win(cast, thread)
    assert gunners(cast)[0].skill == corrected + 1


@pytest.mark.parametrize("fate", ["dead", "dismissed"])
def test_an_officer_who_no_longer_serves_shows_their_own_skill_and_not_the_stand_ins(cast, fate):
    thread = started(cast, skill_floor=10)
    gm.correct(viewer(cast.gwen, thread), {"Vigil.officer.gunnery": fate}, "A power surge.")
    shown = page(None, thread)
    assert "amy · skill 10" in shown
    assert shown.count("A stand-in does the work, at skill 3.") == 1


@pytest.mark.parametrize(
    ("status", "fate", "after"), [("dead", "alive", "dead"), ("hidden", "dead", "hidden"), ("active", "dead", "dead")]
)
def test_a_battle_neither_raises_the_storys_dead_nor_introduces_the_hidden(cast, status, fate, after):
    thread = started(cast)
    character = Character.objects.filter(officers__in=gunners(cast))
    character.update(status=status)
    if fate == "dead":
        gm.correct(viewer(cast.gwen, thread), {"Vigil.officer.gunnery": fate}, "A power surge.")
    win(cast, thread)
    assert character.get().status == after


def test_a_rewind_takes_an_officers_death_back(cast):
    thread = started(cast)
    gm.correct(viewer(cast.gwen, thread), {"Vigil.officer.gunnery": "dead"}, "A power surge.")
    win(cast, thread)
    gm.rewind(viewer(cast.gwen, thread), Post.objects.get(action__kind="start").key, "A slip of the thumb.")
    win(cast, thread)
    assert gunners(cast)[0].character.status == "active"


def test_no_two_officers_are_given_one_surname(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL, f"Admiral {SURNAMES[8]}")
    for number in range(4):
        muster.enlist(viewer(cast.kor, thread), HULK | {"name": f"Hulk {number}"})
    assert len({seat.character.split()[-1] for seat in Seat.objects.all()}) == 30


def test_default_names_take_initials_once_the_surnames_run_out():
    assert unused_name([f"Lt. {surname}" for surname in SURNAMES]) == "A. Okafor"


def test_a_player_whose_officer_dies_can_still_write_and_gets_a_new_one_afterwards(cast):
    thread = started(cast)
    gm.correct(viewer(cast.gwen, thread), {"Vigil.officer.gunnery": "dead"}, "A power surge.")
    assert post(cast.amy, thread, text="Tell my mother…").action.side == "Earth"
    with pytest.raises(Refusal, match="do not hold"):
        post(cast.amy, thread, "fire C1 at Hulk lane D")
    assert "stand-in, skill 3" in Hand(cast.ada, thread).send("more").page.text
    post(cast.ada, thread, "fire C1 at Hulk lane D")

    post(cast.kor, thread, "surrender")
    sweep.run()
    crewed(cast)
    assert [(gunner.is_dead, gunner.skill_gained) for gunner in gunners(cast)] == [(True, 0), (False, 0)]


def test_standing_orders_cover_all_the_seats_that_their_player_holds(cast, clock):
    thread = started(cast, deadline_hours=1, skill_floor=10)
    posting.set_standing_orders(viewer(cast.sam, thread), key(thread, "pilot"), "launch drones\npresent port")
    clock.wait(hours=1)
    assert [facts(thread)[name] for name in ("Vigil.drones", "Vigil.facing", "round")] == [2, "port", 2]


def test_renaming_an_officer_signs_their_posts_from_then_on(cast):
    thread = started(cast)
    gunner = gunners(cast)[0].character
    fill(signed_in(cast.amy), f"{gunner.get_absolute_url()}edit/", name="<b>Ro")
    assert "&lt;b&gt;Ro" in page(cast.kor, thread)
    assert signed_in(cast.amy).get(thread.get_absolute_url()).context["voices"].speaker == str(gunner.pk)


def test_a_stock_carrier_musters_with_its_wing_and_a_ship_over_budget_is_refused(cast):
    thread = cast.muster("tiles", tile_budget=139)
    ada, form = signed_in(cast.ada), {"facing": "bow", "fighter": "stock-wasp", "side": "Earth"}
    listed = {listed.value: listed for listed in designs_for(None)}
    carrier = next(value for value, item in listed.items() if item.fighters)
    largest = max(listed, key=lambda value: len(listed[value].design.tiles))
    refused = ada.post(f"/threads/{thread.pk}/enlist/", form | {"name": "Titan", "design": largest})
    assert "A side can have 139 tiles" in refused.text
    ada.post(f"/threads/{thread.pk}/enlist/", form | {"name": "Ark", "design": carrier})
    assert len(battle(thread).setup["ship"][0]["fighters"]) == listed[carrier].fighters
    assert Seat.objects.count() == 6
