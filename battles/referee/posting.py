"""A player's post: talk or, in a battle, orders as well."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from battles.engine import fleet, limits
from battles.engine.errors import Refusal
from battles.engine.orders import has_orders, split_lines
from battles.engine.protocol import Seat, Step
from battles.engine.questions import split_questions
from battles.forum import discussions, thread_log
from battles.forum.draft import Draft, ValidatedPost, validate_draft
from battles.forum.questions import put_to_gm
from battles.models import Action, Battle, Phase, Post
from battles.prose.free_dice import LINE as ROLL_LINE
from battles.prose.markup import plain
from battles.referee import crewing, locking, standing_orders
from battles.referee.locked_battle import LockedBattle
from battles.referee.moves import append_move
from battles.visibility.access import Viewer


def submit_post(viewer: Viewer, draft: Draft) -> Post:
    """The one way in for a reply, from a page or from the API. The same form sent again gets the post that it made."""
    validated = validate_draft(viewer, draft)
    if viewer.battle is None:
        return _post_in_discussion(viewer, validated)
    return _post_in_battle(viewer, draft, validated)


def _post_in_discussion(viewer: Viewer, validated: ValidatedPost) -> Post:
    with transaction.atomic():
        thread = thread_log.lock_thread(viewer.thread.pk)
        return thread_log.already_posted(thread, validated) or discussions.write(thread, validated)


def _post_in_battle(viewer: Viewer, draft: Draft, validated: ValidatedPost) -> Post:
    orders, questions = split_questions(order_text(draft.orders))
    orders = orders.rstrip() if has_orders(orders) else ""
    question = put_to_gm(viewer, questions) if questions else None
    if question and not (orders or validated.prose.text):
        validated, question = replace(question, fingerprint=validated.fingerprint), None
    with locking.lock_battle(viewer.thread.pk, even_if_set_aside=not orders) as locked:
        if posted := thread_log.already_posted(locked.thread, validated):
            return posted
        locking.require_phase(locked, Phase.MUSTER, Phase.RUNNING, Phase.FINISHED)
        thread_log.require_room(locked.thread, viewer.user_id)
        held = locked.held_by(viewer.user_id)
        if orders:
            posted = _give_orders(locked, held, draft, validated, orders)
        else:
            posted = _talk(locked, held, draft, validated)
        crewing.remember(locked, [seat for seat in held if seat.unit == draft.unit] or held, validated)
        if question:
            _talk(locked, held, draft, question)
        return posted


def set_standing_orders(
    viewer: Viewer, seat_key: str, text: str, orders_at_power: int | None = None, tell_at_power: int | None = None
) -> None:
    """C7. They must be readable now; whether they are legal is judged when they fall due."""
    orders = order_text(text)
    with locking.lock_battle(viewer.thread.pk) as locked:
        locking.require_phase(locked, Phase.RUNNING)
        seat = next(
            (
                held_seat
                for held_seat in locked.held_by(viewer.user_id)
                if held_seat.key == seat_key and held_seat.active
            ),
            None,
        )
        if seat is None:
            raise Refusal("C2", "You do not hold that seat")
        if orders_at_power and not orders:
            raise Refusal("C7", "Give the orders to post at that power")
        keys = [held_seat.key for held_seat in locked.held_with(seat)]
        refusal = locked.rules.preview(locked.state, keys, orders, locked.now).refusal
        if refusal and refusal.rule == "C1":
            raise refusal
        standing_orders.save(locked, seat, orders, orders_at_power, tell_at_power)


def _give_orders(locked: LockedBattle, held: list[Seat], draft: Draft, validated: ValidatedPost, orders: str) -> Post:
    addressed = address(locked.battle, locked.seats(), held, draft.unit, orders)
    seats = fleet.speaking(addressed, held)
    keys = [seat.key for seat in seats]
    step = fleet.play(locked.rules, locked.state, addressed, seats, locked.dice, locked.now)
    if any(locked.rows[key].missed for key in keys):
        locked.battle.seats.filter(key__in=keys).update(missed=0)
    return append_move(locked, Action.Kind.ORDERS, step, validated, seats=seats, orders=orders)


def _talk(locked: LockedBattle, held: list[Seat], draft: Draft, validated: ValidatedPost) -> Post:
    if not validated.prose.text:
        raise Refusal("", "There is nothing to post yet")
    speaking = [] if draft.out_of_character else [seat for seat in held if seat.unit == draft.unit] or held[:1]
    return locked.append(Action.Kind.TALK, Step(locked.state), validated, seats=speaking)


def order_text(typed: str) -> str:
    if len(typed) > limits.ORDER_LINES * limits.ORDER_CHARACTERS:
        raise Refusal("C1", f"A post can have {limits.ORDER_LINES} order lines of {limits.ORDER_CHARACTERS} characters")
    lines = [plain(line) for line in split_lines(typed)]
    for number, line in enumerate(lines, 1):
        if ROLL_LINE.match(line):
            raise Refusal("C1", "Free dice go in the story, not the orders", number)
    return "\n".join(lines).rstrip() if has_orders(typed) else ""


def address(battle: Battle, every_seat: Sequence[Seat], held: list[Seat], unit: str, text: str) -> fleet.FleetOrders:
    """C2. The unit need not be named if the player has only one, or if every order is under a heading (C17)."""
    if battle.phase != Phase.RUNNING:
        raise Refusal(*locking.OUT_OF_PHASE[battle.phase])
    if battle.paused:
        raise Refusal("C9", "The battle is paused, and takes no orders until the GM resumes it")
    seats = [seat for seat in held if seat.active and unit in ("", seat.unit)]
    if not seats:
        raise Refusal("C2", "You do not hold that seat, so you can write but not give orders")
    has_several = len({seat.unit for seat in seats}) > 1
    orders = fleet.FleetOrders(text, every_seat, seats[0].side, "" if has_several else seats[0].unit)
    if has_several and (not orders.has_headings or "" in orders.units or len({seat.side for seat in seats}) > 1):
        raise Refusal("C2", "Choose which of your seats these orders are for")
    return orders
