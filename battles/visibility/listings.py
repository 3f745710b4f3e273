"""Lists of threads, with unread counts that notice only what the viewer can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    When,
)
from django.db.models.functions import Coalesce

from battles.games import GAMES
from battles.lib.prepared import prepared
from battles.models import Battle, Board, Campaign, Character, Membership, Phase, Post, ReadMark, Seat, Thread
from battles.models.threads import id_mark
from battles.visibility.access import Role, Viewer, campaigns_for, threads_for
from battles.visibility.audience import SIGNED_FOR_A_SEAT, may_see, plain_reader
from battles.visibility.bulk import viewers_in
from battles.visibility.characters import played_by

SHOWN = 30
THREADS_A_PAGE = 20
MUSTERS = 15
APPEARANCES = 10


@dataclass(frozen=True, kw_only=True)
class ThreadRow:
    url: str
    title: str
    campaign: str
    is_secret: bool
    setting: str
    last_poster: str
    waiting_on: str
    posts: int
    last_post_at: datetime
    unread: int
    pinned: bool
    locked: bool
    viewer: Viewer
    game: str = ""
    icon: str = ""
    phase: str = ""
    paused: bool = False
    set_aside: bool = False
    label: str = ""
    winner: str = ""
    sides: Iterable[tuple[str, str]] = ()
    my_move: bool = False


def board_rows(campaign: Campaign, role: Role, board: Board, page: int) -> list[ThreadRow]:
    """For a board that they read. One more than a page, if there is another."""
    user_id = role.user_id or 0
    threads = _of_board(user_id, id_mark(user_id), board.pk, first=(page - 1) * THREADS_A_PAGE)
    for thread in threads:
        thread.campaign, thread.board = campaign, board
    return [_row(Viewer(role, thread)) for thread in threads]


@prepared
def _of_board(user_id: int, mark: str, board_id: int, *, first: int) -> QuerySet[Thread]:
    threads = Thread.objects.filter(board_id=board_id, removed=False).order_by("-pinned", "-listed_at", "-pk")
    page = Thread.objects.filter(pk__in=threads.values("pk")[first : first + THREADS_A_PAGE + 1]).select_related(
        "battle"
    )
    return _with_news(page, user_id, mark).order_by("-pinned", "-listed_at", "-pk")


def private_threads(user_id: int, campaign_id: int) -> list[int]:
    return _private(user_id, id_mark(user_id), campaign_id)


@prepared
def _private(user_id: int, mark: str, campaign_id: int) -> QuerySet[Thread, int]:
    threads = threads_for(user_id, mark).filter(campaign_id=campaign_id, board=None).exclude(kind=Thread.Kind.LORE)
    return threads.order_by("-listed_at", "-pk").values_list("pk", flat=True)


def character_rows(role: Role, campaign: Campaign, character: Character, page: int) -> list[ThreadRow]:
    """One more than a page, if there is another."""
    user_id = role.user_id or 0
    threads = _of_character(user_id, id_mark(user_id), character.pk, first=(page - 1) * APPEARANCES)
    for thread in threads:
        thread.campaign = campaign
    return [_row(Viewer(role, thread)) for thread in threads]


@prepared
def _of_character(user_id: int, mark: str, character_id: int, *, first: int) -> QuerySet[Thread]:
    """Where they have spoken openly or are in the cast, and battles in which their seat is no secret."""
    spoken = Post.objects.filter(speaker_id=character_id, to=Post.To.ALL, listed=True, hidden=False, deleted=False)
    cast = Character.scenes.through.objects.filter(character_id=character_id)
    appearances = spoken.values("thread").union(_open_seats(character_id).values("battle"), cast.values("thread"))
    readable = threads_for(user_id, mark).filter(pk__in=appearances).order_by("-listed_at", "-pk")
    page = Thread.objects.filter(pk__in=readable.values("pk")[first : first + APPEARANCES + 1])
    return _with_news(page.select_related("battle", "board__parent"), user_id, mark).order_by("-listed_at", "-pk")


def ships_of(user_id: int | None, character: Character) -> list[Seat]:
    """The latest that they have served in, each with its fate once that is known."""
    return _ships(user_id or 0, id_mark(user_id or 0), character.pk)


@prepared
def _ships(user_id: int, mark: str, character_id: int) -> QuerySet[Seat]:
    readable = threads_for(user_id, mark).filter(pk=OuterRef("battle"))
    seats = _open_seats(character_id).filter(Exists(readable)).exclude(unit_name="")
    return seats.annotate(battle_title=F("battle__thread__title")).order_by("-pk")[:SHOWN]


def _open_seats(character_id: int) -> QuerySet[Seat]:
    open_games = [rules_id for rules_id, game in GAMES.items() if not game.hidden_units]
    is_open = Q(battle__rules_id__in=open_games) | Q(battle__phase=Phase.ARCHIVED)
    return Seat.objects.filter(is_open, speaker_id=character_id)


def battles_held_by(user_id: int) -> list[int]:
    """Those that wait for the player come first, by their deadlines."""
    return _held(user_id, id_mark(user_id))


@prepared
def _held(user_id: int, mark: str) -> QuerySet[Thread, int]:
    mine = Seat.objects.filter(Q(player_id=user_id) | Q(owner_id=user_id)).values("battle")
    awaited = Seat.objects.filter(player_id=user_id, awaited=True).values("battle")
    waits = Q(pk__in=awaited, battle__paused=False)
    deadline = Case(When(waits, then=F("battle__epoch") + F("battle__deadline")))
    threads = threads_for(user_id, mark).filter(pk__in=mine).exclude(battle__phase=Phase.ARCHIVED)
    order = (Case(When(waits, then=0), default=1), deadline.asc(nulls_last=True), "-listed_at", "-pk")
    return threads.order_by(*order).values_list("pk", flat=True)


def campaigns_to_browse(user_id: int | None) -> list[tuple[int, str]]:
    """Ids and names: the visitor's own, and then the liveliest, so that no flood of empty ones can fill a page."""
    return _to_browse(user_id or 0)


