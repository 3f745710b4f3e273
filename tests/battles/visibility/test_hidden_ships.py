"""Battles that differ only in a hidden ship give the other side and spectators the same bytes.

Each world is played from the same open muster, beat by beat on the same clock, and rolled back.
"""

import re
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from django.utils import timezone

from battles.engine import dice
from battles.engine.errors import Refusal
from battles.games import GAMES
from battles.models import Seat
from battles.referee import gm, muster, posting
from tests.support.cast import battle, facts, post, signed_in, viewer
from tests.support.secrecy.initiative import HARRIER, TINKER, WRAITH, fix_dice

DERIVE = dice.derive
WRAITH_ID = b"wraith".hex()
PER_REQUEST = re.compile(r'name="(csrfmiddlewaretoken|token)" value="[^"]*"')
# On a clock that stands still, two posts at one moment are put a microsecond apart.
TIE_BREAK = re.compile(r'(id="cursor"[^>]* value="\d+)\d(?=-)')


@dataclass
class World:
    """What Amy's hidden ship is and does. With no ship, she only watches."""

    ship: dict | None
    orders: tuple[str, str] = ("hold", "hold")
    posts_last: bool = False
    ruling: dict = field(default_factory=lambda: {"Tinker.registry": ["Harrier"]})


ABSENT = World(None)
WORLDS = {
    "moved": World(WRAITH, ("move to J17", "scan\nopen from Harrier")),
    "damaged, and last to post": World(
        WRAITH | {"at": "T1", "agility": 20, "missiles": 9},
        ("fire rail at Harrier", "withdraw"),
        posts_last=True,
        ruling={"Wraith.hull": 3, "Wraith.disabled": ["pdc"]},
    ),
}


class Watcher:
    """Keeps all that the site tells one viewer. Post keys are random, and are numbered as they first appear."""

    def __init__(self, cast, user, thread):
        self.cast, self.client, self.base = cast, signed_in(user), thread.get_absolute_url()
        self.cursor, self.keys, self.seen = "0-0", {}, {}

    def keep(self, label, answer):
        text = TIE_BREAK.sub(r"\1", PER_REQUEST.sub("", answer.text))
        for key in re.findall(r'id="post-(\w+)"', text):
            self.keys.setdefault(key, f"key{len(self.keys)}")
        text = re.sub(r"\b\w{12}\b", lambda word: self.keys.get(word[0], word[0]), text)
        self.seen[label] = f"{answer.status_code}\n{text}"

    def poll(self, beat):
        answer = self.client.get(f"{self.base}poll/?cursor={self.cursor}")
        self.keep((beat, "poll"), answer)
        if answer.status_code == 200:
            self.cursor = str(answer.context["cursor"])

    def look_round(self, beat):
        cast, base, client = self.cast, self.base, self.client
        for page in (
            "/",
            cast.campaign.get_absolute_url(),
            base,
            f"/players/{cast.kor.pk}/",
            f"/players/{cast.amy.pk}/",
        ):
            self.keep((beat, page), client.get(page))
        for page in ("report", "history"):
            self.keep((beat, page), client.get(f"/posts/{list(self.keys)[-1]}/{page}/"))
        draft = {"orders": "move to H13\nfire rail at Wr", "focus": WRAITH_ID}
        self.keep((beat, "preview"), client.post(f"{base}check/", draft | {"unit": WRAITH_ID}))
        self.keep((beat, "refusal"), client.post(f"{base}post/", draft | {"cursor": "0-0"}, HTTP_HX_REQUEST="true"))


def play(cast, thread, world):
    """Yields after each beat, with whether to look at every page."""
    ada, kor, amy, gwen = cast.ada, cast.kor, cast.amy, cast.gwen
    late = world.ship and world.posts_last

    muster.enlist(viewer(ada, thread), HARRIER)
    first, second = ((amy, world.ship), (kor, TINKER)) if late else ((kor, TINKER), (amy, world.ship))
    muster.enlist(viewer(first[0], thread), first[1])
    yield "two sides have mustered", False
    if world.ship:
        muster.enlist(viewer(second[0], thread), second[1])
    yield "the muster", True
    muster.start(viewer(ada, thread))
    yield "the start", False

    for number, orders in enumerate(world.orders, 1):
        # Klingon completes the first round, and is only ready in the second.
        klingons = [(amy, orders), (kor, "close on Harrier\nfire missile at Harrier")][not world.ship :]
        *early, last = klingons[::-1] if late else klingons
        if number == 1:
            post(ada, thread, "scan\nfire rail at Tinker")
        for user, text in early:
            post(user, thread, text)
        yield f"round {number} waits", False
        post(last[0], thread, last[1])
        yield f"Klingon is in for round {number}", number == 1
        if number == 1:
            gm.correct(viewer(gwen, thread), world.ruling, "Bookkeeping.")
            yield "a ruling", False
    post(ada, thread, "guard")
    yield "round 2 resolves", False
    if world.ship and not late:
        posting.set_standing_orders(viewer(amy, thread), WRAITH_ID, "scan")
    yield "a day passes", False
    gm.end(viewer(gwen, thread), "", "Time.")
    yield "the end", True


