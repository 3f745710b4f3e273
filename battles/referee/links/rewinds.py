"""A result that has gone from one battle to another stands in both (C9)."""

from battles.engine.errors import Refusal
from battles.engine.events import Event, Weight
from battles.forum import thread_log
from battles.links.models import Link
from battles.models import Action, Battle, Phase
from battles.notices.kinds import NoticeKind
from battles.referee import news, timekeeping
from battles.referee.links.signposts import signpost
from battles.referee.locked_battle import LockedBattle

VOID = "This battle is void, and takes no more orders: the one that it arose from has been rewound to before it"


def require_unreturned(child: LockedBattle) -> None:
    if link := Link.objects.filter(child=child.battle, status=Link.Status.BACK).first():
        raise Refusal("C9", f"This result has gone back to “{link.parent}”, and stands. Correct {link.unit_name} there")


def undo_since(parent: LockedBattle, place: int) -> None:
    """Before a rewind to this place in the thread: void the children that have opened since."""
    since = Link.objects.filter(parent=parent.battle, place__gt=place).order_by("pk")
    if back := since.filter(status=Link.Status.BACK).last():
        number = parent.thread.posts.get(place=back.place).number
        raise Refusal("C9", f"The result of “{back.child}” came back in post #{number}, and no rewind goes past that")
    for link in since.open():
        thread = thread_log.lock_thread(link.child_id)
        _void(LockedBattle(thread, Battle.objects.get(pk=link.child_id), parent.clock), parent)
        link.status = Link.Status.VOID
        link.save()


def _void(child: LockedBattle, parent: LockedBattle) -> None:
    if child.battle.phase != Phase.ARCHIVED:
        validated = signpost("Go to the main battle", parent.thread)
        child.append_note(Action.Kind.PLAYER, Event("C9", VOID, Weight.DECISIVE), validated)
        timekeeping.archive(child)
        news.notify_players(child, child.rows.values(), NoticeKind.RESULT, f"{VOID}.")
        child.save()
