"""A campaign's boards as one reader has them, each with its latest threads."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.http import Http404

from battles.lib.prepared import prepared
from battles.models import Board, Circle, Seat, Thread
from battles.models.characters import Character
from battles.models.threads import id_mark
from battles.visibility.access import BoardRow, Role, threads_for
from battles.visibility.characters import played_by
from battles.visibility.listings import last_poster, unread_count

THREADS_A_BOARD = 3
FEW_BOARDS = 12  # more than this show one thread each
MOST_WAITING = 10


class Latest(NamedTuple):
    pk: int
    board_id: int
    title: str
    listed_at: datetime
    battle__rules_id: str | None
    last_poster: str | None
    unread: int


@dataclass
class ListedBoard:
    board: BoardRow
    is_secret: bool
    threads: list[Latest] = field(default_factory=list)
    children: list["ListedBoard"] = field(default_factory=list)

    @property
    def has_news(self) -> bool:
        return any(thread.unread for thread in self.threads)


class Call(NamedTuple):
    """A thread that waits for the reader."""

    pk: int
    title: str
    battle__rules_id: str | None
    waiting_on__name: str | None


def board_in(role: Role, campaign_id: int, board_id: int) -> Board:
    for board in _board(campaign_id, board_id):
        if role.reads(board):
            return board
    raise Http404


@prepared
def _board(campaign_id: int, board_id: int) -> QuerySet[Board]:
    return Board.objects.select_related("parent", "faction").filter(campaign_id=campaign_id, pk=board_id)


def boards_for(role: Role, campaign_id: int) -> list[Board]:
    """Each that they read, with those within it straight after."""
    boards = Board.objects.filter(campaign_id=campaign_id).select_related("parent", "faction")
    readable = [board for board in boards if role.reads(board)]
    return sorted(readable, key=_place_in_list)


def _place_in_list(board: Board) -> tuple[int, int, bool, int, int]:
    top = board.parent or board
    return top.position, top.pk, board.parent is not None, board.position, board.pk


def board_tree(role: Role, campaign_id: int, parent: Board | None = None) -> list[ListedBoard]:
    """With a parent, only the boards within it."""
    rows = [BoardRow(*row) for row in _boards(campaign_id)]
    listed = {
        row.pk: ListedBoard(row, row.read_by not in (Circle.ALL, Circle.MEMBERS))
        for row in rows
        if role.is_in(row.read_by, row)
    }
    for entry in listed.values():
        if holder := listed.get(entry.board.parent_id or 0):
            holder.children.append(entry)
    top = [entry for entry in listed.values() if entry.board.parent_id == (parent.pk if parent else None)]
    if top:
        most = THREADS_A_BOARD if len(listed) <= FEW_BOARDS else 1
        user_id = role.user_id or 0
        within = [parent.pk] if parent else []
        latest = _latest(user_id, id_mark(user_id), campaign_id, *within, most=most, counts=bool(user_id))
        for thread in map(Latest._make, latest):
            if thread.board_id in listed:
                listed[thread.board_id].threads.append(thread)
    return top


@prepared
def _boards(campaign_id: int) -> QuerySet[Board, Any]:
    return Board.objects.filter(campaign_id=campaign_id).values_list(*BoardRow._fields)


@prepared
def _latest(user_id: int, mark: str, campaign_id: int, *within: int, most: int, counts: bool) -> QuerySet[Thread, Any]:
    newest = Thread.objects.filter(board=OuterRef("pk"), removed=False).order_by("-listed_at").values("pk")
    boards = Board.objects.filter(campaign_id=campaign_id).order_by()
    if within:
        boards = boards.filter(parent_id=within[0])
    wanted = Q()
    for rank in range(most):
        wanted |= Q(pk__in=boards.values(thread=Subquery(newest[rank : rank + 1])))
    unread = unread_count(user_id, mark) if counts else Value(0)
    threads = Thread.objects.filter(wanted).annotate(last_poster=last_poster(), unread=unread)
    return threads.order_by("-listed_at").values_list(*Latest._fields)


def calls_for(role: Role, campaign_id: int) -> list[Call]:
    if role.user_id is None:
        return []
    return [Call(*row) for row in _calls(role.user_id, id_mark(role.user_id), campaign_id)]


@prepared
def _calls(user_id: int, mark: str, campaign_id: int) -> QuerySet[Thread, Any]:
    moves = Seat.objects.filter(player_id=user_id, awaited=True, battle__paused=False).values("battle")
    mine = Character.objects.filter(played_by(user_id), campaign_id=campaign_id).values("pk")
    posts = Thread.objects.filter(waiting_on__in=mine, locked=False).values("pk")
    # Not by `campaign_id`, whose index would walk every thread.
    threads = threads_for(user_id, mark).filter(pk__in=moves.union(posts)).alias(home=F("campaign_id") + 0)
    return threads.filter(home=campaign_id).order_by("listed_at").values_list(*Call._fields)[:MOST_WAITING]
