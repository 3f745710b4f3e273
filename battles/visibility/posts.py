"""A thread's posts as one viewer may see them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import dropwhile, pairwise

from django.db.models import Max, QuerySet
from django.http import Http404

from battles.engine import summary
from battles.engine.events import Event, Mark, Weight
from battles.models import Action, Character, Colour, Post, Revision, Thread
from battles.models.threads import ids_in, page_of
from battles.prose.dice_notation import FreeRoll
from battles.prose.free_dice import as_worded, not_shown_in
from battles.prose.markup import quoted
from battles.prose.own_words import questions
from battles.visibility.access import Role, Viewer, viewer_of
from battles.visibility.audience import reads_passage, reads_words
from battles.visibility.post_queries import MOVES, last_moves, post_with_key

COMPUTER = "Computer captain"
LONG_REPORT = 150  # lines and dice
LOOKS_BACK = (1, 5, 100)  # moves, for the last round's. A few are nearly always enough.


@dataclass(frozen=True, kw_only=True)
class VisibleText:
    """The prose of a post, for someone in its audience."""

    text: str
    html: str
    private_text: str  # such of its private lines as the viewer reads, which `html` has and `text` has not
    character: str
    cowriters: Sequence[str]
    bare_name: str  # with no rank, for their initials
    character_id: int | None  # if they have a page that anyone may see
    out_of_character: bool
    whisper_to: str  # a name, or empty
    gm_reads_too: bool
    reply_to: str  # the audience that keeps a reply as private, as the form has it
    rolls: Sequence[FreeRoll]
    edited_at: datetime | None
    deleted: bool
    hidden: bool
    asking: str
    counterpart: str  # the key of its answer, or of its question

    @property
    def question(self) -> str:
        return " ".join(questions(self.html)) or self.text

    @property
    def rolls_beneath(self) -> list[FreeRoll]:
        return not_shown_in(self.html, self.rolls)


@dataclass(frozen=True, kw_only=True)
class VisiblePost:
    key: str
    url: str
    number: int | None  # only listed posts have one
    page: int
    created_at: datetime
    changed_at: datetime
    author_id: int | None
    author: str
    portrait: str  # an address, or empty
    by_referee: bool
    old_name: str  # its author's on another forum, if it was imported from one
    words: VisibleText | None
    kind: str
    seat: str
    colour: str
    orders: str
    events: Sequence[Event]
    struck: bool
    editable: bool
    has_history: bool
    is_sealed: bool = False

    @property
    def lead(self) -> str:
        return summary.lead(self.events)

    @property
    def ends_round(self) -> bool:
        """Sealed orders draw nothing until the last are in. The report is then of every side's, not the poster's."""
        return self.is_sealed and self.is_drawn

    @property
    def round_result(self) -> list[str]:
        return summary.clauses(list(dropwhile(summary.is_sealing, self.events)), every_hit=True)

    @property
    def report_lines(self) -> list[Event]:
        return summary.merged(self.events)

    @property
    def name(self) -> str:
        first = (self.words and self.words.character) or self.author
        return " & ".join([first, *(self.words.cowriters if self.words else ())])

    @property
    def is_move(self) -> bool:
        """Something that a battle can be rewound to."""
        return self.kind in (*MOVES, Action.Kind.START, Action.Kind.CORRECTION, Action.Kind.JOIN) and bool(self.events)

    @property
    def is_drawn(self) -> bool:
        return any(event.marks for event in self.events)

    @property
    def is_long(self) -> bool:
        """Too long to put in a page of posts, even folded."""
        return sum(1 + len(event.throws) for event in self.events) > LONG_REPORT

    @property
    def is_notice(self) -> bool:
        """A line of housekeeping, with nothing to read or unfold."""
        return not (self.words or self.orders) and len(self.events) == 1 and not self.events[0].throws

    @property
    def is_routine(self) -> bool:
        """A notice that can be folded away with others, such as a ship's being ready."""
        return self.is_notice and self.events[0].weight <= Weight.ROUTINE


