"""The routes of version 1."""

from datetime import datetime
from typing import Annotated, Literal

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI, Status
from ninja.errors import HttpError
from ninja.params.functions import Header, Query

from battles import clock
from battles.api import answers, ordering, schemas
from battles.api.auth import PersonalToken, token_of
from battles.api.errors import handle_errors
from battles.exports import formats
from battles.models import Phase
from battles.models.threads import EPOCH, TICK
from battles.visibility import changes
from battles.visibility.access import battle_viewer
from battles.visibility.battles import BattleReader
from battles.visibility.posts import post_in, visible_post

A_PAGE = 100
CURSOR = "^[0-9]{0,17}$"
FAILURES = dict.fromkeys((400, 401, 404), schemas.Failure)

api = NinjaAPI(
    title="Space Wars",
    version="1",
    description="Read your battles and post orders, with the same rules, secrets and limits as the pages.",
    urls_namespace="api",
    docs_url=None,  # its viewers need inline styles, which the content security policy forbids
    auth=PersonalToken(),
)
api.add_decorator(never_cache, mode="view")
handle_errors(api)


@api.get("battles", response={200: schemas.Battles} | FAILURES, operation_id="list_battles")
def list_battles(
    request: HttpRequest,
    archived: Annotated[bool, Query(False, description="List your archived battles instead.")],
    before: Annotated[int | None, Query(None, ge=1, le=2**62, description="Only those with a lower id.")],
) -> schemas.Battles:
    """The battles in which you hold a seat, newest first."""
    phases = [phase for phase in Phase if (phase == Phase.ARCHIVED) == archived]
    viewers = changes.battles_of(token_of(request).user_id, phases, before, A_PAGE + 1)
    listed = [answers.summary(viewer, viewer.battle) for viewer in viewers[:A_PAGE] if viewer.battle]
    more = len(viewers) > A_PAGE
    return schemas.Battles(battles=listed, next=_onwards(request, before=listed[-1].id) if more else None)


@api.get("battles/{int:battle_id}", response={200: schemas.Battle} | FAILURES, operation_id="read_battle")
def read_battle(request: HttpRequest, battle_id: int) -> schemas.Battle:
    """Any battle that you can open, as you may know it now."""
    viewer, battle = battle_viewer(token_of(request).user_id, battle_id)
    return answers.battle(viewer, battle, BattleReader(viewer, battle, clock.read()).visible)


@api.get("battles/{int:battle_id}/posts", response={200: schemas.Posts} | FAILURES, operation_id="list_posts")
def list_posts(
    request: HttpRequest,
    battle_id: int,
    since: Annotated[str, Query("", pattern=CURSOR, description="A cursor: only what is new or changed since.")],
    after: Annotated[str, Query("", description="A post’s key: only those after it.")],
    limit: Annotated[int, Query(A_PAGE, ge=1, le=A_PAGE, description="The most on a page.")],
    upto: Annotated[str, Query("", pattern=CURSOR, include_in_schema=False)],
) -> schemas.Posts:
    """The posts that you may see, oldest first. A post that is edited, hidden or rewound comes again."""
    viewer, _ = battle_viewer(token_of(request).user_id, battle_id)
    # Later pages repeat the first's cursor, so that an edit made behind the reader is not passed over.
    cursor = upto or str(((changes.last_change(viewer) or EPOCH) - EPOCH) // TICK)
    start = post_in(viewer, after) if after else None
    posts = changes.posts_after(viewer, start, _time(since), limit + 1)
    return schemas.Posts(
        posts=[answers.post(visible_post(viewer, post)) for post in posts[:limit]],
        next=_onwards(request, after=posts[limit - 1].key, upto=cursor) if len(posts) > limit else None,
        cursor=cursor,
    )


@api.post(
    "battles/{int:battle_id}/posts",
    response={201: schemas.Post, 200: schemas.Post} | FAILURES | dict.fromkeys((403, 409, 422), schemas.Failure),
    operation_id="make_post",
)
def make_post(
    request: HttpRequest,
    battle_id: int,
    body: schemas.Writing,
    key: Annotated[
        str, Header(alias="Idempotency-Key", min_length=1, max_length=200, description="New for each post you mean.")
    ],
) -> Status[schemas.Post]:
    """Post orders, a story or both. Sent again with the same key, it answers 200 with the post that it made."""
    token = token_of(request)
    viewer, _ = battle_viewer(token.user_id, battle_id)
    if not token.may_post:
        raise HttpError(403, "This token can only read. Make one that may post.")
    post, is_new = ordering.post_once(viewer, key, body)
    return Status(201 if is_new else 200, answers.post(visible_post(viewer, post)))


@api.post(
    "battles/{int:battle_id}/preview",
    response={200: schemas.Preview, 422: schemas.Failure} | FAILURES,
    operation_id="preview_orders",
)
def preview_orders(request: HttpRequest, battle_id: int, body: schemas.Orders) -> schemas.Preview:
    """Check orders without posting or rolling, and learn what could be ordered next. Send none to see the offers."""
    return answers.preview(ordering.preview(*battle_viewer(token_of(request).user_id, battle_id), body))


@api.get("battles/{int:battle_id}/export", response={200: None} | FAILURES, operation_id="export_battle")
def export_battle(
    request: HttpRequest,
    battle_id: int,
    kind: Annotated[Literal["json", "html", "markdown", "bbcode", "csv"], Query("json", alias="format")],
    out_of_character: Annotated[bool, Query(True, description="Whether to keep out-of-character posts.")],
) -> HttpResponseBase:
    """The battle as a file, with no more in it than you may know. json is the battle file."""
    viewer, _ = battle_viewer(token_of(request).user_id, battle_id)
    return formats.download(viewer, kind, formats.Options(out_of_character=out_of_character))


def _time(cursor: str) -> datetime | None:
    return EPOCH + int(cursor) * TICK if cursor else None


def _onwards(request: HttpRequest, **changes: int | str) -> str:
    return f"{settings.SITE_URL}{request.path}?{urlencode(request.GET.dict() | changes)}"
