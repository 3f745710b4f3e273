"""The battle file: JSON with a post on each line."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from battles.engine import deltas
from battles.engine.battle_file import FORMAT, FilePost
from battles.engine.records import Archive, Holder, Told, ToldRoll, deed_of, script_of
from battles.prose.pictures import without_pictures
from battles.visibility.export import BattleExport
from battles.visibility.posts import VisiblePost


def pieces(export: BattleExport) -> Iterator[str]:
    rules, (setup, start) = export.battle.rules, export.setup()
    head = {"format": FORMAT, "rules": rules.id, "title": export.viewer.thread.title, "archive": _archive(export)}
    head |= {"dice": script_of(start) if start else {}, **setup}
    yield "{\n" + "".join(f"{_json(name)}: {_json(value)},\n" for name, value in head.items()) + '"post": ['
    comma, previous = "", b""
    for record in export.records():
        log, entry = record.log, record.entry
        if record.state:
            log.state, previous = deltas.packed(record.state, previous), record.state
        post = FilePost(
            at=log.at / 60 if log.kind != "rewind" else None,
            dice=script_of(log),
            text=without_pictures(entry.words.text) if entry and entry.words else "",
            told=_told(entry) if entry else None,
            log=log,
            **deed_of(log, record.orders),
        )
        yield f"{comma}\n{_json(post)}"
        comma = ","
    yield "\n]\n}\n"


def _archive(export: BattleExport) -> Archive:
    visible, seats = export.visible, export.visible.seats if export.can_be_played else []
    return Archive(
        campaign=export.viewer.thread.campaign.name,
        sides=list(visible.colours.items()),
        seats=[Holder(key=seen.seat.key, player=seen.player, character=seen.character) for seen in seats],
        winner=export.battle.winner,
        commitment=visible.commitment,
        secret=visible.secret,
        final_hash=visible.final_hash,
        story_only=not export.can_be_played,
    )


def _told(entry: VisiblePost) -> Told:
    author = "" if entry.by_referee else entry.author
    told = Told(number=entry.number, posted=_time(entry.created_at), author=author, struck=entry.struck)
    if words := entry.words:
        told.character, told.out_of_character = words.character, words.out_of_character
        told.whisper_to, told.deleted, told.hidden = words.whisper_to, words.deleted, words.hidden
        told.rolls = [ToldRoll(**msgspec.structs.asdict(roll)) for roll in words.rolls]
        told.edited = _time(words.edited_at) if words.edited_at else ""
    return told


def _time(when: datetime) -> str:
    return f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
