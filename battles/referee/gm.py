"""What a GM can do to a battle (C6, C9)."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db.models import Min, QuerySet

from battles.engine.errors import FormatError, Refusal
from battles.engine.events import Event, Weight
from battles.engine.protocol import Fact, Seat, Step
from battles.forum import audit, thread_log
from battles.models import Action, Phase, Post, Snapshot
from battles.referee import computer, halting, locking, pace, stand_ins, timekeeping
from battles.referee.links import rewinds
from battles.referee.locked_battle import LockedBattle
from battles.referee.moves import append_move
from battles.referee.muster import identified, provision
from battles.referee.ruling import Reason, ruling
from battles.visibility.access import Viewer

OPEN = (Phase.MUSTER, Phase.RUNNING, Phase.FINISHED)
BEGUN = (Phase.RUNNING, Phase.FINISHED)


def correct(viewer: Viewer, facts: Mapping[str, Fact], reason: Reason | str) -> None:
    with ruling(viewer, "made a correction", reason, Phase.RUNNING, Phase.FINISHED) as (locked, validated):
        if not facts:
            raise Refusal("C9", "Change at least one fact")
        rewinds.require_unreturned(locked)
        step = locked.rules.correct(locked.state, facts, locked.dice, locked.now)
        # Pairs, because their order matters and PostgreSQL does not keep that of an object's keys.
        append_move(locked, Action.Kind.CORRECTION, step, validated, detail={"set": list(facts.items())})


def reinforce(viewer: Viewer, unit: Mapping[str, Any], reason: Reason | str, player_id: int | None = None) -> None:
    """With no player, the new unit's seats are free for anyone to take."""
    unit = identified(unit)
    with ruling(viewer, "brought in reinforcements", reason, Phase.RUNNING) as (locked, validated):
        if unit["side"] not in dict(locked.battle.sides):
            raise Refusal("C9", f"There is no side called “{unit['side']}” in this battle")
        provision(locked.battle)
        known = set(locked.rows)
        try:
            step = locked.rules.join(locked.state, unit, locked.dice, locked.now)
        except FormatError as error:
            raise Refusal("C9", str(error)) from None
        append_move(locked, Action.Kind.JOIN, step, validated, detail={"join": unit})
        if player_id and (seats := [seat for seat in locked.seats() if seat.key not in known]):
            stand_ins.pass_seats(locked, seats, player_id, by=viewer.user_id)


def pause(viewer: Viewer, reason: Reason | str) -> None:
    with ruling(viewer, "paused the battle", reason, Phase.RUNNING, even_if_set_aside=True) as (locked, validated):
        if locked.battle.paused:
            raise Refusal("C9", "The battle is already paused")
        locked.battle.paused = True
        locked.append_note(Action.Kind.PAUSE, Event("C9", "The GM pauses the battle, and its clock stops"), validated)


def resume(viewer: Viewer, reason: Reason | str) -> None:
    with ruling(viewer, "resumed the battle", reason, *OPEN, even_if_set_aside=True) as (locked, validated):
        if not (locked.battle.paused or locked.battle.set_aside):
            raise Refusal("C9", "The battle is not paused")
        halting.take_up(locked)
        if locked.battle.paused:
            locked.resume()
        locked.append_note(Action.Kind.RESUME, Event("C9", "The GM resumes the battle"), validated)


def extend(viewer: Viewer, turn: str, hours: int, reason: Reason | str) -> None:
    """`turn` is the one that the GM had in view. If its deadline has just expired, the next is left alone."""
    with ruling(viewer, "extended a deadline", reason, Phase.RUNNING, even_if_set_aside=True) as (locked, validated):
        battle = locked.battle
        if battle.turn != turn:
            raise Refusal("C7", f"Too late: that turn is over, and it is now {battle.label}. You can rewind to it")
        if battle.deadline is None:
            raise Refusal("C7", "No deadline is running")
        locked.set_deadline(max(battle.deadline, locked.now) + 3600 * hours)
        locked.append_note(
            Action.Kind.EXTEND, Event("C7", f"The GM extends the deadline by {pace.span(60 * hours)}"), validated
        )


