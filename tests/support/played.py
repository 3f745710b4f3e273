"""A battle of any game, played at random on the site, with one of everything that can happen to a battle."""

import json
import random
from contextlib import contextmanager, suppress
from unittest import mock

from django.core.files.uploadedfile import SimpleUploadedFile

from battles.engine.errors import Refusal
from battles.exports.formats import Options, write
from battles.exports.importing import import_battle
from battles.forum import editing
from battles.games import GAMES
from battles.imports import runner
from battles.lib.progress import finish
from battles.models import Action, Import, Phase, Seat, Thread
from battles.referee import gm, locking, muster, posting
from battles.referee.pace import Pace
from battles.visibility.access import viewer_of
from tests.support.cast import battle, facts, post, viewer
from tests.support.contracts import CONTRACTS
from tests.support.pages import Page, read
from tests.support.players import RandomPlayer, Table

WHISPER = "Between ourselves"


def exported(user, thread, key="json", **options):
    return b"".join(write(viewer_of(user and user.pk, thread.pk), key, Options(**options)))


def table_of(user, thread, **options):
    return json.loads(exported(user, thread, **options))


def archive(cast, thread):
    if battle(thread).phase == Phase.RUNNING:
        gm.end(viewer(cast.gwen, thread), "", "Time is up.")
    gm.archive(viewer(cast.gwen, thread), "Well fought.")
    return thread


@contextmanager
def seeded(seed):
    """The battle's secret and its units' ids."""
    chance = random.Random(seed)
    with mock.patch("secrets.token_hex", lambda size: chance.randbytes(size).hex()):
        yield


class Fight:
    """Ada holds the first side's seats, and Kor the second's."""

    def __init__(self, cast, clock, rules_id, seed=1, setup=None):
        self.cast, self.clock, self.rules = cast, clock, GAMES[rules_id].rules
        self.player = RandomPlayer(Table(self.rules, seed))
        setup = setup or next(iter(CONTRACTS[rules_id].setups.values()))
        self.sides = list(dict.fromkeys(seat.side for seat in self.rules.muster(setup)))
        title, pace = f"A skirmish in {GAMES[rules_id].title.lower()}", Pace(deadline_hours=1)
        self.thread = muster.open_battle(
            cast.gwen.pk, cast.campaign.pk, GAMES[rules_id], title=title, sides=self.sides, setup=setup, pace=pace
        )
        self.fill_seats()
        muster.start(self.gwen)

    @property
    def gwen(self):
        return viewer(self.cast.gwen, self.thread)

    @property
    def running(self):
        return battle(self.thread).phase == Phase.RUNNING

    def fill_seats(self):
        stored = battle(self.thread)
        state = stored.load_state()
        seats = self.rules.muster(stored.setup) if state is None else self.rules.seats(state)
        free = set(stored.seats.filter(player=None).values_list("key", flat=True))
        for unit, side in {seat.unit: seat.side for seat in seats if seat.key in free and seat.active}.items():
            user = self.cast.ada if side == self.sides[0] else self.cast.kor
            gm.replace_player(self.gwen, unit, user.pk, "Yours.")
            self.clock.wait(seconds=5, tick=False)

    def draft(self):
        self.clock.wait(seconds=self.player.chance.randrange(20, 300))
        stored, table = battle(self.thread), self.player.table
        table.state, table.now = stored.load_state(), stored.at
        if not self.running:
            return None, None, ""
        key = self.player.seat()
        seat = next(seat for seat in self.rules.seats(table.state) if seat.key == key)
        return Seat.objects.get(battle=stored, key=key).player, seat, self.player.draft(key)

    def move(self, text="", **more):
        """Random orders that are taken, unless the battle is over."""
        for _ in range(30):
            user, seat, orders = self.draft()
            if user and orders and "surrender" not in orders:
                with suppress(Refusal):
                    return post(user, self.thread, orders, text, unit=seat.unit, **more)
        return None

    def miss_deadline(self):
        user, seat, orders = self.draft()
        if user:
            posting.set_standing_orders(viewer(user, self.thread), seat.key, orders)
        self.clock.wait(hours=1)

    def correct(self):
        """The first figure that can be one less."""
        for name, value in facts(self.thread).items():
            if isinstance(value, int) and value > 1:
                with suppress(Refusal):
                    return gm.correct(self.gwen, {name: value - 1}, "We lost count.")
        return None

    def leave_and_come_back(self):
        """As a linked battle does it."""
        with suppress(Refusal), locking.lock_battle(self.thread.pk) as table:
            unit = self.rules.outcomes(table.state)[0].unit
            step = self.rules.leave(table.state, unit, table.dice, table.now)
            table.append(Action.Kind.LEAVE, step, detail={"leave": unit})
            step = self.rules.come_back(table.state, unit, {}, table.dice, table.now)
            table.append(Action.Kind.BACK, step, detail={"back": unit, "set": []})

    def talk(self):
        cast, thread = self.cast, self.thread
        post(cast.ada, thread, text="*All hands*, to stations.\n/roll 2d6+1 for luck", character="Captain Reyes")
        post(cast.kor, thread, text=f"{WHISPER}: I mean to run.\n/roll 3d997 in secret", to="gm")
        post(cast.sam, thread, text="Back after dinner.", out_of_character=True)
        editing.delete(viewer(cast.kor, thread), post(cast.kor, thread, text="A slip of the pen."))

    def everything(self, moves):
        self.talk()
        kept = self.move("Steady as she goes.")
        self.move(f"{WHISPER}: a feint.\n/roll d997", to="gm")
        gm.rewind(self.gwen, kept.key, "A slip of the thumb.")
        gm.pause(self.gwen, "Dinner.")
        gm.resume(self.gwen, "Back.")
        self.correct()
        self.leave_and_come_back()
        self.miss_deadline()
        with suppress(Refusal):
            gm.reinforce(self.gwen, CONTRACTS[self.rules.id].reinforcement | {"side": self.sides[1]}, "Help comes.")
            self.fill_seats()
        for _ in range(moves):
            self.move()
        while self.rules.dice and self.running and not self.has_rolled():
            self.move()
        return self.thread

    def has_rolled(self):
        moves = Action.objects.filter(battle=self.thread.pk, kind__in=["orders", "deadline"])
        return any(roll[0] != "free" for rolls in moves.values_list("rolls", flat=True) for roll in rolls)


def played(cast, clock, rules_id, moves=6, seed=1):
    with seeded(seed):
        return Fight(cast, clock, rules_id, seed).everything(moves)


def imported(data, campaign, gm_id=None):
    return finish(import_battle(data, campaign, gm_id))


def run_imports():
    while Import.objects.filter(status__in=Import.ACTIVE).exists():
        runner.run()


def upload(client, campaign, data, name="battle.json", to="", fields=(), **more):
    """The page that the GM sees once the worker has finished."""
    form = {"file": SimpleUploadedFile(name, data), **dict(fields)}
    sent = client.post(f"/campaigns/{campaign.pk}/import/{to}", form, **more)
    run_imports()
    return client.get(sent.url) if sent.status_code == 302 else sent


def whole_thread(user, thread):
    pages = range(1, Thread.objects.get(pk=thread.pk).last_page + 1)
    return Page("".join(read(user, f"{thread.get_absolute_url()}?page={page}").html for page in pages))
