"""Who may open a campaign or a thread, and as what."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import BooleanField, Exists, F, FilteredRelation, Func, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.http import Http404
from django.utils import timezone

from battles.engine.events import Knowledge
from battles.lib.prepared import prepared, prepared_subquery
from battles.models import Battle, Board, Campaign, Circle, Follow, Membership, Phase, ReadMark, Seat, Thread
from battles.models.threads import id_mark

MEMBERSHIP = ("active", "is_gm", "faction", "banned", "muted_until")
NO_READER = "[]"  # the readers of a thread that only GMs read


class BoardRow(NamedTuple):
    """A board in a long list, for which a model would be too slow."""

    pk: int
    parent_id: int | None
    name: str
    about: str
    in_character: bool
    read_by: str
    faction_id: int | None
    people: str


@dataclass(frozen=True)
class Role:
    """What a user is in one campaign."""

    user_id: int | None
    is_member: bool = False
    is_gm: bool = False
    faction_id: int | None = None
    banned: bool = False
    muted_until: datetime | None = None

    @classmethod
    def of(cls, user_id: int | None, member: Mapping[str, Any]) -> "Role":
        """From the MEMBERSHIP fields of a row that may be inactive, or absent."""
        active, until = bool(member.get("active")), member.get("muted_until")
        faction_id = member["faction"] if active else None
        muted_until = until if until and until > timezone.now() else None
        return cls(user_id, active, active and member["is_gm"], faction_id, bool(member.get("banned")), muted_until)

    @property
    def silenced(self) -> str:
        if self.banned:
            return "A GM has banned you from this campaign"
        if self.muted_until and not self.is_gm:
            until = timezone.localtime(self.muted_until)
            return f"A GM has muted you in this campaign until {until.day} {until:%B, %H:%M}"
        return ""

    def reads_faction(self, faction_id: int) -> bool:
        """A GM who has joined a faction is a competitor, and reads only that one's threads."""
        return self.faction_id == faction_id if self.faction_id else self.is_gm

    @property
    def is_neutral_gm(self) -> bool:
        return self.is_gm and not self.faction_id

    def is_in(self, circle: str, board: "Board | BoardRow") -> bool:
        """`_in_circle` asks the same as a query."""
        match circle:
            case Circle.ALL:
                return True
            case Circle.MEMBERS:
                return self.is_member
            case Circle.FACTION:
                return self.reads_faction(board.faction_id or 0)
            case Circle.CHOSEN:
                return self.is_neutral_gm or (self.is_member and id_mark(self.user_id or 0) in board.people)
        return self.is_gm

    def reads(self, board: Board) -> bool:
        return self.is_in(board.read_by, board) and (board.parent is None or self.reads(board.parent))

    def writes_in(self, board: Board) -> bool:
        return self.reads(board) and (self.is_gm or self.is_in(board.write_by, board))

    def opens(self, thread: Thread) -> bool:
        """Of a campaign that they can see. `threads_for` asks the same as a query."""
        if thread.readers:
            return id_mark(self.user_id or 0) in thread.readers or (thread.gms_read and self.is_gm)
        return thread.board is None or self.reads(thread.board)


