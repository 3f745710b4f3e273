"""Power combat: starships that spend a power budget (P1 to P26)."""

from ships.rules.power.rule_set import POWER

__all__ = ["POWER"]
