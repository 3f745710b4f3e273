"""Every die that the reader has been shown, as CSV."""

from collections.abc import Iterator, Sequence

from battles.exports import portable
from battles.exports.options import Options
from battles.spreadsheets import csv_files
from battles.visibility.export import BattleExport
from battles.visibility.posts import VisiblePost
from battles.web.formatting import in_utc

COLUMNS = (
    *("Post", "Time (UTC)", "Author", "Seat", "Rewound", "Rule", "For"),
    *("Dice", "Roll", "At least", "At most", "Passed", "Outcome"),
)
YES_NO = {True: "yes", False: "no", None: ""}


def pieces(export: BattleExport, options: Options) -> Iterator[str]:
    yield csv_files.write([COLUMNS]).decode()
    for entry in portable.story(export.entries(), options):
        when = in_utc(entry.created_at).removesuffix(" UTC")
        post = entry.number, when, entry.author, entry.seat, YES_NO[entry.struck]
        # Only the first line keeps its byte-order mark.
        yield csv_files.write((*post, *roll) for roll in _rolls(entry)).decode("utf-8-sig")


def _rolls(entry: VisiblePost) -> Iterator[Sequence[object]]:
    for event in entry.events:
        for throw in event.throws:
            odds = throw.at_least, throw.at_most, YES_NO[throw.passed], throw.outcome
            yield event.rule, event.text, f"d{throw.sides}", throw.value, *odds
    for roll in entry.words.rolls if entry.words else ():
        yield "free", roll.label, roll.expression, roll.total, "", "", "", roll.working
