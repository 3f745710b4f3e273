"""A locked battle, and the one way to add to its log."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Model, QuerySet
from django.http import Http404

from battles import budgets
from battles.clock import Clock
from battles.engine import protocol
from battles.engine.dice import Dice, salted
from battles.engine.events import Event, Knowledge, widest
from battles.engine.protocol import Step
from battles.engine.storage import dump_state
from battles.forum import thread_log
from battles.forum.draft import ValidatedPost
from battles.lib.prepared import prepared
from battles.models import Action, Battle, Phase, Post, Seat, Snapshot, Thread
from battles.referee import sponsors
from battles.referee.pace import earliest, expiry, next_warning

ARCHIVE_AFTER = 72 * 3600
REFEREE = ValidatedPost()


class LockedBattle:
    def __init__(self, thread: Thread, battle: Battle, clock: Clock) -> None:
        self.thread, self.battle, self.clock = thread, battle, clock
        self.rules = battle.rules
        self.state: Any = None if battle.set_aside else battle.load_state()
        self.rows = {row.key: row for row in _seats(battle.pk)}
        self._loaded = _values(battle), _values(thread)
        self._dice: Dice | None = None
        self.posts: list[Post] = []  # those of this visit
        self._stored: Counter[int | None] = Counter()  # bytes, by their author

    @classmethod
    def locked(cls, battle_id: int, clock: Clock) -> "LockedBattle":
        """For use in a transaction."""
        thread = thread_log.lock_thread(battle_id)
        for battle in _battle(battle_id):
            return cls(thread, battle, clock)
        raise Http404

    @property
    def now(self) -> int:
        return self.battle.at

    @property
    def dice(self) -> Dice:
        """The dice of the next Action."""
        if self._dice is None:
            self._dice = Dice(salted(bytes.fromhex(self.battle.secret), self.battle.salt), self.thread.length + 1)
        return self._dice

    @dice.setter
    def dice(self, dice: Dice) -> None:
        self._dice = dice

    @cached_property
    def sponsor(self) -> str | None:
        return sponsors.find(self.thread, self.rows.values())

    @property
    def is_running(self) -> bool:
        return self.battle.is_running

    def computers_seats(self) -> list[protocol.Seat]:
        """Those that it should post for now."""
        if not self.is_running or not any(row.computer for row in self.rows.values()):
            return []
        return [seat for seat in self.seats() if self.rows[seat.key].computer and seat.wants_orders]

    def seats(self) -> Sequence[protocol.Seat]:
        if self.battle.set_aside:
            return []
        return self.rules.muster(self.battle.setup) if self.state is None else self.rules.seats(self.state)

    def held_by(self, user_id: int | None) -> list[protocol.Seat]:
        return [seat for seat in self.seats() if user_id and self.rows[seat.key].player_id == user_id]

    def sides_of(self, user_id: int) -> set[str]:
        """A player on holiday still belongs to their side."""
        return {row.side for row in self.rows.values() if user_id in (row.player_id, row.owner_id)}

    def held_with(self, seat: protocol.Seat) -> list[protocol.Seat]:
        """The seats that one post for this seat speaks for: all that its player holds in its unit."""
        row = self.rows[seat.key]
        if row.is_free:
            return [seat] if seat.active else []
        crew = [other for other in self.seats() if other.unit == seat.unit and other.active]
        return [
            held_seat
            for held_seat in crew
            if self.rows[held_seat.key].player_id == row.player_id and not self.rows[held_seat.key].is_free
        ]

    def give_free_seats_to_computer(self) -> int:
        free = [row for row in self.rows.values() if row.is_free]
        for row in free:
            row.computer = True
        return Seat.objects.bulk_update(free, ["computer"])

    def discard_dice(self) -> None:
        """After a step that is not going into the log."""
        self._dice = None

    def move_to(self, time: int) -> None:
        self.battle.at = max(self.battle.at, time)
        if self.state is not None:
            self.state = self.rules.advance(self.state, self.now)

    def set_clock(self, time: int) -> None:
        """Battle time runs on from here."""
        self.battle.at, self.battle.epoch, self.battle.lost = time, self.clock.now - time, self.clock.lost

    def set_deadline(self, time: int | None) -> None:
        self.battle.deadline, self.battle.warned_at = time, None

    def start_deadline(self) -> None:
        hours = self.battle.deadline_hours
        self.set_deadline(self.now + 3600 * hours if hours and self.battle.turn else None)

    def resume(self) -> None:
        self.battle.paused = False
        self.set_clock(self.now)

    def append_note(self, kind: Action.Kind, event: Event, validated: ValidatedPost = REFEREE, **more: Any) -> Post:
        """An Action that leaves the state as it is."""
        return self.append(kind, Step(self.state, [event]), validated, **more)

    def append(
        self,
        kind: Action.Kind,
        step: Step[Any],
        validated: ValidatedPost = REFEREE,
        *,
        seats: Sequence[protocol.Seat] = (),
        orders: str = "",
        detail: Mapping[str, Any] | None = None,
    ) -> Post:
        battle, dice = self.battle, self.dice
        rules_rolls = list(dice.log)
        free_rolls = [call.roll(dice) for call in validated.prose.calls]
        side = seats[0].side if seats else ""
        # A post for several units is signed by the first alone, and so tells an enemy of no other.
        signing = [seat for seat in seats if seat.unit == seats[0].unit]
        audience = widest(seat.audience for seat in signing) if seats else None
        action = Action(
            battle=battle,
            number=self.thread.length + 1,
            kind=kind,
            seats=[seat.key for seat in seats],
            seat_name=name_of(signing) if seats else "",
            side=side,
            audience=audience,
            at=self.now,
            orders=orders,
            sealed=step.sealed,
            detail=dict(detail or {}),
            # The log is published with the archive, and a whisper's dice stay with its words.
            rolls=msgspec.to_builtins(dice.log if validated.to == Post.To.ALL else rules_rolls),
            events=msgspec.to_builtins(list(step.events)),
            rules_version=self.rules.version,
        )
        action.hash = battle.head = action.chained_to(battle.head)
        action.save()
        self._dice = None
        logged = msgspec.json.encode([orders, action.detail, action.rolls, action.events])
        self._stored[validated.author_id] += thread_log.size_of(validated.prose) + len(logged)

        if step.state != self.state or kind is Action.Kind.REWIND:
            self.state = step.state
            compressed = zlib.compress(dump_state(self.rules, self.state))
            Snapshot.objects.create(action=action, compressed=compressed)
            self._stored[validated.author_id] += len(compressed)
            self._follow_standing()
            self.sync_seats()
        audiences = [event.audience for event in step.events]
        if orders:
            audiences.append((side,) if step.sealed else audience)
        post = thread_log.append_post(self.thread, validated, free_rolls, action, audiences)
        self.posts.append(post)
        return post

    def _follow_standing(self) -> None:
        battle, standing = self.battle, self.rules.standing(self.state)
        if standing.turn != battle.turn:
            battle.turn, battle.turn_began_at = standing.turn, self.clock.on_the_wall(self.clock.now)
            self.start_deadline()
        if not standing.finished:
            battle.phase, battle.finished_at = Phase.RUNNING, None
        elif battle.finished_at is None:
            battle.phase, battle.finished_at = Phase.FINISHED, self.now
            if battle.paused:
                self.resume()
        battle.label, battle.winner = standing.label, standing.winner

    def sync_seats(self) -> None:
        """The rule set owns the seats; the rows only say who holds them."""
        seats = {seat.key: seat for seat in self.seats()}
        for key in self.rows.keys() - seats.keys():
            self.rows.pop(key).delete()
        changed = []
        for key, seat in seats.items():
            awaited = seat.awaited and self.state is not None
            if key not in self.rows:
                heir = self.rows.get(seat.heir_of) or Seat()
                held = {name: getattr(heir, name) for name in ("player_id", "computer", "owner_id", "back_at")}
                self.rows[key] = Seat.objects.create(
                    battle=self.battle, key=key, side=seat.side, awaited=awaited, **held
                )
            elif (self.rows[key].side, self.rows[key].awaited) != (seat.side, awaited):
                self.rows[key].side, self.rows[key].awaited = seat.side, awaited
                changed.append(self.rows[key])
        Seat.objects.bulk_update(changed, ["side", "awaited"])

    def save(self) -> None:
        battle = self.battle
        if battle.set_aside:
            battle.due_at = None
        else:
            battle.state = None if self.state is None else dump_state(self.rules, self.state)
            returns = [row.back_at for row in self.rows.values()]
            battle.due_at = earliest(self.clock.site_time(battle, self._next_work()), *returns)
        battle.computer_due_at = self.clock.now if self.computers_seats() else None
        for row, loaded in zip((battle, self.thread), self._loaded, strict=True):
            row.save(update_fields=[name for name, value in _values(row).items() if value != loaded[name]])
        self._pay()

    def _pay(self) -> None:
        automatic = self._stored.pop(None, 0)
        for author_id, size in self._stored.items():
            budgets.spend(budgets.account(author_id or 0), budgets.WRITING, size)
        self._stored.clear()
        if automatic and self.sponsor:
            budgets.charge(self.sponsor, budgets.AUTOMATIC, automatic)

    def _next_work(self) -> int | None:
        battle, rules = self.battle, self.rules
        if battle.phase == Phase.FINISHED and battle.finished_at is not None:
            is_settled = rules.standing(self.state).settled
            return battle.finished_at + ARCHIVE_AFTER if is_settled else battle.finished_at
        if not battle.is_running:
            return None
        change = rules.next_change(self.state, Knowledge(everything=True), self.now)
        return earliest(change, rules.next_due(self.state), next_warning(battle), expiry(battle))


def name_of(seats: Sequence[protocol.Seat]) -> str:
    """Of one seat, or of several in one unit."""
    return seats[0].name if len(seats) == 1 else seats[0].unit_name


@prepared
def _battle(battle_id: int) -> QuerySet[Battle]:
    return Battle.objects.filter(pk=battle_id)


@prepared
def _seats(battle_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(battle_id=battle_id).order_by("pk")


def _values(row: Model) -> dict[str, Any]:
    """Lists and tables are changed in place, so they are compared as text."""
    found = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {
        name: msgspec.json.encode(value) if isinstance(value, list | dict) else value for name, value in found.items()
    }
