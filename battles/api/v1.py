"""The routes of version 1."""

from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI, Status
from ninja.errors import HttpError
from ninja.openapi.schema import OpenAPISchema
from ninja.params.functions import Header, Query

from battles import clock
from battles.api import answers, ordering, schemas
from battles.api.auth import PersonalToken, token_of
from battles.api.errors import handle_errors
from battles.exports import formats
from battles.models import Phase
from battles.models.threads import EPOCH, TICK
from battles.visibility import book, changes
from battles.visibility.access import Viewer, battle_viewer
from battles.visibility.battles import BattleReader
from battles.visibility.posts import post_in, visible_post

A_PAGE = 100
CURSOR = "^[0-9]{0,17}$"
FAILURES = dict.fromkeys((400, 401, 404), schemas.Failure)
POSTING = {201: schemas.Post, 200: schemas.Post} | FAILURES | dict.fromkeys((403, 409, 422), schemas.Failure)
SCENE_FAILURES = FAILURES | {403: schemas.Failure}
Before = Annotated[int | None, Query(None, ge=1, le=2**62, description="Only those with a lower id.")]
Since = Annotated[str, Query("", pattern=CURSOR, description="A cursor: only what is new or changed since.")]
After = Annotated[str, Query("", description="A post’s key: only those after it.")]
Limit = Annotated[int, Query(A_PAGE, ge=1, le=A_PAGE, description="The most on a page.")]
Upto = Annotated[str, Query("", pattern=CURSOR, include_in_schema=False)]
Key = Annotated[
    str, Header(alias="Idempotency-Key", min_length=1, max_length=200, description="New for each post you mean.")
]
WithAsides = Annotated[bool, Query(True, description="Whether to keep out-of-character posts.")]


class Api(NinjaAPI):
    @cached_property
    def document(self) -> OpenAPISchema:
        """It takes longer to work out than any call takes, and changes only with the code."""
        return super().get_openapi_schema()

    def get_openapi_schema(self, **_: Any) -> OpenAPISchema:
        return self.document


api = Api(
    title="Space Wars",
    version="1",
    description="Read your battles and scenes, and post in them, with the same rules, secrets and limits as the pages.",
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
    before: Before,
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
    since: Since,
    after: After,
    limit: Limit,
    upto: Upto,
) -> schemas.Posts:
    """The posts that you may see, oldest first. A post that is edited, hidden or rewound comes again."""
    viewer, _ = battle_viewer(token_of(request).user_id, battle_id)
    return _page_of_posts(request, viewer, since, after, limit, upto)


@api.post(
    "battles/{int:battle_id}/posts",
    response=POSTING,
    operation_id="make_post",
)
def make_post(
    request: HttpRequest,
    battle_id: int,
    body: schemas.Writing,
    key: Key,
) -> Status[schemas.Post]:
    """Post orders, a story or both. Sent again with the same key, it answers 200 with the post that it made."""
    viewer, _ = battle_viewer(token_of(request).user_id, battle_id)
    return _post(request, viewer, key, body)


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
    out_of_character: WithAsides,
) -> HttpResponseBase:
    """The battle as a file, with no more in it than you may know. json is the battle file."""
    viewer, _ = battle_viewer(token_of(request).user_id, battle_id)
    return formats.download(viewer, kind, formats.Options(out_of_character=out_of_character))


@api.get("scenes", response={200: schemas.Scenes} | SCENE_FAILURES, operation_id="list_scenes")
def list_scenes(request: HttpRequest, before: Before) -> schemas.Scenes:
    """The scenes that have a character of yours in their cast, newest first."""
    user_id = _user_in_scenes(request)
    viewers, mine = changes.scenes_of(user_id, before, A_PAGE + 1), set(changes.written_for(user_id))
    listed = [answers.scene(viewer, mine) for viewer in viewers[:A_PAGE]]
    more = len(viewers) > A_PAGE
    return schemas.Scenes(scenes=listed, next=_onwards(request, before=listed[-1].id) if more else None)


@api.get("scenes/{int:scene_id}", response={200: schemas.Scene} | SCENE_FAILURES, operation_id="read_scene")
def read_scene(request: HttpRequest, scene_id: int) -> schemas.Scene:
    """Any scene or discussion that you can open."""
    user_id = _user_in_scenes(request)
    return answers.scene(changes.scene_viewer(user_id, scene_id), set(changes.written_for(user_id)))


@api.get("scenes/{int:scene_id}/posts", response={200: schemas.Posts} | SCENE_FAILURES, operation_id="list_scene_posts")
def list_scene_posts(
    request: HttpRequest, scene_id: int, since: Since, after: After, limit: Limit, upto: Upto
) -> schemas.Posts:
    """As for a battle."""
    viewer = changes.scene_viewer(_user_in_scenes(request), scene_id)
    return _page_of_posts(request, viewer, since, after, limit, upto)


@api.post("scenes/{int:scene_id}/posts", response=POSTING, operation_id="make_scene_post")
def make_scene_post(request: HttpRequest, scene_id: int, body: schemas.Words, key: Key) -> Status[schemas.Post]:
    """As for a battle, with no orders."""
    return _post(request, changes.scene_viewer(_user_in_scenes(request), scene_id), key, body)


@api.get("scenes/{int:scene_id}/export", response={200: None} | SCENE_FAILURES, operation_id="export_scene")
def export_scene(
    request: HttpRequest,
    scene_id: int,
    kind: Annotated[Literal["html", "markdown", "bbcode"], Query("html", alias="format")],
    out_of_character: WithAsides,
) -> HttpResponseBase:
    """The scene as a file, with no whispers or private lines in it."""
    viewer = changes.scene_viewer(_user_in_scenes(request), scene_id)
    return formats.download_book(book.of_thread(viewer), kind, formats.Options(out_of_character=out_of_character))


def _user_in_scenes(request: HttpRequest) -> int:
    token = token_of(request)
    if not token.opens_scenes:
        raise HttpError(403, "This token is for battles alone. Make one that works in scenes too.")
    return token.user_id


def _page_of_posts(
    request: HttpRequest, viewer: Viewer, since: str, after: str, limit: int, upto: str
) -> schemas.Posts:
    # Later pages repeat the first's cursor, so that an edit made behind the reader is not passed over.
    cursor = upto or str(((changes.last_change(viewer) or EPOCH) - EPOCH) // TICK)
    start = post_in(viewer, after) if after else None
    posts = changes.posts_after(viewer, start, _time(since), limit + 1)
    return schemas.Posts(
        posts=[answers.post(visible_post(viewer, post)) for post in posts[:limit]],
        next=_onwards(request, after=posts[limit - 1].key, upto=cursor) if len(posts) > limit else None,
        cursor=cursor,
    )


def _post(request: HttpRequest, viewer: Viewer, key: str, body: schemas.Words) -> Status[schemas.Post]:
    if not token_of(request).may_post:
        raise HttpError(403, "This token can only read. Make one that may post.")
    post, is_new = ordering.post_once(viewer, key, body)
    return Status(201 if is_new else 200, answers.post(visible_post(viewer, post)))


def _time(cursor: str) -> datetime | None:
    return EPOCH + int(cursor) * TICK if cursor else None


def _onwards(request: HttpRequest, **changes: int | str) -> str:
    return f"{settings.SITE_URL}{request.path}?{urlencode(request.GET.dict() | changes)}"
