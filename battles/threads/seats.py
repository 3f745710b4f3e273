"""The muster's buttons and form; a seat's standing orders, and handing it over."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles import clock
from battles.engine.protocol import Seat
from battles.models import Battle
from battles.referee import handover, muster, posting
from battles.threads.forms import EnlistForm, HandOverForm, StandingOrdersForm
from battles.turns.editor import DraftEditor
from battles.turns.selection import Selection
from battles.turns.turn import turn_for
from battles.visibility.access import Viewer, battle_viewer
from battles.visibility.battles import BattleReader
from battles.web.refusals import shown_as_message, shown_on

BUTTONS: dict[str, Callable[[Viewer, str], None]] = {
    "take": muster.take_seat,
    "leave": muster.leave_seat,
    "withdraw": muster.withdraw,
    "start": lambda viewer, _: muster.start(viewer),
    "computer": muster.seat_computer,
    "take_back": lambda viewer, _: handover.take_back(viewer),
}


@require_POST
def muster_action(request: HttpRequest, thread_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("thread", args=[thread_id]))
    viewer, _ = battle_viewer(request.user.pk, thread_id)
    for name in BUTTONS.keys() & request.POST.keys():
        with shown_as_message(request):
            BUTTONS[name](viewer, request.POST.get("level" if name == "computer" else name, ""))
    return redirect(viewer.thread)


@login_required
def enlist(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    data = request.POST or None
    unit, form = battle.game.unit_form.for_battle(battle, viewer.user_id, data), EnlistForm(viewer, data)
    if request.method == "POST" and unit.is_valid() and form.is_valid():
        with shown_on(unit):
            side, character = form.cleaned_data["side"], form.cleaned_data["character"]
            muster.enlist(viewer, unit.unit() | {"side": side}, character, unit.first_seat_only())
            return redirect(viewer.thread)
    context = {"thread": viewer.thread, "game": battle.game, "forms": [unit, form]}
    return render(request, "battles/battle/enlist.html", context)


@login_required
def standing_orders(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    seat = _own_seat(request, viewer, battle)
    row = next(row for row in viewer.seats if row.key == seat.key)
    data = request.POST if request.method == "POST" else None
    levels = {"orders_at_power": row.orders_at_power, "tell_at_power": row.tell_at_power}
    form = StandingOrdersForm(seat, data, initial={"orders": row.standing_orders, **levels})
    if request.method == "POST" and form.is_valid():
        with shown_on(form):
            orders = form.cleaned_data.pop("orders")
            posting.set_standing_orders(viewer, seat.key, orders, **form.cleaned_data)
            saved = "Standing orders are saved for" if orders else "There are no standing orders for"
            messages.success(request, f"{saved} {seat.unit_name}.")
            return redirect(viewer.thread)
    reader = BattleReader(viewer, battle, clock.read())
    selection = Selection(orders=form["orders"].value() or "", unit=seat.unit, standing=True)
    board = None if reader.visible.view is None else battle.game.board(reader.visible)
    context = {
        "viewer": viewer,
        "thread": viewer.thread,
        "game": battle.game,
        "seat": seat,
        "form": form,
        "has_level_errors": any(field.errors for field in form if field.name != "orders"),
        "stopped": row.orders_stopped,
        "turn": turn_for(DraftEditor(viewer, battle.game, reader, selection), battle, board),
    }
    return render(request, "battles/battle/standing_orders.html", context)


@login_required
def hand_over(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, battle = battle_viewer(request.user.pk, thread_id)
    seat, form = _own_seat(request, viewer, battle), HandOverForm(viewer, request.POST or None)
    form.initial["days"] = request.GET.get("days")
    if form.is_valid():
        with shown_on(form):
            handover.hand_over(viewer, seat.unit, **form.cleaned_data)
            return redirect(viewer.thread)
    about = "Your sealed and standing orders go with it. While a stand-in has it you watch as a spectator does."
    context = {"thread": viewer.thread, "form": form, "title": f"Hand over {seat.unit_name}", "about": about}
    return render(request, "battles/gm/measure.html", context | {"verb": "Hand it over"})


def _own_seat(request: HttpRequest, viewer: Viewer, battle: Battle) -> Seat:
    mine = [seen.seat for seen in BattleReader(viewer, battle, clock.read()).visible.my_seats if seen.seat.active]
    seat = next((seat for seat in mine if request.GET.get("seat") in (None, seat.key)), None)
    if seat is None:
        raise Http404
    return seat