@prepared
def _to_browse(user_id: int) -> QuerySet[Campaign, Any]:
    members = Membership.objects.filter(campaign=OuterRef("pk"), active=True).values("campaign")
    size = Subquery(members.annotate(count=Count("pk")).values("count"))
    campaigns = campaigns_for(user_id).filter(practice_of=None)
    return campaigns.order_by("-joined", "-is_sample", size.desc(nulls_last=True), "pk").values_list("pk", "name")


def open_musters(user_id: int | None, campaign_ids: list[int]) -> list[ThreadRow]:
    return rows(user_id, _musters(user_id or 0, id_mark(user_id or 0), campaign_ids))


@prepared
def _musters(user_id: int, mark: str, campaign_ids: list[int]) -> QuerySet[Thread, int]:
    seated = Seat.objects.filter(player_id=user_id).values("battle")
    mustering = Battle.objects.filter(phase=Phase.MUSTER).values("pk")
    # The sum keeps SQLite from walking every thread of these campaigns.
    musters = (
        threads_for(user_id, mark).alias(home=F("campaign_id") + 0).filter(pk__in=mustering, home__in=campaign_ids)
    )
    musters = musters.exclude(pk__in=seated).order_by(F("my_active").desc(nulls_last=True), "-listed_at")
    return musters.values_list("pk", flat=True)[:MUSTERS]


def battles_played_by(player_id: int, user_id: int | None) -> list[ThreadRow]:
    """A seat can be a secret, so others are shown only the battles in which the player has posted openly."""
    return rows(user_id, _played(user_id or 0, id_mark(user_id or 0), player_id))


@prepared
def _played(user_id: int, mark: str, player_id: int) -> QuerySet[Thread, int]:
    seated = Seat.objects.filter(player_id=player_id).values("battle")
    signed = Post.objects.filter(SIGNED_FOR_A_SEAT, thread=OuterRef("pk"), author_id=player_id)
    threads = threads_for(user_id, mark).filter(Exists(signed) | Q(battle__phase=Phase.ARCHIVED), pk__in=seated)
    return threads.order_by("-listed_at", "-pk").values_list("pk", flat=True)[:SHOWN]


