"""The Primary Objective cards."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from moderati.engine.asks import Option, Pick
from moderati.engine.proposals import Apart, Place
from moderati.engine.questions import Aura, Within
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Marker, Side, opponent
from moderati.engine.units import Fixture, Unit, unit_of
from moderati.rules.log_text import counted, listed
from moderati.rules.objectives import greater_scale, points_lost, total_scale
from moderati.scenarios.cards.base import Primary, in_turns
from moderati.scenarios.cards.tokens import drop, place_token, token, token_ids, tokens

_ROOM = 'A token must leave room for those still to come. If there is none, the spacing shrinks 1" at a time.'
_SCALE = "A Banner counts its Scale once, however many Knights it has."


def _scales(state: State, units: Sequence[Unit], side: Side) -> str:
    return f"Scale {total_scale(state, units, side)} against {total_scale(state, units, opponent(side))}"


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
        near = step.tape.within(1, unit.id, [each for each in tokens(state) if not each.carried_by])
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

    def score(self, step: Step) -> None:
        state = step.state
        for marker in tokens(state):
            if marker.carried_by:
                carrier = state.units[unit_of(marker.carried_by)]
                self.award(step, carrier.side, 15, f"{carrier.name} carries {marker.name}")
                continue
            present = {unit.side for unit in step.tape.within(6, marker.id, state.fielded())}
            for side in SIDES:
                if present == {side}:
                    self.award(step, side, 7, f'only its units are within 6" of {marker.name}')
                elif side in present:
                    self.award(step, side, 0, f'an enemy is also within 6" of {marker.name}')
        for side in SIDES:
            if not any(award.side == side and award.column == "primary" for award in state.awards):
                self.award(step, side, 0, 'it carries no token, and is within 6" of no loose one')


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

    def _near(self, step: Step) -> list[Unit]:
        return [unit for each in token_ids(step.state) for unit in step.tape.within(6, each, step.state.fielded())]

    def end_phase(self, step: Step) -> None:
        state, near = step.state, self._near(step)
        holder = greater_scale(state, near)
        state.notes[self.key("holder")] = (holder,) if holder else ()
        verdict = f"{holder} is in control" if holder else "it is contested"
        step.tell(f"{self.name}: {verdict}, at {_scales(state, near, holder or 'blue')}.", kind="objective")

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "command" and unit.side in state.notes.get(self.key("holder"), ()):
            yield Aura(self.id, 'within 6" of the Objective', token_ids(state), 6)

    def command_modifier(self, check: CommandCheck) -> int:
        return 1 if self.id in check.tags else 0

    def score(self, step: Step) -> None:
        near = self._near(step)
        holder = greater_scale(step.state, near)
        for side in SIDES:
            scales = _scales(step.state, near, side)
            if holder is None:
                self.award(step, side, 10, f"the token is contested, at {scales}")
            elif holder != side:
                self.award(step, side, 0, f"the enemy controls the token, leaving it {scales}")
            else:
                self.award(step, side, 20, f"it controls the token, at {scales}")
                if all(unit.side == side for unit in near):
                    self.award(step, side, 10, 'no enemy is within 6" of the token')


class Conquest(Primary):
    id = "conquest"
    name = "Conquest"
    summary = "Push a unit as near to the enemy's edge as you can, and keep the enemy away from your own."
    scoring = (
        '5, 15 or 25 VP: you have a unit within 18", 12" or 6" of the enemy\'s edge',
        '+5 VP: no enemy is within 12" of your edge',
    )
    rulings = ("Only the best of the three distances scores. The last 5 VP stand alone, so the most is 30.",)

    def _advance(self, step: Step, side: Side) -> tuple[int, int, Sequence[Unit]]:
        """The VP for a side's deepest units, with their distance and who they are, in two questions."""
        edge, units = step.tape.edge(opponent(side)), step.state.fielded(side)
        if deep := step.tape.within(12, edge, units):
            deepest = step.tape.within(6, edge, deep)
            return (25, 6, deepest) if deepest else (15, 12, deep)
        forward = step.tape.within(18, edge, units)
        return 5 if forward else 0, 18, forward

    def score(self, step: Step) -> None:
        advances = {side: self._advance(step, side) for side in SIDES}
        for side, (vp, inches, units) in advances.items():
            who = listed(unit.name for unit in units) if units else "no unit"
            self.award(step, side, vp, f"it has {who} within {inches}\" of the enemy's edge")
            if advances[opponent(side)][1] > 12:
                self.award(step, side, 5, 'no enemy is within 12" of its own edge')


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

    def score(self, step: Step) -> None:
        for side in SIDES:
            enemy = opponent(side)
            lost, total = points_lost(step.state, enemy, round_up=True), step.state.armies[enemy].points
            quarters = min(4 * lost // total, 3) if total else 0
            share = f"{25 * quarters}% or more" if quarters else "under 25%"
            self.award(step, side, 10 * quarters, f"the enemy lost {lost:,} of {total:,} points, {share}")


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

    def score(self, step: Step) -> None:
        state = step.state
        counts = [(marker, step.tape.within(4, marker.id, state.fielded())) for marker in tokens(state)]
        for side in SIDES:
            held = [(marker, near) for marker, near in counts if greater_scale(state, near) == side]
            for marker, near in held:
                self.award(step, side, 5, f"it controls {marker.name}, at {_scales(state, near, side)}")
            clear = [marker.name for marker, near in held if all(unit.side == side for unit in near)]
            if len(clear) >= 2:
                self.award(step, side, 5, f'no enemy is within 4" of {listed(clear)}')
            if not held:
                self.award(step, side, 0, "it controls no token")


class WrathAndRuin(Primary):
    id = "wrath-and-ruin"
    name = "Wrath and Ruin"
    summary = "Each side guards three tokens in its own zone. Reach the enemy's, and destroy them in an End phase."
    tokens = 6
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
                if near := step.tape.within(1, marker.id, step.state.fielded(side)):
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
            if step.tape.glance(Within(topic="within", prompt="", of=marker.id, inches=1, among=units)) != ()
        ]
        prompt = 'Which enemy tokens within 1" of your units do you destroy?'
        picked = step.ask(Pick(topic="destroy-tokens", prompt=prompt, side=side, options=options))
        return [marker for marker in theirs if marker.id in picked]

    def score(self, step: Step) -> None:
        for side in SIDES:
            enemy = opponent(side)
            left = sum(marker.owner == enemy for marker in tokens(step.state))
            destroyed = max(step.state.memory.get(self.key(enemy), 0) - left, 0)
            self.award(step, side, 10 * destroyed, f"{counted(destroyed, 'enemy token')} destroyed")


PRIMARY_CARDS = (Acquisition, Chokepoint, Conquest, DeathAndDestruction, SeizeAndHold, WrathAndRuin)
