"""C16: a battle whose rules fail is set aside, and takes nothing else with it."""

import pytest

from battles.engine.battle_file import read_battle_file
from battles.engine.errors import Refusal
from battles.exports.verifying import verify
from battles.games import GAMES
from battles.models import Battle, Phase, Seat, Snapshot
from battles.referee import gm
from spacewars.accounts import deletion
from spacewars.accounts.models import User
from spacewars.commands.referee import RULE_SETS
from tests.support.api import address, bot
from tests.support.cast import battle, facts, post, signed_in, told, viewer
from tests.support.pages import fill, read
from tests.support.played import archive, exported


@pytest.fixture
def duel(cast):
    thread = cast.duel(pacing="rounds", deadline_hours=1)
    post(cast.ada, thread, "fire photon at Raptor", "Fire!")
    return thread


@pytest.fixture
def failing(monkeypatch):
    """The rules raise at a deadline, until this is undone."""
    with monkeypatch.context() as patch:
        patch.setattr(GAMES["power"].rules, "expire", lambda *_: 1 / 0)
        yield patch


def rule(cast, thread, page, **more):
    return fill(signed_in(cast.gwen), f"/threads/{thread.pk}/{page}/", reason="So.", **more)


def health():
    return signed_in(None).get("/healthz?only=battles").status_code


@pytest.mark.parametrize("found_by", ["beat", "a post"])
def test_rules_that_fail_at_a_deadline_stop_that_battle_and_all_are_told(cast, duel, failing, clock, caplog, found_by):
    assert health() == 200
    clock.wait(hours=1, tick=found_by == "beat")
    post(cast.kor, duel, text="Is anyone there?")
    with pytest.raises(Refusal, match="set it aside"):
        post(cast.kor, duel, "hold")
    clock.wait(days=1)
    assert (health(), len(told(cast.gwen, "gm")), caplog.text.count("is set aside")) == (503, 1, 1)
    assert "ZeroDivisionError" in caplog.text
    assert all(words in read(None, duel.get_absolute_url()).text for words in ("is set aside", "anyone there", "Fire!"))
    assert "its rules have failed Set aside" in read(cast.gwen, "/gm/").text
    assert "Set aside" in read(cast.kor, "/battles/").text
    assert "failed in Battle of Altair" in read(User.objects.create_superuser("root"), "/accounts/invitations/").text
    assert "already paused" in rule(cast, duel, "pause").text
    assert rule(cast, duel, "extend").status_code == 302


@pytest.mark.parametrize("remedy", ["resume", "rewind", "end"])
def test_the_gm_mends_it_and_it_still_verifies(cast, duel, failing, clock, remedy):
    clock.wait(hours=1)
    failing.undo()
    start = duel.posts.get(action__kind="start").key
    assert rule(cast, duel, f"rewind/{start}" if remedy == "rewind" else remedy).status_code == 302
    if remedy == "rewind":
        rule(cast, duel, "resume")
        assert facts(duel)["Raptor.hull"] == 100
    clock.wait(hours=1)
    assert health() == 200
    assert battle(duel).phase == Phase.FINISHED if remedy == "end" else battle(duel).label == "round 2"
    archive(cast, duel)
    assert verify(read_battle_file(exported(None, duel), RULE_SETS)).tampered is None


def test_trying_again_too_soon_sets_it_aside_again(cast, duel, failing, clock):
    clock.wait(hours=1)
    rule(cast, duel, "resume")
    clock.wait(hours=1)
    assert (battle(duel).set_aside, len(told(cast.gwen, "gm"))) == (True, 2)


def test_a_fault_in_the_computer_captain_is_met_once(cast, duel, clock, monkeypatch):
    monkeypatch.setattr("battles.referee.computer.captain_of", lambda *_: lambda *_: 1 / 0)
    Seat.objects.filter(player=cast.kor).update(player=None, computer=True)
    post(cast.ada, duel, text="Your move, machine.")
    assert (battle(duel).set_aside, battle(duel).computer_due_at) == (True, None)


@pytest.mark.parametrize("first", ["/gm/", "/archive/", "/threads/{}/", "/threads/{}/correct/", "api"])
def test_an_unreadable_state_breaks_no_other_page(cast, duel, clock, first):
    other = cast.duel()
    for thread in (duel, other):
        gm.end(viewer(cast.gwen, thread), "Earth", "Over.")
    clock.wait(seconds=5)
    Battle.objects.filter(pk=duel.pk).update(state=b"{")
    gwen = signed_in(cast.gwen)
    answer = bot(cast.ada).get(address(duel)) if first == "api" else gwen.get(first.format(duel.pk), follow=True)
    assert answer.status_code == (503 if first in ("api", "/threads/{}/correct/") else 200)
    assert "is set aside" in gwen.get(duel.get_absolute_url(), follow=True).text
    assert all(other.get_absolute_url() in read(cast.gwen, page).html for page in ("/gm/", "/archive/"))

    rule(cast, duel, f"rewind/{duel.posts.get(text='Fire!').key}")
    assert (facts(duel)["Raptor.hull"], battle(duel).phase) == (75, Phase.RUNNING)


@pytest.mark.parametrize("remedy", ["resume", "end", "archive"])
def test_an_unreadable_state_is_rebuilt_from_the_last_move(cast, duel, remedy):
    Battle.objects.update(state=b"{")
    assert rule(cast, duel, remedy).status_code == 302
    assert (facts(duel)["Raptor.hull"], health()) == (75, 200)
    assert verify(read_battle_file(exported(None, duel), RULE_SETS)).tampered is None


def test_an_open_page_reloads_when_its_battle_is_set_aside_or_taken_up(cast, duel, failing, clock):
    def reloads(page):
        asked = {name: value for name, value in page.form().items() if name in ("cursor", "set_aside")}
        return "HX-Refresh" in signed_in(cast.kor).get(f"/threads/{duel.pk}/poll/", asked).headers

    before = read(cast.kor, duel.get_absolute_url())
    clock.wait(hours=1)
    aside = read(cast.kor, duel.get_absolute_url())
    post(cast.ada, duel, text="Well.")
    assert (reloads(before), reloads(aside)) == (True, False)
    rule(cast, duel, "resume")
    assert reloads(aside)


def test_with_nothing_left_to_open_it_can_be_left_and_archived(cast, duel):
    Battle.objects.update(state=b"{")
    Snapshot.objects.update(compressed=b"")
    deletion.delete_account(cast.kor)
    assert "Choose an earlier one" in rule(cast, duel, f"rewind/{duel.posts.get(text='Fire!').key}").text
    assert "Rewind it, or archive it" in rule(cast, duel, "end").text
    assert rule(cast, duel, "archive").status_code == 302
    assert (health(), "Fire!" in read(None, duel.get_absolute_url()).text) == (200, True)
    read(None, "/archive/")
