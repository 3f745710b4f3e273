"""A player's post in a battle: talk, orders, or both."""

from dataclasses import replace

from battles.engine import limits
from battles.engine.errors import Refusal
from battles.engine.orders import has_orders, split_lines
from battles.engine.protocol import Seat, Step
from battles.engine.questions import split_questions
from battles.forum import ledger, questioning
from battles.forum.draft import Draft, Writing, proofread
from battles.models import Action, Battle, Phase, Post
from battles.prose.free_dice import LINE as ROLL_LINE
from battles.prose.markup import plain
from battles.referee import door, standing_orders
from battles.referee.table import Table
from battles.visibility.access import Viewer


def submit(viewer: Viewer, draft: Draft) -> Post:
    writing = proofread(viewer, draft)
    orders, questions = split_questions(order_text(draft.orders))
    orders = orders.rstrip() if has_orders(orders) else ""
    question = questioning.put_to_gm(viewer, questions) if questions else None
    if question and not (orders or writing.prose.text):
        writing, question = replace(question, fingerprint=writing.fingerprint), None
    with door.enter(viewer.thread.pk, even_if_set_aside=not orders) as table:
        if posted := ledger.already_posted(table.thread, writing):
            return posted
        door.require_phase(table, Phase.MUSTER, Phase.RUNNING, Phase.FINISHED)
        ledger.require_room(table.thread, viewer.user_id)
        held = table.held_by(viewer.user_id)
        _remember_character(table, held, writing)
        posted = _give_orders(table, held, draft, writing, orders) if orders else _talk(table, held, draft, writing)
        if question:
            _talk(table, held, draft, question)
        return posted


def set_standing_orders(
    viewer: Viewer, seat_key: str, text: str, orders_at_power: int | None = None, tell_at_power: int | None = None
) -> None:
    """C7. They must be readable now; whether they are legal is judged when they fall due."""
    orders = order_text(text)
    with door.enter(viewer.thread.pk) as table:
        door.require_phase(table, Phase.RUNNING)
        seat = next((one for one in table.held_by(viewer.user_id) if one.key == seat_key and one.active), None)
        if seat is None:
            raise Refusal("C2", "You do not hold that seat")
        if orders_at_power and not orders:
            raise Refusal("C7", "Give the orders to post at that power")
        keys = [one.key for one in table.held_with(seat)]
        refusal = table.rules.preview(table.state, keys, orders, table.now).refusal
        if refusal and refusal.rule == "C1":
            raise refusal
        standing_orders.save(table, seat, orders, orders_at_power, tell_at_power)


def _give_orders(table: Table, held: list[Seat], draft: Draft, writing: Writing, orders: str) -> Post:
    seats = commanded(table.battle, held, draft.unit)
    keys = [seat.key for seat in seats]
    step = table.rules.play(table.state, keys, orders, table.dice, table.now)
    if any(table.rows[key].missed for key in keys):
        table.battle.seats.filter(key__in=keys).update(missed=0)
    return table.append(Action.Kind.ORDERS, step, writing, seats=seats, orders=orders)


def _talk(table: Table, held: list[Seat], draft: Draft, writing: Writing) -> Post:
    if not writing.prose.text:
        raise Refusal("", "There is nothing to post yet")
    speaking = [] if draft.out_of_character else [seat for seat in held if seat.unit == draft.unit] or held[:1]
    return table.append(Action.Kind.TALK, Step(table.state), writing, seats=speaking)


def order_text(typed: str) -> str:
    if len(typed) > limits.ORDER_LINES * limits.ORDER_CHARACTERS:
        raise Refusal("C1", f"A post can have {limits.ORDER_LINES} order lines of {limits.ORDER_CHARACTERS} characters")
    lines = [plain(line) for line in split_lines(typed)]
    for number, line in enumerate(lines, 1):
        if ROLL_LINE.match(line):
            raise Refusal("C1", "Free dice go in the story, not the orders", number)
    return "\n".join(lines).rstrip() if has_orders(typed) else ""


def commanded(battle: Battle, held: list[Seat], unit: str) -> list[Seat]:
    """C2: the player's seats in the unit that they post for, which need not be named if they have only one."""
    if battle.phase != Phase.RUNNING:
        raise Refusal(*door.OUT_OF_PHASE[battle.phase])
    if battle.paused:
        raise Refusal("C9", "The battle is paused, and takes no orders until the GM resumes it")
    seats = [seat for seat in held if seat.active and unit in ("", seat.unit)]
    if not seats:
        raise Refusal("C2", "You do not hold that seat, so you can write but not give orders")
    if len({seat.unit for seat in seats}) > 1:
        raise Refusal("C2", "Choose which of your seats these orders are for")
    return seats


def _remember_character(table: Table, held: list[Seat], writing: Writing) -> None:
    """A seat with no character takes the first name that its player writes under, and the form offers it next time."""
    rows = [table.rows[seat.key] for seat in held]
    if writing.character and writing.to == Post.To.ALL and rows and not any(row.character for row in rows):
        rows[0].character = writing.character
        rows[0].save()
