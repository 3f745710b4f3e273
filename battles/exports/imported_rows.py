"""A battle file's posts as rows. Prose is rendered afresh from its text, and no name becomes an account."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec
from django.utils import timezone

from battles.engine import limits
from battles.engine.battle_file import BattleFile
from battles.engine.chain import CHAINED
from battles.engine.errors import FormatError, Refusal
from battles.engine.events import EVERYONE, Event
from battles.engine.names import tidy
from battles.engine.records import Told, ToldRoll
from battles.engine.shapes import shaped
from battles.exports.proofs import whole_detail
from battles.exports.verifying import Checked
from battles.lib.storable import require_storable
from battles.models import Action, Post
from battles.models.threads import id_marks
from battles.prose.dice_notation import FreeRoll
from battles.prose.markup import Prose, plain, render_published
from battles.prose.pictures import without_pictures
from battles.visibility.audience import witnessing

RULE = re.compile(r"([A-Z]{1,2}[0-9]{1,3})?")
YEARS = range(1970, 3000)


class Rows:
    def __init__(self, gm_ids: Sequence[int]) -> None:
        self._gm_readers = id_marks(gm_ids)
        self.all: list[tuple[Action, bytes | None, Post]] = []
        self.listed = 0
        self._latest: datetime | None = None

    def add(self, file: BattleFile, checked: Checked, compressed: bytes | None) -> None:
        place, log = f"post {checked.place}", checked.log
        fields = {field: getattr(log, field) for field in CHAINED if field != "orders"}
        fields |= {"orders": checked.post.order_text, "detail": whole_detail(file, log)}
        require_storable(fields, place)
        if len(fields["orders"]) > limits.ORDER_LINES * limits.ORDER_CHARACTERS:
            raise FormatError(f"{place}, orders: the limit is {limits.ORDER_LINES} lines")
        post = self._post(checked, place)
        self.all.append((Action(**fields, hash=log.hash), compressed, post))

    def strike(self, places: set[int]) -> None:
        for _, _, post in self.all:
            post.struck = post.place in places

    def _post(self, checked: Checked, place: str) -> Post:
        """One that was only a link in the chain stays as private as it was."""
        log, told = checked.log, checked.post.told or Told(posted="")
        when = _time(told.posted, f"{place}, told, posted") if checked.post.told else self._latest or timezone.now()
        self._latest = when
        audiences = [event.audience for event in events_of(checked)]
        if checked.post.orders:
            of_seat = EVERYONE if log.audience is None else tuple(log.audience)
            audiences.append((log.side,) if log.sealed else of_seat)
        audiences = [audience and tuple(map(tidy, audience)) for audience in audiences]
        listed, witnesses = witnessing(audiences, has_open_words=told.number is not None)
        if listed:
            self.listed += 1
        rolls = [_free_roll(roll) for roll in told.rolls]
        prose = _prose(checked.post.text, rolls, place) if checked.post.told and not told.deleted else Prose()
        return Post(
            by_referee=bool(checked.post.told) and not told.author,
            author_name=name(told.author),
            recipient_name=name(told.whisper_to),
            place=checked.place,
            number=self.listed,
            listed=listed,
            witnesses=witnesses,
            to=Post.To.PLAYER if told.whisper_to or not checked.post.told else Post.To.ALL,
            gm_readers=self._gm_readers if told.whisper_to else "",
            character=name(told.character),
            out_of_character=told.out_of_character,
            text=prose.text,
            html=prose.html,
            free_rolls=msgspec.to_builtins(rolls),
            created_at=when,
            changed_at=when,
            edited_at=_time(told.edited, f"{place}, told, edited") if told.edited else None,
            deleted=told.deleted,
            hidden=told.hidden,
            struck=told.struck,
        )


def name(text: str) -> str:
    return tidy(text)[: limits.NAME_CHARACTERS]


def events_of(checked: Checked) -> list[Event]:
    place = f"post {checked.place}, log, events"
    events = shaped(checked.log.events, list[Event], place, strict=True)
    if not all(RULE.fullmatch(event.rule) for event in events):
        raise FormatError(f"{place}: `rule` is a rule’s id, such as C7")
    return events


def _free_roll(told: ToldRoll) -> FreeRoll:
    return FreeRoll(tidy(told.expression), tidy(told.label), tidy(told.working), told.total)


def _prose(text: str, rolls: list[FreeRoll], place: str) -> Prose:
    """A picture's address would mean one of this site's."""
    if not text:
        return Prose()
    try:
        return render_published(without_pictures(plain(text)).replace("](/pictures/", "] (/pictures/"), rolls)
    except Refusal as refusal:
        raise FormatError(f"{place}, text: {refusal.reason}") from None


def _time(text: str, place: str) -> datetime:
    try:
        when = datetime.fromisoformat(text)
    except ValueError:
        when = None
    if when is None or when.year not in YEARS:
        raise FormatError(f"{place}: expected a time such as 2030-03-01T12:00:00Z")
    return when if when.tzinfo else when.replace(tzinfo=UTC)
