"""Each game's part in the leak test, in a module named for its rules id.

`begin(cast)` starts a battle of Ada against Kor. `secrets(cast, thread)` does secret things, and yields after each.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Told:
    """Yielded after a deed of which everyone learns something, but not this."""

    what: str
    but_not: str