def post_by_key(user_id: int | None, key: str) -> tuple[Viewer, Post]:
    thread_id = Post.objects.filter(key=key).values_list("thread_id", flat=True).first()
    if thread_id is None:
        raise Http404
    viewer = viewer_of(user_id, thread_id)
    return viewer, post_in(viewer, key)


def post_in(viewer: Viewer, key: str) -> Post:
    post = post_with_key(viewer, key) if key.isalnum() else None
    if post is None:
        raise Http404
    return post


def last_marks(viewer: Viewer) -> list[Mark]:
    """What the board draws: the marks of the last move that still stands, and did more than seal orders."""
    for action in _moves_backward(viewer):
        events = events_for(viewer, action)
        if not (action.sealed and all(map(summary.is_sealing, events))):
            return [mark for event in events for mark in event.marks]
    return []


def _moves_backward(viewer: Viewer) -> Iterator[Action]:
    for start, end in pairwise((0, *LOOKS_BACK)):
        batch = last_moves(viewer, start, end)
        yield from batch
        if len(batch) < end - start:
            return


def earlier_versions(viewer: Viewer, post: Post) -> QuerySet[Revision]:
    if not _reads_history(viewer, post):
        raise Http404
    revisions = post.revisions.exclude(text="").order_by("-pk")
    if _reads_deleted(viewer, post):
        return revisions
    last_deletion = post.revisions.filter(text="").aggregate(pk=Max("pk", default=0))["pk"]
    return revisions.filter(pk__gt=last_deletion)


def visible_post(viewer: Viewer, post: Post, open_words_only: bool = False) -> VisiblePost:
    """`open_words_only` is for what will be passed on, and gives the words as a stranger would have them."""
    action, knowledge = post.action, viewer.knowledge
    words = _words(viewer.as_role(Role(None)) if open_words_only else viewer, post)
    unsigned = words is None and _is_unsigned(viewer, action)
    author = None if unsigned else post.author
    seat_known = action is not None and not unsigned and knowledge.admits(action.audience)
    side = action.side if action and seat_known else ""
    orders_known = action is not None and seat_known and (not action.sealed or knowledge.admits((side,)))
    colours = dict(viewer.battle.sides) if viewer.battle else {}
    return VisiblePost(
        key=post.key,
        url=post.get_absolute_url(),
        number=post.number if post.listed else None,
        page=page_of(post.number),
        created_at=post.created_at,
        changed_at=post.changed_at,
        author_id=author.pk if author else None,
        author="Referee" if unsigned else _signature(post),
        portrait=_portrait(post, words, is_signed=author is not None),
        by_referee=post.by_referee or unsigned,
        old_name=(post.author_name or "A former player") if post.imported_by_id else "",
        words=words,
        kind=action.kind if action else Action.Kind.TALK,
        seat=action.seat_name if action and seat_known else "",
        colour=colours.get(side) or (words and words.character_id and vars(post)["speaker_colour"]) or Colour.GREY,
        orders=action.orders if action and orders_known else "",
        events=events_for(viewer, action),
        struck=post.struck,
        editable=may_edit(viewer, post),
        has_history=_reads_history(viewer, post),
        is_sealed=action is not None and action.sealed,
    )


def quotation(viewer: Viewer, post: Post) -> tuple[str, str]:
    """A post as a quote, and whom the reply should be for: quoting a whisper makes a whisper."""
    shown = visible_post(viewer, post)
    if shown.words is None or post.hidden:
        raise Http404
    return quoted(shown.name, shown.words.text), shown.words.reply_to


def may_edit(viewer: Viewer, post: Post) -> bool:
    """The reason for a GM's ruling stands as it was given."""
    kinds = (Action.Kind.OPEN, Action.Kind.TALK, Action.Kind.ORDERS)
    is_page = viewer.thread.kind == Thread.Kind.LORE
    fixed = is_page or viewer.is_archived or post.hidden or post.asking == Post.Asking.ANSWER
    return _wrote(viewer, post) and not fixed and (post.action is None or post.action.kind in kinds)


