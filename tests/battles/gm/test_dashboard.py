"""The GM's dashboard and ruling pages, saved scenarios, vetted designs, and a player's home page."""

import re
from datetime import time

from django.test import Client
from django.urls import reverse

from battles.models import Action, Battle, Campaign, Membership, Scenario, Seat, Thread
from battles.referee import gm, muster, sweep
from battles.referee.stand_ins import COMPUTER
from ships.shipyard.models import ShipDesign, Submission
from tests.support.cast import ENTERPRISE, RAPTOR, facts, post, signed_in, viewer
from tests.support.pages import Page, fill, read


def words(user, url):
    return " ".join(read(user, url).text.split())


def test_the_dashboard_says_who_is_awaited_for_how_long_and_what_has_stalled(cast, clock):
    thread, idle = cast.duel(pacing="rounds", deadline_hours=48), cast.duel()
    Thread.objects.filter(pk=idle.pk).update(title="Idle")
    for _ in range(2):
        post(cast.ada, thread, "hold")
        clock.wait(hours=48)
    post(cast.ada, thread, "hold")
    clock.wait(hours=5)
    page = words(cast.gwen, "/gm/")
    assert "kor Raptor · awaited for 5 hours Missed the last 2 deadlines" in page
    assert "ada Enterprise" not in page
    assert ("Stalled: deadlines keep being missed" in page, "Stalled: no post for 4 days" in page) == (True, True)
    assert "Battle of Altair" not in words(cast.ada, "/gm/")


def test_the_dashboard_says_when_beat_has_stopped_though_players_have_not(cast, clock):
    sweep.run()
    assert "clock is running" in words(cast.gwen, "/gm/")
    clock.wait(minutes=10, tick=False)
    assert "last ticked 10 minutes ago" in words(cast.gwen, "/gm/")