@dataclass(frozen=True)
class Viewer:
    """A user, or a stranger, in one thread."""

    role: Role
    thread: Thread

    @property
    def user_id(self) -> int | None:
        return self.role.user_id

    @property
    def read_to(self) -> int | None:
        """The place of the last post that they have been shown, for a viewer from `viewer_of`."""
        place: int | None = vars(self.thread)["read_to"]
        return place

    @property
    def follow_label(self) -> str:
        """For the button, for a viewer from `viewer_of`."""
        return dict(Follow.Level.choices).get(vars(self.thread)["following"], "Follow…")

    @cached_property
    def battle(self) -> Battle | None:
        return getattr(self.thread, "battle", None)

    @cached_property
    def all_seats(self) -> list[Seat]:
        return _seats(self.battle.pk) if self.battle else []

    @cached_property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if self.user_id and seat.player_id == self.user_id]

    @property
    def lent_seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if self.user_id and seat.owner_id == self.user_id]

    @property
    def sees_as_gm(self) -> bool:
        """A GM with a seat or a faction sees as a player does, until they openly take the GM's view."""
        competes = self.seats or self.lent_seats or self.role.faction_id
        has_opened_view = self.battle is not None and self.user_id in self.battle.gm_views
        return self.role.is_gm and (not competes or has_opened_view)

    def as_role(self, role: Role) -> "Viewer":
        """Someone else in the same thread."""
        other = Viewer(role, self.thread)
        other.preload_seats(self.all_seats)
        return other

    def preload_seats(self, seats: list[Seat]) -> None:
        vars(self)["all_seats"] = seats

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(frozenset(seat.side for seat in self.seats), everything=self.sees_as_gm or self.is_archived)

    @property
    def is_archived(self) -> bool:
        return self.battle is not None and self.battle.phase == Phase.ARCHIVED

    @property
    def silenced(self) -> str:
        """Why the viewer may write no words here, if so. Orders are always taken, so that no battle stalls."""
        thread, role = self.thread, self.role
        if role.silenced:
            return role.silenced
        if thread.kind == Thread.Kind.LORE:
            return "A page of lore takes no replies"
        if thread.locked and not role.is_gm:
            return "This thread is closed"
        if thread.board and not role.writes_in(thread.board):
            return why_not_writing(thread.board)
        return ""

    @property
    def may_start_battle(self) -> bool:
        is_scene = self.battle is None and self.thread.in_character
        return is_scene and self.role.is_member and not self.silenced

    @property
    def may_write_together(self) -> bool:
        is_open = self.thread.kind == Thread.Kind.TALK and not (self.is_archived or self.thread.campaign.practice_of_id)
        return is_open and self.role.is_member and not self.silenced

    @property
    def runs_thread(self) -> bool:
        return self.thread.kind == Thread.Kind.TALK and self.runs_muster and not self.silenced

    @property
    def runs_muster(self) -> bool:
        return self.role.is_gm or (self.user_id is not None and self.user_id == self.thread.opener_id)


def campaigns_for(user_id: int | None) -> QuerySet[Campaign]:
    mine = Membership.objects.filter(campaign=OuterRef("pk"), user_id=user_id or 0, active=True)
    return Campaign.objects.annotate(joined=Exists(mine)).filter(Q(private=False) | Q(joined=True))


def why_not_writing(board: Board) -> str:
    if board.write_by == Circle.MEMBERS:
        return "Only the campaign’s members write here"
    return "Only GMs write here" if board.write_by == Circle.GMS else f"You cannot write in {board}"


def role_in(user_id: int | None, campaign_id: int) -> tuple[Campaign, Role]:
    for campaign in _campaign(user_id or 0, campaign_id):
        return campaign, _role_of(user_id, campaign)
    raise Http404


@prepared
def _campaign(user_id: int, campaign_id: int) -> QuerySet[Campaign]:
    mine = FilteredRelation("memberships", condition=Q(memberships__user_id=user_id))
    campaigns = Campaign.objects.annotate(me=mine, **{f"my_{field}": F(f"me__{field}") for field in MEMBERSHIP})
    return campaigns.filter(Q(private=False) | Q(my_active=True), pk=campaign_id)


def _role_of(user_id: int | None, row: Campaign | Thread) -> Role:
    return Role.of(user_id, {field: vars(row)[f"my_{field}"] for field in MEMBERSHIP})


def roles_of(campaign_id: int, user_ids: Collection[int]) -> list[Role]:
    members = Membership.objects.filter(campaign_id=campaign_id, user_id__in=list(user_ids))
    found = {member["user_id"]: member for member in members.values("user_id", *MEMBERSHIP)}
    return [Role.of(user_id, found.get(user_id, {})) for user_id in user_ids]


def gm_role(user_id: int | None, campaign_id: int) -> tuple[Campaign, Role]:
    campaign, role = role_in(user_id, campaign_id)
    if not role.is_gm:
        raise Http404
    return campaign, role


def campaign_run_by(user_id: int | None, campaign_id: int) -> Campaign:
    return gm_role(user_id, campaign_id)[0]


def campaigns_run_by(user_id: int | None) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user_id=user_id or 0, memberships__is_gm=True, memberships__active=True)


