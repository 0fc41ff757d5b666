"""What every ask has, and the choices among listed options that are put to players."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from moderati.engine.codec import decode
from moderati.engine.table import Side
from moderati.errors import IllegalAnswerError

__all__ = ["MOST_CANDIDATES", "Ask", "Choose", "Decision", "Option", "Pick"]

T = TypeVar("T")

MOST_CANDIDATES = 200


@dataclass(slots=True, kw_only=True)
class Ask(Generic[T]):
    """Something that a step needs from the world: from a player, the dice or the tape."""

    kind: ClassVar[str]
    answer_type: ClassVar[Any]

    topic: str  # what it is about, for bots and standing answers: order, target, hit...
    prompt: str
    side: Side | None = None  # who answers; None lets either side
    unit: str = ""
    secret: bool = False  # shown only to its side, and asked even when one answer is legal
    seat: str = ""  # left empty, the unit's seat or else the side's first
    id: str = ""

    def check(self, answer: T) -> None:
        """Raise IllegalAnswerError, with the reason, unless the answer is legal."""

    def read(self, raw: object) -> T:
        """A legal answer from its JSON form."""
        try:
            answer: T = decode(raw, self.answer_type)
        except ValueError as error:
            raise IllegalAnswerError(f"That is not an answer to a {self.kind} ask: {error}.") from error
        self.check(answer)
        return answer

    def terms(self) -> object:
        """What an answer depends on. It holds no coordinates, so that it is the same on screen and at a table."""
        return ""

    def fingerprint(self) -> str:
        return f"{self.kind}|{self.topic}|{self.side or ''}|{self.unit}|{self.terms()}"

    def fits(self, fingerprint: str) -> bool:
        own = self.fingerprint()
        # Some older saves hold 2.0 where we write 2.
        return own == fingerprint or re.sub(r"\.0\b", "", own) == re.sub(r"\.0\b", "", fingerprint)


@dataclass(slots=True, kw_only=True)
class Decision(Ask[T]):
    """An ask to a player."""

    def candidates(self) -> Sequence[T]:
        """A finite, ordered list of legal answers. A person may give any answer that `check` accepts."""
        raise NotImplementedError

    def is_forced(self) -> bool:
        return len(self.candidates()) == 1

    def pick(self, luck: int) -> T:
        """One of the candidates, each as likely as the next if `luck` is a large random number."""
        candidates = self.candidates()
        return candidates[luck % len(candidates)]


class Option(NamedTuple):
    id: str
    label: str
    note: str = ""
    cost: int = 0
    value: Any = None  # what the option stands for, for bots and previews


@dataclass(slots=True, kw_only=True)
class Choose(Decision[str]):
    """One of the options, answered by its id."""

    kind = "choose"
    answer_type = str

    options: Sequence[Option]
    decline: str = ""  # the id of the option that does nothing
    about: Any = None  # the situation, for bots and previews: an attack, a batch of hits, repair dice
    refused: Sequence[Option] = ()  # what a player may expect to find here, with the reason why not as its note
    advice: str = ""  # the option that usually pays, for a bot that knows nothing of the topic

    def candidates(self) -> Sequence[str]:
        return [option.id for option in self.options]

    def is_forced(self) -> bool:
        return len(self.options) == 1

    def pick(self, luck: int) -> str:
        return self.options[luck % len(self.options)].id

    def check(self, answer: str) -> None:
        for option in self.options:
            if option.id == answer:
                return
        for option in self.refused:
            if option.id == answer:
                raise IllegalAnswerError(f"{option.label}: {option.note}.")
        raise IllegalAnswerError(f"{answer[:40]!r} is not one of the options: {', '.join(self.candidates())}.")


@dataclass(slots=True, kw_only=True)
class Pick(Decision[tuple[str, ...]]):
    """Several of the options, within a count and a budget."""

    kind = "pick"
    answer_type = tuple[str, ...]

    options: Sequence[Option]
    least: int = 0
    most: int = 99
    budget: int = 0
    about: Any = None

    def excess(self, picked: Sequence[Option]) -> str:
        """Why these options are too much to take together. Adding another never mends that."""
        cost = 0
        for option in picked:
            cost += option.cost
        return f"That costs {cost}, and there is {self.budget} to spend." if cost > self.budget else ""

    def fault(self, answer: tuple[str, ...]) -> str:
        """Why this is no legal pick; empty if it is one."""
        options = {option.id: option for option in self.options}
        if unknown := [each for each in answer if each not in options]:
            return f"{unknown[0][:40]!r} is not one of the options."
        if len(set(answer)) < len(answer):
            return "Each option can be picked once."
        if not self.least <= len(answer) <= self.most:
            most = min(self.most, len(options))
            return f"Pick {self.least}." if self.least == most else f"Pick from {self.least} to {most}."
        return self.excess([options[each] for each in answer])

    def check(self, answer: tuple[str, ...]) -> None:
        if fault := self.fault(answer):
            raise IllegalAnswerError(fault)

    def _legal(self) -> Iterator[tuple[str, ...]]:
        """Smallest first. Only affordable picks are grown, so the work is in step with what is yielded."""
        if self.excess(()):
            return
        if self.least <= 0:
            yield ()
        options = list(self.options)
        growing: list[tuple[tuple[Option, ...], tuple[str, ...], int, int]] = [((), (), 0, self.budget)]
        for picked, ids, start, left in growing:
            for index in range(start, len(options) if len(picked) < self.most else 0):
                option = options[index]
                if option.cost <= left and not self.excess(more := (*picked, option)):
                    growing.append((more, named := (*ids, option.id), index + 1, left - option.cost))
                    if len(more) >= self.least:
                        yield named

    def candidates(self) -> Sequence[tuple[str, ...]]:
        return list(islice(self._legal(), MOST_CANDIDATES))

    def is_forced(self) -> bool:
        return len(list(islice(self._legal(), 2))) == 1
