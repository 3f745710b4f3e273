"""Previewing and posting, by the same way as the battle page."""

import hashlib
import json
from dataclasses import dataclass

from ninja.errors import HttpError

from battles import clock
from battles.api import schemas
from battles.api.models import Receipt
from battles.engine.protocol import Preview
from battles.forum import thread_log
from battles.forum.draft import Draft, ValidatedPost
from battles.models import Battle, Post
from battles.referee import posting
from battles.visibility.access import Viewer
from battles.visibility.battles import BattleReader


@dataclass(frozen=True, kw_only=True)
class KeyedDraft(Draft):
    def fingerprint(self, user_id: int | None) -> str:
        """A key makes one post in a battle, whatever is sent with it."""
        return _digest(["api", user_id, self.token])


def post_once(viewer: Viewer, key: str, writing: schemas.Words) -> tuple[Post, bool]:
    """The post, and whether it is new. A retry is answered even if a new post would by now be refused."""
    sent = writing.model_dump(exclude_defaults=True)
    draft = KeyedDraft(token=key, **sent)
    earlier = thread_log.already_posted(viewer.thread, ValidatedPost(fingerprint=draft.fingerprint(viewer.user_id)))
    post = earlier or posting.submit_post(viewer, draft)
    receipt, is_new = Receipt.objects.get_or_create(post=post, defaults={"digest": _digest(sent)})
    if receipt.digest != _digest(sent):
        raise HttpError(409, f"That Idempotency-Key has already made post {post.key}, with other words or orders.")
    return post, is_new


def preview(viewer: Viewer, battle: Battle, asked: schemas.Orders) -> Preview:
    reader = BattleReader(viewer, battle, clock.read())
    orders, visible = posting.order_text(asked.orders), reader.visible
    controls = reader.controls(asked.unit, orders)
    held = [seen.seat for seen in visible.my_seats]
    posting.address(battle, [seen.seat for seen in visible.seats], held, asked.unit, orders)
    return controls.preview if controls and controls.preview else Preview()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
