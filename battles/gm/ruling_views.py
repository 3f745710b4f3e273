"""A page for each of the GM's rulings on a battle."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from battles import clock
from battles.engine.errors import Refusal
from battles.gm.facts_form import FactsForm
from battles.gm.forms import EndForm, ExtendForm, ReinforceForm, ReplaceForm
from battles.gm.ruling_page import RulingPage, ruling_page
from battles.referee import gm
from battles.referee.pace import Pace
from battles.referee.ruling import Reason
from battles.threads.pace_form import PaceForm
from battles.visibility import gm_facts
from battles.visibility.battles import BattleReader
from battles.visibility.posts import post_in, visible_post

NEED_GM_VIEW = {"facts": "battle-correct", "scenario": "scenario-save"}  # the pages to go back to


@ruling_page
def correct(page: RulingPage) -> HttpResponse:
    if not page.viewer.knowledge.everything:
        return redirect(f"{reverse('gm-view', args=[page.battle.pk])}?{urlencode({'for': 'facts'})}")
    groups = gm_facts.grouped_facts(page.viewer, page.battle, clock.read())
    group = asked if (asked := page.request.GET.get("unit", "")) in groups else next(iter(groups), "")
    form = FactsForm(group, groups.get(group, {}), page.data)

    def rule(reason: Reason) -> None:
        try:
            gm.correct(page.viewer, form.corrections(), reason)
        except Refusal as refusal:
            raise Refusal(refusal.rule, form.in_its_words(refusal.reason)) from None

    about = "Change what is wrong and leave the rest. A correction rolls no dice and kills nobody."
    return page.ask("Make a correction", about, rule, [form], groups=groups, group=group)


@ruling_page
def reinforce(page: RulingPage) -> HttpResponse:
    viewer, game = page.viewer, page.battle.game
    unit = game.unit_form.for_battle(page.battle, viewer.user_id, page.data)
    form = ReinforceForm(viewer, [side for side, _ in page.battle.sides], page.data)

    def rule(reason: Reason) -> None:
        gm.reinforce(viewer, unit.unit() | {"side": form.cleaned_data["side"]}, reason, form.cleaned_data["player_id"])

    about = f"A new {game.unit_noun} enters as it would have at the start."
    return page.ask("Bring in reinforcements", about, rule, [unit, form])


@ruling_page
def rewind(page: RulingPage, key: str) -> HttpResponse:
    shown = visible_post(page.viewer, post_in(page.viewer, key))
    about = (
        "The battle and its clock go back to just after this post. Later moves stay in the thread, struck "
        "through, and play from here rolls fresh dice."
    )
    return page.ask("Rewind to this post", about, partial(gm.rewind, page.viewer, key), entry=shown, viewer=page.viewer)


@ruling_page
def pause(page: RulingPage) -> HttpResponse:
    about = "No power recharges, no deadline draws nearer and no orders are taken. Talk goes on."
    return page.ask("Pause the battle", about, partial(gm.pause, page.viewer))


@ruling_page
def resume(page: RulingPage) -> HttpResponse:
    about = "The clock runs on from where it stopped."
    if page.battle.set_aside:
        about += " If the rules fail again, the battle is set aside again."
    return page.ask("Resume the battle", about, partial(gm.resume, page.viewer))


@ruling_page
def extend(page: RulingPage) -> HttpResponse:
    form = ExtendForm(page.data, initial={"turn": page.battle.turn})

    def rule(reason: Reason) -> None:
        # A refusal says which turn it now is, so the form that comes back with it is for that one.
        form.data = {"hours": form.data["hours"], "turn": page.battle.turn}
        gm.extend(page.viewer, reason=reason, **form.cleaned_data)

    return page.ask("Extend the deadline", f"For {page.battle.label} only, and for every player.", rule, [form])


@ruling_page
def set_pace(page: RulingPage) -> HttpResponse:
    form = PaceForm(page.data, pace=Pace.of(page.battle))
    about = "For the rest of the battle. A new length of deadline starts from now."
    return page.ask("Change the pace", about, lambda reason: gm.set_pace(page.viewer, form.pace(), reason), [form])


@ruling_page
def replace_player(page: RulingPage) -> HttpResponse:
    seats = [seen for seen in BattleReader(page.viewer, page.battle, clock.read()).visible.seats if seen.seat.active]
    form = ReplaceForm(page.viewer, seats, page.data, initial={"key": page.request.GET.get("seat")})

    def rule(reason: Reason) -> None:
        gm.replace_player(page.viewer, reason=reason, **form.cleaned_data)

    about = "The seat’s sealed and standing orders go with it. Give it to yourself to play it as a non-player unit."
    return page.ask("Change a player", about, rule, [form])


@ruling_page
def cover(page: RulingPage) -> HttpResponse:
    about = "The computer captain gives this turn’s orders, knowing only what the seat knows. Its player keeps it."
    key = page.request.GET.get("seat", "")
    return page.ask("Have the computer play the turn", about, partial(gm.cover, page.viewer, key))


@ruling_page
def end(page: RulingPage) -> HttpResponse:
    form = EndForm([name for name, _ in page.battle.sides], page.battle.winner, page.data)
    about = "No more orders are taken, and the after-battle step follows."
    return page.ask("End the battle", about, lambda why: gm.end(page.viewer, form.cleaned_data["winner"], why), [form])


@ruling_page
def archive(page: RulingPage) -> HttpResponse:
    about = "The thread closes for good, and the secret behind its dice is shown. Whispers stay private."
    return page.ask("Archive it", about, partial(gm.archive, page.viewer))


@ruling_page
def open_gm_view(page: RulingPage) -> HttpResponse:
    about = (
        "You hold a seat or belong to a faction, so you see what a player does. This shows you every unit and order, "
        "and the whispers written from now on, and tells the thread so."
    )
    if "for" in page.request.GET:
        about = f"That page shows every unit’s facts, so it needs the GM’s view. {about}"
    route = NEED_GM_VIEW.get(page.request.GET.get("for", ""))
    then = reverse(route, args=[page.battle.pk]) if route else ""
    return page.ask("Open the GM’s view", about, partial(gm.open_gm_view, page.viewer), then=then)
