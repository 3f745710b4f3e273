"""Who may see a picture: whoever may see what it belongs to."""

from django.http import Http404

from battles.models import Post, Thread
from battles.pictures.models import Picture
from battles.pictures.slots import KINDS
from battles.prose.pictures import keys_in
from battles.visibility.access import Viewer, viewer_of
from battles.visibility.posts import post_by_key, visible_post


def picture_for(user_id: int | None, key: str) -> Picture:
    picture = Picture.objects.select_related("post__thread").filter(key=key).first()
    if picture is None or not _may_see(user_id, picture):
        raise Http404
    return picture


def _may_see(user_id: int | None, picture: Picture) -> bool:
    if picture.post:
        words = visible_post(*_holder(user_id, picture.post)).words
        return words is not None and picture.key in keys_in(words.html)
    if picture.kind:
        return KINDS[picture.kind].visible(user_id).filter(pk=picture.subject).exists()
    return user_id is not None and picture.owner_id == user_id


def _holder(user_id: int | None, post: Post) -> tuple[Viewer, Post]:
    """A page's latest version is read by all its readers, even if it changed nothing that they can see."""
    if post.thread.kind == Thread.Kind.LORE:
        return viewer_of(user_id, post.thread_id), post
    return post_by_key(user_id, post.key)
