"""Changing the battle itself by hand: the round, VP, markers and terrain."""

from collections.abc import Callable, Mapping

from moderati.abilities.stratagems.assets import Asset
from moderati.engine.state import Award, State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Marker, Side
from moderati.errors import IllegalAnswerError, UnknownIdError
from moderati.games.seats import tidy_name
from moderati.games.table import set_up
from moderati.games.table.changes import Change
from moderati.rules import sequence
from moderati.rules.scenario import scenario_of
from moderati.scenarios.briefing import MOST_ROUNDS
from moderati.scenarios.cards import tokens
from moderati.scenarios.cards.secondaries import territory
from moderati.scenarios.missions import hell_forge
from moderati.scenarios.options.destroying_terrain import destructible

MOST_VP = 999
MOST_MARKERS = 40

Editor = Callable[[Step, Change], None]


def edit_battle(step: Step, change: Change) -> None:
    editors = editors_of(step.state)
    if change.key not in editors:
        raise UnknownIdError("setting", change.key, editors, "An edit that names no unit")
    editors[change.key](step, change)


def editors_of(state: State) -> Mapping[str, Editor]:
    """All that can be changed now, by key."""
    editors: dict[str, Editor] = {f"vp.{side}": _vp for side in SIDES}
    editors |= {"rounds": _rounds, "first_player": _side, "controller": _side, "new_marker": _new_marker}
    editors |= {f"ground.{kind}": _ground for kind in set_up.GROUND}
    if state.round:
        editors |= {"round": _round, "phase": _phase, "ended": _ended}
    for marker in state.table.markers.values():
        editors |= {f"markers.{marker.id}.removed": _lift, f"markers.{marker.id}.carried_by": _carrier}
        if states_of(marker):
            editors[f"markers.{marker.id}.state"] = _marker_state
    editors |= {f"terrain.{piece.id}.removed": _level for piece in destructible(state)}
    if has_forge(state):
        editors["forge_lost"] = _forge
    return editors


def has_forge(state: State) -> bool:
    """By the mission and not the piece, which an older game lacks if its players skipped the terrain."""
    return any(each.id == hell_forge.HellForge.id for each in state.effects) and forge_left(state) > 0


def forge_left(state: State) -> int:
    return hell_forge.STRUCTURE - state.memory.get(hell_forge.LOST, 0)


def states_of(marker: Marker) -> tuple[str, ...]:
    return (territory.PLANTED, territory.DROPPED) if marker.state in (territory.PLANTED, territory.DROPPED) else ()


def _tell(step: Step, text: str) -> None:
    step.tell(f"By hand: {text}.", kind="edit")


def _vp(step: Step, change: Change) -> None:
    state = step.state
    side: Side = "blue" if change.part == "blue" else "green"
    vp = change.number(state.vp(side), -MOST_VP, MOST_VP)
    others = tuple(award for award in state.awards if (award.side, award.column) != (side, "adjustment"))
    by_hand = vp - state.vp(side) + state.vp(side, "adjustment")
    state.awards = others + (Award(side, "adjustment", by_hand, "Entered by hand"),) * bool(by_hand)
    _tell(step, f"{side.title()} has {vp} VP")
    if state.over and scenario_of(step.hooks).won_on_vp:
        sequence.verdict_step(step, sequence.SCORING)


def _round(step: Step, change: Change) -> None:
    state = step.state
    before, state.round = state.round, change.number(state.round, 1, MOST_ROUNDS)
    if state.round != before:
        for unit in state.units.values():
            unit.this_round = {}
    state.rounds = max(state.rounds, state.round)
    _tell(step, f"it is round {state.round}")


def _rounds(step: Step, change: Change) -> None:
    state = step.state
    state.rounds = change.number(state.rounds, max(state.round, 1), MOST_ROUNDS)
    _tell(step, f"the battle ends after round {state.rounds}")