def set_pace(viewer: Viewer, new: pace.Pace, reason: Reason | str) -> None:
    """A new length of deadline starts from now."""
    with ruling(viewer, "changed the pace", reason, Phase.MUSTER, Phase.RUNNING) as (locked, validated):
        old = pace.Pace.of(locked.battle)
        if new == old:
            raise Refusal("C7", "That is the pace already")
        new.set_on(locked.battle)
        if new.deadline_hours != old.deadline_hours:
            locked.start_deadline()
        elif locked.battle.deadline is not None and new.grace_minutes < old.grace_minutes:
            # Cutting the grace must not put a player in default who was not.
            locked.battle.deadline = max(locked.battle.deadline, locked.now + 60)
        terms = "; ".join(f"{label.lower()}: {value}" for label, value in pace.described(locked.battle))
        locked.append_note(Action.Kind.PACE, Event("C7", f"The GM changes the pace ({terms})"), validated)


def rewind(viewer: Viewer, post_key: str, reason: Reason | str) -> None:
    """Put the battle, and its clock, back to just after a post. The moves since then stay, struck through."""
    with ruling(viewer, "rewound the battle", reason, *BEGUN, even_if_set_aside=True) as (
        locked,
        validated,
    ):
        battle, posts = locked.battle, locked.thread.posts
        post = posts.select_related("action").filter(key=post_key, struck=False).first()
        standing = Snapshot.objects.filter(action__battle=battle, action__post__struck=False)
        snapshot = standing.filter(action__number__lte=post.place if post else 0).order_by("action__number").last()
        if post is None or post.action is None or snapshot is None:
            raise Refusal("C9", "A battle can be rewound to a post that still stands, from its start onwards")
        rewinds.require_unreturned(locked)
        rewinds.undo_since(locked, post.place)
        undone = posts.filter(place__gt=post.place, action__snapshot__isnull=False, struck=False)
        with halting.refusing_faults(locked, "The battle cannot be opened at that post. Choose an earlier one"):
            _forgive_misses(locked, undone)
            state = locked.rules.advance(snapshot.load_state(battle), post.action.at)
        undone.update(struck=True, changed_at=thread_log.mark_changed(locked.thread, listed=True))

        locked.set_clock(post.action.at)
        battle.turn, battle.finished_at, battle.set_aside = "", None, False
        locked.set_deadline(None)  # so that it starts afresh
        event = Event("C9", f"The GM rewinds the battle to post #{post.number}", Weight.DECISIVE)
        append_move(locked, Action.Kind.REWIND, Step(state, [event]), validated, detail={"rewind": post.place})


def _forgive_misses(locked: LockedBattle, undone: QuerySet[Post]) -> None:
    """A deadline that is struck out was not missed. One deadline can make several Actions, all at its own time."""
    deadlines = undone.filter(action__kind=Action.Kind.DEADLINE).values("action__at").annotate(first=Min("place"))
    standing = Snapshot.objects.filter(action__battle=locked.battle, action__post__struck=False)
    for deadline in deadlines.order_by("-first"):
        if not any(row.missed for row in locked.rows.values()):
            break
        before = standing.filter(action__number__lt=deadline["first"]).latest("action__number")
        for seat in locked.rules.seats(before.load_state(locked.battle)):
            row = locked.rows.get(seat.key)
            if seat.awaited and row and row.missed:
                row.missed -= 1
                row.save(update_fields=["missed"])


def replace_player(
    viewer: Viewer, key: str, player_id: int | None, reason: Reason | str, days: int | None = None
) -> None:
    """Give a seat, or all of a unit's, to another member; for some days, to a stand-in; or to nobody."""
    with ruling(viewer, "", reason, Phase.MUSTER, Phase.RUNNING) as (locked, validated):
        seats = _named(locked, viewer, key)
        leavers = dict.fromkeys(locked.rows[seat.key].player_id for seat in seats)
        post = stand_ins.pass_seats(locked, seats, player_id, days=days, validated=validated)
        for leaver_id in leavers:
            if leaver_id is None or leaver_id != player_id:
                _log_replacement(viewer, post, leaver_id, player_id, days)


