"""The foot of the page: the question of each step under way, what has just happened, and the way to the next phase."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from moderati.engine.asks import Ask, Choose
from moderati.engine.events import Event
from moderati.engine.log import OpenStep
from moderati.engine.proposals import Lay
from moderati.engine.state import State
from moderati.engine.table import Terrain
from moderati.games.actions import task_id
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.table import checklists, due, manual_activations, set_up
from moderati.games.table.levels import DICE, level_of
from moderati.games.table.sheets.progress import waiting_ask
from moderati.render.battle_map import table_map
from moderati.render.drawing import to_svg
from moderati.rules.sequence import PHASES
from moderati.ui.controls import Control, control_of
from moderati.ui.table.checklist import Checklist

NO_ODDS = "no-odds"  # a seat's setting
_MOST_LATEST = 12
_TOLD_WITH_A_QUESTION = 3

# The usual answer to each of these asks leads straight to another, so one tap answers both.
_JOINED = {"defence": ("none", "save"), "boost": ("none", "journey")}


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    step: OpenStep
    label: str
    told: list[Event]
    control: Control | None  # None: only the other side may answer
    joined: Control | None = None  # for the ask that follows the option `joined_to`
    joined_to: str = ""
    waiting_for: str = ""
    own: bool = False
    unfolded: bool = False
    map: str = ""


def values(game: Game, viewer: Viewer, query: Mapping[str, str]) -> dict[str, Any]:
    view, onward = game.view(viewer), due.next_phase(game)
    state = view.state
    asking = [step for step in reversed(game.battle.open) if not waiting_ask(game, step)]
    questions = sorted((_question(game, viewer, step) for step in asking), key=lambda q: (not q.unfolded, not q.own))
    moment, level = f"{state.round}-{state.phase}", level_of(game, viewer.seat)
    listed = level != DICE and state.phase in PHASES and not game.over
    closing = Checklist(game, checklists.CLOSING, state, view.hooks) if listed else None
    steps, unheard = ([], {}) if listed else (due.due_now(game), manual_activations.unheard(state, view.hooks))
    return {
        "level": level,
        "phases": PHASES,
        "questions": [*questions[:1], *(replace(each, unfolded=False) for each in questions[1:])],
        "latest": [] if questions or game.over else _latest(game),
        "due": steps,
        "closing": closing,
        "unheard": [(state.units[unit], manual_activations.OVERLOAD not in names) for unit, names in unheard.items()],
        "listeners": list(dict.fromkeys(name for names in unheard.values() for name in names)),
        "onward": onward and {"due": task_id(onward), "round": state.round},
        "onward_name": onward and _short_name(onward.detail, state),
        "loose_ends": bool(unheard) or any(each.asks for each in steps),
        "moment": moment,
        "leaving": query.get("leaving") == moment and not questions,
        "each_knight": query.get("each", ""),
        "first_unknown": any(task.name == checklists.INITIATIVE for task in game.battle.state.agenda),
        "sheet": None,
        "terminal": None,
    }


def _short_name(phase: str, state: State) -> str:
    if phase == "round-over":
        return "Score" if state.round >= state.rounds else f"Round {state.round + 1}"
    return {"scoring": "Score", "strategy": "Begin", "damage-control": "Repairs"}.get(phase) or PHASES[phase]


def _latest(game: Game) -> list[Event]:
    """What came of the last tap. The phone may be lying on the table, so no secret is among it."""
    log = game.battle.log
    since = log[game.marks[-1].entries :] if game.marks else []
    if log and log[-1].serial == 0:  # a note, such as of an undo
        since = log[-1:]
    told = [event for entry in since for event in entry.events if event.audience is None]
    told += [e for step in game.battle.open for e in game.battle.attempt(step).events if e.audience is None]
    in_checklist = game.battle.state.phase == "set-up"
    return [event for event in told if not (in_checklist and event.kind == "instruction")][-_MOST_LATEST:]


def _question(game: Game, viewer: Viewer, step: OpenStep) -> Question:
    attempt = game.battle.attempt(step)
    # A step that opened by itself would otherwise hide what the steps before it have just told.
    before = _latest(game) if attempt.state.phase in due.IN_ORDER else []
    told = [event for event in (*before, *attempt.events) if event.shown_to(viewer.sees)][-_TOLD_WITH_A_QUESTION:]
    label = set_up.STAGES.get(set_up.stage_of(step.task), step.task.label)
    ask = next((ask for ask in game.asks(viewer) if ask.id in step.waiting), None)
    if ask is None:
        names = dict.fromkeys(game.seats[each.seat].name for each in attempt.asks if each.seat)
        return Question(step=step, label=label, told=told, control=None, waiting_for=" and ".join(names))
    state, settings = attempt.state.seen_by(viewer.sees), game.seats[viewer.seat].settings
    own = ask.seat in viewer.seats
    joined_to, joined = joined_ask(game, ask)
    if joined and game.mode.standing_answer(game, joined) is None:
        joined = None
    return Question(
        step=step,
        label=label,
        told=told,
        control=_control(game, ask, state, odds=not settings.get(NO_ODDS)),
        joined=control_of(joined, state, game.battle.rulebook.hooks(state.effects)) if joined else None,
        joined_to=joined_to if joined else "",
        waiting_for=game.seats[ask.seat].name if ask.seat else "",
        own=own,
        unfolded=own or step.scheduled or step.task.side == viewer.side or game.is_shared(viewer),
        map=layout_map(state, ask.layouts[0])
        if isinstance(ask, Lay) and ask.layouts and ask.topic == "terrain"
        else "",
    )


def _control(game: Game, ask: Ask[Any], state: State, *, odds: bool) -> Control:
    key = "control", ask.id, odds
    if key not in game.memo:
        game.memo[key] = control_of(ask, state, game.battle.rulebook.hooks(state.effects), odds=odds)
    control: Control = game.memo[key]
    return control


def joined_ask(game: Game, ask: Ask[Any]) -> tuple[str, Ask[Any] | None]:
    if not isinstance(ask, Choose) or ask.topic not in _JOINED:
        return "", None
    option, topic = _JOINED[ask.topic]
    if ("after", ask.id) not in game.memo:
        game.memo["after", ask.id] = due.ask_after(game, ask, option)
    following: Ask[Any] | None = game.memo["after", ask.id]
    return option, following if following and following.topic == topic else None


def layout_map(state: State, pieces: tuple[Terrain, ...]) -> str:
    """The zones with a suggested layout; empty if the pieces have no shapes to draw."""
    if not any(piece.shape for piece in pieces):
        return ""
    return Markup(to_svg(table_map(replace(state.table, terrain=pieces, markers={}), measured=False), themed=True))