def events_for(viewer: Viewer, action: Action | None) -> list[Event]:
    return [event for event in action.load_events() if viewer.knowledge.admits(event.audience)] if action else []


def whole_text(post: Post) -> str:
    """For its author to edit."""
    private = post.load_private_lines()
    return private.source if private else post.text


def _portrait(post: Post, words: VisibleText | None, is_signed: bool) -> str:
    """A character does not wear their player's face."""
    if words and words.character and post.speaker_id:
        return (words.character_id and vars(post).get("speaker_portrait")) or ""
    return (is_signed and vars(post).get("portrait")) or ""


def _signature(post: Post) -> str:
    if post.author:
        return post.author.username
    if post.by_referee:
        return "Referee"
    if post.by_computer:
        return COMPUTER
    return post.author_name or "A former player"


def _is_unsigned(viewer: Viewer, action: Action | None) -> bool:
    """Where units hide, another side's sealed orders bear no name. If only a hidden unit's bore none, it would tell."""
    hiding = viewer.battle is not None and viewer.battle.game.hidden_units
    return hiding and action is not None and action.sealed and not viewer.knowledge.admits((action.side,))


def _wrote(viewer: Viewer, post: Post) -> bool:
    return viewer.user_id is not None and post.author_id == viewer.user_id


def _reads_history(viewer: Viewer, post: Post) -> bool:
    return reads_words(viewer, post) and (not (post.deleted or post.hidden) or _reads_deleted(viewer, post))


def _reads_deleted(viewer: Viewer, post: Post) -> bool:
    """What was deleted or hidden is kept for its author and the GM."""
    return _wrote(viewer, post) or viewer.role.is_gm


def _words(viewer: Viewer, post: Post) -> VisibleText | None:
    if not reads_words(viewer, post) or not (post.text or post.free_rolls or post.deleted):
        return None
    whisper_to = reply_to = ""
    if post.to != Post.To.ALL:
        whisper_to = (
            "the GM" if post.to == Post.To.GM else str(post.recipient or post.recipient_name or "a former player")
        )
        reply_to = str(post.recipient_id or "gm") if _wrote(viewer, post) else str(post.author_id or "gm")
    if post.to == Post.To.SOME:
        reply_to = ",".join(
            str(pk) for pk in [post.author_id, *ids_in(post.readers)] if pk not in (None, viewer.user_id)
        )
    withheld = post.hidden and not _reads_deleted(viewer, post)
    text, html, private_text = ("", "", "") if withheld else (post.text, post.html, "")
    if not withheld and (private := post.load_private_lines()):
        reads = partial(reads_passage, viewer, post)
        html = private.html_for(reads)
        private_text = "\n".join(passage.written for passage in private.passages if reads(passage))
    is_signed = not (withheld or post.deleted)
    is_listed = vars(post).get("speaker_status", Character.Status.HIDDEN) not in Character.UNLISTED
    overhearing = set(ids_in(post.gm_readers)) - {post.recipient_id, *ids_in(post.readers)}
    return VisibleText(
        text=text,
        html=html,
        private_text=private_text,
        character=post.character if is_signed else "",
        character_id=post.speaker_id if is_signed and is_listed else None,
        cowriters=[name for _, name in post.credits or ()] if is_signed else [],
        bare_name=vars(post)["speaker_name"] if is_signed and is_listed else "",
        out_of_character=post.out_of_character,
        whisper_to=whisper_to,
        gm_reads_too=post.to != Post.To.GM and bool(overhearing),
        reply_to=reply_to,
        rolls=as_worded(post.load_free_rolls(), text, html),
        edited_at=post.edited_at,
        deleted=post.deleted,
        hidden=post.hidden,
        asking=post.asking,
        counterpart=post.counterpart,
    )
