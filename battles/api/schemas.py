"""What the API takes and gives. Version 1 may add to these, and never takes away."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Error(BaseModel):
    code: str = Field(
        description="refused, invalid, unauthorized, forbidden, not_found, key_reused, too_large or unavailable."
    )
    message: str = Field(description="For people to read. Its wording may change.")
    rule: str | None = Field(description="The id of the rule that forbids it, such as P1.")
    line: int | None = Field(description="The order line at fault, counted from 1.")


class Failure(BaseModel):
    error: Error


class Summary(BaseModel):
    id: int
    url: str = Field(description="The battle’s page.")
    title: str
    campaign: str = Field(description="Its name.")
    game: str = Field(description="The id of its rules, such as power.")
    phase: str = Field(description="muster, running, finished or archived.")
    paused: bool
    sides: list[str]
    winner: str | None = Field(description="A side, or draw.")
    my_move: bool = Field(description="Whether it waits for one of your seats. A game with no rounds waits for nobody.")


class Battles(BaseModel):
    battles: list[Summary]
    next: str | None = Field(description="The address of the next page.")


class Scene(BaseModel):
    id: int
    url: str
    title: str
    campaign: str = Field(description="Its name.")
    board: str | None = Field(description="Its name; null for a private scene.")
    closed: bool
    cast: list[str]
    waiting_on: str | None = Field(description="The character whose turn it is to write.")
    my_move: bool = Field(description="Whether that character is one that you write for.")


class Scenes(BaseModel):
    scenes: list[Scene]
    next: str | None = Field(description="The address of the next page.")


class Seat(BaseModel):
    name: str
    unit: str = Field(description="The id to post orders for.")
    unit_name: str
    side: str
    player: str | None
    mine: bool
    active: bool = Field(description="False once the unit has passed to other hands.")
    awaited: bool


class Battle(Summary):
    label: str = Field(description="Where it has got to, in words, such as round 4.")
    deadline: datetime | None
    seats: list[Seat] = Field(description="Those that you may know of.")
    view: Any = Field(
        description="The board as you may know it; null in the muster. Its shape is the game’s own, and is not part of "
        "the promise: any release may add to it or rearrange it."
    )


class Throw(BaseModel):
    sides: int
    value: int
    at_most: int | None = Field(description="The target, for a roll that must be low.")
    at_least: int | None = Field(description="The target, for a roll that must be high.")
    outcome: str


class Event(BaseModel):
    rule: str
    text: str
    throws: list[Throw]


class FreeRoll(BaseModel):
    expression: str
    label: str
    total: int


class Story(BaseModel):
    text: str = Field(description="As typed, in Markdown and BBCode. Empty if it was deleted, or hidden from you.")
    html: str
    character: str
    out_of_character: bool
    whisper: bool
    rolls: list[FreeRoll]
    edited_at: datetime | None


class Post(BaseModel):
    key: str
    url: str
    number: int | None = Field(description="Only a post that every reader can see has one.")
    created_at: datetime
    author: str | None = Field(description="Null for the referee.")
    imported: bool = Field(description="From another forum. Its author may be a name, and no account.")
    seat: str | None
    story: Story | None
    orders: str = Field(description="Empty if there are none that you may see.")
    summary: str = Field(description="The report, in a sentence.")
    events: list[Event]
    rewound: bool


class Posts(BaseModel):
    posts: list[Post]
    next: str | None = Field(description="The address of the next page.")
    cursor: str = Field(description="Send this as since, after the last page, to get what is new or changed.")


class Orders(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    orders: str = Field("", description="One a line, as they are typed on the battle’s page.")
    unit: str = Field("", description="A seat’s unit. Needed only if you hold seats in several.")


class Words(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: str = Field("", description="The story. Everyone who can read the thread can read it.")
    character: str = Field(
        "", description="The name that signs it. Your character is linked, and another’s is refused."
    )
    out_of_character: bool = False


class Writing(Words, Orders):
    pass


class Line(BaseModel):
    line: int
    order: str = Field(description="As the referee understood it.")
    note: str = Field(description="Its cost and odds, in words.")


class Offer(BaseModel):
    label: str
    order: str = Field(description="A legal line to add next, with a suggested amount or aim where it takes one.")
    note: str


class Preview(BaseModel):
    lines: list[Line] = Field(description="Up to the first refusal.")
    refusal: Error | None = Field(description="Null if the orders would be accepted now.")
    summary: str
    offers: list[Offer]
