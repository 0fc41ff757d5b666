"""The Primary Objective cards."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from moderati.engine.asks import Option, Pick
from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Aura, Within
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Marker, Side, opponent
from moderati.engine.units import Fixture, Unit, unit_of
from moderati.rules.log_text import counted
from moderati.rules.objectives import greater_scale, total_scale
from moderati.rules.prizes import Attrition, Earned, Hold, KeepOut, Pay, Prize, Reach, Visit
from moderati.scenarios.cards.base import Primary, in_turns
from moderati.scenarios.cards.tokens import drop, place_token, token, token_ids, tokens

_ROOM = 'A token must leave room for those still to come. If there is none, the spacing shrinks 1" at a time.'
_SCALE = "A Banner counts its Scale once, however many Knights it has."


def _place_near_the_centre(step: Step, count: int, inches: int, spacing: int, *, inclusive: bool) -> None:
    state = step.state
    for number, side in enumerate(in_turns(state.controller, count), 1):
        marker, others = token(number), token_ids(state)
        gap = f', {"at least" if inclusive else "more than"} {spacing}" from any other' if others else ""
        place = Place(
            topic="objective",
            prompt=f'Place {marker.name} within {inches}" of the centre of the table{gap}.',
            side=side,
            thing=marker.id,
            near=state.table.centre,
            inches=inches,
            apart=(Apart(others, spacing, inclusive),),
            more_to_come=count - number,
        )
        place_token(step, marker, place)


class Acquisition(Primary):
    id = "acquisition"
    name = "Acquisition"
    summary = "Two tokens lie near the centre. Spend an activation to pick one up, and keep its carrier alive."
    tokens = 2
    reach = 1  # inches from which a token is picked up
    set_up = ('Each side places one token, the controller first: within 12" of the centre, and at least 8" apart.',)
    scoring = ("15 VP: each token that you carry", '7 VP: each loose token with your units, and no enemy, within 6"')
    rulings = (
        "There are two tokens, and each scores by itself.",
        "An activation picks up one token, but a unit may come to carry both.",
        "A Titan still shut down when the battle ends is destroyed, and drops what it carries.",
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "movement": 'A unit within 1" of a token may pick it up in place of its activation.',
        "combat": 'A unit within 1" of a token may pick it up in place of its activation. A dead carrier drops it.',
    }

    def place_tokens(self, step: Step) -> None:
        _place_near_the_centre(step, self.tokens, 12, 8, inclusive=True)

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        state = step.state
        if state.phase not in ("movement", "combat") or not unit.fielded:
            return False
        near = step.tape.within(self.reach, unit.id, [each for each in tokens(state) if not each.carried_by])
        if not near:
            return False
        prompt = f"Spend {unit.name}'s activation to pick up a token?"
        options = [Option(each.id, f"Pick up {each.name}") for each in near]
        chosen = step.players.choose(unit, "retrieve", prompt, options, decline=Option("no", "Leave it"))
        if chosen.id == "no":
            return False
        models = [Option(model, state.name_of(model)) for model in unit.standing]
        carrier = step.players.choose(unit, "carrier", "Which Knight carries it?", models)
        marker = step.tape.update(chosen.id, carried_by=carrier.id)
        step.tell(f"{carrier.label} picks up {marker.name}.", unit, kind="objective")
        return True

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        for marker in tokens(step.state):
            if marker.carried_by == model:
                drop(step, marker, model)

    def prizes(self, state: State) -> Iterator[Prize]:
        vp = 15
        for marker in tokens(state):
            if marker.carried_by:
                carrier = state.units[unit_of(marker.carried_by)]
                yield Earned(carrier.side, vp, f"{carrier.name} carries {marker.name}", kept_by=carrier.id)
            else:
                yield Visit(None, marker.id, self.reach, vp, carried=True)
                yield Hold([marker.id], 6, (Pay("alone", 7),))
        for side in SIDES:
            yield Earned(side, 0, "it carries no token")


class Chokepoint(Primary):
    id = "chokepoint"
    name = "Chokepoint"
    summary = 'The side with more Scale within 6" of the centre token controls it, and is steadied by it.'
    tokens = 1
    set_up = ("Put a token at the centre of the table.",)
    scoring = (
        '20 VP: you have more Scale within 6" of the token',
        '+10 VP: and no enemy is within 6" of it',
        "10 VP: the Scale is level",
    )
    rulings = (
        "The +1 to Command lasts from one End phase's count to the next. VP come from a fresh count at the end.",
        "Level Scale is contested, even when nobody is there: each side scores 10.",
        _SCALE,
    )
    reminders: ClassVar[Mapping[str, str]] = {
        "strategy": 'Units of the side in control add 1 to Command checks while within 6" of the token.',
        "end": "First of all, count each side's Scale within 6\" of the token: the greater controls it.",
    }

    def place_tokens(self, step: Step) -> None:
        step.tape.put(token(1), step.state.table.centre)
        step.tell("Objective 1 goes at the centre of the table.", kind="set-up")

    def _hold(self, state: State) -> Hold:
        return Hold(token_ids(state), 6, (Pay("more", 20), Pay("alone", 10), Pay("level", 10)))

    def prizes(self, state: State) -> Iterator[Prize]:
        yield self._hold(state)

    def end_phase(self, step: Step) -> None:
        state = step.state
        near = [unit for units in self._hold(state).present(step) for unit in units]
        holder = greater_scale(state, near)
        state.notes[self.key("holder")] = (holder,) if holder else ()
        verdict = f"{holder} is in control" if holder else "it is contested"
        most, least = sorted((total_scale(state, near, side) for side in SIDES), reverse=True)
        step.tell(f"{self.name}: {verdict}, at Scale {most} against {least}.", kind="objective")

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "command" and unit.side in state.notes.get(self.key("holder"), ()):
            yield Aura(self.id, 'within 6" of the Objective', token_ids(state), 6)

    def command_modifier(self, check: CommandCheck) -> int:
        return 1 if self.id in check.tags else 0


class Conquest(Primary):
    id = "conquest"
    name = "Conquest"
    summary = "Push a unit as near to the enemy's edge as you can, and keep the enemy away from your own."
    scoring = (
        '5, 15 or 25 VP: you have a unit within 18", 12" or 6" of the enemy\'s edge',
        '+5 VP: no enemy is within 12" of your edge',
    )
    rulings = ("Only the best of the three distances scores. The last 5 VP stand alone, so the most is 30.",)

    def prizes(self, state: State) -> Iterator[Prize]:
        edges = state.table.edges
        yield from (Reach(side, edges[opponent(side)], {18: 5, 12: 15, 6: 25}) for side in SIDES)
        yield from (KeepOut(side, edges[side], {12: 5}) for side in SIDES)


class DeathAndDestruction(Primary):
    id = "death-and-destruction"
    name = "Death and Destruction"
    summary = "Destroy as great a share of the enemy's points as you can. A crippled unit counts for half."
    scoring = (
        "10, 20 or 30 VP: you destroyed 25%, 50% or 75% of the enemy's points",
        "A Structurally Compromised Titan, or a Banner that lost over half its Knights, counts half",
    )
    rulings = (
        "Halve each unit's points by itself, rounding up. The shares are exact, and of the force's starting points.",
        "A loss counts whatever caused it. Two Knights lost of four is not over half.",
    )

    def prizes(self, state: State) -> Iterator[Prize]:
        return (Attrition(side, {25: 10, 50: 20, 75: 30}, round_up=True) for side in SIDES)


class SeizeAndHold(Primary):
    id = "seize-and-hold"
    name = "Seize and Hold"
    summary = 'Four tokens lie around the centre. Each goes to the side with more Scale within 4" of it.'
    tokens = 4
    set_up = ('Take turns to place four tokens, the controller first: within 18" of the centre, and over 6" apart.',)
    scoring = (
        '5 VP: each token where you have more Scale within 4"',
        '+5 VP: two or more of those have no enemy within 4"',
    )
    rulings = ("There are four tokens in all, and the extra 5 VP are scored once.", _SCALE, _ROOM)

    def place_tokens(self, step: Step) -> None:
        _place_near_the_centre(step, self.tokens, 18, 6, inclusive=False)

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Hold(token_ids(state), 4, (Pay("more", 5), Pay("alone", 5, at_least=2)))


class WrathAndRuin(Primary):
    id = "wrath-and-ruin"
    name = "Wrath and Ruin"
    summary = "Each side guards three tokens in its own zone. Reach the enemy's, and destroy them in an End phase."
    tokens = 6
    reach = 1  # inches from which a token is destroyed
    set_up = (
        'Take turns to place three tokens each in your own zone, the controller first: over 6" apart, and over 5" '
        "from any edge.",
    )
    scoring = ("10 VP: each enemy token destroyed",)
    rulings = (
        'The 5" and the 6" are measured from a token\'s centre.',
        "Destroying a token is free, and needs no activation. It comes last in the End phase.",
        _ROOM,
    )
    reminders: ClassVar[Mapping[str, str]] = {"end": 'Last of all, a unit within 1" of an enemy token may destroy it.'}

    def note_placed(self, state: State, side: Side) -> None:
        """Count one of a side's tokens. However it leaves the table, it then scores for the enemy."""
        state.memory[self.key(side)] = state.memory.get(self.key(side), 0) + 1

    def place_tokens(self, step: Step) -> None:
        state = step.state
        for turn, side in enumerate(in_turns(state.controller, self.tokens)):
            marker, zone = token(turn // 2 + 1, side), step.tape.zone(side)
            place = Place(
                topic="objective",
                prompt=f'Place {marker.name} in {zone.name}, over 5" from any edge and over 6" from any other token.',
                side=side,
                thing=marker.id,
                inside=(zone,),
                apart=(Apart(token_ids(state), 6, by_centre=True),),
                margin=5,
                more_to_come=2 - turn // 2,
            )
            place_token(step, marker, place)
            self.note_placed(state, side)

    def round_ends(self, step: Step) -> None:
        for side in step.state.turn_order:
            for marker in self._claimed(step, side):
                if near := step.tape.within(self.reach, marker.id, step.state.fielded(side)):
                    step.tape.lift(marker.id)
                    step.tell(f"{near[0].name} destroys {marker.name}.", near[0], kind="objective")

    def _claimed(self, step: Step, side: Side) -> list[Marker]:
        # Asking for claims first spares a real table from measuring all six tokens in every round.
        units = tuple(unit.id for unit in step.state.fielded(side))
        theirs = [marker for marker in tokens(step.state) if marker.owner != side]
        if not (units and theirs):
            return []
        options = [
            Option(marker.id, marker.name)
            for marker in theirs
            if step.tape.glance(Within(topic="within", prompt="", of=marker.id, inches=self.reach, among=units)) != ()
        ]
        prompt = 'Which enemy tokens within 1" of your units do you destroy?'
        picked = step.ask(Pick(topic="destroy-tokens", prompt=prompt, side=side, options=options))
        return [marker for marker in theirs if marker.id in picked]

    def prizes(self, state: State) -> Iterator[Prize]:
        vp = 10
        for side in SIDES:
            left = [marker for marker in tokens(state) if marker.owner == opponent(side)]
            destroyed = max(state.memory.get(self.key(opponent(side)), 0) - len(left), 0)
            yield Earned(side, vp * destroyed, f"{counted(destroyed, 'enemy token')} destroyed")
            yield from (Visit(side, marker.id, self.reach, vp) for marker in left)


PRIMARY_CARDS = (Acquisition, Chokepoint, Conquest, DeathAndDestruction, SeizeAndHold, WrathAndRuin)
