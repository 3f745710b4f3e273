"""A battle that a scene leads to. Each links to the other, and the result comes back as a post."""

from django.urls import reverse

from battles.engine.events import Knowledge
from battles.engine.protocol import DRAW
from battles.forum import scenes, thread_log
from battles.forum.draft import ValidatedPost
from battles.games import Condition
from battles.models import Post, Thread
from battles.notices.kinds import NoticeKind
from battles.notices.notifying import notify
from battles.prose.markup import literal, render
from battles.referee.locked_battle import LockedBattle

MOST_FATES = 24


def follow(battle: Thread, scene: Thread, opener_id: int | None) -> None:
    """In the transaction that opens the battle."""
    scene = thread_log.lock_thread(scene.pk)
    for name in ("board", "readers", "gms_read", "setting", "story_date", "episode"):
        setattr(battle, name, getattr(scene, name))
    _announce(scene, f"The scene turns to battle: {_link(battle)}.")
    battle.scene, battle.scene_number = scene, scene.listed
    battle.save()
    cast = list(scene.cast.all())
    battle.cast.set(cast)
    players = scenes.players_of(cast, battle) - {opener_id}
    notify(players, NoticeKind.STORY, battle, f"“{scene}” has turned to battle, and its muster is open.")


def send_result(locked: LockedBattle) -> None:
    """It tells only what a spectator knows, and no more than the link if the battle has since been moved."""
    battle, thread = locked.battle, locked.thread
    if thread.scene_id is None:
        return
    scene = thread_log.lock_thread(thread.scene_id)
    if thread.removed or (thread.board_id, thread.readers) != (scene.board_id, scene.readers):
        _announce(scene, f"[The battle]({thread.get_absolute_url()}) is over.")
        return
    result = "is a draw" if battle.winner == DRAW else f"is won by **{literal(battle.winner)}**"
    conditions = battle.game.conditions(locked.rules.view(locked.state, Knowledge()))
    told = [unit for unit in conditions if unit.fate or not battle.game.one_unit_a_side]  # an army has too many parts
    fates = [f"- {literal(unit.name)}: {_fate(unit)}" for unit in told]
    report = f"[Read the after-action report]({reverse('after-action', args=[thread.pk])})"
    post = _announce(scene, "\n\n".join([f"{_link(thread)} {result}.", "\n".join(fates[:MOST_FATES]), report]))
    players = scenes.players_of(scene.cast.all(), scene)
    notify(players, NoticeKind.STORY, scene, "The battle is over, and the scene goes on.", post)


def _fate(unit: Condition) -> str:
    return f"{literal(unit.fate or 'came through')} ({literal(unit.holder)})"


def _link(thread: Thread) -> str:
    return f"[{literal(thread.title)}]({thread.get_absolute_url()})"


def _announce(scene: Thread, text: str) -> Post:
    post = thread_log.append_post(scene, ValidatedPost(prose=render(text)), ())
    scene.save()
    return post
