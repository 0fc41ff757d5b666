"""A battle gathered for telling: its forces, its rounds and its score. The terminal and the report both read it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from moderati.engine.battle import Battle
from moderati.engine.codec import decode
from moderati.engine.events import Event
from moderati.engine.state import Award, State
from moderati.engine.table import SIDES, Side
from moderati.render.story import Passage, passages
from moderati.scenarios import reference
from moderati.scenarios.cards.deployment import OWN_MAP
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.house_rules.in_force import changes_in, house_rules_in, in_force
from moderati.scenarios.start import HOUSE_RULES

COLUMNS = ("primary", "secondary", "stratagems")


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """How a battle came about, which its state does not say."""

    code: str = ""
    seed: str = ""
    bots: dict[Side, str] = field(default_factory=dict)
    warnings: dict[Side, tuple[str, ...]] = field(default_factory=dict)
    house_rules: tuple[str, ...] = ()  # the keys that they change; the state itself holds the rules


@dataclass(frozen=True, slots=True)
class Chapter:
    """The set-up, or one round."""

    round: int
    passages: list[Passage]
    state: State  # as it ended

    @property
    def title(self) -> str:
        return f"{round_word(self.state)} {self.round}" if self.round else "Set-up"


class RoundEnds(dict[int, State]):
    """The state at the end of each round. Make `note` a battle's `after_step`, or read them back from the log."""

    def note(self, battle: Battle) -> None:
        self[battle.state.round] = battle.state.clone()

    @classmethod
    def from_log(cls, battle: Battle) -> "RoundEnds":
        ends = cls()
        for _, data in battle.history():
            if data["round"] not in ends:
                ends[data["round"]] = decode(data, State)
        return ends


class Chronicle:
    def __init__(self, battle: Battle, ends: Mapping[int, State], origin: Origin) -> None:
        """Of a battle that is not over, it tells only what a spectator may know."""
        self.origin = origin
        self.state = battle.state
        self.steps = [[e for e in entry.events if battle.over or e.shown_to(None)] for entry in battle.log]
        self._ends = {**ends, self.state.round: self.state}
        self._effects = battle.rulebook.effects
        self._house_rules = house_rules_in(self.state)

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step]

    @property
    def cards(self) -> list[tuple[reference.Entry, Side | None]]:
        """The cards, mission and options in force, each with its holder."""
        known = [each for each in self.state.effects if self._effects[each.id].kind in reference.KINDS]
        in_play = [(in_force(reference.entry(each.id), self._house_rules), each.side) for each in known]
        kinds = list(reference.KINDS)
        return sorted(in_play, key=lambda each: kinds.index(each[0].kind))

    @property
    def title(self) -> str:
        return battle_title({card.kind: card.name for card, _ in self.cards})

    @property
    def house_changes(self) -> list[str]:
        """What house rules changed, in sentences. An older save has only their keys."""
        return changes_in(self.state) if HOUSE_RULES in self.state.notes else list(self.origin.house_rules)

    @property
    def reconstructed(self) -> bool:
        """Whether the map is ours, and not the players' own."""
        own = OWN_MAP in self.state.memory or any(
            card.id in self._house_rules.maps or f"maps.{card.id}" in self.origin.house_rules for card, _ in self.cards
        )
        return not own

    @property
    def result(self) -> str:
        return self.state.verdict.reason if self.state.verdict else "This battle is not over yet."

    @property
    def reckoning(self) -> list[Event]:
        """What was told as the battle was scored, apart from the awards and the result."""
        reasons = tuple(f"{award.reason}." for award in self.state.awards)
        scoring = (event for event in self.events if event.phase == "scoring" and event.kind != "verdict")
        return [event for event in scoring if not event.text.endswith(reasons)]

    def chapters(self, *, verbose: bool = False) -> list[Chapter]:
        states = [self._ends[number] for number in sorted(self._ends)]
        chapters = []
        for state in states:
            steps = [[e for e in step if e.round == state.round and e.phase != "scoring"] for step in self.steps]
            chapters.append(Chapter(state.round, passages(steps, states, verbose=verbose), state))
        return chapters

    def names_of(self, rules: Iterable[str], besides: str = "") -> list[str]:
        """The names of cards, leaving out those that a sentence has already."""
        names = (self._effects[rule].name if rule in self._effects else rule for rule in rules)
        return [name for name in names if name.lower() not in besides.lower()]

    def awards(self, side: Side) -> list[Award]:
        own = [award for award in self.state.awards if award.side == side]
        return sorted(own, key=lambda award: (*COLUMNS, award.column).index(award.column))

    def source_of(self, award: Award) -> str:
        return "".join(self.names_of(filter(None, [award.rule]))) or award.column.title()

    def reason_for(self, award: Award) -> str:
        return award.reason.removeprefix(f"{self.source_of(award)}, ")

    def reminders(self, side: Side) -> list[str]:
        """The rules on a side's list that are not enforced, each with the units that have it."""
        holders: dict[str, list[str]] = {}
        for unit in self.state.units_of(side):
            for reminder in unit.entry.reminders:
                holders.setdefault(reminder, []).append(unit.id.upper())
        return [*self.state.armies[side].reminders, *(f"{rule} ({', '.join(ids)})" for rule, ids in holders.items())]

    def as_json(self) -> dict[str, object]:
        state = self.state
        return {
            "winner": state.verdict.winner if state.verdict else None,
            "rounds": state.round,
            "over": state.over,
            "result": self.result,
            "code": self.origin.code or None,
            "seed": int(self.origin.seed) if self.origin.seed else None,
            "vp": {side: {column: state.vp(side, column) for column in COLUMNS} for side in SIDES},
            "awards": [
                {"side": award.side, "vp": award.vp, "rule": award.rule, "reason": award.reason}
                for award in state.awards
            ],
            "warnings": {side: list(self.origin.warnings.get(side, ())) for side in SIDES},
            "not_enforced": {side: self.reminders(side) for side in SIDES},
            "events": [
                {
                    "round": event.round,
                    "phase": event.phase,
                    "text": event.text,
                    "rules": list(event.rules),
                    "kind": event.kind,
                }
                for event in self.events
            ],
        }


def battle_title(names: Mapping[str, str]) -> str:
    """From the names of the cards in force, by kind: "Conquest on a Hive World"."""
    title, planet = names.get("mission") or names.get("primary") or "A battle", names.get("planetary")
    return f"{title} on {'an' if planet[0] in 'AEIOU' else 'a'} {planet}" if planet else title


def round_word(state: State) -> str:
    """Warhammer 40,000 has turns where Titanicus has rounds."""
    return "Turn" if is_event(state) else "Round"