def test_the_dashboard_costs_the_same_for_six_battles_as_for_one(cast, django_assert_num_queries):
    gwen = signed_in(cast.gwen)
    counts = []
    for battles in (1, 5):
        for _ in range(battles):
            post(cast.ada, cast.duel(pacing="rounds", deadline_hours=1), "ask gm why?")
        with django_assert_num_queries(20, exact=False) as queries:
            gwen.get("/gm/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_correction_sends_only_what_the_gm_changed_and_a_resend_rules_once(cast):
    thread = cast.duel({"name": "U.S.S. Hood"})
    gwen, url = signed_in(cast.gwen), f"/threads/{thread.pk}/correct/?unit=U.S.S.%20Hood"
    form = Page(gwen.get(url)).form() | {"fact:U.S.S. Hood.battery": "9", "reason": "A leak."}
    post(cast.kor, thread, "fire photon at U.S.S. Hood")
    hull = facts(thread)["U.S.S. Hood.hull"]
    assert [gwen.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert Action.objects.get(kind="correction").detail == {"set": [["U.S.S. Hood.battery", 9]]}
    assert facts(thread)["U.S.S. Hood.hull"] == hull < 100


def test_a_refused_correction_keeps_the_form(cast):
    url = f"/threads/{cast.duel().pk}/correct/"
    page = Page(fill(signed_in(cast.gwen), url, reason="A refit.", **{"fact:Enterprise.hull": "101"}))
    assert "“Hull” is a whole number from 0 to 100, not 101" in page.text
    assert (page.value("fact:Enterprise.hull"), page.textareas["reason"]) == ("101", "A refit.")


def test_a_gm_plays_a_reinforcement_and_then_needs_the_gms_view_for_the_facts(cast):
    thread, gwen = cast.duel(), signed_in(cast.gwen)
    chosen = {"name": "Talon", "side": "Klingon", "player_id": cast.gwen.pk, "reason": "Decloaking."}
    assert fill(gwen, f"/threads/{thread.pk}/reinforce/", **chosen).status_code == 302
    assert post(cast.gwen, thread, "hold").action.seat_name == "Talon"
    for path in ("correct", "save-scenario"):
        assert gwen.get(f"/threads/{thread.pk}/{path}/").url.startswith(f"/threads/{thread.pk}/gm-view/")
    correct = f"/threads/{thread.pk}/correct/"
    assert fill(gwen, gwen.get(correct).url, reason="To mend a slip.").url == correct


def test_a_saved_scenario_opens_again_with_free_seats_for_gms_only(cast):
    thread, gwen = cast.duel({"hull": 77}, pacing="rounds"), signed_in(cast.gwen)
    fill(gwen, f"/threads/{thread.pk}/save-scenario/", title="The old grudge")
    url = f"/campaigns/{cast.campaign.pk}/battles/new/?rules=power&scenario=saved-{Scenario.objects.get().pk}"
    assert "The old grudge" not in read(cast.ada, url).html
    fill(gwen, url, quiet_from="23:00", quiet_until="07:00", quiet_zone="Asia/Tokyo")
    again = Battle.objects.latest("pk")
    assert (again.thread.title, again.setup["ship"][0]["hull"]) == ("The old grudge", 77)
    assert (again.setup["options"]["pacing"], again.quiet_from, again.grace_minutes) == ("rounds", time(23), 60)
    assert [seat.player for seat in again.seats.all()] == [None, None]
    assert "2 seats to fill" in words(cast.gwen, "/gm/")


def test_half_given_or_endless_quiet_hours_are_refused(cast):
    url, ada = f"/campaigns/{cast.campaign.pk}/battles/new/", signed_in(cast.ada)
    assert "need a start, an end" in fill(ada, url, title="T", quiet_from="23:00").text
    assert "from a minute to 16 hours" in fill(ada, url, title="T", quiet_from="07:00", quiet_until="07:00").text


def test_a_battles_invitation_joins_a_private_campaign_and_lands_on_the_muster(cast):
    thread = cast.muster()
    Campaign.objects.update(private=True)
    link = read(cast.gwen, thread.get_absolute_url()).find("input", id="battle-invite")[0]["value"]
    assert "battle%3D" in Client().get(link).text
    assert signed_in(cast.sam).post(link).url == thread.get_absolute_url()
    assert Membership.objects.get(user=cast.sam).active


def test_a_vetted_design_can_be_mustered_only_as_it_was_approved(cast):
    Campaign.objects.update(vets_designs=True)
    wasp = ShipDesign.objects.create(owner=cast.ada, name="Wasp", text="IOLST.\nIOGRRD\nIRBNC.\n.E....")
    ada, designs = signed_in(cast.ada), f"/campaigns/{cast.campaign.pk}/designs/"
    enlist = f"/threads/{cast.muster('tiles').pk}/enlist/"
    assert "not one of the available choices" in fill(ada, enlist, name="W", design=wasp.key).text
    fill(ada, designs, design=wasp.key)
    assert "Design by ada, to approve" in words(cast.gwen, "/gm/")
    assert "Wasp" not in words(cast.kor, designs)

    sent = Submission.objects.get()
    signed_in(cast.gwen).post(f"{designs}{sent.pk}/", Page(signed_in(cast.gwen).get(designs)).form() | {"approve": ""})
    ShipDesign.objects.update(text=".L.\nBRE")
    assert fill(ada, enlist, name="W", design=f"approved-{sent.pk}").status_code == 302
    assert Battle.objects.get().setup["ship"][0]["design"] == sent.text != ".L.\nBRE"


def test_home_lists_the_soonest_first_with_what_has_changed_since_my_last_post(cast, clock):
    threads = {hours: cast.duel(pacing="rounds", deadline_hours=hours) for hours in (72, 12, 48)}
    for hours, thread in threads.items():
        Thread.objects.filter(pk=thread.pk).update(title=f"Within {hours}")
    post(cast.ada, threads[48], "hold")
    post(cast.ada, threads[72], "raise shields")
    post(cast.kor, threads[72], "fire photon at Enterprise")
    post(cast.kor, threads[72], text="Psst.", to="gm")
    page = words(cast.ada, "/")
    assert page.index("Within 12") < page.index("Within 72") < page.index("Your battles") < page.index("Within 48")
    assert "1 post since yours: Enterprise: shields 40 → 15." in page
    assert "raises" not in page


def test_a_full_muster_is_offered_for_starting(cast):
    thread = cast.muster()
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE)
    muster.enlist(viewer(cast.kor, thread), RAPTOR)
    assert read(cast.gwen, "/gm/").find("button", name="start")


def test_the_log_says_whose_seat_went_to_whom(cast):
    thread = cast.duel()
    gm.pause(viewer(cast.gwen, thread), "So that the computer makes no move.")
    key = Seat.objects.get(player=cast.ada).key
    for player_id, days in ((cast.amy.pk, 3), (cast.ada.pk, None), (COMPUTER, None), (cast.amy.pk, None), (None, None)):
        gm.replace_player(viewer(cast.gwen, thread), key, player_id, "Why.", days)
    log = " ".join(read(cast.gwen, reverse("audit-log", args=[cast.campaign.pk])).text.split())
    assert re.findall(r"12:00 gwen (.*?) ·", log)[-2::-1] == [
        "replaced, for 3 days, ada with amy",
        "replaced amy with ada",
        "gave the computer the seat of ada",
        "gave a seat that no player held to amy",
        "freed the seat of amy",
    ]
