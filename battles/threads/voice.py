"""What the composer offers: who speaks, who hears, and whose post comes next."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.forum.draft import Draft
from battles.visibility.access import Viewer
from battles.visibility.characters import Face, speakers
from battles.visibility.whispers import SEVERAL, Listeners, offered

SOMEONE_ELSE = "new"


@dataclass(frozen=True, kw_only=True)
class Voices:
    speakers: list[Face]
    speaker: str  # the form's value for the one who is chosen
    cast: Sequence[Face]  # any of whom can be named to post next
    whispers: list[tuple[str, str]]
    to: str
    players: list[tuple[int, str]]  # who can be mentioned, or ticked for a whisper
    ticked: list[str]
    named_gms: str

    @property
    def names(self) -> list[str]:
        return [name for _, name in self.players]


def voices_for(viewer: Viewer, draft: Draft, seat_speaker: int | None = None, cast: Sequence[Face] = ()) -> Voices:
    """A draft whose reader has gone keeps its choice, and is refused; the form must not fall back to everyone."""
    present = offered(viewer, draft.to) if viewer.user_id else Listeners({}, {})
    whispers, to = present.choices(), SEVERAL if "," in draft.to else draft.to
    if to and to not in dict(whispers):
        whispers.append((to, "someone who cannot read it"))
    faces, likeliest = speakers(viewer)
    if any(face.pk == seat_speaker for face in faces):
        likeliest = seat_speaker
    if draft.character:
        speaker = SOMEONE_ELSE
    elif draft.token:  # it has been sent, and its choice stands
        speaker = draft.speaker
    else:
        speaker = str(likeliest or "")
    return Voices(
        speakers=faces,
        speaker=speaker,
        cast=cast,
        whispers=whispers,
        to=to,
        players=sorted(present.players.items(), key=lambda player: player[1].casefold()),
        ticked=draft.to.split(",") if to == SEVERAL else [],
        named_gms=" ".join(map(str, present.gms)),
    )