def _log_replacement(
    viewer: Viewer, post: Post, leaver_id: int | None, player_id: int | None, days: int | None
) -> None:
    term = f", for {pace.span(1440 * days)}," if days else ""
    if player_id == stand_ins.COMPUTER:
        deed = f"gave the computer{term} the seat of" if leaver_id else "gave the computer a free seat"
        audit.record_post(viewer, deed, post, leaver_id)
    elif player_id is None:
        audit.record_post(
            viewer, "freed the seat of" if leaver_id else "freed a seat of the computer’s", post, leaver_id
        )
    elif leaver_id is None:
        audit.record_post(viewer, "gave a seat that no player held to", post, player_id)
    else:
        audit.record_post(viewer, f"replaced{term}", post, leaver_id, player_id)


def cover(viewer: Viewer, key: str, reason: Reason | str) -> None:
    """The computer captain plays this one turn for an absent player, who keeps the seat (C15)."""
    with ruling(viewer, "", reason, Phase.RUNNING) as (locked, validated):
        seats = _named(locked, viewer, key)
        if locked.battle.paused or not any(seat.awaited for seat in seats):
            raise Refusal("C15", "The battle is not waiting for that seat")
        text = f"The GM has the computer play this turn for {seats[0].unit_name}"
        post = locked.append_note(
            Action.Kind.PLAYER, Event("C15", text, audience=seats[0].audience), validated, seats=seats
        )
        absent_id = locked.rows[seats[0].key].player_id
        deed = "had the computer play a turn for" if absent_id else "had the computer play a free seat’s turn"
        audit.record_post(viewer, deed, post, absent_id)
        covered = seats if len(seats) > 1 else locked.held_with(seats[0])
    computer.cover(locked.battle.pk, covered, locked.battle.turn)
    computer.take_turns(locked.battle.pk)


def answer(viewer: Viewer, reason: Reason) -> None:
    with ruling(viewer, "answered a question", reason, *OPEN, even_if_set_aside=True) as (locked, validated):
        locked.append(Action.Kind.TALK, Step(locked.state), validated)


def open_gm_view(viewer: Viewer, reason: Reason | str) -> None:
    with ruling(viewer, "opened the GM’s view", reason, *OPEN) as (locked, validated):
        if viewer.user_id in locked.battle.gm_views:
            raise Refusal("C9", "You have already opened the GM’s view")
        locked.battle.gm_views.append(viewer.user_id)
        locked.append_note(Action.Kind.GM_VIEW, Event("C9", "A GM who competes opens the GM’s view"), validated)


def end(viewer: Viewer, winner: str, reason: Reason | str) -> None:
    with ruling(viewer, "ended the battle", reason, Phase.RUNNING, even_if_set_aside=True) as (locked, validated):
        halting.take_up(locked)
        with halting.refusing_faults(locked, "The rules cannot end the battle as it stands. Rewind it, or archive it"):
            step = locked.rules.end(locked.state, winner)
        locked.append(Action.Kind.END, step, validated, detail={"winner": winner})


def archive(viewer: Viewer, reason: Reason | str) -> None:
    """A muster that never filled can be archived too, and so can a battle that is set aside. Neither has a result."""
    with ruling(viewer, "archived the battle", reason, *OPEN, even_if_set_aside=True) as (locked, validated):
        if locked.battle.set_aside:
            with suppress(Refusal):
                halting.take_up(locked)  # so that it can be exported
            locked.battle.paused = False
        else:
            locking.require_phase(locked, Phase.MUSTER, Phase.FINISHED)
        timekeeping.archive(locked, validated)


def _named(locked: LockedBattle, viewer: Viewer, key: str) -> list[Seat]:
    """A seat by its key, or all of a unit's by the unit's."""
    known = [seat for seat in locked.seats() if viewer.knowledge.admits(seat.audience)]
    if seats := [seat for seat in known if key in (seat.key, seat.unit) and seat.active]:
        return seats
    raise Refusal("C2", "There is no such seat")
