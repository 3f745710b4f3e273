"""Telling those whom a post names, whispers to or asks."""

from django.contrib.auth import get_user_model

from battles.lib.users import fold_username, meant_by
from battles.models import Post
from battles.models.campaigns import gms_of
from battles.models.threads import ids_in
from battles.notices.kinds import NoticeKind
from battles.notices.models import Notice
from battles.notices.notifying import notify
from battles.notices.reading import finds_words
from battles.prose.mentions import mentions, readings
from battles.visibility.access import threads_for, viewer_in

GM = "gm"  # no account can have this name


def posted(post: Post) -> Post:
    """An open post that names nobody costs no query."""
    if post.author_id and post.to != Post.To.ALL and (post.text or post.free_rolls):
        readers = {post.recipient_id} if post.recipient_id else set(ids_in(post.readers))
        _tell(post, readers or _gms(post), "whispers to you")
    if post.author_id:
        _tell(post, _named(post, mentions(post.html)), "mentions you")
        _tell(post, _private_readers(post), "has private lines for you")
    if post.asking == Post.Asking.OPEN:
        asked(post)
    return post


def asked(question: Post) -> None:
    gms = [gm_id for gm_id in sorted(_gms(question)) if gm_id != question.author_id and _reads(gm_id, question)]
    notify(gms, NoticeKind.GM, question.thread, "A player has a question for the GM.", question)


def edited(post: Post, html_before: str) -> None:
    """An edit tells those whom it adds, and takes back the notices of those whom it leaves out."""
    named, named_before = _named(post, mentions(post.html)), _named(post, mentions(html_before))
    _tell(post, named - named_before, "mentions you")
    _tell(post, _private_readers(post), "has private lines for you")
    told = Notice.objects.filter(post=post, kind=NoticeKind.MENTION)
    is_whisper = post.to != Post.To.ALL and not post.deleted
    told.update(over=not is_whisper)
    told.filter(user__in=named | _private_readers(post) | _invited(post)).update(over=False)


def _named(post: Post, names: list[str]) -> set[int]:
    if not names:
        return set()
    folded = {fold_username(reading) for name in names for reading in readings(name)}
    users = list(get_user_model().objects.filter(folded_name__in=folded, is_active=True))
    named: set[int] = set()
    for name in names:
        for reading in readings(name):
            if fold_username(reading) == GM:
                named |= _gms(post)
                break
            if meant := meant_by(reading, users):
                named.add(meant[0].pk)
                break
    return named


def _private_readers(post: Post) -> set[int]:
    private = post.load_private_lines()
    passages = private.passages if private else ()
    return {user_id for passage in passages for user_id in passage.readers or passage.gm_readers}


def _invited(post: Post) -> set[int]:
    """A private scene's first post tells its readers of it, whether or not it names them."""
    return set(ids_in(post.thread.readers)) if post.place == 1 else set()


def _gms(post: Post) -> set[int]:
    return set(gms_of(post.thread.campaign_id))


def _tell(post: Post, user_ids: set[int], deed: str) -> None:
    if audience := [user_id for user_id in sorted(user_ids) if user_id != post.author_id and _reads(user_id, post)]:
        notify(audience, NoticeKind.MENTION, post.thread, f"{post.author} {deed}.", post)


def _reads(user_id: int, post: Post) -> bool:
    thread = threads_for(user_id).defer("battle__state", "battle__setup").filter(pk=post.thread_id).first()
    return thread is not None and finds_words(viewer_in(user_id, thread), post)
