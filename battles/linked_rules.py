"""What a game must say for its battles to open others."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from battles.engine.protocol import Fact, Outcome

if TYPE_CHECKING:
    from battles.models import Battle


@dataclass(frozen=True, kw_only=True)
class ChildBattleSpec:
    """A child battle. Anyone who can read the parent can read it, so it must hold nothing that is hidden there."""

    title: str
    setup: Mapping[str, Any]
    commanders: Mapping[str, str]  # each of its sides, and the parent's unit whose player commands it


class LinkedBattleRules(ABC):
    """`state` is always the parent's, and the parent's rules must not let it end while a unit is away."""

    rules_id: str  # the game that the children are
    noun: str

    @abstractmethod
    def leaving(self, state: Any) -> Sequence[str]:
        """The units that orders have sent off, and that have yet to leave."""

    @abstractmethod
    def away(self, state: Any) -> Sequence[str]: ...

    @abstractmethod
    def stands_still(self, state: Any) -> bool:
        """Whether the parent can only wait for its children."""

    @abstractmethod
    def provision(self, parent: "Battle") -> None:
        """Copy from the campaign what its children will need. It runs as the battle opens, and as each unit comes."""

    @abstractmethod
    def copy_provisions(self, original: "Battle", sandbox: "Battle") -> None: ...

    @abstractmethod
    def child_spec(self, parent: "Battle", state: Any, unit: str) -> ChildBattleSpec:
        """For a unit that has just left."""

    @abstractmethod
    def result(self, state: Any, unit: str, outcomes: Sequence[Outcome]) -> dict[str, Fact]:
        """The child's outcomes, as the facts that the unit comes back with."""
