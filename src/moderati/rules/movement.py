"""Chosen moves: how far a unit may go, boosts, and what the ground does to it."""

from typing import NamedTuple

from moderati.armoury.profiles import SUREFOOTED, WADES
from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.proposals import Move
from moderati.engine.questions import Journey, Travel
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Hits, Push, Stride
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.units import DOOMED, Banner, Titan, Unit
from moderati.rules import banners, groups, hits, losses, reactor, targets
from moderati.rules.attack_profile import can_push, why_no_push
from moderati.rules.log_text import counted

UNDERFOOT = ("asset", "vortex")  # the kinds of marker that matter when they are walked over
MOVES = {"held": "holds its ground", "turned": "turns on the spot", "moved": "moves", "charged": "charges"}


class Boost(NamedTuple):
    locomotors: bool = False
    stabilisers: bool = False


class Allowance(NamedTuple):
    speed: int
    turns: int
    most_inches: float | None
    rules: tuple[str, ...]  # the effects that changed it
    forward_only: bool = False
    through: int = 0  # the greatest Scale of the models that it may cross


NO_BOOST = Boost()


def allowance(unit: Unit, hooks: Hooks, tables: RuleTables, boost: Boost = NO_BOOST) -> Allowance:
    quaked = "quake" in unit.marks
    if isinstance(unit, Banner):
        speed, turns = unit.chassis.speed, 0
    else:
        speed, turns = unit.chassis.speed[boost.locomotors], unit.chassis.manoeuvre[boost.stabilisers]
    rules, most, forward_only = [], None, False
    for effect in hooks.on("stride", unit):
        before = Stride(speed, turns, *boost, forward_only)
        if (stride := effect.stride(unit, before)) != before:
            speed, turns, forward_only = stride.speed, stride.turns, stride.forward_only
            rules.append(effect.rule_id)
    if isinstance(unit, Titan):
        effects = unit.critical_effects
        if "immobilised" in effects:
            return Allowance(0, 0, None, ())
        if "locomotors-seized" in effects:
            speed, turns = speed // 2, turns // 2
            quaked = quaked and not tables.switches.get("speed-halves-once")
    if quaked:
        speed //= 2
    for effect in hooks.on("speed", unit):
        if (changed := effect.speed(unit, speed)) != speed:
            speed = changed
            rules.append(effect.rule_id)
    for effect in hooks.on("most_inches", unit):
        if (cap := effect.most_inches(unit)) is not None and cap < (most or speed):
            most = cap
            rules.append(effect.rule_id)
    return Allowance(speed, turns, most, tuple(rules), forward_only)


def may_turn(step: Step, unit: Unit, *, free: bool = False) -> bool:
    return unit.order != "split-fire" and (free or step.state.phase != "combat")


def in_the_way(state: State, unit: Unit | None = None) -> tuple[tuple[str, ...], bool, tuple[str, ...]]:
    """The table's hazards, whether any terrain is Deadly, and the markers that can be walked over."""
    terrain = state.table.terrain
    hazards = {piece.rule or piece.kind: None for piece in terrain if piece.kind == "dangerous"}
    underfoot = [marker.id for marker in state.table.markers.values() if marker.kind in UNDERFOOT]
    deadly = any(piece.kind == "deadly" for piece in terrain)
    if deadly and unit and WADES in unit.chassis.special:
        return (*hazards, "deadly"), False, tuple(underfoot)
    return tuple(hazards), deadly, tuple(underfoot)


def _may_boost(step: Step, titan: Titan, purpose: str) -> bool:
    if can_push(titan, step.state.tables):
        return True
    tags = step.tape.auras("push", titan) if any(each.owned for each in step.hooks["reactor_roll"]) else ()
    return reactor.may_declare(Push(titan, tags, step.state, purpose), step.hooks, step.state.tables)


def choose_boost(step: Step, titan: Titan, *, free: bool = False) -> Boost:
    tables = step.state.tables
    plain, boosted = allowance(titan, step.hooks, tables), allowance(titan, step.hooks, tables, Boost(True, True))
    faster, nimbler = f'Speed {boosted.speed}"', counted(boosted.turns, "turn")
    options, refused = list[Option](), list[Option]()
    if boosted.speed > plain.speed:
        options.append(Option("locomotors", "Power to Locomotors", faster, value=Boost(locomotors=True)))
    if boosted.turns > plain.turns and may_turn(step, titan, free=free):
        options.append(Option("stabilisers", "Power to Stabilisers", nimbler, value=Boost(stabilisers=True)))
    if not can_push(titan, tables):
        able = [each for each in options if _may_boost(step, titan, each.id)]
        options, refused = able, [each._replace(note=why_no_push(titan)) for each in options if each not in able]
    for effect in step.hooks.on("forbids_push", titan):
        barred = [each for each in options if effect.forbids_push(Push(titan, (), step.state, each.id))]
        options = [each for each in options if each not in barred]
        refused += [each._replace(note=f"{effect.name} forbids it") for each in barred]
    if len(options) == 2:
        options.append(Option("both", "Both: two pushes", f"{faster}, {nimbler}", value=Boost(True, True)))
    none = Option("none", "No push", f'Speed {plain.speed}", {counted(plain.turns, "turn")}', value=NO_BOOST)
    prompt = f"Push {titan.name}'s reactor?"
    boost: Boost = step.players.choose(titan, "boost", prompt, options, decline=none, refused=refused).value
    return boost


