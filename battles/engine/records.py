"""What an exported battle file holds beyond a setup and its posts: who wrote what, and the referee's own log."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from battles.engine import limits

FREE = "free"  # the purpose of the dice in a story
Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
Line = Annotated[str, Meta(max_length=500)]
Digest = Annotated[str, Meta(pattern=r"^([0-9a-f]{64})?\Z")]
Version = Annotated[int, Meta(ge=1, le=32_000)]
Count = Annotated[int, Meta(ge=0, le=limits.FIGURE)]
Seconds = Annotated[int, Meta(ge=0, le=6_000_000_000)]
Sides = Annotated[int, Meta(ge=1, le=limits.FIGURE)]
Kind = Literal[
    "open", "muster", "player", "start", "talk", "orders", "time", "deadline", "standing", "extend", "pace",
    "correction", "join", "leave", "back", "pause", "resume", "rewind", "gm-view", "end", "aftermath", "archive",
    "restore",
]  # fmt: skip


class _Strict(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Holder(_Strict, kw_only=True):
    key: Annotated[str, Meta(max_length=100)]
    player: Line = ""
    character: Name = ""


class Archive(_Strict, kw_only=True):
    """Where the file came from, and what it can prove."""

    campaign: Line = ""
    sides: Annotated[list[tuple[Name, Name]], Meta(min_length=2, max_length=8)]
    seats: list[Holder] = []
    winner: Name = ""
    commitment: Digest
    secret: Digest = ""  # these two only from an archived battle
    final_hash: Digest = ""
    story_only: bool = False  # the reader may not know enough for the battle to be played again


class ToldRoll(_Strict, kw_only=True):
    expression: Line
    label: Line = ""
    working: Annotated[str, Meta(max_length=2000)]
    total: Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Told(_Strict, kw_only=True):
    """A post as the thread showed it. The chain covers none of this, since words can be edited."""

    number: Count | None = None  # only posts that every reader can see have one
    posted: Line
    author: Line = ""  # empty for the referee
    character: Name = ""
    out_of_character: bool = False
    whisper_to: Line = ""
    rolls: Annotated[list[ToldRoll], Meta(max_length=100)] = []
    edited: Line = ""
    deleted: bool = False
    hidden: bool = False
    struck: bool = False


class Log(_Strict, kw_only=True):
    """An Action. Its orders are its post's, and the start's setup is the file's."""

    number: Count
    kind: Kind
    format: Version = 1
    at: Seconds = 0
    seats: list[Line] = []
    seat_name: Line = ""
    side: Name = ""
    audience: list[Name] | None = None
    sealed: bool = False
    detail: dict[str, Any] = {}
    rolls: list[tuple[Line, Line, Count, Sides, int]] = []
    events: list[dict[str, Any]] = []
    rules_version: Version
    hash: Digest = ""
    state: str = ""  # if the Action changed it: see deltas.py


def script_of(log: Log) -> dict[str, list[int]]:
    """The rules' own dice, as a battle file scripts them."""
    script: dict[str, list[int]] = {}
    for purpose, _, _, _, value in log.rolls:
        if purpose != FREE:
            script.setdefault(purpose, []).append(value)
    return script


def deed_of(log: Log, orders: str) -> dict[str, Any]:
    """An Action in the fields of a battle file's post."""
    if orders:
        return {"by": log.seat_name, "orders": orders}
    if log.kind == "deadline":
        return {"deadline": True}
    if log.kind in ("end", "aftermath"):
        return {"end": True, "winner": log.detail.get("winner", "")}
    named = {"correction": ["set"], "back": ["back", "set"], "join": ["join"], "leave": ["leave"], "rewind": ["rewind"]}
    deed = {field: log.detail[field] for field in named.get(log.kind, ()) if field in log.detail}
    return deed | {"set": dict(deed["set"])} if "set" in deed else deed
