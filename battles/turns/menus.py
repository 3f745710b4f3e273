"""What a gesture could mean, when it could mean several things."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from battles.engine.controls import FIRE_ALL
from battles.engine.protocol import Aim, Offer

LONGEST_SHORT_LABEL = 32  # characters, which make two lines of half a phone's width


@dataclass(frozen=True, kw_only=True)
class MenuItem:
    """A button, and the gesture that it sends."""

    gesture: str
    key: str = ""
    value: str = ""
    label: str
    note: str = ""
    odds: str = ""
    icon: str = ""
    group: str = ""
    is_spent: bool = False

    @property
    def is_wordy(self) -> bool:
        """By its label alone, which stays the same when it is spent."""
        return len(self.label) > LONGEST_SHORT_LABEL


@dataclass(frozen=True)
class Menu:
    title: str
    items: Sequence[MenuItem] = ()
    amount_of: Offer | None = None
    is_full: bool = False  # it lists every order
    note: str = ""  # true of every item


QUICK = "Whole turns"
WHOLE_TURNS = (
    MenuItem(gesture="repeat", label="Repeat my last turn", icon="restart", group=QUICK),
    MenuItem(gesture="suggest", label="Suggest orders", note="What the computer would do", icon="chip", group=QUICK),
)
FLEET = "All of yours that have no orders"
FLEET_TURNS = (
    MenuItem(gesture="fleet", key=FIRE_ALL.key, label="All fire on the target", icon=FIRE_ALL.icon, group=FLEET),
    MenuItem(gesture="fleet", key="repeat", label="All repeat their last turn", icon="restart", group=FLEET),
    MenuItem(gesture="fleet", key="suggest", label="Suggest orders for all", icon="chip", group=FLEET),
)


def offer_item(offer: Offer, is_spent: bool = False) -> MenuItem:
    asks_more = bool(offer.aims) or len(offer.amounts or ()) > 1
    return MenuItem(
        gesture="pick",
        key=offer.key,
        label=f"{offer.label}…" if asks_more else offer.label,
        note="" if is_spent else offer.note,
        icon=offer.kind,
        group=offer.group,
        is_spent=is_spent,
    )


def aim_item(offer: Offer, aim: Aim) -> MenuItem:
    name = aim.value.strip('"')
    is_open_ended = offer.label.split()[-1] in ("at", "to", "toward", "in", "into")
    return MenuItem(
        gesture="give",
        key=offer.key,
        value=aim.value,
        label=f"{offer.label} {name}" if is_open_ended else f"{offer.label}: {name}",
        note=" · ".join(filter(None, [aim.note, offer.note])),
        odds=aim.odds,
        icon=offer.kind,
    )


def aims_menu(offer: Offer) -> Menu:
    """The offer's note is given once, where it has room."""
    items = [replace(aim_item(offer, aim), note=aim.note) for aim in offer.aims]
    return Menu(offer.label, items, note=offer.note)


def full_menu(at_first: Iterable[Offer], now: Iterable[Offer], has_fleet: bool) -> Menu:
    """What the draft has used up keeps its place, and what it has made possible follows its group."""
    current = {offer.key: offer for offer in now}
    groups: dict[str, list[MenuItem]] = {}
    for key, offer in ({offer.key: offer for offer in at_first} | current).items():
        groups.setdefault(offer.group, []).append(offer_item(offer, is_spent=key not in current))
    items = [item for group in groups.values() for item in group]
    fleet_turns = FLEET_TURNS if has_fleet else ()
    return Menu("More orders", [*fleet_turns, *WHOLE_TURNS, *items], is_full=True)