def _power_up(step: Step, titan: Titan, boost: Boost) -> Boost | None:
    """The boost that the pushes bring; None if the move is lost."""
    for which in [which for which, wanted in boost._asdict().items() if wanted]:
        name = f"Power to {which.title()}"
        if not _may_boost(step, titan, which):
            step.tell(f"{titan.name} goes without {name}: {why_no_push(titan)}.", titan, kind="reactor")
            boost = boost._replace(**{which: False})
        elif not reactor.push(step, titan, name, purpose=which):
            return None
    if boost.locomotors and any(effect.boost_fails(step, titan) for effect in step.each("boost_fails", titan)):
        return boost._replace(locomotors=False)
    return boost


def move(step: Step, unit: Unit, boost: Boost | None = None, *, free: bool = False) -> Travel | None:
    """One move, with its pushes; None if it is lost. In Combat it is Full Stride's second, unless it is `free`."""
    state = step.state
    if isinstance(unit, Titan):
        boost = _power_up(step, unit, choose_boost(step, unit, free=free) if boost is None else boost)
        if boost is None:
            return None
    allowed = allowance(unit, step.hooks, state.tables, boost or NO_BOOST)
    return walk(step, unit, allowed if may_turn(step, unit, free=free) else allowed._replace(turns=0), free=free)


def walk(step: Step, unit: Unit, allowed: Allowance, *, free: bool = False) -> Travel:
    """The move itself, once its allowance is settled. If `free`, neither its order nor the phase restricts it."""
    state, turns = step.state, allowed.turns
    charging = unit.order == "charge" and state.phase == "movement" and not free
    routes = step.tape.propose(
        Move(
            topic="move",
            prompt=f"Move {unit.name}.",
            side=unit.side,
            unit=unit.id,
            speed=allowed.speed,
            turns=turns,
            most_inches=allowed.most_inches,
            forward_only=charging or allowed.forward_only or (state.phase == "combat" and not free),
            charge=charging,
            keep_near=groups.lance_anchors(state, unit),
            gap=groups.LANCE_COHERENCY,
            through=allowed.through,
        )
    )
    hazards, deadly, underfoot = in_the_way(state, unit)
    reach = f'{allowed.most_inches or allowed.speed:g}"' + (f" and {counted(turns, 'turn')}" if turns else "")
    journey = Journey(
        topic="journey",
        prompt=f"Move {unit.name}: up to {reach}.",
        side=unit.side,
        unit=unit.id,
        models=unit.standing,
        hazards=hazards,
        deadly=deadly,
        underfoot=underfoot,
        routes=routes,
        charging=charging,
    )
    travel = step.tape.travel(journey)
    outcome = ("charged" if charging else "moved") if travel.moved else "turned" if travel.turned else "held"
    gone = round(travel.inches, 1) or travel.straight  # a real table gives only whole inches
    text = f"{unit.name} {MOVES[outcome]}" + (f' {gone:g}".' if travel.moved and gone else ".")
    step.tell(text, unit, kind="move", rules=allowed.rules, outcome=outcome, inches=travel.straight)
    arrive(step, unit, travel, forced=False)
    return travel


def arrive(step: Step, unit: Unit, travel: Travel, *, forced: bool) -> None:
    """What follows any move: Deadly and Dangerous terrain, then whatever effects were waiting for it."""
    targets.forget_sightings(step)
    if travel.moved:
        unit.this_round["moved"] = 1
    if travel.fallen and unit.status == DOOMED:
        unit.this_round[losses.OVER_THE_EDGE] = 1  # it is lost once the attack is over, to the attacker's credit
    for model in travel.fallen if unit.fielded else ():
        losses.lose_model(step, unit, model, how="in Deadly terrain")
    if isinstance(unit, Banner):
        if travel.fallen:
            banners.steel_nerve(step, unit)
    elif (inches := travel.hazards.get("dangerous")) and SUREFOOTED not in unit.chassis.special:
        ground = Hits(source="Dangerous terrain", count=inches, strength=3, location="legs", void_saves=False)
        hits.suffer(step, unit, ground)
    for effect in step.each("after_move", unit):
        if unit.fielded:
            effect.after_move(step, unit, travel, forced)
