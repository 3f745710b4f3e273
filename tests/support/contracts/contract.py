from dataclasses import dataclass


@dataclass(frozen=True)
class Contract:
    page: str
    rule_ids: tuple[str, ...]  # each needs a worked case
    setups: dict[str, dict]
    reinforcement: dict
    annexes: tuple[str, ...] = ()


def numbered(**most):
    return tuple(f"{letter}{number}" for letter, last in most.items() for number in range(1, last + 1))
