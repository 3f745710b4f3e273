"""Making, ordering and changing boards. Nobody new is shown an old post unless a GM has said so."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from battles.engine.errors import Refusal
from battles.forum import audit
from battles.models import Board, Campaign, Circle, Faction, Seat, Thread
from battles.models.battles import UNFINISHED
from battles.models.threads import ids_in
from battles.visibility.access import roles_of

MOST_BOARDS = 200


class WouldReveal(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__("", f"People who cannot read {what} now would be shown all its old posts. Tick the box if so")


def furnish(campaign: Campaign) -> None:
    add(Board(campaign=campaign, name="The story", about="Scenes, written in character."))
    add(Board(campaign=campaign, name="Battles", write_by=Circle.ALL, takes_battles=True))
    add(Board(campaign=campaign, name="Out of character", write_by=Circle.ALL, in_character=False))
    for faction in campaign.factions.all():
        add_war_room(faction)


def add_war_room(faction: Faction) -> None:
    circles = {"read_by": Circle.FACTION, "write_by": Circle.FACTION}
    whose = f"{faction}’" if faction.name.endswith("s") else f"{faction}’s"
    add(Board(campaign=faction.campaign, name=f"{whose} war room", faction=faction, **circles))


def remove_war_rooms(faction: Faction) -> None:
    """For a faction that `has_threads` says has none."""
    Board.objects.filter(parent__faction=faction).delete()
    faction.boards.all().delete()


def has_threads(faction: Faction) -> bool:
    boards = Board.objects.filter(Q(faction=faction) | Q(parent__faction=faction))
    return boards.filter(Q(threads__isnull=False) | Q(takes_battles=True)).exists()


def add(board: Board) -> Board:
    boards = board.campaign.boards
    if boards.count() >= MOST_BOARDS:
        raise Refusal("C10", f"A campaign can have {MOST_BOARDS} boards")
    board.position = boards.aggregate(last=Max("position", default=0))["last"] + 1
    board.save()
    return board


def for_battles(campaign: Campaign) -> Board | None:
    """A practice campaign has no boards."""
    return campaign.boards.filter(takes_battles=True).first()


@transaction.atomic
def change(board: Board, gm_id: int | None, may_reveal: bool) -> None:
    before = Board.objects.select_for_update(of=["self"]).select_related("parent").get(pk=board.pk)
    threads = Thread.objects.filter(board__in=[board, *board.children.all()])
    if not may_reveal and is_wider(board, before) and threads.exists():
        raise WouldReveal(before.name)
    board.save()
    require_players_can_read(threads)
    deed = "changed a board" if before.is_secret or board.is_secret else f"changed the board {board}"
    audit.record(board.campaign, gm_id, deed)


@transaction.atomic
def shift(board: Board, among: Iterable[Board], step: int) -> None:
    """One place up or down, among those that the GM can see."""
    siblings = [other for other in among if other.parent_id == board.parent_id]
    place = siblings.index(board) + step
    if 0 <= place < len(siblings):
        neighbour = siblings[place]
        Board.objects.filter(pk=board.pk).update(position=neighbour.position)
        Board.objects.filter(pk=neighbour.pk).update(position=board.position)


@transaction.atomic
def remove(board: Board, gm_id: int | None) -> None:
    if board.takes_battles:
        raise Refusal("", "New battles are opened in this board, so it stays")
    if board.children.exists() or board.threads.filter(removed=False).exists():
        raise Refusal("", "Move its threads and its boards elsewhere first")
    if board.threads.exists():
        raise Refusal("", "It holds removed threads. Bring them back, and move them elsewhere")
    audit.record(board.campaign, gm_id, "deleted a board" if board.is_secret else f"deleted the board {board}")
    board.delete()


def is_wider(new: Board, old: Board) -> bool:
    """Whether anyone, now or later, could read the one and not the other."""
    limits = [new, new.parent] if new.parent else [new]
    old_limits = [old, old.parent] if old.parent else [old]
    return not all(any(_is_within(limit, old_limit) for limit in limits) for old_limit in old_limits)


def _is_within(inner: Board, outer: Board) -> bool:
    if outer.read_by == Circle.ALL:
        return True
    if outer.read_by == Circle.MEMBERS:
        return inner.read_by != Circle.ALL or outer.campaign.private
    if inner.read_by != outer.read_by:
        return False
    if outer.read_by == Circle.FACTION:
        return inner.faction_id == outer.faction_id
    return outer.read_by == Circle.GMS or set(ids_in(inner.people)) <= set(ids_in(outer.people))


def require_players_can_read(threads: QuerySet[Thread]) -> None:
    """In a transaction, after a change of their readers."""
    unfinished = threads.filter(battle__phase__in=UNFINISHED).select_related("board__parent")
    for thread in unfinished:
        seats = Seat.objects.filter(battle_id=thread.pk).values_list("player_id", "owner_id")
        players = {user_id for pair in seats for user_id in pair if user_id}
        if not all(role.opens(thread) for role in roles_of(thread.campaign_id, players)):
            raise Refusal("", f"Someone who holds a seat in {thread} could no longer open it")
