"""What the three kinds of proposal share: a fixed list of plans, of which only some work out."""

from collections.abc import Callable, Sequence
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
    """Plans that are tried only when they are needed, and only once. A plan that fails gives None.

    Its owner keeps `tried`, and not the menu, which would point back at it and so wait for the garbage collector.
    """

    def __init__(self, plans: Sequence[P], attempt: Callable[[P], T | None], tried: dict[int, T | None]) -> None:
        self._plans = plans
        self._attempt = attempt
        self._tried = tried

    def _answer(self, index: int) -> T | None:
        if index not in self._tried:
            self._tried[index] = self._attempt(self._plans[index])
        return self._tried[index]

    def answers(self) -> list[T]:
        found = [self._answer(index) for index in range(len(self._plans))]
        return list(dict.fromkeys(answer for answer in found if answer is not None))

    def has_any(self) -> bool:
        for answer in self._tried.values():
            if answer is not None:
                return True
        # Neighbouring plans tend to fail together, so a shuffled order finds one sooner.
        return self.pick(0) is not None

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
