"""A report in brief. Stored events never change, so all merging and ordering is done as they are read."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from battles.engine.events import Event, Weight

LEAD_CLAUSES = 3
MOST_NAMED = 6
# What is said of each unit in turn, and how it is said of several.
PLURALS = {
    " is ready": " are ready",
    "’s orders are sealed": " have sealed their orders",
    "’s sealed orders are replaced": " have replaced their sealed orders",
    " misses the deadline, and holds": " miss the deadline, and hold",
}
SEALING_RULES = ("C3", "C5", "C17")


def lead(events: Sequence[Event]) -> str:
    """The one plain sentence that a report opens with."""
    told = clauses(events)
    return "; ".join(told) + "." if told else ""


def clauses(events: Sequence[Event], every_hit: bool = False) -> list[str]:
    """Losses, and then the weightiest of the rest in the order they happened. The last counts what is left out."""
    told = [event for event in merged(events, MOST_NAMED) if event.weight > Weight.DETAIL]
    told = _losses_first(told) or list(events)
    weightiest = sorted(range(len(told)), key=lambda place: -told[place].weight)[:LEAD_CLAUSES]
    chosen = [
        event.text
        for place, event in enumerate(told)
        if place in weightiest or (every_hit and event.weight > Weight.ROUTINE and _marked(event, "damage"))
    ]
    left_out = len(told) - len(chosen)
    return [*chosen, f"and {left_out:,} more"] if left_out else chosen


def merged(events: Sequence[Event], most_named: int | None = None) -> list[Event]:
    """With one line for each run of units of which the same is said."""
    lines: list[Event] = []
    for is_repeated, run in groupby(events, key=lambda event: bool(_ending(event))):
        if not is_repeated:
            lines += run
            continue
        alike: dict[str, list[Event]] = {}
        for event in run:
            alike.setdefault(_ending(event), []).append(event)
        lines += [_as_one(same, ending, most_named) for ending, same in alike.items()]
    return lines


def is_sealing(event: Event) -> bool:
    """It tells only that orders are in, and nothing of what they do."""
    return event.rule in SEALING_RULES and event.weight <= Weight.ROUTINE and not event.marks


def _ending(event: Event) -> str:
    if event.weight > Weight.ROUTINE or event.throws or event.marks:
        return ""
    return next((ending for ending in PLURALS if event.text.endswith(ending)), "")


def _as_one(events: Sequence[Event], ending: str, most_named: int | None) -> Event:
    names = list(dict.fromkeys(event.text.removesuffix(ending) for event in events))
    if len(names) == 1:
        return events[0]
    if most_named and len(names) > most_named:
        names[most_named - 1 :] = [f"{len(names) - most_named + 1} more"]
    return replace(events[0], text=f"{', '.join(names[:-1])} and {names[-1]}{PLURALS[ending]}")


def _losses_first(events: Sequence[Event]) -> list[Event]:
    """Each with the fire that caused it."""
    losses, rest = [], list(events)
    for loss in events:
        wreck = _marked(loss, "wreck")
        if not wreck or loss.weight < Weight.DECISIVE:
            continue
        rest.remove(loss)
        cause = next((event for event in rest if _marked(event, "damage") == wreck), None)
        if cause is None:
            losses.append(loss)
            continue
        rest.remove(cause)
        losses.append(replace(loss, text=f"{loss.text} ({cause.text})", marks=cause.marks))
    return [*losses, *rest]


def _marked(event: Event, kind: str) -> str:
    """The place, if that is the event's one mark."""
    return event.marks[0].target if len(event.marks) == 1 and event.marks[0].kind == kind else ""
