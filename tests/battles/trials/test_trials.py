"""Trials: who may ask for one, its limits, its slices and its page."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.engine.simulation import Tally, simulate
from battles.games import GAMES
from battles.referee import gm, muster
from battles.tasks import play_computer, run_imports
from battles.trials import asking, sweep
from battles.trials.chart import Chart, Share
from battles.trials.models import Trial
from battles.trials.tasks import fight_trials, prune_trials
from ships.shipyard.models import ShipDesign
from tests.support.cast import ENTERPRISE, RAPTOR, VIGIL, signed_in, viewer
from tests.support.pages import Page

POWER = GAMES["power"]
DUEL = POWER.scenarios["border-duel"].setup


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr(asking, "BATTLES", 3)


def ask(user, game=POWER, setup=DUEL, **options):
    setup = setup | {"options": setup.get("options", {}) | options}
    return asking.ask(user.pk, game, setup, title="Border duel", origin="/")


def finished():
    while Trial.objects.filter(status="running").exists():
        fight_trials()
    return Trial.objects.latest("pk")


def text(response):
    return response.content.decode()


def as_shown(form):
    """What a browser sends of an untouched form."""
    firsts = {field.name: choices[0][0] for field in form if (choices := list(getattr(field.field, "choices", ())))}
    return firsts | {field.name: field.value() for field in form if field.value() is not None}


@pytest.mark.parametrize("rules_id", GAMES)
def test_a_trial_cut_into_single_moves_comes_out_as_the_command_would(cast, monkeypatch, rules_id):
    monkeypatch.setattr(sweep, "SLICE_SECONDS", 0)
    monkeypatch.setattr(asking, "BATTLES", 2)
    game = GAMES[rules_id]
    setup = game.scenarios["prize-crew" if game is POWER else min(game.scenarios)].setup
    ask(cast.gwen, game, setup)
    trial = finished()
    *_, expected = simulate(game.rules, setup, 2, trial.seed)
    assert (trial.status, trial.tally, trial.state) == ("done", expected, None)


def test_a_gm_tries_a_muster_and_watches_the_results_come_in(cast):
    thread, gwen = cast.muster(), signed_in(cast.gwen)
    url = reverse("muster-trial", args=[thread.pk])
    muster.enlist(viewer(cast.ada, thread), ENTERPRISE)
    assert url not in text(gwen.get(thread.get_absolute_url()))
    assert "two sides" in text(gwen.post(url, follow=True))
    muster.enlist(viewer(cast.kor, thread), RAPTOR | {"hull": 1, "shields": 0, "emitters": 0, "torpedoes": []})
    assert url in text(gwen.get(thread.get_absolute_url()))
    assert url not in text(signed_in(cast.ada).get(thread.get_absolute_url()))

    page = gwen.post(url).url
    assert gwen.post(url).url == page
    assert "Waiting for its turn" in text(gwen.get(page, headers={"HX-Request": "true"}))
    assert finished().tally.wins == {"Earth": 3, "Klingon": 0}
    assert gwen.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "3 of 3" in Page(gwen.get(page)).text

    muster.start(viewer(cast.ada, thread))
    assert "only during the muster" in text(gwen.post(url, follow=True))


def test_a_muster_is_tried_with_its_officers_skills(cast):
    thread = cast.muster("tiles")
    muster.enlist(viewer(cast.ada, thread), VIGIL)
    muster.enlist(viewer(cast.kor, thread), VIGIL | {"name": "Marauder", "side": "Klingon"})
    signed_in(cast.gwen).post(reverse("muster-trial", args=[thread.pk]))
    muster.start(viewer(cast.ada, thread))
    thread.battle.refresh_from_db()
    assert Trial.objects.get().setup == thread.battle.setup
    assert thread.battle.setup["ship"][0]["skills"]


def test_a_competing_gm_cannot_try_hidden_units_without_opening_the_gms_view(cast):
    thread, gwen = cast.muster("initiative"), signed_in(cast.gwen)
    muster.enlist(viewer(cast.gwen, thread), {"name": "Harrier", "side": "Earth", "class": "Frigate"})
    muster.enlist(viewer(cast.kor, thread), {"name": "Ghost", "side": "Klingon", "class": "Stealth Ship"})
    url = reverse("muster-trial", args=[thread.pk])
    assert url not in text(gwen.get(thread.get_absolute_url()))
    assert gwen.post(url).url.startswith(reverse("gm-view", args=[thread.pk]))
    assert not Trial.objects.exists()
    gm.open_gm_view(viewer(cast.gwen, thread), "To check the balance.")
    assert gwen.post(url).url == Trial.objects.get().get_absolute_url()


@pytest.mark.parametrize("rules_id", GAMES)
def test_a_scenario_is_tried_by_the_house_rules_on_the_form(cast, rules_id):
    key, gwen = min(GAMES[rules_id].scenarios), signed_in(cast.gwen)
    query, url = f"?rules={rules_id}&scenario={key}", reverse("scenario-trial", args=[cast.campaign.pk])
    opening = reverse("battle-new", args=[cast.campaign.pk]) + query
    form = gwen.get(opening)
    assert url in text(form)
    assert url not in text(signed_in(cast.ada).get(opening))
    chosen = as_shown(form.context["options"])
    refused = gwen.post(url + query, chosen | {"stalemate_rounds": "many"}, follow=True)
    assert "Enter a whole number" in text(refused)
    gwen.post(url + query, chosen | {"stalemate_rounds": 7})
    trial = Trial.objects.get()
    assert (trial.setup["options"]["stalemate_rounds"], trial.origin) == (7, opening)


def test_a_saved_scenario_can_be_tried_only_in_its_own_campaign(cast):
    saved = cast.campaign.scenarios.create(title="Ours", rules_id="power", sides=["Earth", "Klingon"], setup=DUEL)
    url, gwen = reverse("scenario-trial", args=[cast.campaign.pk]), signed_in(cast.gwen)
    chosen = as_shown(POWER.options_form(cast.campaign, scenario=DUEL))
    assert gwen.post(f"{url}?rules=power&scenario=saved-{saved.pk + 1}", chosen).status_code == 404
    gwen.post(f"{url}?rules=power&scenario=saved-{saved.pk}", chosen)
    assert Trial.objects.get().title == "Ours"


def test_a_designer_tries_a_legal_design_against_a_stock_one(cast):
    design, ada = ShipDesign.objects.create(owner=cast.ada, name="<b>Gnat", text=".L.\nBRE"), signed_in(cast.ada)
    url = reverse("design-trial", args=[design.key])
    assert '"stock-wasp" selected' in text(ada.get(design.get_absolute_url()))
    assert "Choose a stock design" in text(ada.post(url, {"against": "nothing"}, follow=True))
    page = ada.post(url, {"against": "stock-aerie"}).url
    assert finished().tally.wins == {"This design": 0, "Stock Aerie": 3}
    assert "&lt;b&gt;Gnat against the stock Aerie" in text(ada.get(page))

    ShipDesign.objects.update(text="LLLL")
    assert url not in text(ada.get(design.get_absolute_url()))
    assert ada.post(url, {"against": "stock-wasp"}).url == design.get_absolute_url()
    assert Trial.objects.count() == 1


def test_an_account_has_two_trials_at_once_and_so_many_a_day(cast, monkeypatch):
    monkeypatch.setattr(asking, "MOST_A_DAY", 3)
    first, second = ask(cast.gwen), ask(cast.gwen, repair_cap=10)
    with pytest.raises(Refusal, match="2 trials running"):
        ask(cast.gwen, repair_cap=20)
    ask(cast.ada)
    asking.stop(first)
    asking.stop(second)
    asking.stop(ask(cast.gwen))
    with pytest.raises(Refusal, match="3 trials in 24 hours"):
        ask(cast.gwen)
    Trial.objects.filter(pk=first.pk).update(created_at=timezone.now() - timedelta(hours=25))
    assert ask(cast.gwen).is_running


def test_a_trial_that_runs_out_of_time_keeps_what_it_has(cast, monkeypatch):
    monkeypatch.setattr(sweep, "SLICE_SECONDS", 0)
    ask(cast.gwen)
    Trial.objects.update(seconds=sweep.MOST_SECONDS)
    trial = finished()
    assert (trial.status, trial.tally.battles, trial.state) == ("timed out", 0, None)
    assert "enough for 0 of these 3" in text(signed_in(cast.gwen).get(trial.get_absolute_url()))


def test_trials_take_turns_and_one_that_fails_or_is_stopped_spoils_no_other(cast, clock, monkeypatch):
    monkeypatch.setattr(sweep, "SLICE_SECONDS", 0)
    broken, stopped, sound = ask(cast.gwen), ask(cast.ada), ask(cast.kor)
    Trial.objects.filter(pk=broken.pk).update(setup={"ship": "none"})
    served, fight = [], sweep._fight

    def watched(trial, until):
        served.append(trial.pk)
        clock.outage(seconds=1)
        if trial == stopped and trial.seconds:
            signed_in(cast.ada).post(stopped.get_absolute_url())
        fight(trial, until)

    monkeypatch.setattr(sweep, "_fight", watched)
    finished()
    assert set(served[:3]) == {broken.pk, stopped.pk, sound.pk}
    assert list(Trial.objects.order_by("pk").values_list("status", flat=True)) == ["failed", "stopped", "done"]
    assert "Something went wrong" in text(signed_in(cast.gwen).get(broken.get_absolute_url()))


def test_a_dead_workers_trial_is_taken_up_and_old_ones_are_pruned(cast, clock):
    ask(cast.gwen)
    assert sweep._claim()
    sweep.run()
    assert Trial.objects.get().tally.battles == 0
    clock.wait(minutes=2)
    assert finished().tally.battles == 3
    prune_trials()
    assert Trial.objects.exists()
    clock.wait(days=8)
    prune_trials()
    assert not Trial.objects.exists()


def test_trials_share_their_queue_only_with_the_computer_captain_and_imports():
    jobs = settings.CELERY_BEAT_SCHEDULE.values()
    assert {job["task"] for job in jobs if job["options"].get("queue") == "trials"} == {
        fight_trials.name,
        prune_trials.name,
        play_computer.name,
        run_imports.name,
    }


def chart(wins, **more):
    results = {"wins": wins, **more}
    return Chart(Trial(results=results, colours=[(side, "blue") for side in wins]))


@pytest.mark.parametrize(
    ("wins", "draws", "verdict"),
    [
        ({"A": 10, "B": 0}, 0, "Too few battles to judge by"),
        ({"A": 55, "B": 45}, 0, "An even fight"),
        ({"A": 74, "B": 126}, 0, "B has the better of it"),
        ({"A": 13, "B": 7}, 0, "A leads, but by no more than luck could give"),
        ({"A": 34, "B": 66}, 0, "B has the better of it"),
        ({"A": 90, "B": 10}, 0, "A nearly always wins"),
        ({"A": 30, "B": 10}, 60, "Most battles end with no winner"),
        ({"A": 36, "B": 32, "C": 32}, 0, "An even fight"),
        ({"A": 60, "B": 20, "C": 20}, 0, "A has the better of it"),
    ],
)
def test_the_verdict(wins, draws, verdict):
    assert chart(wins, draws=draws).verdict == verdict


def test_the_likely_range_is_wilsons():
    assert [Share("A", "blue", won, of).likely for won, of in ((100, 200), (0, 10), (8, 10))] == [
        (43, 57),
        (0, 28),
        (49, 94),
    ]


def test_a_wide_spread_of_rounds_is_gathered_into_columns_that_lose_no_battle():
    columns = chart({"A": 6}, rounds={"3": 1, "4": 2, "99": 3}).columns
    assert (len(columns), columns[0].rounds, [column.count for column in columns if column.count]) == (
        20,
        "3 to 7",
        [3, 3],
    )
    assert Tally({"A": 0}).percentile(50) is None


def test_a_trial_is_fought_again_with_other_tactics(cast):
    first = ask(cast.gwen)
    finished()
    chosen = {"again": "", "first": "Earth", "captain_0": "veteran", "captain_1": "cadet"}
    page = signed_in(cast.gwen).post(first.get_absolute_url(), chosen, follow=True)
    assert "Klingon plays cadet; Earth always posts first." in text(page)
    assert finished().tally.wins == {"Earth": 3, "Klingon": 0}
