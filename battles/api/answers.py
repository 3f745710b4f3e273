"""From what `visibility` tells a viewer to the API's shapes."""

from collections.abc import Collection

import msgspec
from django.conf import settings

from battles.api import schemas
from battles.api.errors import refused
from battles.engine.protocol import Preview
from battles.lib.urls import url
from battles.models import Battle, Character, Phase
from battles.visibility.access import Viewer
from battles.visibility.battles import VisibleBattle
from battles.visibility.posts import VisiblePost, VisibleText


def summary(viewer: Viewer, battle: Battle) -> schemas.Summary:
    ticking = battle.is_running
    return schemas.Summary(
        id=battle.pk,
        url=settings.SITE_URL + viewer.thread.get_absolute_url(),
        title=viewer.thread.title,
        campaign=viewer.thread.campaign.name,
        game=battle.rules_id,
        phase=battle.phase,
        paused=battle.paused,
        sides=[name for name, _ in battle.sides],
        winner=battle.winner or None,
        my_move=ticking and any(seat.awaited for seat in viewer.seats),
    )


def battle(viewer: Viewer, stored: Battle, visible: VisibleBattle) -> schemas.Battle:
    seats = [
        schemas.Seat(
            name=seen.seat.name,
            unit=seen.seat.unit,
            unit_name=seen.seat.unit_name,
            side=seen.seat.side,
            player=seen.player or None,
            mine=seen.mine,
            active=seen.seat.active,
            awaited=seen.seat.awaited and visible.phase == Phase.RUNNING,
        )
        for seen in visible.seats
    ]
    return schemas.Battle(
        **summary(viewer, stored).model_dump(),
        label=visible.standing.label,
        deadline=visible.times.deadline,
        seats=seats,
        view=msgspec.json.decode(msgspec.json.encode(visible.view)),
    )


def scene(viewer: Viewer, mine: Collection[int]) -> schemas.Scene:
    """`mine` are the ids of the characters that the viewer writes for."""
    thread = viewer.thread
    cast = {
        character.pk: str(character) for character in thread.cast.all() if character.status not in Character.UNLISTED
    }
    return schemas.Scene(
        id=thread.pk,
        url=settings.SITE_URL + thread.get_absolute_url(),
        title=thread.title,
        campaign=thread.campaign.name,
        board=thread.board.name if thread.board else None,
        closed=thread.locked,
        cast=list(cast.values()),
        waiting_on=cast.get(thread.waiting_on_id or 0),
        my_move=thread.waiting_on_id in mine and not thread.locked,
    )


def post(entry: VisiblePost) -> schemas.Post:
    return schemas.Post(
        key=entry.key,
        url=settings.SITE_URL + url("post", entry.key),
        number=entry.number,
        created_at=entry.created_at,
        author=None if entry.by_referee else entry.author,
        imported=bool(entry.old_name),
        seat=entry.seat or None,
        story=_story(entry.words) if entry.words else None,
        orders=entry.orders,
        summary=entry.lead,
        events=[schemas.Event.model_validate(event, from_attributes=True) for event in entry.events],
        rewound=entry.struck,
    )


def _story(words: VisibleText) -> schemas.Story:
    return schemas.Story(
        text=words.text,
        html=words.html,
        character=words.character,
        out_of_character=words.out_of_character,
        whisper=bool(words.whisper_to),
        rolls=[schemas.FreeRoll.model_validate(roll, from_attributes=True) for roll in words.rolls],
        edited_at=words.edited_at,
    )


def preview(checked: Preview) -> schemas.Preview:
    return schemas.Preview(
        lines=[schemas.Line.model_validate(line, from_attributes=True) for line in checked.lines],
        refusal=refused(checked.refusal) if checked.refusal else None,
        summary=checked.summary,
        offers=[schemas.Offer(label=offer.label, order=offer.line(), note=offer.note) for offer in checked.offers],
    )
