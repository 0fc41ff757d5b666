"""What the three kinds of proposal share: a fixed list of plans, of which only some work out."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
P = TypeVar("P")


class Offer(Protocol[T]):
    """One proposal on one scene."""

    def candidates(self) -> Sequence[T]: ...

    def pick(self, luck: int) -> T: ...

    def has_room(self) -> bool: ...

    def fault(self, answer: T) -> str:
        """Why the answer is not legal; empty if it is."""


class Menu(Generic[P, T]):
    """Plans that are tried only when they are needed, and only once. A plan that fails gives None."""

    def __init__(self, plans: Sequence[P], attempt: Callable[[P], T | None]) -> None:
        self._plans = plans
        self._attempt = attempt
        self._tried: dict[int, T | None] = {}
        self._any: bool | None = None

    def _answer(self, index: int) -> T | None:
        if index not in self._tried:
            self._tried[index] = self._attempt(self._plans[index])
        return self._tried[index]

    def __iter__(self) -> Iterator[T]:
        return (answer for index in range(len(self._plans)) if (answer := self._answer(index)) is not None)

    def answers(self) -> list[T]:
        return list(dict.fromkeys(self))

    def has_any(self) -> bool:
        if self._any is None:
            # Neighbouring plans tend to fail together, so a shuffled order finds one sooner.
            self._any = self.pick(0) is not None
        return self._any

    def gave(self, answer: T) -> bool:
        return answer is not None and answer in self._tried.values()

    def pick(self, luck: int, *, or_none: bool = False) -> T | None:
        """The first plan that works, in an order shuffled by `luck`. With `or_none`, None is one more such plan."""
        left = list(range(-1 if or_none else 0, len(self._plans)))
        while left:
            place = luck % len(left)
            index, left[place] = left[place], left[-1]
            left.pop()
            if index < 0:
                return None
            if (answer := self._answer(index)) is not None:
                return answer
            luck = ((luck * 6364136223846793005 + 1442695040888963407) % 2**64) >> 11
        return None
