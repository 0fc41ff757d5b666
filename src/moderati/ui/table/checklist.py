"""A phase's checklist, ready to show: the boxes that ask the same thing are put together."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from moderati.abilities import on_sheets
from moderati.abilities.stratagems.moments import Hand
from moderati.engine.effects import Hooks
from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.games.game import Game
from moderati.games.table import checklists
from moderati.games.table.sheets.ticks import Tick
from moderati.ui.controls import Thing, things_of

_LEADS = {"roll": "Tick each that rolled {}.", "tape": "Tick those {}.", "aura": "Tick those {}."}


@dataclass(slots=True)
class Line:
    name: str
    texts: list[str] = field(default_factory=list)
    boxes: dict[str, list[tuple[str, Thing]]] = field(default_factory=dict)  # by what ticking one says
    asks: bool = False  # it will bring up a question
    enforced: bool = True
    done: bool = False


@dataclass(frozen=True)
class Checklist:
    """Its items are tried only if the page asks about them, which it seldom does while a sheet is open."""

    game: Game
    part: str
    state: State
    hooks: Hooks

    @cached_property
    def lines(self) -> list[Line]:
        return _lines(self.game, self.part, self.state, self.hooks)

    @property
    def needs_a_look(self) -> bool:
        """It has a box, or something to do at the table."""
        return any(item.ticks or item.to_do for item in checklists.items(self.game, self.part))

    @property
    def asks_who_is_first(self) -> bool:
        items = checklists.items(self.game, self.part)
        return any(item.task and item.task.name == checklists.INITIATIVE for item in items)


def _lines(game: Game, part: str, state: State, hooks: Hooks) -> list[Line]:
    items, lines = checklists.items(game, part), dict[str, Line]()

    def line(name: str) -> Line:
        return lines.setdefault(name, Line(name))

    if part == checklists.CLOSING and state.phase == "end":
        for label, text in _done_already(game):
            line(label).texts.append(_without(label, text))
            line(label).done = True
    for item in items:
        task = item.task
        name = task.label if task else "Units not entered"
        for tick in item.ticks:
            line(tick.source or name).boxes.setdefault(_lead(tick), []).append((tick.key, _thing(tick, state)))
        effect = hooks.find(task.effect) if task else None
        if task and (task.name == checklists.INITIATIVE or task.effect == Hand.id):
            continue
        # What a card would tell is not yet so, and may still be a secret.
        told = [] if effect or item.ticks else [_without(name, event.text) for event in item.events]
        reminder = [effect.reminders[state.phase]] if effect and state.phase in effect.reminders else []
        asked = item.question and not item.question.secret and not reminder
        texts = [*reminder, *(item.to_do or told), *([item.question.prompt] if asked and item.question else [])]
        if texts:
            line(name).texts = list(dict.fromkeys([*line(name).texts, *texts]))
            line(name).asks |= item.question is not None
    for unit in state.fielded() if state.phase == "end" else ():
        for rule in on_sheets.reminders(state, hooks, unit, "end"):
            lines.setdefault(rule.name, Line(rule.name, [rule.summary], enforced=False))
    return list(lines.values())


def _done_already(game: Game) -> list[tuple[str, str]]:
    """A step that asks nothing runs as the End phase opens, and the players must still see what it did."""
    since = takewhile(lambda entry: entry.task.name not in ("phase", checklists.CHECKLIST), reversed(game.battle.log))
    ran = [entry for entry in since if entry.scheduled][::-1]
    return [(entry.task.label, event.text) for entry in ran for event in entry.events if event.audience is None]


def _without(heading: str, text: str) -> str:
    return text.removeprefix(f"{heading}: ").removeprefix(f"{heading.removesuffix('s')}: ")


def _lead(tick: Tick) -> str:
    return (
        _LEADS[tick.kind].format(tick.when)
        if tick.kind in _LEADS
        else f"Tick if it {'is ' * (tick.when == 'used')}{tick.when}."
    )


def _thing(tick: Tick, state: State) -> Thing:
    return Thing(tick.who, tick.who.title(), tick.who) if tick.who in SIDES else things_of(state, [tick.who])[tick.who]