def watched(cast, thread, world, clock, monkeypatch, users):
    start, beats = timezone.now(), []
    # An Action's number counts secret posts too. It reaches no page, but would give each world its own dice.
    monkeypatch.setattr(dice, "derive", lambda secret, _, *rest: DERIVE(secret, len(beats), *rest))
    with transaction.atomic():
        watchers = [Watcher(cast, user, thread) for user in users]
        clock.wait(minutes=1)
        for beat, thorough in play(cast, thread, world):
            clock.wait(minutes=1, days=beat == "a day passes")
            beats.append(beat)
            for watcher in watchers:
                watcher.poll(beat)
                if thorough:
                    watcher.look_round(beat)
        assert (facts(thread)["round"], facts(thread)["Harrier.contacts"]) == (4, ["Tinker"])
        gm.archive(viewer(cast.gwen, thread), "Done.")
        archive = signed_in(None).get(thread.get_absolute_url() + "?page=1").text
        transaction.set_rollback(True)
    clock.traveller.move_to(start)
    return [watcher.seen for watcher in watchers], archive


def test_the_enemy_and_spectators_cannot_tell_whether_a_hidden_ship_is_there(cast, clock, monkeypatch):
    thread, users = cast.muster("initiative", deadline_hours=24), (cast.ada, cast.sam)
    fix_dice(monkeypatch)
    without, archive = watched(cast, thread, ABSENT, clock, monkeypatch, users)
    assert "Wraith" not in archive
    for seen in without:
        assert "Tinker" not in seen["the muster", thread.get_absolute_url()]
        assert "Step 8: weapons" in seen["Klingon is in for round 1", "report"]
    assert "There is no ship called “Wr”" in without[0]["Klingon is in for round 1", "refusal"]

    for name, world in WORLDS.items():
        present, archive = watched(cast, thread, world, clock, monkeypatch, users)
        for expected, seen in zip(without, present, strict=True):
            for page in expected:
                assert seen[page].split("\n") == expected[page].split("\n"), (name, page)
        for secret in ("Wraith musters for Klingon", world.orders[0], "Wraith has initiative", "Stealth Ship at"):
            assert secret in archive


@pytest.fixture
def ambush(cast):
    setup = GAMES["initiative"].scenarios["ambush"].setup
    arguments = {"title": "Ambush", "sides": ["Mars", "Belt"], "setup": setup}
    return muster.open_battle(cast.ada.pk, cast.campaign.pk, GAMES["initiative"], **arguments)


def page(user, thread):
    return signed_in(user).get(thread.get_absolute_url()).text


def test_a_player_takes_a_seat_on_a_side_unseen_and_then_sees_its_ships(cast, ambush):
    muster.take_seat(viewer(cast.ada, ambush), "side/Mars")
    assert "Ghost" not in page(cast.kor, ambush)
    for _ in range(2):  # a double click
        muster.take_seat(viewer(cast.kor, ambush), "side/Belt")
    assert Seat.objects.filter(player=cast.kor).count() == 1
    assert "Take seat: Ghost" in page(cast.kor, ambush)
    assert "Waiting for players to take the seats of Belt" in page(cast.ada, ambush)
    assert "Start the battle" not in page(cast.ada, ambush)
    muster.take_seat(viewer(cast.sam, ambush), "side/Belt")
    assert "Start the battle" in page(cast.ada, ambush)
    with pytest.raises(Refusal, match="not free"):
        muster.take_seat(viewer(cast.amy, ambush), "side/Belt")


def test_nobody_can_look_at_one_side_and_then_join_the_other(cast, ambush):
    muster.take_seat(viewer(cast.ada, ambush), "side/Belt")
    muster.leave_seat(viewer(cast.ada, ambush), Seat.objects.get(player=cast.ada).key)
    with pytest.raises(Refusal, match="You have seen what Belt is hiding"):
        muster.take_seat(viewer(cast.ada, ambush), "side/Mars")
    with pytest.raises(Refusal, match="You have seen what Belt is hiding"):
        muster.enlist(viewer(cast.ada, ambush), HARRIER | {"side": "Mars"})
    gm.replace_player(viewer(cast.gwen, ambush), Seat.objects.get(side="Mars").key, cast.ada.pk, "A slip.")
    assert "Sovereign" in page(cast.ada, ambush)
    muster.leave_seat(viewer(cast.ada, ambush), Seat.objects.get(player=cast.ada).key)
    with pytest.raises(Refusal, match="You have seen what Mars is hiding"):
        muster.take_seat(viewer(cast.ada, ambush), "side/Belt")


def test_an_enemy_cannot_probe_a_side_by_mustering_for_it(cast, ambush):
    muster.take_seat(viewer(cast.ada, ambush), "side/Mars")
    for name in ("Ghost", "Nobody"):
        with pytest.raises(Refusal, match="already fight for Mars"):
            muster.enlist(viewer(cast.ada, ambush), {"name": name, "side": "Belt", "hull": 1})


def test_enemies_may_choose_one_name_and_the_stealthier_takes_a_number(cast):
    thread = cast.muster("initiative")
    muster.enlist(viewer(cast.kor, thread), WRAITH | {"name": "harrier"})
    muster.enlist(viewer(cast.ada, thread), HARRIER)
    muster.start(viewer(cast.ada, thread))
    assert [ship.name for ship in battle(thread).load_state().ships.values()] == ["harrier (2)", "Harrier"]


def test_a_story_is_signed_but_does_not_name_its_hidden_ship(cast, monkeypatch):
    thread = cast.muster("initiative")
    fix_dice(monkeypatch)
    for user, ship in ((cast.ada, HARRIER), (cast.kor, TINKER), (cast.amy, WRAITH)):
        muster.enlist(viewer(user, thread), ship)
    muster.start(viewer(cast.ada, thread))
    post(cast.amy, thread, "scan", "Run silent.")
    seen = page(cast.ada, thread)
    assert ("Run silent." in seen, ">amy</a>" in seen, "Wraith" in seen) == (True, True, False)