def threads_for(user_id: int | None, mark: str = "", removed: bool = False) -> QuerySet[Thread]:
    """The threads that a user may open, each carrying what `viewer_in` needs. A prepared query gives the `id_mark`."""
    mine, mark = Q(campaign__memberships__user_id=user_id or 0), mark or id_mark(user_id or 0)
    threads = Thread.objects.select_related("campaign", "board__parent", "battle").annotate(
        me=FilteredRelation("campaign__memberships", condition=mine),
        **{f"my_{field}": F(f"me__{field}") for field in MEMBERSHIP},
    )
    return threads.filter(
        Q(campaign__private=False) | Q(my_active=True),
        Q(readers="") | Q(readers__contains=mark) | Q(gms_read=True, my_active=True, my_is_gm=True),
        Q(board=None) | _in_circle("board", mark),
        Q(board__parent=None) | _in_circle("board__parent", mark),
        removed=removed,
    )


def may_open(user_id: int | None, thread: str = "thread", removed: bool = False) -> Q:
    """The rows whose `thread` is in `threads_for`. Each is looked up, so the size of the site does not count."""
    ids = thread_ids_for(user_id, removed)
    template, joiner = "EXISTS (SELECT 1 FROM %(expressions)s)", " readable WHERE readable.pk = "
    return Q(Func(ids, F(thread), template=template, arg_joiner=joiner, output_field=BooleanField()))


def thread_ids_for(user_id: int | None, removed: bool = False) -> RawSQL:
    """Of `threads_for`, as a subquery. It suits rows that outnumber the site's threads."""
    return _thread_ids(user_id or 0, id_mark(user_id or 0), removed=removed)


@prepared_subquery
def _thread_ids(user_id: int, mark: str, *, removed: bool) -> QuerySet[Thread, Any]:
    return threads_for(user_id, mark, removed).order_by().values("pk")


def _in_circle(board: str, mark: str) -> Q:
    def read_by(*circles: Circle, **more: object) -> Q:
        return Q(**{f"{board}__{name}": value for name, value in {"read_by__in": circles, **more}.items()})

    as_member = (
        read_by(Circle.MEMBERS)
        | read_by(Circle.FACTION, faction=F("my_faction"))
        | read_by(Circle.CHOSEN, people__contains=mark)
        | (read_by(Circle.GMS) & Q(my_is_gm=True))
        | (read_by(Circle.FACTION, Circle.CHOSEN) & Q(my_is_gm=True, my_faction__isnull=True))
    )
    return read_by(Circle.ALL) | (Q(my_active=True) & as_member)


def viewer_in(user_id: int | None, thread: Thread) -> Viewer:
    """For a thread from `threads_for`."""
    return Viewer(_role_of(user_id, thread), thread)


def viewer_of(user_id: int | None, thread_id: int) -> Viewer:
    for thread in _thread(user_id or 0, id_mark(user_id or 0), thread_id):
        return viewer_in(user_id, thread)
    raise Http404


@prepared
def _thread(user_id: int, mark: str, thread_id: int) -> QuerySet[Thread]:
    read = ReadMark.objects.filter(user_id=user_id, thread=OuterRef("pk")).values("place")
    level = Follow.objects.filter(user_id=user_id, thread=OuterRef("pk")).values("level")
    # Most battles are in no war and have no parent, and the joins spare their pages two queries to find that out.
    threads = threads_for(user_id, mark).select_related("battle__engagement", "battle__origin", "episode")
    return threads.filter(pk=thread_id).annotate(read_to=Subquery(read), following=Subquery(level))


@prepared
def _seats(battle_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(battle_id=battle_id).select_related("player", "owner").order_by("pk")


def battle_viewer(user_id: int | None, thread_id: int) -> tuple[Viewer, Battle]:
    viewer = viewer_of(user_id, thread_id)
    if viewer.battle is None:
        raise Http404
    return viewer, viewer.battle


def gm_viewer(user_id: int | None, thread_id: int) -> tuple[Viewer, Battle]:
    viewer, battle = battle_viewer(user_id, thread_id)
    if not viewer.role.is_gm:
        raise Http404
    return viewer, battle
