from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Selection:
    """All that a page holds of a turn. The server keeps none of it."""

    orders: str = ""
    unit: str = ""
    focus: str = ""
    armed: str = ""  # the key of an offer that waits to be aimed
    left_out: tuple[str, ...] = ()  # of that offer's members
    suggested: tuple[str, ...] = ()  # a seal of each unit's orders that the computer wrote
    standing: bool = False  # these are standing orders, for a turn that is still to come