def _with_news(threads: QuerySet[Thread], user_id: int, mark: str) -> QuerySet[Thread]:
    shown_wait = Character.objects.filter(pk=OuterRef("waiting_on")).exclude(status__in=Character.UNLISTED)
    return threads.defer("battle__state", "battle__setup").annotate(
        unread=unread_count(user_id, mark),
        last_poster=last_poster(),
        awaited_name=Subquery(shown_wait.values("name")),
        my_move=waits_for(user_id),
    )


def unread_count(user_id: int, mark: str) -> Subquery:
    read = ReadMark.objects.filter(user_id=user_id, thread=OuterRef(OuterRef("pk"))).values("place")
    later = Post.objects.filter(thread=OuterRef("pk"), place__gt=Coalesce(Subquery(read), 0))
    unread = later.filter(may_see(plain_reader(user_id, mark)), imported_by=None).exclude(author_id=user_id)
    return Subquery(unread.values(count=Func("pk", function="COUNT", output_field=IntegerField())))


def last_poster() -> Subquery:
    """The name on a thread's last post, as every reader has it."""
    has_words = Q(to=Post.To.ALL) & ~Q(text="")
    name = Case(
        When(has_words & Q(hidden=False) & ~Q(character=""), then="character"),
        When(has_words & Q(author=None) & ~Q(author_name=""), then="author_name"),
        When(has_words | Q(action__sealed=False, action__audience__isnull=True), then="author__username"),
        output_field=TextField(),
    )
    last = Post.objects.filter(thread=OuterRef("pk"), number=OuterRef("listed"), listed=True)
    return Subquery(last.values(name=name)[:1])


def waits_for(user_id: int) -> Q:
    """The threads in which it is a player's move, or their character's post."""
    seats = Seat.objects.filter(battle=OuterRef("pk"), player_id=user_id, awaited=True)
    speakers = Character.objects.filter(played_by(user_id), pk=OuterRef("waiting_on"))
    return Q(Exists(seats)) | Q(Exists(speakers), locked=False)


def rows(user_id: int | None, thread_ids: Iterable[int]) -> list[ThreadRow]:
    """In the order given. Threads are chosen first, so that only those on the page have their posts counted."""
    ids = list(thread_ids)
    threads = _listed(user_id or 0, id_mark(user_id or 0), ids) if ids else []
    threads.sort(key=lambda thread: ids.index(thread.pk))
    return [_row(viewer) for viewer in viewers_in(user_id, threads)]


@prepared
def _listed(user_id: int, mark: str, ids: list[int]) -> QuerySet[Thread]:
    return _with_news(threads_for(user_id, mark).filter(pk__in=ids), user_id, mark)


def _row(viewer: Viewer) -> ThreadRow:
    thread, battle, news = viewer.thread, viewer.battle, vars(viewer.thread)
    return ThreadRow(
        url=thread.get_absolute_url(),
        title=thread.title,
        campaign=thread.campaign.name,
        is_secret=thread.is_secret,
        setting=thread.setting,
        last_poster=news["last_poster"] or "",
        waiting_on="" if thread.locked else news["awaited_name"] or "",
        posts=thread.listed,
        last_post_at=thread.listed_at,
        unread=news["unread"] if viewer.user_id else 0,
        pinned=thread.pinned,
        locked=thread.locked,
        viewer=viewer,
        game=battle.game.title if battle else "",
        icon=battle.game.icon if battle else "",
        phase=battle.phase if battle else "",
        paused=bool(battle and battle.paused),
        set_aside=bool(battle and battle.set_aside),
        label=battle.label if battle else "",
        winner=battle.winner if battle else "",
        sides=battle.sides if battle else (),
        my_move=news["my_move"],
    )
