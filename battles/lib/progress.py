"""Long work as a generator, which can be paused wherever it yields. It holds no transaction open as it does."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Progress(NamedTuple):
    stage: str
    done: int
    total: int

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done // max(1, self.total))


Work = Generator[Progress, None, Result]


def finish(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
