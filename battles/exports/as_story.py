"""The story, to paste into another forum: each post's words, with its orders and the referee's sentence."""

from collections.abc import Iterator

from battles.engine.names import tidy
from battles.exports import portable
from battles.exports.dialects import Dialect
from battles.exports.options import Options
from battles.exports.rewriting import rewritten
from battles.visibility.book import Book
from battles.visibility.export import BattleExport
from battles.visibility.posts import VisiblePost, VisibleText
from battles.web.formatting import in_utc


def pieces(export: BattleExport, options: Options, dialect: Dialect) -> Iterator[str]:
    thread = export.viewer.thread
    about = f"{export.battle.game.title} in {thread.campaign.name}: {' v '.join(export.visible.colours)}."
    yield f"{dialect.heading(_line(thread.title, dialect), 1)}\n\n{_line(about, dialect)}\n\n"
    for entry in portable.story(export.entries(), options):
        yield _written(entry, dialect)
    yield f"{dialect.rule}\n\n{dialect.styled('b', _line(portable.result(export.viewer), dialect))}\n"


def book_pieces(book: Book, options: Options, dialect: Dialect) -> Iterator[str]:
    yield f"{dialect.heading(_line(book.title, dialect), 1)}\n\n"
    part = ""
    for chapter in book.chapters(options.private):
        if chapter.part != part:
            part = chapter.part
            yield f"{dialect.heading(_line(part, dialect), 2)}\n\n"
        if not book.is_one_thread:
            yield f"{dialect.heading(_line(chapter.viewer.thread.title, dialect), 3)}\n\n"
        if about := portable.about(chapter.viewer):
            yield f"{dialect.styled('i', _line(about, dialect))}\n\n"
        for entry in portable.story(chapter.posts(options.private), options):
            yield _written(entry, dialect)


def _written(entry: VisiblePost, dialect: Dialect) -> str:
    return "".join(f"{block}\n\n" for block in _post(entry, dialect) if block)


def _post(entry: VisiblePost, dialect: Dialect) -> Iterator[str]:
    if entry.is_notice:
        lead = f"(Rewound) {entry.lead}" if entry.struck else entry.lead
        yield dialect.styled("i", _line(lead, dialect))
        return
    yield dialect.rule
    yield f"{dialect.styled('b', _line(entry.name, dialect))} · {_line(' · '.join(_byline(entry)), dialect)}"
    if entry.words:
        yield from _words(entry.words, dialect)
    if entry.orders:
        yield dialect.code(entry.orders, block=True)
    if entry.events:
        yield dialect.quote(_line(entry.lead, dialect))


def _byline(entry: VisiblePost) -> Iterator[str]:
    words = entry.words
    notes = {
        entry.author: entry.name != entry.author,
        entry.seat: entry.seat,
        f"#{entry.number}": entry.number,
        in_utc(entry.created_at): True,
        "out of character": words and words.out_of_character,
        f"whisper to {words and words.whisper_to}": words and words.whisper_to,
        "rewound": entry.struck,
    }
    return (note for note, applies in notes.items() if applies)


def _words(words: VisibleText, dialect: Dialect) -> Iterator[str]:
    if words.deleted:
        yield dialect.styled("i", "Its author deleted these words.")
    elif words.hidden and not words.html:
        yield dialect.styled("i", "A GM hid these words.")
    else:
        yield rewritten(portable.html(words.html), dialect)
    for roll in words.rolls_beneath:
        yield _line(f"Rolled {roll.expression} {roll.label}".strip() + f": {roll.working} = {roll.total}", dialect)


def _line(plain: str, dialect: Dialect) -> str:
    return dialect.text(tidy(plain))