def _phase(step: Step, change: Change) -> None:
    state, phase = step.state, change.word(sequence.PHASES)
    if state.phase == "scoring":
        raise IllegalAnswerError("Scoring has begun. Undo it to go back to a phase.")
    state.memory.pop("battle/ended", None)
    state.phase, state.agenda = phase, sequence.due_in(phase, state, step.hooks)
    _tell(step, f"it is the {sequence.PHASES[phase]} phase")


def _ended(step: Step, change: Change) -> None:
    if change.flag() and step.state.phase != "scoring":
        sequence.end_battle(step)
        _tell(step, "the battle ends here")


def _side(step: Step, change: Change) -> None:
    side = change.word(SIDES)
    setattr(step.state, change.key, side)
    _tell(step, f"{side.title()} {'is First Player' if change.key == 'first_player' else 'has control'}")


def _ground(step: Step, change: Change) -> None:
    set_up.set_ground(step, change.part, change.flag())
    _tell(step, f"the table has {'' if change.flag() else 'no '}{change.part.title()} terrain of the players' own")


def _marker(step: Step, change: Change) -> Marker:
    return step.state.table.markers[change.part.rpartition(".")[0]]


def _new_marker(step: Step, change: Change) -> None:
    """An objective token, which the Primary counts, or a marker with any other name, which no rule does."""
    markers, name = step.state.table.markers, tidy_name(change.value) if isinstance(change.value, str) else ""
    if change.adds or not name:
        raise IllegalAnswerError(f"new_marker can only be set, to {tokens.OBJECTIVE!r} or to a name.")
    if len(markers) >= MOST_MARKERS:
        raise IllegalAnswerError(f"A table holds {MOST_MARKERS} markers at most.")
    numbers = range(1, MOST_MARKERS + 1)
    if name == tokens.OBJECTIVE:
        if any(each.owner for each in tokens.tokens(step.state)):
            raise IllegalAnswerError("Each token of this battle belongs to a side. Undo brings a removed one back.")
        fresh = [tokens.token(number) for number in numbers]
    else:
        fresh = [Marker(id=f"own-{number}", kind="own", name=name) for number in numbers]
    marker = next(each for each in fresh if each.id not in markers)
    step.tape.put(marker, None)
    _tell(step, f"{marker.name} is put on the table")


def _lift(step: Step, change: Change) -> None:
    marker = _marker(step, change)
    if not change.flag():
        return
    if isinstance(asset := step.hooks.find(marker.state), Asset):
        asset.destroy(step, marker.id, "is destroyed (entered by hand)")
    else:
        step.tape.lift(marker.id)
        _tell(step, f"{marker.name} is taken off the table")


def _carrier(step: Step, change: Change) -> None:
    state, marker = step.state, _marker(step, change)
    model = change.word(["", *(model for unit in state.fielded() for model in unit.standing)])
    step.tape.update(marker.id, carried_by=model)
    _tell(step, f"{state.name_of(model)} carries {marker.name}" if model else f"{marker.name} is on the ground")


def _marker_state(step: Step, change: Change) -> None:
    marker = _marker(step, change)
    _tell(step, f"{marker.name} is {step.tape.update(marker.id, state=change.word(states_of(marker))).state}")


def _level(step: Step, change: Change) -> None:
    piece = change.part.rpartition(".")[0]
    if change.flag():
        _tell(step, f"{step.state.name_of(piece)} is gone")
        step.tape.lift(piece)


def _forge(step: Step, change: Change) -> None:
    forge, lost = step.hooks.find(hell_forge.HellForge.id), step.state.memory.get(hell_forge.LOST, 0)
    assert isinstance(forge, hell_forge.HellForge)
    wanted = change.number(lost, 0, hell_forge.STRUCTURE)
    if wanted > lost:
        forge.wear(step, wanted - lost, "By hand")
    else:
        step.state.memory[hell_forge.LOST] = wanted
        _tell(step, f"the Hell Forge has {hell_forge.STRUCTURE - wanted} Structure left")
